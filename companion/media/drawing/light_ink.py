"""The night's colours, turned for a white ground."""

from functools import lru_cache

from companion.media.theme import Colour

_WHITE_BELOW = 0.11
"""Whatever is darker than this is a ground, and gets no ink."""
_STEEPNESS = 1.4
_RICHNESS = 1.25


@lru_cache(maxsize=1024)
def on_white(colour: Colour) -> Colour:
    """Give the colour of the same hue that stands out from white as this one does from black.

    Grounds turn white, dim fills turn to pastels, and neons deepen but stay colourful.
    """
    channels = colour[:3]
    grey = 0.299 * colour.red + 0.587 * colour.green + 0.114 * colour.blue
    darkest = min(0.1 + 0.7 * (max(channels) - min(channels)), 0.45)
    turned = min(1, max(darkest, 1 - (grey - _WHITE_BELOW) * _STEEPNESS))
    above, below = max(max(channels) - grey, 1e-6), max(grey - min(channels), 1e-6)
    richness = min(_RICHNESS, (1 - turned) / above, turned / below)
    red, green, blue = (turned + (each - grey) * richness for each in channels)
    return Colour(red, green, blue, colour.alpha)
