"""The ways in which unnamed pieces may have moved, given what contacts have felt.

A `Story` says who stands on each occupied place, and who is in the air. It counts every piece:
the game's tokens, the dead that are still lying about, and spares that came from nowhere. Each
lift and landing turns a story into those that could follow it. What is possible but unusual adds
to a story's `cost`.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import field, replace
from enum import Enum, auto
from typing import NamedTuple

from companion.engine.rules.record import Record
from companion.session.referee.facts import IN_HAND_SECONDS, REST_SECONDS, Lifted, Placed

UNUSUAL = 2
"""The cost of an illegal move, of a token off the board, or of one back after long away."""
FROM_NOWHERE = 3
"""The cost of a spare, so that any one unusual thing is believed before it."""
LOST = -math.inf


class Extra(Enum):
    """A piece that is not one of the game's tokens."""

    DEAD = auto()
    SPARE = auto()


Who = str | Extra
Moves = frozenset[tuple[str, str]]


class Aloft(NamedTuple):
    """A piece off the board. One that has been so since `LOST` may have been anywhere."""

    who: Who
    origin: str
    since: float

    def is_in_hand(self, now: float) -> bool:
        return now < self.since + IN_HAND_SECONDS


class Story(Record):
    """One account of where every piece is.

    `best_at` is when it, or the story that it grew from, was last among the likeliest. `penalty` is
    for its illegal moves. `allowed` are moves that were legal when they were made, and stay so
    though the turn may pass.
    """

    standing: Mapping[str, Who] = field(default_factory=dict)
    aloft: tuple[Aloft, ...] = ()
    cost: int = 0
    penalty: int = 0
    best_at: float = math.inf
    allowed: Moves = frozenset()

    @property
    def places(self) -> dict[str, str]:
        """Where each token stands."""
        return {who: place for place, who in self.standing.items() if isinstance(who, str)}

    @property
    def strain(self) -> int:
        """Its cost, lowered for each token that it has on the board. Only comparisons matter."""
        return self.cost - UNUSUAL * len(self.places)

    @property
    def outline(self) -> object:
        """A key that is the same for two stories that differ only in how they came about."""
        tokens = frozenset((it.who, it.since == LOST) for it in self.aloft)
        return frozenset(self.standing.items()), tokens, len(self.aloft)

    @property
    def is_unfinished(self) -> bool:
        """Whether it has a token in the air, whose landing may yet bear it out."""
        return any(isinstance(it.who, str) and it.since != LOST for it in self.aloft)

    @property
    def is_shaky(self) -> bool:
        """Whether a spare may be a lost token, so that pieces may have changed places unfelt."""
        has_lost = any(it.since == LOST and isinstance(it.who, str) for it in self.aloft)
        return has_lost and Extra.SPARE in self.standing.values()

    def after_landing(self, fact: Placed, places: Mapping[str, str]) -> Iterator["Story"]:
        """Yield the stories that could follow a landing.

        What landed is a piece in the air, or the token that the game has there, or a spare.
        """
        for each in self.aloft:
            is_home = fact.place in (each.origin, places.get(str(each.who)))
            if is_home or not (fact.late or each.since == LOST):
                is_swap = places.get(str(self.standing.get(each.origin))) == fact.place
                is_unusual = not (is_home or is_swap or each.is_in_hand(fact.seconds))
                yield self.with_piece(each, fact.place, UNUSUAL * is_unusual)
        for token in self._unseen(places):
            if places[token] == fact.place:
                yield self.with_piece(Aloft(token, "", LOST), fact.place)
        yield self.with_piece(Aloft(Extra.SPARE, "", LOST), fact.place, FROM_NOWHERE)

    def after_lift(self, fact: Lifted, landed: Mapping[str, Placed]) -> Iterator["Story"]:
        """Yield the stories that could follow a lift.

        The piece is in the air, or its landing was heard of first. A sliding magnet may close the
        next contact before it lets go of the last, and one board's news may come later than
        another's.
        """
        standing = {place: who for place, who in self.standing.items() if place != fact.place}
        lifted = Aloft(self.standing[fact.place], fact.place, LOST if fact.late else fact.seconds)
        story = replace(self, standing=standing, aloft=(*self.aloft, lifted))
        yield story
        is_alone = not any(each.is_in_hand(fact.seconds) for each in self.aloft)
        for place, who in () if fact.late else standing.items():
            overlap = fact.seconds - landed[place].seconds
            if landed[place].late:
                continue
            if who is Extra.SPARE and (overlap < 0 or (is_alone and overlap <= REST_SECONDS)):
                yield story.with_piece(lifted, place, -FROM_NOWHERE)
            elif overlap < 0:
                instead = Aloft(who, "", landed[place].seconds)
                yield replace(story, aloft=(*story.aloft, instead)).with_piece(lifted, place)

    def with_piece(self, piece: Aloft, place: str, cost: int = 0) -> "Story":
        """Give the story with that piece landed on the place, at an added cost."""
        aloft = tuple(each for each in self.aloft if each is not piece)
        standing = {**self.standing, place: piece.who}
        allowed = frozenset(move for move in self.allowed if move[0] != piece.who)
        return replace(self, standing=standing, aloft=aloft, cost=self.cost + cost, allowed=allowed)

    def with_token(self, token: str, place: str) -> "Story":
        """Give the story with this token on that place, whoever the piece was taken for."""
        story = self.losing({token, self.standing[place]})
        aloft = tuple(each for each in story.aloft if each.who != token)
        return replace(story, standing={**story.standing, place: token}, aloft=aloft)

    def losing(self, tokens: Collection[Who]) -> "Story":
        """Give the story with these tokens' whereabouts unknown, and spares in their places."""
        lost = {who for who in tokens if isinstance(who, str)}
        standing = {at: Extra.SPARE if who in lost else who for at, who in self.standing.items()}
        aloft = [it._replace(since=LOST) if it.who in lost else it for it in self.aloft]
        aloft += [Aloft(who, "", LOST) for who in self.standing.values() if who in lost]
        return replace(self, standing=standing, aloft=tuple(aloft))

    def brought_up_to_date(self, places: Mapping[str, str], now: float) -> "Story":
        """Give the story as it stands now that the game has its tokens on these places.

        Tokens that have left the game are dead, and the dead that were lifted go in the box. An
        extra piece that stands where the game has a token that nobody holds is that token.
        """

        def alive(who: Who) -> Who:
            return Extra.DEAD if isinstance(who, str) and who not in places else who

        standing = {place: alive(who) for place, who in self.standing.items()}
        aloft = [each._replace(who=alive(each.who)) for each in self.aloft]
        held = {each.who for each in aloft if each.is_in_hand(now)}
        for token, place in places.items():
            is_free = token not in held and token not in standing.values()
            if is_free and isinstance(standing.get(place), Extra):
                standing[place] = token
        away = {*places} - {*standing.values()}
        aloft = [it for it in aloft if it.who in away or (it.who in _EXTRAS and it.is_in_hand(now))]
        return replace(self, standing=standing, aloft=tuple(aloft))

    def sorted_out(self, guessed: Mapping[str, str]) -> "Story":
        """Give the story with tokens renamed that stand on each other's places in the game.

        Only a guess told them apart, so it is the guess that was wrong, and not the players.
        """
        owners = {at: token for token, at in guessed.items() if self.standing.get(at) in guessed}
        if {*owners.values()} != {self.standing[at] for at in owners}:
            return self
        return replace(self, standing={**self.standing, **owners})

    def _unseen(self, places: Mapping[str, str]) -> set[str]:
        known = {*self.standing.values(), *(each.who for each in self.aloft)}
        return {token for token in places if token not in known}


_EXTRAS = frozenset(Extra)
