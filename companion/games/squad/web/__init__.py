"""The browser's pages for Katie's Squad."""
