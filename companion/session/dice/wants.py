"""Which die a game wants of its players, and which of the dice that were thrown is that one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from companion.engine.rules.protocol import ROLL, Command, Form, Question
from companion.engine.rules.record import Record
from companion.engine.table.table import Table

if TYPE_CHECKING:
    from vision import RolledDie

D6, D10 = 6, 10


class Want(Record):
    """A die that a person is to roll. The `lead` is the command that asks for it, if none has."""

    question: Question
    lead: Command | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces that count. Any other is rolled again."""
        return tuple(map(int, self.question.options))

    @property
    def sides(self) -> int:
        return sides_for(self.faces)

    def among(self, thrown: Sequence["RolledDie"]) -> list["RolledDie"]:
        """Pick out this die, and after it the units if they came with their tens.

        Dice that cannot be told apart give nothing, and a tens die stands only for tens.
        """
        tens, plain = ([it for it in thrown if it.is_tens is kind] for kind in (True, False))
        if self.question.is_tens and tens:
            return [] if tens[1:] or plain[1:] else tens + plain
        return [] if plain[1:] else plain


def sides_for(faces: Sequence[int]) -> int:
    """Give the sides of the smaller die that has all these faces."""
    return D6 if all(1 <= face <= D6 for face in faces) else D10


def want_of(table: Table[Any]) -> Want | None:
    """Find the die that is asked for, or else the one that the rules offer to roll."""
    rules, state, asked, lead = table.rules, table.state, table.question, None
    if table.auto:
        return None
    if not (asked and asked.form is Form.DIE):
        lead = rules.buttons.get(ROLL)
        if lead is None or rules.objection(state, lead):
            return None
        asked = rules.question(rules.perform(state, lead).state)
    is_a_persons = asked and asked.form is Form.DIE and asked.seat not in table.setup.bots
    return Want(asked, lead) if asked and is_a_persons else None
