"""Turns frames into rolls.

A die is a sure roll when all of this holds:

- it was seen to go some way by itself, clear of the hand, beginning while it was wanted;
- it showed other faces on the way, and nothing that lay by its path has been knocked away;
- it has come to rest, lies as flat as dice do there, and is read for certain.

One that did not go by itself, or only slid from where it lay, is no roll. Any other doubt makes
it an unsure one.
"""

import math
from dataclasses import dataclass, field, replace

from vision.dice.flights import Face, Flight, Glimpse
from vision.dice.foreground import Foreground, Patch, Scene, cut_out
from vision.dice.kinds import Kind
from vision.dice.leans import Leans
from vision.dice.reading import SMALLEST_PX, Die, read_dice
from vision.dice.rolls import Doubt, Roll, RolledDie, Wanted
from vision.frames import Frame
from vision.opencv import Image

_KINDS = {6: (Kind.D6,), 10: (Kind.D10, Kind.TENS)}
# What stirs so soon after the first frame may be a throw under way, which takes a while to show.
_AT_ONCE_S, _TOO_SOON_S = 0.15, 0.75
# How far back a flight's two scenes are. A hand may hide a die in the one, and not in the other.
_BEFORE_S = 0.25, 1.1
_FAINTLY_ALIKE = 0.65
_ONE_DIE = 1.3  # in its widths: a patch with a longer side may hold another die, which went unread
# The dice of a throw wait this long for one that still spins.
_LONGEST_WAIT_S = 4.0


