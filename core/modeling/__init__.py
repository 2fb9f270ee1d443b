"""Fit trees to a field, and score them on its held-out wells."""
