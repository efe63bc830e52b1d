"""Scores a network on the validation split. Test scores come from the `evlux` command."""