@dataclass
class _Landing:
    """The glimpse in which a flight came to rest, its dice, and whether any may be a roll."""

    glimpse: Glimpse
    dice: list[RolledDie] = field(default_factory=list)
    doubts: set[Doubt] = field(default_factory=set)
    is_thrown: bool = False

    def add(self, die: Die, doubts: set[Doubt]) -> None:
        is_tens = die.kind is Kind.TENS
        self.dice.append(
            RolledDie(die.face // (10 if is_tens else 1), is_tens, not doubts, die.centre)
        )
        self.doubts |= doubts


class Throws:
    """Give it every frame in which something stirs, from the `first` on, while a die is wanted.

    `leans` carries from one to the next how dice lie in this camera's picture.
    """

    def __init__(self, first: Frame, leans: Leans) -> None:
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
        still = [patch for patch in patches if not patch.is_moving]
        for _, flight, patch in sorted(pairs, key=lambda pair: pair[0]):
            if flight.seen_at < frame.seconds and patch in patches:
                flight.go_on(Glimpse.of(patch, frame, self._foreground))
                patches.remove(patch)
        for flight in self._flights:
            if any(flight.lies_within(patch) for patch in still):
                flight.seen_at = frame.seconds
        self._flights = [it for it in self._flights if not it.is_lost(frame.seconds)]
        glimpses = [Glimpse.of(it, frame, self._foreground) for it in patches if it.is_moving]
        self._flights += [self._begin(glimpse, wanted) for glimpse in glimpses]
        self._landed = {it: was for it, was in self._landed.items() if was.glimpse is it.last}

    def _begin(self, glimpse: Glimpse, wanted: Wanted) -> Flight:
        """Begin a flight. Dice that left the hand as one patch share their way until they part."""
        if twin := next((it for it in self._flights if it.parts_from(glimpse)), None):
            return twin.fork(glimpse)
        just, well = (self._foreground.scene_at(glimpse.seconds - ago) for ago in _BEFORE_S)
        return Flight(wanted, just, well, [glimpse])

    def _judge(self, flight: Flight, image: Image) -> _Landing:
        """Read the dice in which a flight has ended, if it went far enough to be a throw."""
        landing = _Landing(flight.last)
        dice = _dice_in(flight.last.patch, image) if flight.may_be_a_throw else []
        has_more = flight.last.patch.side > _ONE_DIE * math.hypot(*(die.size for die in dice))
        for die in dice:
            if die.kind in _KINDS[flight.wanted.sides] and flight.went_far(die.size):
                face = Face(image, die.centre, die.size)
                has_tumbled, lay_so = flight.tumbled(face), self._lay_so(flight, face)
                is_knocked = self._knocked(flight) or self._picked_up(flight, len(dice))
                holds = {
                    Doubt.FACE: has_more or not die.is_certain,
                    Doubt.SLID: lay_so or not has_tumbled,
                    Doubt.KNOCKED: is_knocked,
                    Doubt.COCKED: not self._lies_flat(flight, die, is_alone=len(dice) == 1),
                }
                landing.add(die, {doubt for doubt in holds if holds[doubt]})
                landing.is_thrown |= has_tumbled or not (lay_so or is_knocked)
        return landing

    def _lies_flat(self, flight: Flight, die: Die, *, is_alone: bool) -> bool:
        others = (it.last.patch for it in self._flights if it.may_be_a_throw and it is not flight)
        is_clear = (
            is_alone
            and all(math.dist(end.centre, die.centre) >= 1.5 * die.size for end in others)
            and self._foreground.is_bare_around(die.centre, die.size, flight.before)
        )
        return self._leans.lies_flat(die, is_clear=is_clear)

    def _picked_up(self, flight: Flight, count: int) -> bool:
        """Say whether one of the dice that shared a patch may have lain in the other's way."""
        shared = flight.glimpses if count > 1 else flight.shared
        return self._foreground.has_lost_edges([it.patch for it in shared], flight.before)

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

        A quick one is too blurred on its way for that to be seen. One whose place was already
        empty, with no hand over it, just before the flight began has been taken up.
        """
        scene = flight.well_before
        return any(
            face.is_in(self._foreground.picture_of(gone, scene), _FAINTLY_ALIKE)
            for gone in self._gone_since(scene)
            if flight.passed(gone.centre, 8 * face.width)
            and not self._foreground.is_unchanged(gone, flight.just_before)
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
        """Make one roll of all that has landed. It is unsure if one of its dice went unread.

        A die in which two flights ended counts once, and is sure only if it is so in both.
        """
        landed, self._landed = self._landed, {}
        self._flights = [flight for flight in self._flights if flight not in landed]
        thrown = [flight for flight, landing in landed.items() if landing.is_thrown]
        first = min(thrown, key=lambda flight: flight.began, default=None)
        if first is None or first.began < self._too_soon_until:
            return None
        side = first.last.patch.side
        is_whole = all(it.dice or not flight.went_far(side) for flight, it in landed.items())
        dice: list[RolledDie] = []
        read = (die for landing in landed.values() for die in landing.dice)
        for die in sorted(read, key=lambda die: die.is_sure):
            if all(math.dist(die.centre, other.centre) > SMALLEST_PX / 2 for other in dice):
                dice.append(die)
        sure = (replace(die, is_sure=die.is_sure and is_whole) for die in dice)
        doubts = frozenset(doubt for landing in landed.values() for doubt in landing.doubts)
        return Roll(
            first.wanted, tuple(sure), seconds, doubts if is_whole else doubts | {Doubt.FACE}
        )


def _dice_in(patch: Patch, image: Image) -> list[Die]:
    """Read the dice that make up a patch, with their centres in the frame.

    One that is much larger than the patch is print: a square with a spot on it looks like a 1.
    """
    if patch.length < SMALLEST_PX * 0.8:
        return []
    crop = cut_out(image, patch.centre, 2.4 * patch.length)
    left, top = (round(middle) - len(crop) // 2 for middle in patch.centre)
    dice = read_dice(crop, (0.45 * patch.side, largest := 1.45 * patch.side))
    placed = (replace(it, centre=(left + it.centre[0], top + it.centre[1])) for it in dice)
    return [die for die in placed if patch.holds(die.centre) and die.size <= largest]
