"""What every game checks of a set-up: who sits where, and which options they chose."""

from collections.abc import Mapping
from typing import TypeVar, get_args, get_type_hints

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.rules.record import Record

Options = TypeVar("Options", bound=Record)

LONGEST_NAME = 24
LONGEST_LINE = 300


def seated_names(setup: Setup, players: int) -> tuple[str, ...]:
    """Check the names and the bots' seats, and give a name for each seat, which may be empty."""
    if len(setup.names) > players:
        raise UserError("There are more names than players.")
    if any(len(name) > LONGEST_NAME for name in setup.names):
        raise UserError("A player's name can have {most} letters at most.", most=LONGEST_NAME)
    if not all(1 <= seat <= players for seat in (*setup.bots, *setup.strengths)):
        raise UserError("A bot's seat must be from 1 to {most}.", most=players)
    return setup.names + ("",) * (players - len(setup.names))


def option_values(kind: type[Record]) -> dict[str, tuple[str, ...]]:
    """The values of each option, the default first. One that takes any text has none."""
    hints, common = get_type_hints(kind), get_type_hints(Record)
    return {key: get_args(hint) for key, hint in hints.items() if key not in common}


def chosen_options(kind: type[Options], chosen: Mapping[str, str]) -> Options:
    """Check the options that a table chose, and give them as a record of that kind."""
    known = option_values(kind)
    for key, value in chosen.items():
        if key not in known:
            raise UserError(
                "There is no option '{key}'; there are: {known}.", key=key, known=", ".join(known)
            )
        if (values := known[key]) and value not in values:
            raise UserError(
                "The option {key} cannot be '{value}'; it takes: {known}.",
                key=key,
                value=value,
                known=", ".join(values),
            )
        if len(value) > LONGEST_LINE:
            raise UserError(
                "The option {key} can have {most} letters at most.", key=key, most=LONGEST_LINE
            )
    return kind(**chosen)
