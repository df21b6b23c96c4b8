"""The one door for change: a command is judged, performed, written to disk, and only then told."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, Generic, TypeVar

from companion.engine.bots.bot import seat_to_act
from companion.engine.errors import UserError
from companion.engine.packs.files import PackFiles
from companion.engine.rules.protocol import (
    Answer,
    Command,
    Event,
    Impossible,
    NothingToRedo,
    NothingToUndo,
    Outcome,
    Question,
    Refusal,
    Rules,
    Setup,
)
from companion.engine.rules.record import Record
from companion.engine.rules.setup_changes import SetupChange
from companion.engine.table import codec
from companion.engine.table.backups import Backups, BackupWorker
from companion.engine.table.chance import answered_by_app, app_answer
from companion.engine.table.errors import Damaged
from companion.engine.table.journal import Head, Journal, StepRow
from companion.engine.table.secrecy import without_secrets
from companion.engine.table.setups import Position, Setups
from companion.engine.table.steps import Entry, Source, Stored, draft_of, entry_in, state_in

View = TypeVar("View")

_ENTRIES_KEPT = 64
"""After each step, every screen reads the last few again."""


class Reply(Record):
    """What came of a command. With a refusal, nothing did.

    `taken_back` are commands that a piece made and has now unmade. A command that `is_repeat` was
    not done, since a piece had just done it.
    """

    events: tuple[Event, ...] = ()
    refusal: Refusal | None = None
    taken_back: tuple[Command, ...] = ()
    is_repeat: bool = False


class Table(Generic[View]):
    """A game in progress: its rules, its state and the journal that each change is written to.

    With `auto`, the app answers every question, so that each command runs to its end. The `setup`
    and the `rules` belong to the step: any command, undo or redo may put others in their place.
    """

    state: Any
    setup: Setup
    rules: Rules[Any, View]

    def __init__(
        self, journal: Journal, setups: Setups, stored: Stored, *, auto: bool = False
    ) -> None:
        self.auto = auto
        self._journal, self._setups, self._stored = journal, setups, stored
        self._entry = lru_cache(_ENTRIES_KEPT)(self._read_entry)
        with journal.reading():
            self._first_setup: Setup = codec.from_json(journal.head.setup, Setup)
        self._take_up(self.position_after(self.step))
        self._backup_worker: BackupWorker | None = None

    @property
    def path(self) -> Path:
        return self._journal.path

    @property
    def label(self) -> Head:
        """The save's head, with its name and the time when it was last played."""
        return self._journal.head

    @property
    def damage(self) -> Damaged | None:
        """Any damage that play or a backup has found in the save."""
        return self._journal.damage

    @property
    def step(self) -> int:
        """The id of the step that the game stands at."""
        return self._journal.head.cursor

    @property
    def question(self) -> Question | None:
        return self.rules.question(self.state)

    @property
    def position(self) -> Position:
        return Position(self.state, self.setup, self.rules)

    @property
    def full_setup(self) -> Setup:
        """The set-up, with every default written down."""
        return self._setups.in_full(self.setup)

    def why_not(self, change: SetupChange) -> Refusal | None:
        """Give the reason why a change of the set-up would be refused, if it would."""
        found = self._setups.change(self.position, change)
        return found if isinstance(found, Refusal) else None

    def view(self, seat: int | None = None, state: Any = None) -> View:
        """Give what a person at that seat may see. With no seat, or a bot's, the table's view."""
        return self.rules.view(state or self.state, None if seat in self.setup.bots else seat)

    def choices(self, seat: int | None = None, state: Any = None) -> tuple[Command, ...]:
        """List what a person at that seat can do now. Nobody chooses for a bot.

        With no seat, list what the whole table can see to be open to whoever's go it is.
        """
        rules, state = self.rules, state or self.state
        actor = seat_to_act(rules, state) if seat is None else seat
        if actor is None or actor in self.setup.bots:
            return ()
        offered = rules.choices(state, actor)
        if seat is not None:
            return offered
        views = self.view(actor, state), self.view(None, state)
        return without_secrets(offered, *views, rules.question(state))

    def keep(self, backups: Backups) -> None:
        """Back the save up, and guard its file, from now until the table is closed."""
        self._journal.look_after()
        self._backup_worker = BackupWorker(self._journal, backups)

    def restore_file_if_moved(self) -> None:
        """Put the game back under its name, if its file has been deleted or replaced.

        Every step does so too, and so does closing.
        """
        self._journal.look_after()

    def take_file_notices(self) -> list[UserError]:
        """Give, once, what has happened to the save's file and what was done about it."""
        return self._journal.take_file_notices()

    def close(self) -> None:
        self._journal.last_look()
        if self._backup_worker:
            self._backup_worker.close()
        self._journal.close()

    def do(
        self,
        command: Command,
        source: Source = Source.PERSON,
        *,
        anyway: bool = False,
        vouched: bool = False,
        at_step: int | None = None,
        asks_all: bool = False,
    ) -> Reply:
        """Judge a command, perform it and save it.

        `anyway` overrules a refusal; `vouched` says that figures are where they need to be. With
        `at_step`, the command takes the place of all that followed that step, in one write. A moot
        question is passed over, unless it `asks_all`.
        """
        step = at_step or self.step
        at = self.position if step == self.step else self.position_after(step)
        refusal = None
        if isinstance(command, SetupChange):
            if isinstance(found := self._setups.change(at, command), Refusal):
                return Reply(refusal=found)
            at, event = found
            outcome = Outcome(at.state, (event,))
        else:
            if command == Answer() and (asked := at.rules.question(at.state)):
                command = Answer(app_answer(asked, at.setup.seed))
            refusal = at.rules.objection(at.state, command)
            if refusal and (isinstance(refusal, Impossible) or not anyway):
                return Reply(refusal=refusal)
            outcome = at.rules.perform(at.state, command)
        if outcome.called_off:
            self._call_off()
            return Reply(refusal=outcome.called_off)
        answers = answered_by_app(
            at.rules, outcome, at.setup, self.auto, vouched or anyway, asks_all
        )
        setup = None if at.setup == self._first_setup else at.setup
        first = draft_of(command, outcome, source, setup)._replace(
            begins=self._begins(command, source, step), overruled=refusal is not None
        )
        rest = (draft_of(answer, after, Source.APP, setup) for answer, after in answers)
        self._journal.append([first, *rest], after=step)
        outcomes = [outcome, *(after for _, after in answers)]
        self._take_up(Position(outcomes[-1].state, at.setup, at.rules))
        if self._backup_worker:
            self._backup_worker.follow()
        return Reply(tuple(event for each in outcomes for event in each.events))

    def undo(self) -> Reply:
        """Take back the last command, with everything that followed from it."""
        before = self._command_behind(self.step).parent
        return Reply(refusal=NothingToUndo()) if before is None else self.rewind(before)

    def step_back(self) -> Reply:
        """Take back the last answer alone, so that its question is asked again."""
        if (answer := self.last_answer()) is None:
            return Reply(refusal=NothingToUndo())
        return self.rewind(self._journal.row(answer.id).parent or answer.id)

    def redo(self) -> Reply:
        """Do the last undone command again, with everything that followed from it."""
        here = self._journal.row(self.step)
        if here.next is None:
            return Reply(refusal=NothingToRedo())
        rows = [self._journal.row(here.next)]
        while rows[-1].next and (row := self._journal.row(rows[-1].next)).began == rows[0].began:
            rows.append(row)
        events = tuple(event for row in rows for event in self._entry(row).events)
        self._stand_at(rows[-1])
        return Reply(events)

    def rewind(self, step: int, *, keep_redo: bool = True) -> Reply:
        """Go back to just after a step of the log. Redo leads forward again, if it is kept."""
        self._stand_at(self._journal.row(step), keep_redo=keep_redo)
        return Reply()

    def history(
        self, holding: type[Event] | None = None, *, to: int | None = None
    ) -> Iterator[Entry]:
        """Yield the steps that led here, or `to` another step, newest first.

        With `holding`, yield only those that have that kind of event.
        """
        for row in self._journal.back_from(to or self.step):
            if holding is None or f'"{holding.tag}"' in row.events:
                yield self._entry(row)

    def steps_since(self, step: int) -> list[Entry]:
        """List the steps that led from an earlier one to here, oldest first."""
        return [*takewhile(lambda it: it.id > step, self.history())][::-1]

    def events(self, *kinds: type[Event]) -> Iterator[tuple[int, Event]]:
        """Yield the public events of these kinds, oldest first, each with its step."""
        wanted = re.compile("|".join(f'"{kind.tag}"' for kind in kinds))
        for row in self._journal.trail():
            if wanted.search(row.events):
                with self._journal.reading():
                    events = codec.from_json(row.events, self._stored.any_events)
                heard = (it for it in events if isinstance(it, kinds) and it.is_heard_by(None))
                yield from ((row.id, event) for event in heard)

    def stops(self) -> list[int]:
        """List the last step of each command and its answers, a bot's too, oldest first."""
        trail, answer = self._journal.trail(), f'"{Answer.tag_key}":"{Answer.tag}"'
        return [
            row.id
            for row, following in pairwise(trail)
            if following.began == following.id
            or (following.source == Source.BOT and answer not in (following.command or ""))
        ] + [self.step]

    def check(self) -> None:
        """Read and decode the whole save, so that no fault waits for an undo to find it."""
        self._journal.check()
        for row in self._journal.back_from(self.step):
            self._entry(row)
            self._position_of(row)
        with self._journal.reading():
            self.view()

    def state_after(self, step: int) -> Any:
        return self.position_after(step).state

    def position_after(self, step: int) -> Position:
        return self._position_of(self._journal.row(step))

    def to_undo(self) -> Command | None:
        """Give the command that `undo` would take back, if there is one."""
        return self._entry(self._command_behind(self.step)).command

    def can_redo(self) -> bool:
        return self._journal.row(self.step).next is not None

    def last_answer(self) -> Entry | None:
        """The latest answer that a person gave since the last command."""
        for entry in self.history():
            if not isinstance(entry.command, Answer) or entry.source is Source.BOT:
                break
            if entry.source is not Source.APP:
                return entry
        return None

    def _command_behind(self, step: int) -> StepRow:
        return self._journal.row(self._journal.row(step).began)

    def _begins(self, command: Command, source: Source, after: int) -> bool:
        """Whether undo is to stop before this step.

        What a bot does follows from a person's last command, and is undone with it. So is an
        answer, unless a change of the set-up has come between it and its command.
        """
        if source is Source.BOT:
            return False
        if not isinstance(command, Answer):
            return True
        return isinstance(self._entry(self._command_behind(after)).command, SetupChange)

    def _call_off(self) -> None:
        """Take back the command that asked the open question, but no change of the set-up since."""
        changes: list[Command] = []
        for entry in self.history():
            if isinstance(entry.command, SetupChange):
                changes.insert(0, entry.command)
            elif entry.begins and not isinstance(entry.command, Answer):
                self.rewind(self._journal.row(entry.id).parent or entry.id, keep_redo=False)
                break
        for change in changes:
            self.do(change)

    def _stand_at(self, row: StepRow, *, keep_redo: bool = True) -> None:
        position = self._position_of(row)
        self._journal.move_to(row, keep_redo=keep_redo)
        self._take_up(position)

    def _take_up(self, position: Position) -> None:
        self.state, self.setup, self.rules = position.state, position.setup, position.rules

    def _position_of(self, row: StepRow) -> Position:
        with self._journal.reading():
            state, changed = state_in(row, self._stored)
        setup = changed or self._first_setup
        return Position(state, setup, self._setups.rules(setup))

    def _read_entry(self, row: StepRow) -> Entry:
        with self._journal.reading():
            return entry_in(row, self._stored)


def begin_journal(
    path: Path, pack: PackFiles, setup: Setup, rules: Rules[Any, Any], *, auto: bool
) -> Journal:
    """Create a save that holds the game's first state, and any answers that the app gives to it."""
    start = rules.start()
    answers = answered_by_app(rules, start, setup, auto, vouched=False)
    steps = [draft_of(command, after, Source.APP) for command, after in [(None, start), *answers]]
    return Journal.create(path, codec.to_json(setup), pack, steps)
