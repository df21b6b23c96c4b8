"""Where dice are filmed besides on plain cloth, and what a lamp and a camera do to the picture."""

from dataclasses import replace

import cv2
import numpy as np

from companion.media import theme
from companion.session.demo.sprite import Sprite, bgr

PLACES = ("cloth", "tray", "board", "pine", "lamp")
"""The last is the tray under a low lamp, before a camera that sets its own exposure and colour."""
_FLOOR, _PAPER, _PRINT = (138, 154, 125), (232, 236, 238), (60, 55, 50)


def tray(shape, floor_from):
    """Draw the kit's tray from above. Its far wall ends at the row `floor_from`."""
    image, (rows, columns) = np.full(shape, _PAPER, np.uint8), shape[:2]
    corners = (24, floor_from), (columns - 24, rows - 24)
    cv2.rectangle(image, *corners, _FLOOR, -1)
    cv2.rectangle(image, *corners, (110, 115, 110), 1)
    words = "Dice tray. Put it where a camera looks straight down into it."
    cv2.putText(image, words, (50, floor_from - 14), 0, 0.38, _PRINT, 1, cv2.LINE_AA)
    return cv2.GaussianBlur(image, (0, 0), 0.7)


def board(shape, cell, rng):
    """Draw a board of coloured squares, some with a numeral or a spot."""
    image = np.empty(shape, np.uint8)
    for y in range(-rng.randrange(cell), shape[0], cell):
        for x in range(-cell // 2, shape[1], cell):
            corners, middle = ((x, y), (x + cell, y + cell)), (x + cell // 2, y + cell // 2)
            cv2.rectangle(image, *corners, [rng.randint(110, 235) for _ in range(3)], -1)
            cv2.rectangle(image, *corners, _PRINT, 2)
            if (chance := rng.random()) < 0.3:
                cv2.putText(image, str(rng.randrange(10)), middle, 0, 0.7, _PRINT, 2, cv2.LINE_AA)
            elif chance < 0.45:
                cv2.circle(image, middle, cell // 5, _PRINT, -1, cv2.LINE_AA)
    return cv2.GaussianBlur(image, (0, 0), 0.7)


def pine(shape, noise):
    """Draw a wooden table of much the hand's own colour, against which an arm falls to pieces."""
    grain = cv2.resize(noise.normal(1, 0.04, (60, 4)), shape[1::-1])[..., None]
    return (grain * bgr(theme.SKIN) * noise.uniform(0.85, 1.1)).clip(0, 255).astype(np.uint8)


def with_long_shadow(hand, width, rng):
    """Give a hand the wide, soft shadow of one that is held high, in widths of a die."""
    hand = _widened(hand, round(4 * width))
    shift = [round(width * rng.uniform(*reach)) for reach in ((-2.5, 0), (-2.5, 2.5))]
    cover = np.roll(hand.paint.any(axis=2), shift, (0, 1)).astype(np.float32)
    shadow = rng.uniform(0.25, 0.45) * cv2.blur(cover, (round(width * rng.uniform(0.4, 1)),) * 2)
    return replace(hand, through=(hand.through * (1 - shadow[..., None])).astype(np.uint8))


def with_cup(hand, width):
    """Put an upturned cup, three widths of a die across, at a hand's fingertips."""
    cupped = _widened(hand, round(2 * width))
    middle = -cupped.corner[0], -cupped.corner[1]
    cv2.circle(cupped.paint, middle, round(1.5 * width), (30, 50, 90), -1)
    cv2.circle(cupped.through, middle, round(1.5 * width), (0, 0, 0), -1)
    return cupped


def _widened(sprite, margin):
    around = (margin, margin), (margin, margin), (0, 0)
    through = np.pad(sprite.through, around, constant_values=255)
    return Sprite(np.pad(sprite.paint, around), through, tuple(at - margin for at in sprite.corner))


class Exposure:
    """A camera that strives to keep each channel's mean as it was at first, and lags behind."""

    def __init__(self, table, fps):
        self._aim, self._gains, self._pace = np.array(cv2.mean(table)[:3]), np.ones(3), 5 / fps

    def of(self, image):
        wanted = (self._aim / cv2.mean(image)[:3]) ** 1.5
        self._gains += self._pace * (wanted - self._gains)
        return cv2.transform(image, np.diag(self._gains))
