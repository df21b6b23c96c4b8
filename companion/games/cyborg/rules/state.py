"""Where a game stands. With light tracking, no card is anywhere but in a player's `parts`."""

from collections.abc import Mapping
from dataclasses import field

from companion.engine.rules.record import Record
from companion.games.cyborg.rules.content import Kind, Store
from companion.games.cyborg.rules.events import Ended
from companion.games.cyborg.rules.steps import Contested, Step


class Player(Record):
    """One player's character, pawn and cards.

    `parts` are installed, by slot. A card is `in_hand` only on its way to somewhere else.
    """

    character: str | None = None
    place: str | None = None
    parts: Mapping[str, str] = field(default_factory=dict)
    backpack: tuple[str, ...] = ()
    trunk: tuple[str, ...] = ()
    in_hand: tuple[str, ...] = ()

    def store(self, store: Store) -> tuple[str, ...]:
        return self.backpack if store == "backpack" else self.trunk

    @property
    def held(self) -> tuple[str, ...]:
        return (*self.backpack, *self.trunk, *self.in_hand)


class Laid(Record):
    """A combat card on the table. If the app dealt it, it knows where it would go back (C20)."""

    seat: int
    kind: Kind
    card: str | None
    store: Store | None


class Contest(Record):
    """A fight or a race that is under way.

    `seats` and `dice` have the challenger first, who is `visiting` unless they met on a road.
    """

    contested: Contested
    seats: tuple[int, int]
    visiting: bool
    dice: tuple[int, ...] = ()
    laid: tuple[Laid, ...] = ()

    def rival_of(self, seat: int) -> int:
        return self.seats[seat == self.seats[0]]


class State(Record):
    """The whole state of a game.

    `deck` is in the pack's order: which card comes next is drawn only when it is needed.
    """

    players: tuple[Player, ...]
    turn: int = 1
    turns: int = 0
    roll: int | None = None
    deck: tuple[str, ...] = ()
    scrap: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    contest: Contest | None = None
    pets_unlocked: bool = False
    ended: Ended | None = None
    agenda: tuple[Step, ...] = ()
    draws: Mapping[str, int] = field(default_factory=dict)
    missing: tuple[int, ...] = ()  # the players who are to miss a turn, once for each turn
    firings: Mapping[str, int] = field(default_factory=dict)  # of each house rule, in this go
