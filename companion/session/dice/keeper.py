"""Letting the dice that cameras read answer the game's questions."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.engine.rules.protocol import (
    ROLL,
    UNASKED,
    Answer,
    Command,
    Lasts,
    NotOffered,
    OutOfDate,
)
from companion.engine.table.steps import Entry, Source
from companion.engine.table.table import Reply, Table
from companion.session.dice.correcting import answer_anew
from companion.session.dice.wants import D10, Want, want_of
from companion.session.listeners import Listeners
from companion.session.referee.driver import RefereeDriver
from companion.session.save_retry import SaveRetry
from companion.session.seat_screen import Misread, ReadDie

if TYPE_CHECKING:
    from vision import RolledDie

SHOWN_SECONDS = 20.0
"""How long a face stays on show to be corrected, unless someone goes on by hand."""
LATE_UNITS_SECONDS = 10.0
"""How long after tens that decided the matter a d10 may be their units, thrown out of habit."""
LATE_UNITS_AFTER_A_TAP_SECONDS = 4.0
"""The same, once someone has gone on to something else."""


class DiceKeeper:
    """Knows which die is wanted, takes the throws that cameras report, and has them corrected.

    `asking` changes whenever `want` does, and a throw counts only for the asking that it began in.
    `read` are the dice that were last entered, while they can be corrected. `marked` is a face
    that was not read surely enough to be entered.
    """

    def __init__(
        self,
        table: Table[Any],
        referee: RefereeDriver,
        retry: SaveRetry,
        listeners: Listeners,
        clock: Callable[[], float],
    ) -> None:
        self._table, self._referee, self._retry = table, referee, retry
        self._listeners, self._clock = listeners, clock
        self.want: Want | None = None
        self.asking = 0
        self.read: tuple[ReadDie, ...] = ()
        self.marked: int | None = None
        self.is_on = True
        self._noted_at = self._wanted_at = table.step
        self._units: RolledDie | None = None  # thrown with its tens, and not entered
        self._shown_until = self._units_until = self._decided_at = -math.inf
        self._ask_for(want_of(table))
        listeners.subscribe(self._follow)

    def turn(self, *, on: bool) -> None:
        """Turn the reading of dice on or off."""
        if on != self.is_on:
            self.is_on = on
            self._ask_for(want_of(self._table) if on else None)
            self._listeners.tell()

    def hear(self, asking: object, thrown: Sequence["RolledDie"]) -> None:
        """Take the dice of one throw, which began in that asking."""
        if not (want := self.want) or asking != self.asking:
            return
        die, units = [*want.among(thrown), None, None][:2]
        if die is None or die.face not in want.faces:
            return
        may_be_late = want.sides == D10 and not die.is_tens and self._clock() < self._units_until
        self._units, self._units_until = units, -math.inf
        if die.is_sure and not may_be_late:
            self._retry.attempt(partial(self._enter, want, die.face))
        if asking == self.asking:  # it is unsure, or could not be saved
            self.marked, self.read = die.face, self._tens_of_open_question()
            self._listeners.tell()

    def correct(self, seat: int | None, misread: Misread) -> Reply:
        """Put the true face in place of one that was read. Its roller may, and the table."""
        die = next((it for it in self.read if it.asked_at == misread.asked_at), None)
        if die is None:
            return Reply(refusal=OutOfDate())
        if seat not in (None, die.seat):
            return Reply(refusal=NotOffered())
        if misread.face == die.face:
            return Reply()
        return self._referee.revise(partial(self._answer_anew, die, misread.face))

    def dismiss(self) -> None:
        """Show the dice that were read no longer."""
        self.read = ()
        self._listeners.tell()

    def tick(self) -> None:
        if self.read and self._clock() >= self._shown_until:
            self.dismiss()

    def _enter(self, want: Want, face: int) -> None:
        def act() -> Reply:
            events = self._table.do(want.lead, Source.PIECE).events if want.lead else ()
            self.read = self._tens_of_open_question()
            reply = self._answer(face)
            return replace(reply, events=events + reply.events + self._add_units().events)

        self._referee.make_way_for(command := want.lead or Answer(face))
        if self.want == want:
            self._referee.change(command, partial(self._by_ourselves, act))

    def _answer_anew(self, die: ReadDie, face: int) -> Reply:
        def act() -> Reply:
            table, at = self._table, self.read.index(die)
            tens, units = self.read[:at], self.read[at + 1 :]
            reply = answer_anew(table, die.asked_at, face)
            if reply.refusal:
                return reply
            self.read = (*tens, replace(die, face=face))
            self._units = None if tens else self._units
            answer, *later = table.steps_since(die.asked_at)
            if units and later and later[0].command == Answer(units[0].face):
                self.read += (replace(units[0], asked_at=answer.id),)
            return replace(reply, events=reply.events + self._add_units().events)

        return self._by_ourselves(act)

    def _by_ourselves(self, act: Callable[[], Reply]) -> Reply:
        """Make steps that leave the dice on show."""
        before, reply = self._table.step, act()
        self._note(self._table.steps_since(before))
        self._noted_at, self._shown_until = self._table.step, self._clock() + SHOWN_SECONDS
        return reply

    def _answer(self, face: int) -> Reply:
        table, asked_at, asked = self._table, self._table.step, self._table.question
        assert asked, "a die is wanted"
        reply = table.do(Answer(face), Source.PIECE)
        if not reply.refusal:
            faces = Want(asked).faces
            self.read += (ReadDie(face, faces, asked.is_tens, asked.seat, asked_at),)
        return reply

    def _add_units(self) -> Reply:
        """Enter the units that were thrown with their tens, if they are sure and asked for."""
        if self._units and self._units.is_sure and self._are_units_asked():
            return self._answer(self._units.face)
        return Reply()

    def _tens_of_open_question(self) -> tuple[ReadDie, ...]:
        """Give what stays on show as another die is thrown: only the tens that it goes with."""
        return self.read if self.read and self.read[-1].is_tens and self._are_units_asked() else ()

    def _are_units_asked(self) -> bool:
        """Whether the last step answered a question of tens, so that the open one is of units."""
        history = self._table.history()
        last, before = next(history), next(history, None)
        if not (before and isinstance(last.command, Answer) and self._table.question):
            return False
        then = self._table.position_after(before.id)
        return bool((asked := then.rules.question(then.state)) and asked.is_tens)

    def _follow(self, _: Reply) -> None:
        table, before = self._table, self._noted_at
        if table.step != before:
            self._noted_at = table.step
            self._note(table.steps_since(before))
            if self.read and not self._still_stands():
                self.read = ()
        if self._wanted_at != table.step:
            self._ask_for(want_of(table) if self.is_on else None)

    def _note(self, steps: Sequence[Entry]) -> None:
        """Note from new steps whether a units die may yet be thrown that nothing asks for."""
        were_tens = self.want is not None and self.want.question.is_tens
        if were_tens and not self._units and any(it.command == Answer(UNASKED) for it in steps):
            self._decided_at = self._clock()
            self._units_until = self._decided_at + LATE_UNITS_SECONDS
        elif any(it.begins for it in steps):
            soon = self._decided_at + LATE_UNITS_AFTER_A_TAP_SECONDS
            self._units_until = min(self._units_until, soon)

    def _still_stands(self) -> bool:
        """Whether the dice on show are not undone, and nobody has gone on from them by hand."""
        asked_at = self.read[-1].asked_at
        steps = self._table.steps_since(asked_at)
        if not steps or steps[0].command != Answer(self.read[-1].face):
            return False
        return not any(it.source is Source.PERSON and self._goes_on(it.command) for it in steps[1:])

    def _goes_on(self, command: Command | None) -> bool:
        """Whether a command is more than what players do side by side, such as a discard."""
        assert command, "only a game's first step has none"
        is_a_roll = command.as_offered() == self._table.rules.buttons.get(ROLL)
        return is_a_roll or command.lasts is Lasts.THE_QUESTION

    def _ask_for(self, want: Want | None) -> None:
        before, self.want, self._wanted_at = self.want, want, self._table.step
        if (want and want.question) != (before and before.question):
            self.asking += 1
            has_units = want and self._units and self._are_units_asked()
            self.marked = self._units.face if self._units and has_units else None
            if want and want.question.is_tens:
                self._units = None
