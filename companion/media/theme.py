"""Every colour, size and spacing: a neon city at night."""

from __future__ import annotations

import colorsys
import math
from functools import lru_cache
from typing import NamedTuple


class Colour(NamedTuple):
    """A colour, with channels from 0 to 1 as Kivy takes them."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @classmethod
    def of(cls, code: str) -> Colour:
        """Read a colour written as `#rrggbb`."""
        red, green, blue = bytes.fromhex(code.removeprefix("#"))
        return cls(red / 255, green / 255, blue / 255)

    def faded(self, alpha: float) -> Colour:
        return self._replace(alpha=alpha)

    def mixed(self, other: Colour, share: float) -> Colour:
        """Blend this colour with a `share` of another, from 0 to 1."""
        return Colour(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def contrast(self, other: Colour) -> float:
        """Give the contrast ratio of two colours as WCAG defines it, from 1 to 21."""
        darker, lighter = sorted((_luminance(self), _luminance(other)))
        return (lighter + 0.05) / (darker + 0.05)

    @lru_cache(maxsize=256)  # noqa: B019 - a colour is a value
    def deepened(self, ground: Colour, contrast: float) -> Colour:
        """Darken the colour, keeping its hue, until it has that contrast on a light ground."""
        hue, lightness, saturation = colorsys.rgb_to_hls(*self[:3])
        colour = self
        while colour.contrast(ground) < contrast and lightness > 0:
            lightness = max(0, lightness - 0.01)
            colour = Colour(*colorsys.hls_to_rgb(hue, lightness, saturation), self.alpha)
        return colour

    @property
    def bytes(self) -> tuple[int, int, int, int]:
        """Channels from 0 to 255, as Pillow takes them."""
        red, green, blue, alpha = (round(channel * 255) for channel in self)
        return red, green, blue, alpha


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in colour[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


GROUND = Colour.of("#090b18")
PANEL = Colour.of("#12162b")
RAISED = Colour.of("#1d2342")
EDGE = Colour.of("#323a66")
INK = Colour.of("#f1f3ff")
MUTED = Colour.of("#a3abd4")
CLEAR = GROUND.faded(0)
DAYLIGHT_TINTS = (0.17, 0.02, 0.34)
"""How far the light theme's ground, panels and buttons are from white."""

ACCENT = Colour.of("#35e0f0")
ROSE = Colour.of("#ff5c77")
GOLD = Colour.of("#ffc857")
EFFECT = Colour.of("#bb9cff")
WARNING = Colour.of("#ffa552")

NIGHT = Colour.of("#1b1f5c")
TWILIGHT = Colour.of("#b0468f")
DAY = Colour.of("#ffcf7a")

# Kept for items and range bands.
GRADES = {
    "grey": Colour.of("#b9bfcc"),
    "green": Colour.of("#5fdc84"),
    "blue": Colour.of("#66a6ff"),
    "red": Colour.of("#ff6b61"),
}


class Palette(NamedTuple):
    """A game's colours, as the dark theme has them."""

    ground: Colour = GROUND
    panel: Colour = PANEL
    raised: Colour = RAISED
    edge: Colour = EDGE
    muted: Colour = MUTED
    accent: Colour = ACCENT


class Sizes(NamedTuple):
    """The sizes of type, spacing and columns for one class of screen, in dp.

    Type runs from `small` to `giant`; `aloud` is for reading across the table.
    """

    small: float
    body: float
    heading: float
    aloud: float
    title: float
    giant: float
    gap: float
    margin: float
    corner: float
    beside_map: float
    touch: float = 48


ROOMY = Sizes(
    14,
    17,
    21,
    26,
    36,
    60,
    gap=10,
    margin=14,
    corner=14,
    beside_map=250,
)
COMPACT = Sizes(
    13,
    15,
    18,
    18,
    24,
    34,
    gap=6,
    margin=8,
    corner=10,
    beside_map=180,
)
ROOMY_FROM = (1060, 620)
DESIGNED_FOR = (1280, 800)
TEXT_SIZES = {"normal": 1.0, "large": 1.15, "largest": 1.3}
TYPE = ("small", "body", "heading", "aloud", "title")
"""The sizes that follow the setting. `giant` is large enough already."""


def sky(hour: float) -> Colour:
    """The tint of an hour: deep blue at midnight, magenta at six, amber at noon."""
    daylight = (1 - math.cos(hour / 24 * math.tau)) / 2
    if daylight < 0.5:
        return NIGHT.mixed(TWILIGHT, daylight * 2)
    return TWILIGHT.mixed(DAY, daylight * 2 - 1)


# The printed board, and the drawn table that it lies on. Markers need true black on true white.
PAPER = Colour.of("#ffffff")
PRINT = Colour.of("#000000")
CUT_LINE = Colour.of("#8a90a6")
TRIANGLE = Colour.of("#ee2244")
NEONS = (ACCENT, Colour.of("#ff5fd2"), EFFECT)
WOOD_DARK = Colour.of("#3f2819")
WOOD_LIGHT = Colour.of("#85593a")
SKIN = Colour.of("#e2a884")
NAIL = Colour.of("#f2cdbd")
SLEEVE = Colour.of("#2f6f86")
