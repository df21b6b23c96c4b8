"""A game at one moment."""

from collections.abc import Mapping
from dataclasses import field

from companion.rules.record import Record
from companion.rules.squad.content import Attributes
from companion.rules.squad.effects import Cause, Timed
from companion.rules.squad.events import SquadEvent
from companion.rules.squad.steps import Step

DAY = 24


class Figure(Record):
    """Only a hero has attributes, and only a hero stays in the state when dead."""

    id: str
    side: str
    items: tuple[str, ...]
    wounds: int = 0
    attributes: Attributes | None = None
    has_token: bool = False
    spent_skills: tuple[str, ...] = ()
    dead: bool = False


class Visit(Record):
    place: str
    leaves: int
    sold: tuple[str, ...] = ()


class Timer(Record):
    effect: Timed
    cause: Cause
    ends: int


class State(Record):
    """Times are in hours since the game began.

    The experience ledger is not here but in the events, so that a step costs the same however
    long the game has run.
    """

    time: int = 0
    player: int = 1
    midnights: int = 0
    last_opener: int = 0
    daily_events: tuple[int, ...] = ()
    cards_out: tuple[int, ...] = ()
    trader: Visit | None = None
    timers: tuple[Timer, ...] = ()
    carried: int = 0
    banked: int = 0
    tasks: tuple[str, ...] = ()
    finished_tasks: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    reserve: Mapping[str, int] = field(default_factory=dict)
    draws: Mapping[str, int] = field(default_factory=dict)
    agenda: tuple[Step, ...] = ()
    chores: tuple[SquadEvent, ...] | None = None  # gathered from midnight until its checklist


def day_and_hour(time: int) -> tuple[int, int]:
    """Play starts at hour 0 of day 1 (K8)."""
    return time // DAY + 1, time % DAY
