"""A real game's log as it stands, with nothing in it that the whole table may not know."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from companion.engine import games
from companion.engine.game import OpenSave
from companion.engine.rules.protocol import Answer, Command, Correction, Event, Form
from companion.engine.rules.record import Record
from companion.engine.table.setups import Position
from companion.engine.table.steps import Entry, Source
from companion.engine.text.language import Language, capitalised
from companion.engine.text.words import Words


class LogStep(Record):
    """One step of a game's log, as data and in words.

    `moment` and `player`, whose turn it was, are as they stood before the step.
    """

    number: int
    moment: str
    player: str
    source: Source
    command: Command | None
    command_text: str
    overruled: bool
    events: tuple[tuple[Event, str], ...]

    @property
    def is_correction(self) -> bool:
        return isinstance(self.command, Correction)

    @property
    def sentences(self) -> list[str]:
        return [sentence for _, sentence in self.events]


class Log(Record):
    """A game's whole log. It leaves out the seed, from which every card could be worked out."""

    game: str
    title: str
    players: tuple[str, ...]
    status: str
    steps: tuple[LogStep, ...]


def log_of(save: OpenSave, t: Language) -> Log:
    words, steps = save.words(t), tuple(_steps(save, t))
    status = words.status(save.table.view())
    return Log(save.game.name, words.title(), save.players(t), status, steps)


def _steps(save: OpenSave, t: Language) -> Iterator[LogStep]:
    """Word each step with the names and options of its time."""
    entries = list(save.table.history())[::-1]
    rules, words = save.table.rules, save.words(t)
    for number, (earlier, entry) in enumerate(pairwise([entries[0], *entries]), 1):
        before = save.table.position_after(earlier.id)
        if before.rules is not rules:
            rules, words = before.rules, save.words(t, before)
        view = rules.view(before.state, None)
        command, said = _command(entry, before, view, words, t)
        heard = (event for event in entry.events if event.is_heard_by(None))
        yield LogStep(
            number,
            words.moment(view),
            save.players(t, before)[rules.mover(before.state) - 1],
            entry.source,
            command,
            said,
            entry.overruled,
            tuple((event, words.event(event)) for event in heard),
        )


def _command(
    entry: Entry, before: Position, view: Any, words: Words, t: Language
) -> tuple[Command | None, str]:
    """Give a step's command and its words, without the answer to a lot.

    A lot is a place in a deck or a hand, and so would name the card that lay there.
    """
    command = entry.command
    if not isinstance(command, Answer):
        return command, capitalised(words.command(command)) if command else ""
    asked = before.rules.question(before.state)
    if asked is None or asked.form is Form.LOT or command.value is None:
        return replace(command, value=None), t("Drawn by lot")
    prompt = words.question(asked, view)
    label = prompt.labels.get(command.value, str(command.value)).partition("\n")[0]
    return command, f"{prompt.title} → {label}"


def read_log(path: Path, t: Language) -> Log:
    save = games.open_game(path, read_only=True)
    with closing(save.table):
        return log_of(save, t)
