"""A step of a game, and how it is written in a row of the journal and read back."""

import json
from enum import StrEnum
from functools import cached_property
from types import GenericAlias
from typing import Any, get_args

from companion.engine.rules.protocol import (
    Command,
    Event,
    Outcome,
    Setup,
)
from companion.engine.rules.record import Record
from companion.engine.rules.setup_changes import SetupChange, SetupChanged
from companion.engine.table import codec
from companion.engine.table.journal import Draft, StepRow

_SETUP_KEY = "@setup"
"""Where a step keeps its set-up among the state's fields, once that is not the game's first."""


class Source(StrEnum):
    """Who or what made a step. The values are stored."""

    PERSON = "person"
    PIECE = "piece"
    BOT = "bot"
    APP = "app"


class Stored(Record):
    """The types of a game's state, of any of its commands, and of a tuple of its events."""

    state: Any
    command: Any
    events: Any

    @cached_property
    def any_command(self) -> Any:
        """The union of the game's commands and the engine's."""
        return self.command | SetupChange

    @cached_property
    def any_event(self) -> Any:
        """The union of the game's events and the engine's."""
        return get_args(self.events)[0] | SetupChanged

    @cached_property
    def any_events(self) -> Any:
        return GenericAlias(tuple, (self.any_event, ...))


class Entry(Record):
    """A step, as the log shows it. The game's first has no command."""

    id: int
    begins: bool
    source: Source
    overruled: bool
    command: Command | None
    events: tuple[Event, ...]


def draft_of(
    command: Command | None, outcome: Outcome[Any], source: Source, setup: Setup | None = None
) -> Draft:
    """Encode a step that follows from the one before. A `setup` is one that has been changed."""
    state = codec.to_data(outcome.state) | ({_SETUP_KEY: codec.to_data(setup)} if setup else {})
    return Draft(
        begins=command is None,
        source=source,
        overruled=False,
        command=codec.to_json(command) if command else None,
        events=codec.to_stored(codec.to_data(outcome.events)),
        state=codec.deflated(codec.to_stored(state)),
    )


def state_in(row: StepRow, stored: Stored) -> tuple[Any, Setup | None]:
    """Decode the state after a step, and its set-up if that has been changed."""
    data = json.loads(codec.inflated(row.state))
    changed = data.pop(_SETUP_KEY, None)
    return codec.from_data(data, stored.state), codec.from_data(changed, Setup) if changed else None


def entry_in(row: StepRow, stored: Stored) -> Entry:
    return Entry(
        id=row.id,
        begins=row.began == row.id,
        source=Source(row.source),
        overruled=bool(row.overruled),
        command=codec.from_json(row.command, stored.any_command) if row.command else None,
        events=codec.from_json(row.events, stored.any_events),
    )
