"""Unfinished business: the small steps that a state's agenda is made of.

None names a hidden card, since the open question is there for the whole table to see.
"""

from typing import Literal

from companion.engine.rules.house_rules import RuleOver, Term
from companion.engine.rules.record import Record
from companion.games.cyborg.rules.content import Location, Store, Weapon

Contested = Literal["fight", "race"]


class RollForFirst(Record, tag="roll-for-first"):
    """The players roll to see who goes first.

    `faces` are those that the first of `seats` have rolled so far.
    """

    seats: tuple[int, ...]
    faces: tuple[int, ...] = ()


class RollCharacter(Record, tag="roll-character"):
    seat: int


class RollStart(Record, tag="roll-start"):
    """A player rolls for a starting cell, at set-up or to respawn."""

    seat: int
    again: bool = True


class ChooseStart(Record, tag="choose-start"):
    seat: int
    face: int
    again: bool


class Draw(Record, tag="draw"):
    seat: int


class PutAway(Record, tag="put-away"):
    """A player puts away the card in hand, and is asked only if there is a choice to make."""

    seat: int


class Anyone(Record, tag="anyone"):
    """The people at the table get a moment to act before a bot rolls (C10, C27)."""


class RollMove(Record, tag="roll-move"):
    pass


class ChooseEnd(Record, tag="choose-end"):
    """The player chooses where the move ends."""


class ChooseLocation(Record, tag="choose-location"):
    seat: int


class Visit(Record, tag="visit"):
    """A player is at a location, and may use it before leaving.

    The Autodrome card's visit `installs_several` parts, and has no race once one is on (C24).
    """

    seat: int
    location: Location
    installs_several: bool = False
    has_installed: bool = False


class RollContest(Record, tag="roll-contest"):
    seat: int


class CardMoment(Record, tag="card-moment"):
    """The contestants may play combat cards.

    `waiting` have not passed since the dice, or since the last card (C20).
    """

    waiting: tuple[int, ...]


class TakeLoot(Record, tag="take-loot"):
    winner: int
    loser: int
    contested: Contested


class ChooseTarget(Record, tag="choose-target"):
    seat: int
    weapon: Weapon


class PickBlind(Record, tag="pick-blind"):
    """A card is picked at random from a hidden store, as loot or for a `weapon` to knock off.

    A player who is their own `victim` discards it. The app picks, so that undo cannot be used to
    look through a store.
    """

    seat: int
    victim: int
    store: Store
    weapon: Weapon | None


class DeadEnd(Record, tag="dead-end"):
    """The table decides what becomes of a game that nobody can finish (C26)."""


class Deed(Record):
    """One effect of a house rule, with the seats that it befalls."""

    effect: Term
    seats: tuple[int, ...]


class ReadRule(Record, tag="read-rule"):
    """The table reads a house rule that has a text, or whose cards the app does not hold."""

    seat: int
    rule: str
    deeds: tuple[Deed, ...]


class ReadStop(Record, tag="read-stop"):
    """The table reads that a house rule has been stopped."""

    rule: str


class Deal(Record, tag="deal"):
    pass


class Respawn(Record, tag="respawn"):
    seat: int


class OpenTurn(Record, tag="open-turn"):
    pass


class LookAhead(Record, tag="look-ahead"):
    """After the draws, the rules check for a dead end, and whether people need a moment to act."""


class CloseTurn(Record, tag="close-turn"):
    pass


class RuleDue(Record, tag="rule-due"):
    """An event about a player has set off a house rule. With no `rival` in it, that is 0."""

    rule: str
    seat: int
    rival: int


class Enact(Record, tag="enact"):
    """A house rule's effect befalls a seat. The `actor` is the player whom the rule is about."""

    effect: Term
    seat: int
    actor: int


Asking = (
    RollForFirst | RollCharacter | RollStart | ChooseStart | Draw | PutAway | Anyone | RollMove
    | ChooseEnd | ChooseLocation | Visit | RollContest | CardMoment | TakeLoot | ChooseTarget
    | PickBlind | DeadEnd | ReadRule | ReadStop
)  # fmt: skip
Silent = Deal | Respawn | OpenTurn | LookAhead | CloseTurn | RuleDue | Enact | RuleOver
Step = Asking | Silent
