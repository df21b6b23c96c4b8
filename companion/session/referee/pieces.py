"""What the referee knows of one piece: where it rests, and whether that is a move."""

import math
from dataclasses import dataclass, field

from companion.session.referee.facts import CAMERA, LONG_REST_SECONDS, Placed, Witness


@dataclass
class Piece:
    """One piece on the table, as the sensors last saw it.

    Only its last resting place is kept, so that evidence which has been overtaken is gone.

    A piece is *trusted* once it has been seen where the game has it, and stays so while the game
    moves it only as a hand could have. Only a trusted piece makes moves. After an undo, on
    resuming, or when a board has missed something, it must first be put where it belongs.
    """

    token: str
    place: str | None = None
    seconds: float = -math.inf  # when it was set down
    read_again_at: float = -math.inf  # by a reader, which cannot say whether it was lifted between
    rested_at: float = -math.inf  # when it will have stood for long enough to be taken at its word
    by: Witness = CAMERA
    is_lifted: bool = False
    lifted_at: float = math.inf
    is_trusted: bool = False
    is_wandering: bool = False  # it came from somewhere that the game did not have it
    judge_until: float = -math.inf  # for ever, if the rules have yet to be asked
    trail: list[str] = field(default_factory=list)  # where the game has put it since it led

    @property
    def is_unjudged(self) -> bool:
        """Whether the rules have yet to be asked about where it stands."""
        return self.judge_until == math.inf

    @property
    def is_trailing(self) -> bool:
        """Whether it has only to follow the game, which a tap, a bot or a card has moved on."""
        return self.place in self.trail

    def come_to_rest(self, fact: Placed, expected: str | None) -> None:
        """Record that it was set down, while the game has it on `expected`."""
        self.is_wandering = self.place != expected
        self.place, self.seconds, self.by = fact.place, fact.seconds, fact.by
        self.rested_at = fact.seconds + LONG_REST_SECONDS
        self.is_lifted, self.judge_until = False, math.inf
        if self.place == expected:
            self.start_afresh(expected)

    def start_afresh(self, expected: str | None) -> None:
        """Forget how it came to be here, and trust it only if this is where it should be."""
        self.is_trusted = self.place is not None and self.place == expected
        self.judge_until, self.trail = -math.inf, []

    def follow(self, old: str | None, new: str, *, as_by_hand: bool) -> None:
        """Record that the game has moved it, and not because the piece moved."""
        is_trusted = self.is_trusted and as_by_hand
        was_in_step = self.is_trusted or self.trail or old is None
        trail = [*(self.trail or filter(None, [self.place])), new] if was_in_step else []
        self.start_afresh(new)
        if self.place != new:
            self.is_trusted, self.trail = is_trusted, trail

    def reconsider(self) -> None:
        """Have the rules asked again, since what stood in its way may have gone."""
        if not self.is_trailing:
            self.judge_until = math.inf


class Walk:
    """The spots that a counter has been walked over one by one, and when it reached each.

    Every step on counts, however quick, and a step back cancels it. A jump is no step, but the
    walk is remembered through it, so that a counter that is knocked aside can be put back.
    """

    def __init__(self, spots: tuple[str, ...]) -> None:
        self.spots = spots
        self._after = dict(zip(spots, [*spots[1:], spots[0]], strict=True))
        self._reached: dict[str, float] = {}

    def go(self, left: str | None, fact: Placed, counted: str) -> None:
        """Record that the counter has come from `left`, while the game has it on `counted`."""
        place, walked = fact.place, [*self._reached]
        is_at_the_end = walked[-1:] == [left]
        if is_at_the_end and self._after.get(place) == left and place in walked:
            del self._reached[walked[-1]]
        elif is_at_the_end and self._after[walked[-1]] == place:
            self._reached.pop(place, None)  # a whole lap ago
            self._reached[place] = fact.seconds
        elif place == self._after[counted] and not self.steps(counted, place):
            self._reached = {counted: -math.inf, place: fact.seconds}

    def steps(self, counted: str, place: str | None) -> list[tuple[str, float]]:
        """List the steps that lead from where the game has the counter to where it stands."""
        walked = [*self._reached]
        if counted not in walked or place not in walked:
            return []
        return [*self._reached.items()][walked.index(counted) + 1 : walked.index(place) + 1]

    def keep_only(self, counted: str, place: str | None) -> None:
        """Forget all but the steps that have yet to be counted."""
        self._reached = {counted: -math.inf, **dict(self.steps(counted, place))}
