"""The app's own typeface, for pictures that Pillow draws."""

from functools import cache
from importlib.metadata import distribution

from PIL import ImageFont


@cache
def roboto(pixels: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Kivy's Roboto, which has Cyrillic. Importing Kivy to ask for it would start Kivy."""
    name = "Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf"
    path = distribution("kivy").locate_file(f"kivy/data/fonts/{name}")
    return ImageFont.truetype(str(path), max(pixels, 1))
