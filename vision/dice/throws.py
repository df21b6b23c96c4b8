"""Turns frames into rolls.

A die is a sure roll when all of this holds:

- it was seen to go some way by itself, clear of the hand, beginning while it was wanted;
- it showed other faces on the way, and nothing that lay by its path has been knocked away;
- it has come to rest, lies as flat as dice do there, and is read for certain.

One that did not go by itself, or only slid from where it lay, is no roll. Any other doubt makes
it an unsure one.
"""

import math
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from vision.dice.flights import Face, Flight, Glimpse
from vision.dice.foreground import Foreground, Patch, Scene, cut_out
from vision.dice.kinds import Kind
from vision.dice.reading import SMALLEST_PX, Die, read_dice
from vision.dice.rolls import Roll, RolledDie, Wanted
from vision.frames import Frame
from vision.layout import Point
from vision.opencv import Image

_KINDS = {6: (Kind.D6,), 10: (Kind.D10, Kind.TENS)}
# What stirs so soon after the first frame may be a throw under way, which takes a while to show.
_AT_ONCE_S, _TOO_SOON_S = 0.15, 0.75
# How far back a flight's two scenes are. A hand may hide a die in the one, and not in the other.
_BEFORE_S = 0.25, 1.1
_FAINTLY_ALIKE = 0.65
# The dice of a throw wait this long for one that still spins.
_LONGEST_WAIT_S = 4.0
# Sines of a top face's tilt: from that of the dice which fell near it, or else from the camera.
# The reader's estimate is rough, so the limit is tight only where a die has something to lean on.
_COCKED_IN_THE_OPEN, _COCKED = 0.4, 0.14
_LONGEST_WHEN_FLAT = 1.45  # in widths: a cocked die also shows a side, and throws more shadow
_LEANS_KEPT, _LEAST_LEANS, _NEAR_WIDTHS = 24, 3, 8


@dataclass(frozen=True)
class _Landing:
    """The glimpse in which a flight came to rest, its dice, and whether any may be a roll."""

    glimpse: Glimpse
    dice: list[RolledDie]
    is_thrown: bool


