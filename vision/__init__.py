"""Frames in, settled sightings out. Knows no game."""
