"""Saved games: the list, stepping through one, and its recap."""
