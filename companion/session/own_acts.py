"""What each player did last, for as long as they may take it back."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from companion.engine.rules.protocol import Answer, Command
from companion.engine.table.steps import Source
from companion.engine.table.table import Table


class OwnAct(NamedTuple):
    """What one tap of a seat did: its first `command`, and the step that came `before` it."""

    seat: int
    command: Command
    before: int


class OwnActs:
    """Remembers seats' acts, each under the step that it led to.

    So an act is open only while the game stands at that step, and any other step closes it, be it a
    person's, a piece's or a bot's. One for which the app rolled or drew is never open, since its
    player could then choose again knowing what comes. A save does not say who sent a step, so
    after a restart none is open. The table can undo all of these.
    """

    def __init__(self, table: Table[Any]) -> None:
        self._table = table
        self._acts: dict[int, OwnAct] = {}

    def note(self, seat: int, commands: Sequence[Command], before: int) -> None:
        """Note that a seat's commands have led from an earlier step to the present one."""
        steps = list(takewhile(lambda it: it.id > before, self._table.history()))
        is_all_theirs = all(it.source is Source.PERSON for it in steps)
        showed_a_secret = any(not event.is_heard_by(None) for it in steps for event in it.events)
        if steps and is_all_theirs and not showed_a_secret and Answer() not in commands:
            self._acts[self._table.step] = OwnAct(seat, commands[0], before)

    def open_to(self, seat: int) -> OwnAct | None:
        act = self._acts.get(self._table.step)
        return act if act and act.seat == seat else None
