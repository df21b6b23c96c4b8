"""The effect vocabulary that cards, items, skills and tasks share (K12).

`who` is one of `GROUPS` or `CHOSEN`, a side's id or a figure's id. `where` is `INDOORS`, `OUTDOORS`
or a district's id; in a pack with no map, it may be the designer's own words.
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from companion.engine.rules.record import Record

Attribute = Literal["strength", "speed", "intellect"]
Stat = Literal["accuracy", "steps", "armour", "damage", Attribute]
Closable = Literal["hatches", "transport", "shops"]

ATTRIBUTES: tuple[Attribute, ...] = ("strength", "speed", "intellect")
ALLY, FIGHTER = "one ally", "one fighter"  # of the acting side; of a faction, and not its leader
CHOSEN = ("hero", "enemy", ALLY, FIGHTER)  # one figure, which a player names when it is applied
BY_SIDE = ("own", "enemies", "enemy", ALLY)  # whom these mean depends on the side that is acting
GROUPS = ("all", "heroes", "factions", "leaders", "own", "enemies", "self", "hero", "enemy")
INDOORS, OUTDOORS = "indoors", "outdoors"
UNTIL_MIDNIGHT = 0
"""The `hours` of a timed effect that ends at the next midnight."""


class Shift(Record, tag="clock"):
    """Move the clock, forward or back."""

    hours: int


class BringTrader(Record, tag="trader"):
    pass


class Experience(Record, tag="experience"):
    points: int


class OfferTask(Record, tag="task"):
    task: str


class Cruiser(Record, tag="cruiser"):
    """Give each hero a flight by cruiser."""


class Prices(Record, tag="prices"):
    """Change every price by a percentage, for some hours."""

    percent: int
    hours: int


class Close(Record, tag="close"):
    """Close the hatches, the transport or the shops, for some hours."""

    what: Closable
    hours: int


class Targeted(Record):
    """An effect that applies to the figures or sides that `who` names."""

    who: str


class Give(Targeted, tag="give"):
    item: str


class Take(Targeted, tag="take"):
    item: str


class Heal(Targeted, tag="heal"):
    lives: int | None = None  # all of them


class Hurt(Targeted, tag="wound"):
    lives: int


class Charge(Targeted, tag="recharge"):
    """Recharge all of a hero's spent skills."""


class ReturnToken(Targeted, tag="token"):
    """Give a hero the clinical-death token back."""


class Add(Targeted, tag="add"):
    """Bring more figures into the game."""

    count: int
    kind: str | None = None  # from the side's reinforcement table


class Modify(Targeted, tag="modify"):
    """Change one of a figure's numbers."""

    stat: Stat
    amount: int
    hours: int | None = None  # for as long as the item is held


class Discard(Targeted, tag="discard"):
    """Give up one item, which the figure's player picks."""


class Drain(Targeted, tag="drain"):
    """Spend all of a hero's skills."""


class Suspend(Targeted, tag="suspend"):
    """Stop implants from working, for some hours."""

    hours: int


class DrawTrophy(Targeted, tag="trophy"):
    """Have a hero roll for a trophy, as at a chest."""

    who: str = "hero"


class Defect(Targeted, tag="defect"):
    """Move a figure to a side, or with `own`, to the acting one. No hero or leader goes."""

    side: str


class MissTurn(Targeted, tag="miss"):
    """Make the players who run these figures miss their next turn."""

    who: str = "own"


class Scatter(Record, tag="scatter"):
    """Put new pickups of an item on the board, or with no item, new chests."""

    count: int = 1
    item: str | None = None
    where: str | None = None


FigureEffect = (
    Give | Take | Heal | Hurt | Charge | ReturnToken | Modify | Discard | Drain | Suspend
    | DrawTrophy | Defect
)  # fmt: skip
Timed = Modify | Prices | Close | Suspend


class Within(Record, tag="within"):
    """Keep an effect to the figures that are in a part of the city as it is applied."""

    where: str
    effect: FigureEffect


class Branch(Record):
    """What the faces of a die from `low` to `high` do."""

    low: int
    high: int
    effects: "Outcome"


class Roll(Record, tag="roll"):
    """A d6 picks a branch. A face that is in none does nothing."""

    branches: tuple[Branch, ...]


class Choice(Record, tag="choice"):
    """The acting player picks one of these outcomes."""

    ways: "tuple[Outcome, ...]"


Effect = (
    Shift | BringTrader | Experience | OfferTask | Cruiser | Add | FigureEffect | Timed | MissTurn
    | Scatter | Within | Roll | Choice
)  # fmt: skip
Outcome = tuple[Effect, ...]


class Clause(Record):
    """An effect, perhaps only for a card that the squad, or a faction, opened (K11)."""

    effect: Effect
    opener: Literal["squad", "faction"] | None = None


class Cause(Record):
    """What brought something about, and for whom: this gives `own` and `self` their meaning."""

    kind: Literal[
        "card", "item", "skill", "task", "kill", "valuable", "award", "hand-in",
        "attribute", "recharge", "correction", "story", "trophy", "rule",
    ]  # fmt: skip
    id: str = ""
    sides: tuple[str, ...] = ()
    figure: str | None = None


def outcomes(effect: Effect) -> tuple[Outcome, ...]:
    """List what may come of an effect that holds others. Any other has no outcomes."""
    match effect:
        case Roll(branches):
            return tuple(branch.effects for branch in branches)
        case Choice(ways):
            return ways
        case Within(_, inner):
            return ((inner,),)
    return ()


def unfolded(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Yield these effects, and all that they hold."""
    for effect in effects:
        yield effect
        for outcome in outcomes(effect):
            yield from unfolded(outcome)


def possible(clauses: Iterable[Clause]) -> list[Effect]:
    """List everything that these clauses might do, whatever is rolled or chosen."""
    return list(unfolded(clause.effect for clause in clauses))
