"""Dice of every make, and things that might be taken for them."""

import itertools
import math
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import PIL.ImageFont
from grounds import any_colour, clouds
from numpy.random import Generator

from vision.dice.drawing import lettering, numeral, pips, pips_round
from vision.dice.kinds import FACES, Kind
from vision.dice.solids import TILE, Look, Solid, cube, trapezohedron
from vision.opencv import Array, Image

NO_DIE = len(FACES)
FONT_FOLDER = Path("/usr/share/fonts")
# Debian's fonts-urw-base35, -dejavu, -liberation, -open-sans, -lato, -cabin, -quicksand,
# -crosextra-carlito and -crosextra-caladea.
FONTS = (
    "C059-Bold", "C059-Roman", "NimbusRoman-Bold", "NimbusRoman-Regular", "NimbusSans-Bold",
    "NimbusSans-Regular", "NimbusSansNarrow-Regular", "P052-Bold", "P052-Roman", "URWBookman-Demi",
    "URWBookman-Light", "URWGothic-Book", "URWGothic-Demi", "DejaVuSans", "DejaVuSans-Bold",
    "DejaVuSerif", "LiberationSans-Regular", "LiberationSans-Bold", "LiberationSerif-Bold",
    "OpenSans-Regular", "OpenSans-Semibold", "Lato-Regular", "Lato-Bold", "Cabin-Regular",
    "Quicksand-Medium", "Carlito-Regular", "Caladea-Regular",
)  # fmt: skip
_GOLDEN = (1 + math.sqrt(5)) / 2

Piece = tuple[int, Solid, list[Image]]
"""Its place in `FACES` or `NO_DIE`, its shape, and the marks on its faces."""


def any_piece(rng: Generator) -> Piece:
    chance = rng.random()
    if chance < 0.24:
        return _d6(rng)
    if chance < 0.86:
        return _d10(rng, Kind.D10 if chance < 0.69 else Kind.TENS)
    return _something_else(rng)


def any_look(rng: Generator, light: tuple[float, float, float]) -> Look:
    if rng.random() < 0.45:
        body, ink = any_colour(rng, 170), any_colour(rng, 0, 70 if rng.random() < 0.8 else 170)
    else:
        body, ink = any_colour(rng, 15, 230), any_colour(rng, 190)
    if abs(np.dot(np.subtract(body, ink), (0.15, 0.55, 0.3))) < 45:
        return any_look(rng, light)
    bumps = rng.integers(3, 40 if rng.random() < 0.25 else 14, 2).tolist()
    marbling = (0.2 + clouds(rng, TILE, *bumps)).clip(0, 1) * rng.uniform(0.1, 0.6)
    return Look(
        body=body,
        ink=ink,
        bevel=rng.uniform(0.012, 0.08),
        light=light,
        ambient=rng.uniform(0.3, 0.95),
        gloss=rng.random() ** 2,
        polish=math.exp(rng.uniform(2.5, 5.5)),
        engraving=rng.uniform(0, 1.6 if rng.random() < 0.7 else 4),
        vein=any_colour(rng),
        marbling=marbling if rng.random() < 0.45 else None,
    )


def _d6(rng: Generator) -> Piece:
    counts = pips_round(int(rng.integers(1, 7)))
    if rng.random() < 0.5:
        counts[1:5] = counts[2], counts[1], counts[4], counts[3]
    spread = rng.uniform(0.31, 0.57)
    radius = rng.uniform(0.12, min(0.25, spread / 2 + 0.02))
    ace = radius * (rng.uniform(1, 2.1) if rng.random() < 0.35 else 1)
    six = spread * rng.uniform(0.8, 1), max(spread * rng.uniform(1, 1.15), 2 * radius)
    marks = [
        pips(count, ace if count == 1 else radius, six if count == 6 else (spread, spread))
        for count in counts
    ]
    if rng.random() < 0.4:  # the Asian two, whose pips are side by side
        apart = rng.uniform(radius + 0.06, 0.45)
        marks[counts.index(2)] = pips(2, radius * rng.uniform(1, 1.2), (apart, 0))
    marks = [np.rot90(tile, int(rng.integers(2))) for tile in marks]
    return FACES.index((Kind.D6, counts[0])), cube(rng.uniform(1.33, 1.7)), marks


