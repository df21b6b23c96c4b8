"""The app's own typeface and icons, for pictures that Pillow draws."""

from functools import cache
from importlib.metadata import distribution

from fonticon_mdi7 import MDI7
from PIL import ImageFont


@cache
def roboto(pixels: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Kivy's Roboto, which has Cyrillic. Importing Kivy to ask for it would start Kivy."""
    name = "Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf"
    path = distribution("kivy").locate_file(f"kivy/data/fonts/{name}")
    return ImageFont.truetype(str(path), max(pixels, 1))


@cache
def icons(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(MDI7.__font_file__, max(pixels, 1))


def glyph(icon: str) -> str:
    """The character for one of the Material Design Icons."""
    return str(getattr(MDI7, icon))[-1]
