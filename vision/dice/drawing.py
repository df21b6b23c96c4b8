"""Pictures of dice, for the demo, for tests and for teaching the reader."""

from functools import cache

import cv2
import numpy as np
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont

from vision.dice.kinds import Kind
from vision.dice.solids import TILE, Look, cube, pose, render, trapezohedron
from vision.opencv import Image

__all__ = ["Look", "draw_die", "lay", "lettering", "numeral", "pips", "pips_round"]

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_D10_ORDER = (1, 7, 3, 5, 9, 8, 2, 6, 4, 0)
_FINE = 4
_IVORY = Look()


def draw_die(
    kind: Kind,
    face: int,
    size: float,
    turn: float = 0,
    tilt: float = 0,
    towards: float = 0,
    look: Look = _IVORY,
) -> Image:
    """Draw a die, `size` pixels across, in the middle of a transparent BGRA square.

    It is turned clockwise, and its top leans by `tilt` in the direction `towards`, in degrees.
    """
    if face not in kind.faces:
        raise ValueError(f"A {kind} die has no face {face}.")
    if kind is Kind.D6:
        solid, marks = cube(), [pips(count) for count in pips_round(face)]
    else:
        pole, place = divmod(_D10_ORDER.index(kind.faces.index(face)), 5)
        upper = [_D10_ORDER[5 * pole + (place + step) % 5] for step in range(5)]
        solid = trapezohedron()
        marks = [_plain_numeral(kind, digit) for digit in upper + [9 - digit for digit in upper]]
    return render(solid, marks, pose(turn, tilt, towards), size, look)


def lay(picture: Image, sprite: Image, centre: tuple[float, float]) -> None:
    """Paint a BGRA sprite on a BGR picture, as far as it falls within it."""
    left, top = round(centre[0]) - sprite.shape[1] // 2, round(centre[1]) - sprite.shape[0] // 2
    part = sprite[max(-top, 0) :, max(-left, 0) :]
    under = picture[max(top, 0) :, max(left, 0) :][: part.shape[0], : part.shape[1]]
    if under.size:
        part = part[: under.shape[0], : under.shape[1]]
        cover = part[..., 3].astype(np.float32) / 255
        under[:] = cv2.blendLinear(part[..., :3], under, cover, 1 - cover)


def pips_round(top: int) -> list[int]:
    """Number a cube's faces so that opposite ones add up to seven."""
    return [top, *(count for count in range(1, 7) if count not in (top, 7 - top)), 7 - top]


def pips(count: int, radius: float = 0.19, spread: tuple[float, float] = (0.48, 0.48)) -> Image:
    """Draw a face's pips."""
    places = _CORNERS[: count // 2 * 2] + [(0, 0)] * (count % 2) + [(-1, 0), (1, 0)] * (count == 6)
    tile, unit = np.zeros((TILE, TILE), np.uint8), TILE / 2 * 16
    for x, y in places:
        centre = round((1 + x * spread[0]) * unit) - 8, round((1 + y * spread[1]) * unit) - 8
        cv2.circle(tile, centre, round(radius * unit) - 8, 255, -1, cv2.LINE_AA, 4)
    return tile


def lettering(text: str, font: PIL.ImageFont.FreeTypeFont | PIL.ImageFont.ImageFont) -> Image:
    """Write some text, white on black, with no margin."""
    page = PIL.Image.new("L", (_FINE * TILE, _FINE * TILE))
    PIL.ImageDraw.Draw(page).text((8, 8), text, 255, font)
    return np.asarray(page.crop(page.getbbox()))


def numeral(
    letters: Image, height: float = 0.85, stretch: float = 1, rise: float = 0, mark: str = ""
) -> Image:
    """Set lettering on a face, with the `mark` "_" under it or "." after it."""
    tall = round(height * TILE / 2)
    wide = min(max(2, round(tall * stretch * letters.shape[1] / letters.shape[0])), TILE * 5 // 8)
    left, top = (TILE - wide) // 2, round((TILE - tall - rise * TILE) / 2) - 2 * (mark == "_")
    tile, foot = np.zeros((TILE, TILE), np.uint8), top + tall
    tile[top:foot, left : left + wide] = cv2.resize(
        letters, (wide, tall), interpolation=cv2.INTER_AREA
    )
    if mark == "_":
        tile[foot + 2 : foot + 3 + tall // 10, left + 1 : left + wide - 1] = 255
    elif mark == ".":
        cv2.circle(tile, (left + wide + 3, foot - 2), 2 + (tall > 28), 255, -1, cv2.LINE_AA)
    return tile


@cache
def _plain_numeral(kind: Kind, digit: int) -> Image:
    text = f"{digit}0" if kind is Kind.TENS else str(digit)
    letters = np.pad(lettering(text, PIL.ImageFont.load_default(TILE)), 1)
    bold = cv2.dilate(letters, np.ones((3, 3), np.uint8))
    if kind is Kind.TENS:
        return numeral(bold, height=0.65, stretch=0.9)
    return numeral(bold, mark="_" if digit in (6, 9) else "")
