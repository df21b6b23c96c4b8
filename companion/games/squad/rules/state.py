"""A game at one moment."""

from collections.abc import Mapping
from dataclasses import field

from companion.engine.rules.record import Record
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import Attributes, Phase
from companion.games.squad.rules.effects import Cause, Stat, Timed
from companion.games.squad.rules.events import GameEnded, SquadEvent
from companion.games.squad.rules.steps import Step

DAY = 24
DAYLIGHT = range(6, 19)
"""The hours at which the dial shows the sun. The others are night."""


class Magazine(Record):
    """How a weapon is loaded.

    With no `ammo`, it holds ordinary rounds.
    """

    weapon: str
    rounds: int
    ammo: str | None = None


class Figure(Record):
    """One figure in the game.

    Only a hero has attributes, and only a hero stays in the state when dead.

    The first weapon among `items` is in hand. One with no magazine listed is fully loaded, and
    `spares` are the magazines of second copies. `tickets` are the flights by cruiser that have been
    paid for. `extra_lives` are those that the table has given it beyond its card, and
    `adjustments` are its corrections to the figure's other numbers.
    """

    id: str
    side: str
    items: tuple[str, ...]
    cell: Cell | None = None
    wounds: int = 0
    magazines: tuple[Magazine, ...] = ()
    attributes: Attributes | None = None
    has_token: bool = False
    installed: tuple[str, ...] = ()
    spent_skills: tuple[str, ...] = ()
    tickets: int = 0
    dead: bool = False
    spares: tuple[Magazine, ...] = ()
    extra_lives: int = 0
    adjustments: tuple[tuple[Stat, int], ...] = ()


class FiredGun(Record):
    """One gun that has been fired this turn (K19). With no `holder`, it has been dropped."""

    weapon: str
    shooter: str
    holder: str | None


class OpenMove(Record):
    """A move that can still be amended, with what it takes to take it back."""

    origin: Cell
    used_ticket: bool = False
    picked_up: bool = False


class Doings(Record):
    """A figure's turn so far. `phase` is the first one still open, and `points` the d6 (K25)."""

    phase: Phase = "move"
    move: OpenMove | None = None
    points: int | None = None
    spent: int = 0


class OpenTask(Record):
    """A task that has been offered, with its progress.

    That is the kills and chests so far, who carries what was fetched, and when a place must be
    held. A task with a time limit is lost at the time when it `expires`.
    """

    id: str
    kills: int = 0
    carrier: str | None = None
    due: int = 0
    chests: int = 0
    expires: int | None = None


class Visit(Record):
    """The black trader's stay: where he is, when he leaves and what he has sold.

    `stock` is what he brought, or None if he brought all his goods.
    """

    place: str
    leaves: int
    sold: tuple[str, ...] = ()
    stock: tuple[str, ...] | None = None


class Timer(Record):
    """A timed effect that is in force until the time `ends`."""

    effect: Timed
    cause: Cause
    ends: int


class Reminder(Record):
    """One of the table's reminders.

    `due` is when it next comes, and `rang` when a daily one last did.
    """

    text: str
    due: int
    is_daily: bool
    rang: int = 0


class State(Record):
    """The whole state of a game.

    Times are in hours since the game began. The experience ledger is not here but in the events, so
    that a step costs the same however long the game has run.
    """

    time: int = 0
    turns: int = 0
    player: int = 1
    midnights: int = 0
    last_opener: int = 0
    daily_events: tuple[int, ...] = ()
    cards_out: tuple[int, ...] = ()
    trader: Visit | None = None
    timers: tuple[Timer, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    carried: int = 0
    banked: int = 0
    tasks: tuple[OpenTask, ...] = ()
    finished_tasks: tuple[str, ...] = ()
    told: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    doings: Mapping[str, Doings] = field(default_factory=dict)
    fired: tuple[FiredGun, ...] = ()
    acted: tuple[str, ...] = ()  # this turn's ticks, which stand in for `doings` without a map
    sides_out: tuple[str, ...] = ()
    opened: tuple[Cell, ...] = ()
    picked_up: tuple[Cell, ...] = ()
    new_chests: tuple[Cell, ...] = ()
    new_pickups: Mapping[Cell, str] = field(default_factory=dict)
    missing: tuple[int, ...] = ()  # the players who are to miss a turn, once for each turn
    reserve: Mapping[str, int] = field(default_factory=dict)
    draws: Mapping[str, int] = field(default_factory=dict)
    firings: Mapping[str, int] = field(default_factory=dict)  # of each house rule, in this go
    agenda: tuple[Step, ...] = ()
    chores: tuple[SquadEvent, ...] | None = None  # gathered for a checklist that is to come
    ended: GameEnded | None = None


def day_and_hour(time: int) -> tuple[int, int]:
    """Split a time into its day and its hour.

    Play starts at hour 0 of day 1 (K8).
    """
    return time // DAY + 1, time % DAY


def next_time(hour: int, after: int) -> int:
    """Return the time when that hour of the day next comes."""
    return after + 1 + (hour - after - 1) % DAY
