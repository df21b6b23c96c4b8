"""Every reason to say no, each with the rule behind it."""

from typing import Literal

from companion.engine.rules.protocol import Impossible, Refusal
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import Phase
from companion.games.squad.rules.effects import Closable

Uncaught = Literal["no spread", "missed", "target", "shooter", "own side"]


class PlayerIsOut(Impossible, tag="player-is-out"):
    rule = "K7"


class OutOfTurn(Refusal, tag="out-of-turn"):
    rule = "K7"
    figure: str


class OneStepATurn(Refusal, tag="one-step-a-turn"):
    rule = "K8"


class NoHoursToShift(Impossible, tag="no-hours-to-shift"):
    rule = "K9"


class CardIsOut(Refusal, tag="card-is-out"):
    rule = "K11"
    card: int


class Closed(Refusal, tag="closed"):
    rule = "K12"
    what: Closable


class TraderAway(Refusal, tag="trader-away"):
    rule = "K13"


class NoTraderToTime(Impossible, tag="no-trader-to-time"):
    """The trader's hours cannot be set while he is away."""

    rule = "K13"


class SoldOut(Refusal, tag="sold-out"):
    rule = "K15"
    item: str


class NotBesideTrader(Refusal, tag="not-beside-trader"):
    rule = "K15"
    hero: str


class NobodyAtHeadquarters(Refusal, tag="nobody-at-headquarters"):
    rule = "K16"


class NothingCarried(Impossible, tag="nothing-carried"):
    rule = "K16"


class TooFewPoints(Refusal, tag="too-few-points"):
    rule = "K16"
    price: int
    spendable: int


class NotThere(Refusal, tag="not-there"):
    rule = "K17"
    hero: str
    seller: str


class NotSoldHere(Refusal, tag="not-sold-here"):
    rule = "K17"
    item: str


class AtHighest(Refusal, tag="at-highest"):
    rule = "K17"
    highest: int


class NotLearned(Refusal, tag="not-learned"):
    rule = "K18"
    hero: str


class SkillSpent(Refusal, tag="skill-spent"):
    rule = "K18"


class AlreadyCharged(Impossible, tag="already-charged"):
    rule = "K18"


class TooHeavy(Refusal, tag="too-heavy"):
    rule = "K18"
    strength: int


class ImplantStays(Refusal, tag="implant-stays"):
    rule = "K19"


class NobodyInSight(Refusal, tag="nobody-in-sight"):
    rule = "K18"


class AlreadyInstalled(Impossible, tag="already-installed"):
    rule = "K19"


class AlreadyImplanted(Refusal, tag="already-implanted"):
    rule = "K19"
    hero: str


class NotAdjacent(Refusal, tag="not-adjacent"):
    rule = "K19"
    hero: str
    other: str


class AlreadyFired(Refusal, tag="already-fired"):
    rule = "K19"
    weapon: str


class PhaseOver(Refusal, tag="phase-over"):
    rule = "K20"
    figure: str
    phase: Phase


class OneFigureATurn(Refusal, tag="one-figure-a-turn"):
    rule = "K20"
    figure: str


class NoFooting(Impossible, tag="no-footing"):
    """A figure cannot stand on a wall or on water."""

    rule = "K21"
    cell: Cell


class Occupied(Impossible, tag="occupied"):
    rule = "K21"
    cell: Cell
    figure: str


class MoveIsFinal(Refusal, tag="move-is-final"):
    rule = "K21"
    figure: str


class TooFar(Refusal, tag="too-far"):
    """A cell is more steps away than the figure has.

    `round` is what makes the way longer than it looks, if anything does.
    """

    rule = "K21"
    figure: str
    steps: int
    needed: int | None
    round: Literal["walls", "enemies"] | None


class TierLine(Refusal, tag="tier-line"):
    rule = "K22"


class NoTicket(Refusal, tag="no-ticket"):
    rule = "K23"


class OnlyByHatch(Refusal, tag="only-by-hatch"):
    rule = "K24"


class NoHatchHere(Impossible, tag="no-hatch-here"):
    rule = "K24"
    figure: str


class TooFewActionPoints(Refusal, tag="too-few-action-points"):
    rule = "K25"
    cost: int
    left: int


