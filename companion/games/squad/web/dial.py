"""The shapes of the 24-hour dial, in a circle of radius 100 about the origin."""

import math
from typing import NamedTuple

from companion.games.squad.art.screen_dial import HOURS, RING_INNER, RING_OUTER, TRACK
from companion.games.squad.rules.view import View
from companion.media import theme

_RING = (RING_INNER + RING_OUTER) / 2
Point = tuple[float, float]


class Hour(NamedTuple):
    """One hour of the ring: its arc as an SVG path, its middle, and the colour of its sky."""

    number: int
    arc: str
    at: Point
    sky: theme.Colour


class Dial(NamedTuple):
    """The ring with the hour that it is `now`, and what lies ahead on the track round it."""

    ring: tuple[Hour, ...]
    now: Hour
    traders_stay: str
    effect_ends: tuple[Point, ...]
    reminders: tuple[Point, ...]


def _at(hour: float, reach: float) -> Point:
    angle = hour / HOURS * math.tau
    return round(100 * reach * math.sin(angle), 1), round(-100 * reach * math.cos(angle), 1)


def _arc(start: float, end: float, reach: float) -> str:
    (x, y), (to_x, to_y), radius = _at(start, reach), _at(end, reach), round(100 * reach, 1)
    return f"M{x} {y}A{radius} {radius} 0 {int(end - start > HOURS / 2)} 1 {to_x} {to_y}"


_HOURS = tuple(
    Hour(n, _arc(n - 0.46, n + 0.46, _RING), _at(n, _RING), theme.sky(n)) for n in range(HOURS)
)


def dial(view: View) -> Dial:
    hour, stay = view.hour, min(view.trader.hours_left, HOURS - 0.2) if view.trader else 0
    return Dial(
        _HOURS,
        _HOURS[hour],
        _arc(hour, hour + stay, TRACK) if stay else "",
        tuple(_at(hour + it.hours_left, TRACK) for it in view.countdowns if it.hours_left < HOURS),
        tuple(_at(it.due, TRACK) for it in view.reminders if it.due - view.time <= HOURS),
    )
