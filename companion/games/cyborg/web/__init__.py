"""The browser's pages for Cyborg War."""
