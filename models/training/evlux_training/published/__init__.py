"""The published networks, cut into graphs without weights for their checkpoints."""
