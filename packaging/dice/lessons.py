"""Cuts from scenes, each varied anew, with the answers that the networks should give."""

import math

import cv2
import numpy as np
from numpy.random import Generator
from pieces import NO_DIE
from scenes import SIDE

from vision.dice import networks
from vision.dice.kinds import FACES, FIRST_NUMERAL, Kind
from vision.dice.networks import (
    CELL,
    CROP,
    FINDER_SIZE,
    NAMER_SIZE,
    SPELLER_SIZE,
    TOP,
    cut,
    righting,
    turning,
)
from vision.opencv import Array, Image

Scenes = list[tuple[Image, Array]]
_VIEW = 80


def for_namer(rng: Generator, scenes: Scenes, count: int) -> tuple[Array, Array]:
    """Give crops, and for each its label, centre, log size, lean and the way up of its numeral."""
    crops: list[Image] = []
    answers = []
    while len(crops) < count:
        picture, truth, piece = _any_piece(rng, scenes)
        if piece["label"] >= FIRST_NUMERAL and rng.random() < 0.4:
            continue
        label, size = int(piece["label"]), piece["size"] * math.exp(rng.normal(0, 0.09))
        centre = piece["centre"] + rng.normal(0, size * (0.03 if rng.random() < 0.7 else 0.08), 2)
        if rng.random() < 0.07:
            elsewhere = rng.uniform(0, SIDE, 2)
            if np.hypot(*(truth["centre"] - elsewhere).T).min() > 17:
                label, centre, size = NO_DIE, elsewhere, size * rng.uniform(0.5, 1.5)
            elif rng.random() < 0.4:  # one pip is not a die
                label, centre, size = NO_DIE, centre + rng.normal(0, 8, 2), rng.uniform(12, 23)
        elif rng.random() < 0.035:  # nor are a few dice the pips of a large one
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            label, centre, size = NO_DIE, rng.uniform(0.1, 0.4, 2) * SIDE, rng.uniform(42, 100)
        turn = turning(rng.uniform(0, math.tau))
        change = turn @ (np.eye(2) + rng.normal(0, 0.03, (2, 2))) * NAMER_SIZE / size
        crops.append(_recoloured(rng, cut(picture, centre, change, CROP)))
        offset = change @ (piece["centre"] - centre) * 4 / NAMER_SIZE
        growth = math.log(piece["size"] / size)
        answers.append([label, *offset, growth, *turn @ piece["lean"], *turn @ piece["up"]])
    return networks.for_namer(np.stack(crops)), np.array(answers, np.float32)


def for_speller(rng: Generator, scenes: Scenes, count: int) -> tuple[Array, Array]:
    """Give the tops of ten-sided dice, nearly upright, and each one's place in `NUMERALS`."""
    crops: list[Image] = []
    answers = []
    while len(crops) < count:
        picture, _, piece = _any_piece(rng, scenes)
        if not FIRST_NUMERAL <= piece["label"] < NO_DIE:
            continue
        # Two small digits are the slowest to learn, so tens dice are shown more than their share.
        if FACES[piece["label"]][0] is Kind.D10 and rng.random() < 0.65:
            continue
        size = piece["size"] * math.exp(rng.normal(0, 0.07))
        centre = networks.top_of(piece["centre"], size, piece["lean"]) + rng.normal(0, size / 40, 2)
        turn = turning(righting(piece["up"]) + rng.normal(0, 0.12))
        change = turn @ (np.eye(2) + rng.normal(0, 0.04, (2, 2))) * SPELLER_SIZE / size
        crops.append(_recoloured(rng, cut(picture, centre, change, TOP)))
        answers.append(piece["label"] - FIRST_NUMERAL)
    return networks.for_namer(np.stack(crops)), np.array(answers)


def for_finder(rng: Generator, scenes: Scenes, count: int) -> tuple[Array, Array]:
    """Give views, and for each cell the nearest piece's nearness, offset and log size."""
    views, answers = [], []
    middles = np.indices((_VIEW // CELL,) * 2)[::-1] * CELL + (CELL - 1) / 2
    for index in rng.integers(len(scenes), size=count):
        picture, truth = scenes[index]
        truth = truth[truth["size"] > 0]
        is_too_near = rng.random() < 0.1
        size = rng.uniform(55, 130) if is_too_near else FINDER_SIZE * 2 ** rng.uniform(-0.6, 0.6)
        scale, centre = size / 47, rng.uniform(0.3, 0.7, 2) * SIDE
        change = turning(rng.uniform(0, math.tau)) * scale
        near = cv2.resize(cut(picture, centre, 2 * change, 2 * _VIEW), (_VIEW, _VIEW))
        views.append(networks.for_finder(_recoloured(rng, near)))
        places = (truth["centre"] - centre) @ change.T + (_VIEW - 1) / 2
        offsets = (places[:, :, None, None] - middles) / CELL
        nearest = (offsets**2).sum(axis=1).argmin(axis=0)
        offset = np.take_along_axis(offsets, nearest[None, None], axis=0)[0]
        nearness = np.clip(2.5 - 2 * np.hypot(*offset), 0, 1) * (not is_too_near)
        answers.append([nearness, *offset, np.log(truth["size"][nearest] * scale / FINDER_SIZE)])
    return np.stack(views), np.array(answers, np.float32)


def _any_piece(rng: Generator, scenes: Scenes) -> tuple[Image, Array, Array]:
    picture, truth = scenes[rng.integers(len(scenes))]
    return picture, truth, truth[rng.integers(np.count_nonzero(truth["size"]))]


def _recoloured(rng: Generator, picture: Image) -> Image:
    if rng.random() < 0.15:
        picture = cv2.GaussianBlur(picture, (3, 3), rng.uniform(0.4, 0.9))
    mix = np.eye(3)[rng.permutation(3)] * rng.uniform(0.7, 1.2, 3)
    dullness = rng.random() ** 3
    picture = cv2.transform(picture, mix * (1 - dullness) + dullness / 3)
    return 255 - picture if rng.random() < 0.1 else picture
