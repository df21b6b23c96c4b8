"""Every reason to say no, each with the rule behind it."""

from companion.rules.game import Impossible, Refusal


class PlayerIsOut(Impossible, tag="player-is-out"):
    rule = "K7"


class OneStepATurn(Refusal, tag="one-step-a-turn"):
    rule = "K8"


class CardIsOut(Refusal, tag="card-is-out"):
    rule = "K11"
    card: int


class ShopsClosed(Refusal, tag="shops-closed"):
    rule = "K12"


class TraderAway(Refusal, tag="trader-away"):
    rule = "K13"


class NoTraderToTime(Impossible, tag="no-trader-to-time"):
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


class AlreadyImplanted(Refusal, tag="already-implanted"):
    rule = "K19"
    hero: str


class OwnSide(Refusal, tag="own-side"):
    rule = "K30"


class IsDead(Impossible, tag="is-dead"):
    rule = "K34"
    hero: str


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


SquadRefusal = (
    PlayerIsOut | OneStepATurn | CardIsOut | ShopsClosed | TraderAway | NoTraderToTime | SoldOut
    | NotBesideTrader | NobodyAtHeadquarters | NothingCarried | TooFewPoints | NotThere
    | NotSoldHere | AtHighest | NotLearned | SkillSpent | AlreadyCharged | TooHeavy | ImplantStays
    | AlreadyImplanted | OwnSide | IsDead | TaskNotOpen | NotHeld | NotUsable | SideNotPlaying
    | AlreadyInPlay
)  # fmt: skip