class OneActionATurn(Refusal, tag="one-action-a-turn"):
    rule = "K25"


class NotInHand(Refusal, tag="not-in-hand"):
    rule = "K25"
    item: str


class AlreadyInHand(Impossible, tag="already-in-hand"):
    rule = "K25"
    item: str


class BeyondRange(Refusal, tag="beyond-range"):
    """The target is out of the weapon's range.

    With `from_above`, it lies in the blue band, and the shooter is not above it.
    """

    rule = "K27"
    from_above: bool


class NoLineOfFire(Refusal, tag="no-line-of-fire"):
    """Something is in the line of fire: a `figure`, or with none, a wall."""

    rule = "K28"
    figure: str | None


class OwnSide(Refusal, tag="own-side"):
    rule = "K30"


class MagazineEmpty(Refusal, tag="magazine-empty"):
    rule = "K32"
    weapon: str


class NoMagazine(Impossible, tag="no-magazine"):
    rule = "K32"
    weapon: str


class MagazineFull(Impossible, tag="magazine-full"):
    rule = "K32"
    weapon: str


class Unarmed(Impossible, tag="unarmed"):
    rule = "K32"
    figure: str


class MoreThanFullLives(Refusal, tag="more-than-full-lives"):
    rule = "K33"
    figure: str
    full: int


class IsDead(Impossible, tag="is-dead"):
    rule = "K34"
    hero: str


class NothingToOpen(Refusal, tag="nothing-to-open"):
    rule = "K35"
    hero: str


class AlreadyOpened(Refusal, tag="already-opened"):
    rule = "K35"


class LockTooHard(Refusal, tag="lock-too-hard"):
    rule = "K35"
    intellect: int


class AlreadyTold(Refusal, tag="already-told"):
    rule = "K38"


class NoMap(Impossible, tag="no-map"):
    rule = "K39"


class TaskNotOpen(Refusal, tag="task-not-open"):
    rule = "K37"


class NotHeld(Impossible, tag="not-held"):
    figure: str
    item: str


class NotUsable(Impossible, tag="not-usable"):
    item: str


class SideNotPlaying(Impossible, tag="side-not-playing"):
    side: str


class AlreadyInPlay(Impossible, tag="already-in-play"):
    figure: str


class AlreadyPast(Impossible, tag="already-past"):
    pass


class TooManyReminders(Impossible, tag="too-many-reminders"):
    most: int


class TextTooLong(Impossible, tag="text-too-long"):
    most: int


class NotPlainText(Impossible, tag="not-plain-text"):
    pass


class MapKnows(Impossible, tag="map-knows"):
    """The command tells of something that only a game without a map is told."""

    rule = "K39"


class CannotBeCaught(Impossible, tag="cannot-be-caught"):
    """A figure is named as caught, and `why` it cannot have been."""

    rule = "K30"
    figure: str
    why: Uncaught


SquadRefusal = (
    PlayerIsOut | OutOfTurn | OneStepATurn | CardIsOut | Closed | TraderAway | NoTraderToTime
    | SoldOut | NotBesideTrader | NobodyAtHeadquarters | NothingCarried | TooFewPoints | NotThere
    | NotSoldHere | AtHighest | NotLearned | SkillSpent | AlreadyCharged | TooHeavy | ImplantStays
    | NobodyInSight | AlreadyInstalled | AlreadyImplanted | NotAdjacent | PhaseOver | OneFigureATurn
    | NoFooting | Occupied | TooFar | TierLine | NoTicket | OnlyByHatch | NoHatchHere
    | TooFewActionPoints | OneActionATurn | NotInHand | AlreadyInHand | BeyondRange | NoLineOfFire
    | OwnSide | MagazineEmpty | MagazineFull | NoMagazine
    | Unarmed | IsDead | NothingToOpen | AlreadyOpened
    | LockTooHard | AlreadyTold | NoMap | TaskNotOpen | NotHeld | NotUsable | SideNotPlaying
    | AlreadyInPlay | AlreadyPast | TooManyReminders | TextTooLong | NotPlainText | NoHoursToShift
    | AlreadyFired | MoveIsFinal | MoreThanFullLives | MapKnows | CannotBeCaught
)  # fmt: skip
