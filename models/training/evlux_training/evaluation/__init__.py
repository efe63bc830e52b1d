"""Scores exported models, as the app runs them."""
