"""Everything that can happen. Only `Received` names a card that is not face up (C27)."""

from companion.engine.rules.protocol import Event
from companion.engine.rules.record import Record
from companion.games.cyborg.rules.content import Kind, Location, Store, Weapon
from companion.games.cyborg.rules.steps import Contested, Deed


class Total(Record):
    """One side's sum: the die, and each part that counts with what it is worth (C16).

    `rolled` is the body slot that the die picked. `cancelled` slots count for nothing (C19).
    """

    seat: int
    die: int
    rolled: str | None
    points: tuple[tuple[str, int], ...]
    cancelled: tuple[str, ...]

    @property
    def counted(self) -> list[str]:
        return [slot for slot, _ in self.points if slot not in self.cancelled]

    @property
    def sum(self) -> int:
        return self.die + sum(worth for slot, worth in self.points if slot not in self.cancelled)


class RolledForFirst(Event, tag="rolled-for-first"):
    seat: int
    face: int


class Starts(Event, tag="starts"):
    seat: int


class CharacterTaken(Event, tag="character-taken"):
    seat: int
    character: str


class Spawned(Event, tag="spawned"):
    """A pawn was put on its starting cell, at set-up or `again`.

    With no map, there is no `cell`.
    """

    seat: int
    cell: str | None
    again: bool


class TurnBegan(Event, tag="turn-began"):
    seat: int
    round: int


class Received(Event, tag="received"):
    """A card came into a player's hand. Only they hear of it, unless it `is_open`."""

    seat: int
    card: str
    is_open: bool

    def is_heard_by(self, seat: int | None) -> bool:
        return self.is_open or seat == self.seat


class Stored(Event, tag="stored"):
    seat: int
    store: Store


class DeckRanOut(Event, tag="deck-ran-out"):
    pass


class Fitted(Event, tag="fitted"):
    seat: int
    card: str


class PushedOut(Event, tag="pushed-out"):
    seat: int
    card: str


class Discarded(Event, tag="discarded"):
    """A player threw a card away.

    A part goes to the scrap, and any other card out of the game (C8).
    """

    seat: int
    card: str


class Fetched(Event, tag="fetched"):
    seat: int
    card: str


class Played(Event, tag="played"):
    seat: int
    kind: Kind


class Rolled(Event, tag="rolled"):
    seat: int
    face: int
    multiplier: int


class Moved(Event, tag="moved"):
    seat: int
    to: str | None


class Arrived(Event, tag="arrived"):
    seat: int
    location: Location


class Challenged(Event, tag="challenged"):
    seat: int
    rival: int
    contested: Contested


class ContestEnded(Event, tag="contest-ended"):
    totals: tuple[Total, ...]
    winner: int | None
    cancelled: bool


class Took(Event, tag="took"):
    """A player took a card from another, or with a `weapon`, knocked it off.

    `what` is the card, or the store that a hidden one came from.
    """

    seat: int
    victim: int
    what: str
    weapon: Weapon | None


class Recalled(Event, tag="recalled"):
    """The cyberpolice brought so many parts back from a player."""

    seat: int
    victim: int
    count: int


class PetsUnlocked(Event, tag="pets-unlocked"):
    pass


class Ended(Event, tag="ended"):
    winners: tuple[int, ...]
    on_points: bool


class PartSet(Event, tag="part-set"):
    seat: int
    slot: str
    card: str | None


class PawnPlaced(Event, tag="pawn-placed"):
    seat: int
    at: str


class TurnSet(Event, tag="turn-set"):
    seat: int


class RuleApplied(Event, tag="rule-applied"):
    seat: int
    rule: str
    deeds: tuple[Deed, ...]


class RuleStopped(Event, tag="rule-stopped"):
    """A house rule was set off over and over, and has been stopped for this go."""

    rule: str


class TurnMissed(Event, tag="turn-missed"):
    seat: int


CyborgEvent = (
    RolledForFirst | Starts | CharacterTaken | Spawned | TurnBegan | Received | Stored | DeckRanOut
    | Fitted | PushedOut | Discarded | Fetched | Played | Rolled | Moved | Arrived | Challenged
    | ContestEnded | Took | Recalled | PetsUnlocked | Ended | PartSet | PawnPlaced | TurnSet
    | RuleApplied | RuleStopped | TurnMissed
)  # fmt: skip
