"""Telling which commands would give a hidden card away, in any game."""

from collections import Counter
from collections.abc import Iterable, Iterator

from companion.engine.rules.protocol import Command, Question
from companion.engine.table import codec


def without_secrets(
    commands: Iterable[Command], seats_view: object, tables_view: object, asked: Question | None
) -> tuple[Command, ...]:
    """Leave out each command that names something which the seat sees and the table does not.

    Names are counted, since both views may also list every card in the game. The table also sees
    the options of the question that is `asked`.
    """
    if seats_view == tables_view:
        return tuple(commands)
    secrets = _names_in(seats_view) - _names_in(tables_view) - _names_in(asked)
    return tuple(each for each in commands if not secrets & _names_in(each))


def _names_in(record: object) -> Counter[str]:
    return Counter(_strings(codec.to_data(record)))


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _strings([*data, *data.values()])
    elif isinstance(data, list | tuple):
        for each in data:
            yield from _strings(each)
