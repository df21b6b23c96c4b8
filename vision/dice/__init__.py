"""Ordinary dice, as a camera sees them."""
