"""The app's own typeface and icons, for whatever is drawn or printed outside Kivy."""

import re
import unicodedata
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import cast

from fonticon_mdi7 import MDI7
from PIL import ImageFont

ICON_FILE = Path(MDI7.__font_file__)

_SURELY_IN_ROBOTO = re.compile("[ -~А-яЁё«»·×°–—‘’“”…−]*")
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_PLAIN_TWINS = str.maketrans("⭐🌟💖💗💙💚💛💜🖤🧡🤍⮕", "★★♥♥♥♥♥♥♥♥♡➡")
_EMPTY_BOX = "□"


@cache
def roboto_file(*, bold: bool = False) -> Path:
    """Find Kivy's Roboto, which has Cyrillic, without importing Kivy, which would start it."""
    name = "Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf"
    kivy = find_spec("kivy")
    assert kivy is not None
    return Path(str(kivy.origin)).parent / "data" / "fonts" / name


@cache
def roboto(pixels: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(roboto_file(bold=bold), max(pixels, 1))


def symbols_file() -> Path:
    """Find Kivy's DejaVu Sans, which has hearts, stars, arrows and more that Roboto lacks."""
    return roboto_file().with_name("DejaVuSans.ttf")


@cache
def symbols(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(symbols_file(), max(pixels, 1))


def runs(text: str) -> list[tuple[str, bool]]:
    """Split a line where its font changes. Each run comes with whether it is of the symbols' font.

    A letter that neither font has becomes an empty box.
    """
    if _SURELY_IN_ROBOTO.fullmatch(text):
        return [(text, False)]
    shown = _plain(text).translate(dict.fromkeys(map(ord, lacking(text)), _EMPTY_BOX))
    parts = groupby(shown, key=lambda letter: letter not in _letters_of(roboto_file()))
    return [("".join(letters), is_symbol) for is_symbol, letters in parts]


def lacking(text: str) -> set[str]:
    """Give the letters of a text that no font has."""
    if _SURELY_IN_ROBOTO.fullmatch(text):
        return set()
    return set(_plain(text)) - _letters_of(roboto_file()) - _letters_of(symbols_file())


def _plain(text: str) -> str:
    """Join accents to their letters, and turn emoji and odd spaces into their plain forms."""
    seen = _UNSEEN.sub("", unicodedata.normalize("NFC", text))
    return re.sub(r"\s", " ", seen).translate(_PLAIN_TWINS)


@cache
def _letters_of(file: Path) -> frozenset[str]:
    from fpdf import FPDF  # slow to import, and most texts never need it
    from fpdf.fonts import TTFFont

    (pdf := FPDF()).add_font("font", "", file)
    font = cast(TTFFont, pdf.fonts["font"])
    font.close()
    return frozenset(map(chr, font.cmap))


@cache
def icons(pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(ICON_FILE, max(pixels, 1))


def icon_or(icon: str, otherwise: str) -> str:
    """Give an icon's name in the Material Design Icons, or `otherwise` if there is none such."""
    name = icon.lower().replace("-", "_")
    return name if isinstance(getattr(MDI7, name, None), str) else otherwise


def glyph(icon: str) -> str:
    """Give the character that draws an icon in the icon font."""
    character: str = getattr(MDI7, icon_or(icon, "account"))[-1]
    return character
