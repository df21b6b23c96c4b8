"""Everything that can happen. Nothing in this game is secret."""

from typing import Literal

from companion.engine.rules.protocol import Event
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import Action
from companion.games.squad.rules.effects import Attribute, Cause, Outcome, Scatter, Timed

Way = Literal["foot", "transport", "cruiser", "hatch", "hand"]
"""By `hand`, the table put the figure there itself."""


class Chore(Event):
    """An event that the players must mirror on the board: a line of a checklist."""


class GameBegan(Event, tag="game-began"):
    story: str


class TurnPassed(Event, tag="turn-passed"):
    """The turn went to a player.

    `time` is in hours since the game began, here and everywhere.
    """

    player: int
    time: int


class ClockShifted(Chore, tag="clock-shifted"):
    hours: int


class Midnight(Event, tag="midnight"):
    is_occasion = True

    day: int


class CardDrawn(Event, tag="card-drawn"):
    card: int
    opener: int


class DeckShuffled(Chore, tag="deck-shuffled"):
    pass


class AllHealed(Chore, tag="all-healed"):
    pass


class ThirdLine(Chore, tag="third-line"):
    """The table's own third line of midnight came due (K10)."""

    text: str


class TraderCame(Chore, tag="trader-came"):
    place: str


class TraderPacking(Event, tag="trader-packing"):
    """The trader is about to leave."""

    hours_left: int


class TraderLeft(Chore, tag="trader-left"):
    pass


class EffectBegan(Chore, tag="effect-began"):
    effect: Timed
    cause: Cause


class EffectEnded(Chore, tag="effect-ended"):
    effect: Timed
    cause: Cause


class ReminderSet(Event, tag="reminder-set"):
    text: str
    due: int
    is_daily: bool


class ReminderRang(Event, tag="reminder-rang"):
    text: str


class ReminderDropped(Event, tag="reminder-dropped"):
    text: str


class ExperienceChanged(Chore, tag="experience"):
    """A line of the ledger: the change in each balance (K17)."""

    carried: int
    banked: int
    cause: Cause
    time: int


class ItemGained(Chore, tag="item-gained"):
    figure: str
    item: str


class ItemLost(Chore, tag="item-lost"):
    figure: str
    item: str


class CruiserReady(Chore, tag="cruiser-ready"):
    pass


class AttributeSet(Event, tag="attribute-set"):
    hero: str
    attribute: Attribute
    value: int


class ClassGained(Event, tag="class-gained"):
    hero: str
    hero_class: str


class SkillUsed(Event, tag="skill-used"):
    hero: str
    skill: str


class SkillCharged(Chore, tag="skill-charged"):
    hero: str
    skill: str


class TaskOffered(Chore, tag="task-offered"):
    task: str


class TaskFinished(Event, tag="task-finished"):
    task: str


class TaskExpired(Event, tag="task-expired"):
    task: str


class Fetched(Event, tag="fetched"):
    """A figure picked up what a task wants fetched."""

    figure: str
    task: str


class StoryTold(Event, tag="story-told"):
    card: str


class GameEnded(Event, tag="game-ended"):
    """The game ended.

    `ending` counts the storyline's from 0, and is None where the table named the result.
    """

    winner: int | str | None
    ending: int | None


class Moved(Event, tag="moved"):
    figure: str
    to: Cell
    way: Way


class MoveTakenBack(Event, tag="move-taken-back"):
    figure: str


class PickedUp(Event, tag="picked-up"):
    hero: str
    item: str


class PointsRolled(Event, tag="points-rolled"):
    figure: str
    points: int


class ActionFailed(Event, tag="action-failed"):
    """A figure's die gave too few points for the extra action that it chose (K25).

    Older saves do not say which `action` that was.
    """

    figure: str
    cost: int
    left: int
    action: Action | None = None


class Loaded(Event, tag="loaded"):
    figure: str
    weapon: str
    ammo: str | None


class WeaponChanged(Event, tag="weapon-changed"):
    figure: str
    weapon: str


class Installed(Event, tag="installed"):
    hero: str
    item: str


class TrophyWon(Event, tag="trophy-won"):
    hero: str
    trophy: int


class Fired(Event, tag="fired"):
    shooter: str
    weapon: str
    target: str


class Thrown(Event, tag="thrown"):
    shooter: str
    weapon: str
    at: Cell


class Burst(Event, tag="burst"):
    """A grenade went off."""

    at: Cell


class FigureEntered(Chore, tag="figure-entered"):
    figure: str
    at: Cell | None = None


class FigureWaits(Chore, tag="figure-waits"):
    """A figure could not enter, and waits in reserve (K6)."""

    kind: str


class Hit(Event, tag="hit"):
    """A shot hit. With no `roll`, the app was told no dice, and with no `needed`, no band.

    A roll that `is_tens_only` was decided by its first die, and is given with 0 for its units.
    """

    roll: int | None
    needed: int | None
    is_tens_only: bool = False


class Missed(Event, tag="missed"):
    """A shot missed. Its fields are those of `Hit`."""

    roll: int | None
    needed: int | None
    is_tens_only: bool = False


class Wounded(Chore, tag="wounded"):
    figure: str
    lives: int


class Healed(Chore, tag="healed"):
    figure: str
    lives: int | None


class ClinicalDeath(Chore, tag="clinical-death"):
    hero: str
    lives: int


class TokenReturned(Chore, tag="token-returned"):
    hero: str


class Died(Chore, tag="died"):
    figure: str


class SideOut(Chore, tag="side-out"):
    side: str


class Branched(Event, tag="branched"):
    """A die's `face` picked an outcome, or with no face, a player did."""

    effects: Outcome
    cause: Cause
    face: int | None = None


class SkillsDrained(Chore, tag="skills-drained"):
    hero: str


class LootPlaced(Chore, tag="loot-placed"):
    """One chest or pickup was put on a cell. With no cell, the table is to place them all."""

    effect: Scatter
    at: Cell | None = None


class Defected(Chore, tag="defected"):
    """A figure changed sides, and took a new id with its new token."""

    figure: str
    becomes: str


class TurnForfeited(Chore, tag="turn-forfeited"):
    """A player is to miss their next turn."""

    player: int


class TurnMissed(Event, tag="turn-missed"):
    player: int


class RuleApplied(Chore, tag="rule-applied"):
    """The house rule that `cause` names applies, with these effects."""

    effects: Outcome
    cause: Cause


class RuleStopped(Chore, tag="rule-stopped"):
    """A house rule was set off over and over, and has been stopped for this go."""

    rule: str


SquadEvent = (
    GameBegan | TurnPassed | ClockShifted | Midnight | CardDrawn | DeckShuffled | AllHealed
    | ThirdLine | TraderCame | TraderPacking | TraderLeft | EffectBegan | EffectEnded
    | ExperienceChanged | ItemGained | ItemLost | CruiserReady | AttributeSet | ClassGained
    | SkillUsed | SkillCharged | TaskOffered | TaskFinished | FigureEntered | FigureWaits | Hit
    | Missed | Wounded | Healed | ClinicalDeath | TokenReturned | Died | SideOut | Fetched
    | StoryTold | GameEnded | Moved | MoveTakenBack | PickedUp | PointsRolled | ActionFailed
    | Loaded | WeaponChanged | Installed | TrophyWon | Fired | Thrown | Burst | ReminderSet
    | ReminderRang | ReminderDropped | Branched | SkillsDrained | LootPlaced | Defected
    | TurnForfeited | TurnMissed | TaskExpired | RuleApplied | RuleStopped
)  # fmt: skip
