"""Dice on a drawn table, and a pretend hand that throws them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from companion.session.demo.sprite import Sprite
from vision import Point
from vision.dice.drawing import Look, draw_die
from vision.dice.kinds import Kind
from vision.opencv import Image

SWING_S, TUMBLE_S, WITHDRAW_S = 0.2, 0.45, 0.25
_IVORY = Look()


@dataclass(frozen=True)
class DrawnDie:
    """A die at a pixel, `size` pixels across. Its top leans by `tilt` in the direction `towards`.

    Angles are in degrees.
    """

    kind: Kind
    face: int
    at: Point
    size: float
    turn: float = 0
    tilt: float = 0
    towards: float = 0
    look: Look = _IVORY

    def lay_on(self, image: Image) -> None:
        _sprite(replace(self, at=(0, 0))).lay_on(image, (round(self.at[0]), round(self.at[1])))


def with_dice(table: Image, dice: Sequence[DrawnDie]) -> Image:
    image = table.copy()
    for die in dice:
        die.lay_on(image)
    return image


def throw(
    table: Image,
    hand: Sprite,
    start: Point,
    dice: Sequence[DrawnDie],
    fps: float,
    rng: Random,
    tumble_s: float = TUMBLE_S,
) -> Iterator[Image]:
    """Film a hand that comes up to `start` and lets dice go, until they lie as given."""
    away = len(table) - start[1] - hand.corner[1]

    def with_hand(image: Image, share_away: float) -> Image:
        back = share_away * away
        hand.lay_on(image, (round(start[0] + back / 4), round(start[1] + back)))
        return image

    swing, tumble = (max(round(seconds * fps), 2) for seconds in (SWING_S, tumble_s))
    for step in range(1, swing + 1):
        yield with_hand(table.copy(), (1 - step / swing) ** 2)
    for step in range(1, tumble + 1):
        left = 1 - step / tumble
        flying = [_tumbling(die, start, left, rng) for die in dice]
        yield with_hand(with_dice(table, flying), min(step / fps / WITHDRAW_S, 1) ** 2)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _tumbling(die: DrawnDie, start: Point, left: float, rng: Random) -> DrawnDie:
    """Give a die with a share of its tumble still `left`. It slows, and tips onto its last face."""
    if left == 0:
        return die
    backwards = math.degrees(math.atan2(start[1] - die.at[1], start[0] - die.at[0]))
    return replace(
        die,
        face=rng.choice(die.kind.faces) if left > 0.25 else die.face,
        at=between(die.at, start, left**1.5),
        turn=die.turn + 400 * left**2,
        tilt=rng.uniform(15, 50),
        towards=backwards + rng.uniform(-40, 40),
    )


@lru_cache(maxsize=8)
def _sprite(die: DrawnDie) -> Sprite:
    drawn = draw_die(die.kind, die.face, die.size, die.turn, die.tilt, die.towards, die.look)
    margin = round(die.size / 4)
    drawn = np.pad(drawn, ((margin, margin), (margin, margin), (0, 0)))
    cover = drawn[..., 3] / np.float32(255)
    shadow = cv2.GaussianBlur(np.roll(cover, margin // 2, (0, 1)), (0, 0), die.size / 14)
    return Sprite.of(drawn[..., :3], cover, 0.45 * shadow, (-(len(drawn) // 2),) * 2)
