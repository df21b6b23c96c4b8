"""The ground between the roads: dunes, cracks, and what is left lying about."""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from companion.games.cyborg.art import style
from companion.games.cyborg.art.free_space import FreeSpace, towards
from companion.media.drawing.pen import Pen
from vision import Point

_RELIEF_PIXELS = 1200
_LITTER = (
    "cactus", "transmission_tower", "barrel", "skull", "grass", "car_side", "cactus", "bone",
    "tire", "grass", "satellite_uplink", "factory",
)  # fmt: skip


def draw_ground(pen: Pen, space: FreeSpace) -> None:
    size, rng = space.roads.size, Random(3)
    if not pen.light:
        pen.cover(_dunes(size))
    for _ in range(46):
        start = _anywhere(size, rng)
        for _ in range(3):
            _draw_crack(pen, start, rng.uniform(0, math.tau), space.unit, rng)
    for _ in range(1500):
        tint = rng.choice((style.SOOT, style.SOOT, style.SAND)).faded(rng.uniform(0.2, 0.6))
        pen.disc(_anywhere(size, rng), space.unit * rng.uniform(0.25, 0.9), tint)


def draw_litter(pen: Pen, space: FreeSpace) -> None:
    """Scatter wrecks, plants and craters over whatever ground is still open."""
    rng, drawn = Random(11), 0
    for _ in range(260):
        at, radius = _anywhere(space.roads.size, rng), space.unit * rng.uniform(7, 15)
        if not space.claim_at(at, radius):
            continue
        if drawn % 4 == 3:
            _draw_crater(pen, at, radius)
        elif pen.light:
            pen.icon(at, rng.choice(_LITTER), radius * 1.7, style.RUST)
        else:
            icon, lit = rng.choice(_LITTER), (at[0] - radius / 20, at[1] - radius / 20)
            pen.icon(lit, icon, radius * 1.7, style.SAND.faded(0.55))
            pen.icon(at, icon, radius * 1.7, style.EARTH.mixed(style.SOOT, 0.5))
        drawn += 1


def _dunes(size_mm: Point) -> Image.Image:
    """Draw the dunes: ridges bent by noise, lit from the upper left and dark at the edges."""
    width, height = (max(round(side * _RELIEF_PIXELS / max(size_mm)), 2) for side in size_mm)
    rng = np.random.default_rng(8)

    def noise(pixels_a_hump: int) -> NDArray[np.float32]:
        humps = rng.random((height // pixels_a_hump + 2, width // pixels_a_hump + 2), np.float32)
        return np.asarray(Image.fromarray(humps).resize((width, height), Image.Resampling.BICUBIC))

    down, across = np.mgrid[:height, :width].astype(np.float32)
    phase = (0.45 * across + down) / 11 + 16 * noise(210) + 3 * noise(60)
    ridges = (np.sin(phase) + 0.4 * np.sin(2 * phase) + 0.2 * np.sin(3 * phase)) * noise(170)
    rim = (2 * across / width - 1) ** 4 + (2 * down / height - 1) ** 4
    light = 0.16 + 0.42 * noise(260) + 0.16 * noise(45) + 0.08 * noise(9) + 0.07 * noise(2)
    shade = np.clip((light + 0.11 * ridges) * (1.05 - 0.3 * rim), 0, 1)
    dark, middle, bright = (each.bytes[:3] for each in (style.SOOT, style.RUST, style.SAND))
    return ImageOps.colorize(Image.fromarray((255 * shade).astype(np.uint8)), dark, bright, middle)


def _draw_crack(pen: Pen, at: Point, heading: float, unit: float, rng: Random) -> None:
    for width in (0.8, 0.7, 0.55, 0.4, 0.25):
        heading += rng.uniform(-0.8, 0.8)
        end = towards(at, heading, unit * rng.uniform(2, 6))
        pen.line(at, end, (style.SAND if pen.light else style.SOOT).faded(0.5), width * unit)
        at = end


def _draw_crater(pen: Pen, at: Point, radius: float) -> None:
    pen.disc(at, radius, style.SAND.faded(0.16))
    pen.disc(at, radius * 0.8, style.SOOT.faded(0.6))
    pen.disc(towards(at, math.tau / 8, radius * 0.16), radius * 0.62, style.RUST.faded(0.55))


def _anywhere(size: Point, rng: Random) -> Point:
    return rng.uniform(0, size[0]), rng.uniform(0, size[1])
