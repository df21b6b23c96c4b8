"""Inviting phones to the open game."""
