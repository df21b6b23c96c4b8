"""Seeded pictures of a few dice on a table, with the truth about each."""

import math
from pathlib import Path

import cv2
import numpy as np
from grounds import any_colour, clouds, ground
from numpy.random import Generator
from pieces import any_look, any_piece

from vision.dice.drawing import lay
from vision.dice.solids import pose, render
from vision.opencv import Array, Image

SIDE = 192
MOST_PIECES = 8
SCENES_A_BATCH = 250
TRUTH = np.dtype(
    [("label", int), ("centre", float, 2), ("size", float), ("lean", float, 2), ("up", float, 2)]
)
"""A piece in a scene. Rows to spare have no size."""


def batch(seed: int, folder: Path) -> tuple[Array, Array]:
    """Give a seed's scenes and their truths, which are drawn once and kept in a folder."""
    pictures, truths = folder / f"{seed}-pictures.npy", folder / f"{seed}-truths.npy"
    if not truths.exists():
        rng = np.random.default_rng(seed)
        scenes = [scene(rng) for _ in range(SCENES_A_BATCH)]
        np.save(pictures, [picture for picture, _ in scenes])
        np.save(truths, [truth for _, truth in scenes])
    return np.load(pictures, mmap_mode="r"), np.load(truths)


def scene(rng: Generator) -> tuple[Image, Array]:
    picture, truth = ground(rng, SIDE), np.zeros(MOST_PIECES, TRUTH)
    bearing, slant = rng.uniform(0, math.tau), rng.uniform(0.05, 1.1)
    light = math.cos(bearing) * math.sin(slant), math.sin(bearing) * math.sin(slant)
    sprites: list[Image] = []
    for centre in rng.integers(24, SIDE - 24, (40, 2)):
        size, laid = rng.uniform(40, 54), truth[: len(sprites)]
        if (np.hypot(*(laid["centre"] - centre).T) < 0.47 * (laid["size"] + size)).any():
            continue
        label, solid, marks = any_piece(rng)
        rotation = pose(rng.uniform(0, 360), _tilt(rng, len(marks)), rng.uniform(0, 360))
        truth[len(sprites)] = label, centre, size, rotation[:2, 2], -rotation[:2, 1]
        sprites.append(
            render(solid, marks, rotation, size, any_look(rng, (*light, math.cos(slant))))
        )
        if len(sprites) == MOST_PIECES:
            break
    centres = truth["centre"][: len(sprites)].tolist()
    picture = _shadowed(rng, picture, sprites, centres, np.array(light) * -rng.uniform(15, 50))
    for sprite, centre in zip(sprites, centres, strict=True):
        lay(picture, sprite, centre)
    return _photographed(rng, picture), truth


def _tilt(rng: Generator, sides: int) -> float:
    """Choose a tilt in degrees. A few cubes are on edge, so that the namer learns to doubt them."""
    if sides == 6 and rng.random() < 0.06:
        return rng.uniform(36, 52)
    return min(rng.rayleigh(16 if sides == 6 else 11), rng.uniform(30, 42))


def _shadowed(
    rng: Generator, picture: Image, sprites: list[Image], centres: list[list[float]], throw: Array
) -> Image:
    shapes = np.zeros((3 * SIDE, 3 * SIDE), np.uint8)
    for sprite, centre in zip(sprites, centres, strict=True):
        for share in (0, 0.25, 0.5, 0.75, 1):
            x, y = (centre + throw * share + SIDE - len(sprite) // 2).astype(int)
            under = shapes[y : y + len(sprite), x : x + len(sprite)]
            np.maximum(under, sprite[..., 3], out=under)
    soft = cv2.GaussianBlur(shapes[SIDE:-SIDE, SIDE:-SIDE], (0, 0), rng.uniform(0.7, 5))
    left = 1 - soft.astype(np.float32) * (rng.uniform(0, 0.85) / 255)
    return cv2.blendLinear(picture, np.zeros_like(picture), left, 1 - left)


def _photographed(rng: Generator, picture: Image) -> Image:
    """Add what a camera does: uneven and tinted light, blur, sharpening, noise and compression."""
    tint = (np.array(any_colour(rng, 254), np.float32) / 255 + 1) / 2 * rng.uniform(0.6, 1.6)
    seen: Array = picture * tint * (1 + clouds(rng, SIDE, 4, 4) * rng.uniform(0, 0.35))[..., None]
    seen = cv2.GaussianBlur(seen, (0, 0), 0.3 + 1.1 * rng.random() ** 2)
    if rng.random() < 0.4:
        seen += (seen - cv2.GaussianBlur(seen, (0, 0), 1.5)) * rng.uniform(0, 1.2)
    seen = seen + rng.standard_normal((SIDE, SIDE, 1), np.float32) * (8 * rng.random() ** 2)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 96))]
    packed = cv2.imencode(".jpg", seen.clip(0, 255).astype(np.uint8), quality)[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
