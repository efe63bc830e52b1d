"""Training, export and evaluation of the networks that Evlux ships."""
