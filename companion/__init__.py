"""Tableside: the rules, the table and the app."""