class Throws:
    """Give it every frame in which something stirs, from the `first` on, while a die is wanted.

    `leans` carries from one to the next how dice lie in this camera's picture.
    """

    def __init__(self, first: Frame, leans: "Leans") -> None:
        self._foreground = Foreground(first.image, first.seconds)
        self._began, self._leans = first.seconds, leans
        self._too_soon_until = first.seconds
        self._flights: list[Flight] = []
        self._landed: dict[Flight, _Landing] = {}

    def fits(self, frame: Frame) -> bool:
        return frame.image.shape == self._foreground.shape

    def is_at_rest(self, seconds: float) -> bool:
        """Say whether it needs no frame until something stirs."""
        return self._foreground.is_at_rest(seconds) and not self._landed

    def see(self, frame: Frame, wanted: Wanted) -> Roll | None:
        """Take in a frame, and give the roll that it completes."""
        self._follow(self._foreground.see(frame.image, frame.seconds), frame, wanted)
        if self._began <= self._foreground.stirred_at < self._began + _AT_ONCE_S:
            self._too_soon_until = self._began + _TOO_SOON_S
        thrown = [flight for flight in self._flights if flight.has_travelled]
        for flight in thrown:
            if flight.is_at_rest and flight not in self._landed:
                self._landed[flight] = self._judge(flight, frame.image)
        if not self._landed:
            return None
        waited = frame.seconds - min(it.glimpse.seconds for it in self._landed.values())
        if waited < _LONGEST_WAIT_S and not all(flight.is_at_rest for flight in thrown):
            return None
        return self._finish(frame.seconds)

    def _follow(self, patches: list[Patch], frame: Frame, wanted: Wanted) -> None:
        """Give each patch to the flight that it fits best. One that moves may begin another."""
        pairs = [
            (misfit, flight, patch)
            for flight in self._flights
            for patch in patches
            if (misfit := flight.misfit(patch, frame.seconds)) < math.inf
        ]
        for _, flight, patch in sorted(pairs, key=lambda pair: pair[0]):
            if flight.seen_at < frame.seconds and patch in patches:
                flight.go_on(patch, frame.image, frame.seconds)
                patches.remove(patch)
        self._flights = [it for it in self._flights if not it.is_lost(frame.seconds)]
        just, well = (self._foreground.scene_at(frame.seconds - ago) for ago in _BEFORE_S)
        self._flights += [
            Flight(wanted, just, well, [Glimpse.of(patch, frame.image, frame.seconds)])
            for patch in patches
            if patch.is_moving
        ]
        self._landed = {it: was for it, was in self._landed.items() if was.glimpse is it.last}

    def _judge(self, flight: Flight, image: Image) -> _Landing:
        """Read the dice in which a flight has ended, if it went far enough to be a throw."""
        patch, dice, is_thrown = flight.last.patch, [], False
        for die, at in _dice_in(patch, image) if flight.may_be_a_throw else ():
            if die.kind in _KINDS[flight.wanted.sides] and flight.went_far(die.size):
                face = Face(image, at, die.size)
                has_tumbled, lay_so = flight.tumbled(face), self._lay_so(flight, face)
                is_knocked = lay_so or self._knocked(flight)
                is_thrown |= has_tumbled or not is_knocked
                is_sure = self._lies_flat(flight, die, at) and die.is_certain and has_tumbled
                is_sure = is_sure and not is_knocked
                digit = die.face // 10 if die.kind is Kind.TENS else die.face
                dice.append(RolledDie(digit, die.kind is Kind.TENS, is_sure, at))
        if len(dice) > self._came_together(flight):
            dice = [replace(die, is_sure=False) for die in dice]
        return _Landing(flight.last, dice, is_thrown)

    def _lies_flat(self, flight: Flight, die: Die, centre: Point) -> bool:
        ends = [it.last.patch for it in self._flights if it.may_be_a_throw]
        is_alone = sum(math.dist(end.centre, centre) < 1.5 * die.size for end in ends) == 1
        is_clear = is_alone and self._foreground.is_bare(centre, 1.8 * die.size)
        tilt = self._leans.tilt_of(die, centre)
        if is_clear:
            return tilt <= _COCKED_IN_THE_OPEN
        return tilt <= _COCKED and flight.last.patch.length <= _LONGEST_WHEN_FLAT * die.size

    def _came_together(self, flight: Flight) -> int:
        """Count the flights that ended in this one's patch, itself included."""
        patch = flight.last.patch
        ends = [it.last.patch.centre for it in self._flights if it.has_travelled]
        return sum(math.dist(end, patch.centre) <= patch.length for end in ends)

    def _knocked(self, flight: Flight) -> bool:
        """Say whether something like a die lay by a flight's way just before, and is gone."""
        side = flight.last.patch.side
        return any(
            0.6 * side <= gone.side <= gone.length <= 2 * side
            and flight.passed(gone.centre, 2 * side)
            for gone in self._gone_since(flight.just_before)
        )

    def _lay_so(self, flight: Flight, face: Face) -> bool:
        """Say whether a die lay with this same face near a flight's way: it may only have slid.

        A quick one is too blurred on its way for that to be seen.
        """
        scene = flight.well_before
        return any(
            face.is_in(self._foreground.picture_of(gone, scene), _FAINTLY_ALIKE)
            for gone in self._gone_since(scene)
            if flight.passed(gone.centre, 8 * face.width)
        )

    def _gone_since(self, scene: Scene) -> list[Patch]:
        """List the small places that have changed since a scene, but for where flights ended."""
        ends = [it.last.patch for it in self._flights if it.may_be_a_throw]
        return [
            patch
            for patch in self._foreground.changed_since(scene)
            if all(math.dist(patch.centre, end.centre) > end.side / 2 for end in ends)
        ]

    def _finish(self, seconds: float) -> Roll | None:
        """Make one roll of all that has landed. It is unsure if one of its dice went unread."""
        landed, self._landed = self._landed, {}
        self._flights = [flight for flight in self._flights if flight not in landed]
        thrown = [flight for flight, landing in landed.items() if landing.is_thrown]
        first = min(thrown, key=lambda flight: flight.began, default=None)
        if first is None or first.began < self._too_soon_until:
            return None
        side = first.last.patch.side
        is_whole = all(it.dice or not flight.went_far(side) for flight, it in landed.items())
        dice = (die for landing in landed.values() for die in landing.dice)
        sure = (replace(die, is_sure=die.is_sure and is_whole) for die in dice)
        return Roll(first.wanted, tuple(sure), seconds)


class Leans:
    """How the top faces of the last dice leant. A camera sees a flat die at a slant of its own."""

    def __init__(self) -> None:
        self._seen: deque[tuple[Point, Point]] = deque(maxlen=_LEANS_KEPT)

    def tilt_of(self, die: Die, centre: Point) -> float:
        """Give the sine of a die's tilt from the table, and remember how it leans."""
        near = [lean for at, lean in self._seen if math.dist(at, centre) < _NEAR_WIDTHS * die.size]
        self._seen.append((centre, die.lean))
        return math.dist(die.lean, np.median(near, axis=0) if len(near) >= _LEAST_LEANS else (0, 0))


def _dice_in(patch: Patch, image: Image) -> list[tuple[Die, Point]]:
    """Read the dice that make up a patch, each with its centre in the frame."""
    if patch.length < SMALLEST_PX * 0.8:
        return []
    crop = cut_out(image, patch.centre, 2.4 * patch.length)
    left, top = (round(middle) - len(crop) // 2 for middle in patch.centre)
    dice = read_dice(crop, (0.45 * patch.side, 1.3 * patch.length))
    placed = [(die, (left + die.centre[0], top + die.centre[1])) for die in dice]
    return [(die, at) for die, at in placed if math.dist(at, patch.centre) < 0.42 * patch.length]