def _d10(rng: Generator, kind: Kind) -> Piece:
    """Make a d10. Makers differ in their order, so the sides must not give the top away."""
    digits = rng.permutation(10).tolist()
    if rng.random() < 0.7:
        digits.sort(key=lambda digit, top=digits[0]: (digit - top) % 2)
    if kind is Kind.D10:
        marks = _numerals(rng, [str(digit) for digit in digits], rng.uniform(0.72, 1.15))
    else:
        marks = _numerals(rng, [f"{digit}0" for digit in digits], rng.uniform(0.52, 0.75))
        quarters = rng.choice([0, 0, 1, 3])
        marks = [np.roll(np.rot90(tile, quarters), -4 * (quarters > 0), 0) for tile in marks]
    solid = trapezohedron(rng.uniform(46, 55), rng.uniform(1.38, 1.6))
    return FACES.index((kind, kind.faces[digits[0]])), solid, marks


def _something_else(rng: Generator) -> Piece:
    signs = np.array(list(itertools.product((1, -1), repeat=3)), float)
    pole, chance = np.array([0, 0, 1.0]), rng.random()
    if chance < 0.25:
        solid, height = Solid.facing(signs, pole, 1.68, 2.7), 0.9
    elif chance < 0.4:
        solid, height = Solid.facing(_cycled(1, _GOLDEN), pole + 0.01, 1.25, 2.3), 0.65
    elif chance < 0.55:
        normals = np.vstack([signs, _cycled(1 / _GOLDEN, _GOLDEN)])
        solid, height = Solid.facing(normals, np.array([0, _GOLDEN, 1]), 1.25, 2.3), 0.42
    else:
        solid, height = cube(rng.uniform(1.05, 1.73)), 1.1
    count = len(solid.axes)
    texts = [str(number + 1) for number in rng.permutation(count)]
    marks = _numerals(rng, texts, height * rng.uniform(0.8, 1.15))
    if chance > 0.85:  # a token with a marker
        cells = np.pad(rng.integers(2, size=(4, 4), dtype=np.uint8) * 255, 1, constant_values=255)
        marks = [np.pad(cells.repeat(8, 0).repeat(8, 1), 8), *[np.zeros_like(marks[0])] * 5]
    elif chance > 0.78:
        marks = [np.zeros_like(marks[0])] * count
    elif rng.random() < 0.25:
        ornament = (clouds(rng, TILE, 20, 20) > 0.1).astype(np.uint8) * 255
        cv2.circle(ornament, (TILE // 2, TILE // 2), int(rng.integers(20)), 0, -1)
        marks = [tile | ornament for tile in marks]
    return NO_DIE, solid, marks


def _cycled(first: float, second: float) -> Array:
    corners = np.array([(0, a, b) for a in (first, -first) for b in (second, -second)])
    return np.vstack([np.roll(corners, step, axis=1) for step in range(3)])


def _numerals(rng: Generator, texts: list[str], height: float) -> list[Image]:
    font, weight = FONTS[rng.integers(len(FONTS))], int(rng.choice([0, 0, 1, 2]))
    stretch, rise = rng.uniform(0.75, 1.15), rng.uniform(-0.2, 0.1)
    mark = str(rng.choice(["_", ".", ""], p=[0.55, 0.4, 0.05]))
    return [
        numeral(_letters(text, font, weight), height, stretch, rise, mark * (text in ("6", "9")))
        for text in texts
    ]


@cache
def _letters(text: str, font: str, weight: int) -> Image:
    letters = np.pad(lettering(text, _font(font)), 1)
    return cv2.dilate(letters, np.ones((1 + weight, 1 + weight), np.uint8))


@cache
def _font(name: str) -> PIL.ImageFont.FreeTypeFont:
    for path in FONT_FOLDER.rglob(f"{name}.[ot]tf"):
        return PIL.ImageFont.truetype(path, TILE)
    raise SystemExit(f"The font {name} is not in {FONT_FOLDER}.")
