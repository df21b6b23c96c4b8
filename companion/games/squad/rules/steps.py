"""Unfinished business: the small steps that a state's agenda is made of."""

from companion.engine.rules.house_rules import RuleOver
from companion.engine.rules.record import Record
from companion.games.squad.rules.commands import Errand, Extra, Shoot, Shot, Throw
from companion.games.squad.rules.content import Band
from companion.games.squad.rules.effects import (
    Cause,
    Effect,
    FigureEffect,
    Outcome,
    Roll,
    Scatter,
    Within,
)


class ChooseSquad(Record, tag="choose-squad"):
    pass


class ChooseWeapon(Record, tag="choose-weapon"):
    hero: str


class ChooseStrength(Record, tag="choose-strength"):
    hero: str


class ChooseSpeed(Record, tag="choose-speed"):
    """The squad chooses a hero's speed.

    Intellect gets what is left of the budget.
    """

    hero: str
    strength: int


class Recruit(Record, tag="recruit"):
    """A d6 picks a side's new figure, rolled by the players if `on_the_table`."""

    side: str
    on_the_table: bool


class ExplainJump(Record, tag="explain-jump"):
    """The table says whether a jump of the clock piece was several turns or a shift."""

    hours: int


class DrawCard(Record, tag="draw-card"):
    opener: int


class ReadCard(Record, tag="read-card"):
    card: int
    opener: int


class ChooseSide(Record, tag="choose-side"):
    """The opener chooses which of their sides a daily event acts for."""

    card: int
    opener: int


class ReadChecklist(Record, tag="read-checklist"):
    is_midnight: bool = True


class ReadStory(Record, tag="read-story"):
    card: str
    reader: int


class ReadReminders(Record, tag="read-reminders"):
    texts: tuple[str, ...]


class RollPoints(Record, tag="roll-points"):
    """A figure rolls the d6 that pays for its extra actions (K25)."""

    extra: Extra


class RollTrophyTen(Record, tag="roll-trophy-ten"):
    hero: str


class RollTrophyRow(Record, tag="roll-trophy-row"):
    """A d10 picks the trophy within its ten.

    `passed` counts the trophies before the ten that the d6 picked.
    """

    hero: str
    passed: int


class RollScatter(Record, tag="roll-scatter"):
    shot: Throw


class PlaceTrader(Record, tag="place-trader"):
    pass


class StockTrader(Record, tag="stock-trader"):
    """One more of the trader's goods is drawn for this visit."""


class ChooseFigure(Record, tag="choose-figure"):
    """A player picks the figure that an effect is for: one of `among`, if there are any."""

    effect: FigureEffect
    cause: Cause
    among: tuple[str, ...] = ()


class ChooseWithin(Record, tag="choose-within"):
    """Without a map, the table says who is in an effect's place besides those `named`."""

    effect: Within
    cause: Cause
    named: tuple[str, ...] = ()


class ChooseWay(Record, tag="choose-way"):
    """A player picks an outcome, by its number from 1."""

    ways: tuple[Outcome, ...]
    cause: Cause


class ChooseDiscard(Record, tag="choose-discard"):
    figure: str
    cause: Cause


class RollBranch(Record, tag="roll-branch"):
    effect: Roll
    cause: Cause


class PlaceLoot(Record, tag="place-loot"):
    """A lot picks the cell for one new chest or pickup."""

    effect: Scatter


class SitOut(Record, tag="sit-out"):
    """The player whose turn is about to begin misses it."""


class ConfirmPresence(Record, tag="confirm-presence"):
    """Without a map, the table says whether a hero is where an errand needs them (K39)."""

    errand: Errand


class ChooseBand(Record, tag="choose-band"):
    shot: Shoot


class RollTens(Record, tag="roll-tens"):
    shot: Shot
    band: Band


class RollUnits(Record, tag="roll-units"):
    shot: Shot
    band: Band
    tens: int


class ChooseCaught(Record, tag="choose-caught"):
    """Without a map, the table says who is in the spread or the blast besides those `caught`."""

    shot: Shoot
    caught: tuple[str, ...]


class TellChosen(Record, tag="tell-chosen"):
    """The story card that was chosen from another is told."""

    card: str


class CloseTurn(Record, tag="close-turn"):
    pass


class PassHours(Record, tag="pass-hours"):
    """The clock moves on by so many hours.

    `player` is the one whose turn it was when the clock began to move.
    """

    hours: int
    player: int


class RingReminders(Record, tag="ring-reminders"):
    pass


class SecondLine(Record, tag="second-line"):
    """Midnight's second line heals every figure and brings reinforcements (K10)."""


class ThirdLineDue(Record, tag="third-line"):
    """Midnight's third line is the table's own words and the pack's house rules (K10)."""


class BeginPlay(Record, tag="begin-play"):
    """The set-up is over, and house rules apply from here on."""


class RuleDue(Record, tag="rule-due"):
    """An event has set off the house rule that `cause` names."""

    cause: Cause


class Apply(Record, tag="apply"):
    effect: Effect
    cause: Cause


Asking = (
    ChooseSquad | ChooseWeapon | ChooseStrength | ChooseSpeed | Recruit | ExplainJump | DrawCard
    | ReadCard | ReadChecklist | PlaceTrader | ChooseFigure | ConfirmPresence | ChooseBand
    | RollTens | RollUnits | RollScatter | RollPoints | RollTrophyTen | RollTrophyRow | ReadStory
    | ReadReminders | ChooseSide | ChooseCaught | ChooseWithin | ChooseWay | ChooseDiscard
    | RollBranch | PlaceLoot | StockTrader
)  # fmt: skip
"""Steps that wait for an answer."""

Silent = (
    CloseTurn | PassHours | RingReminders | SecondLine | ThirdLineDue | Apply | TellChosen | SitOut
    | BeginPlay | RuleDue | RuleOver
)  # fmt: skip
Step = Asking | Silent
