"""Checks that a page fits its screen, as `tablet.misfits()` does for the app."""

from pathlib import Path

_MEASURE = Path(__file__).with_name("fit.js").read_text("utf-8")


def misfits(page):
    """List what is wrong with a page, on each of its tabs, or else in its open dialog.

    That is whatever sticks out sideways, is cut off, overlaps, is too small for a finger or is too
    faint. The map is left out, since it zooms. The tab that was open is open afterwards.
    """
    return page.evaluate(_MEASURE)


def hurry(page):
    """Stop ignoring a tap that comes straight after another, so that a test can play quickly."""
    page.evaluate("document.body.style.setProperty('--moment', '0ms')")
    return page
