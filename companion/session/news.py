"""What has happened since a person last acted, for screens to tell."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

from companion.engine.rules.protocol import OK, Answer, Event
from companion.engine.table.steps import Entry, Source
from companion.engine.table.table import Reply, Table
from companion.engine.text.language import Language
from companion.engine.text.words import Passage, Words
from companion.media.sound.cues import Cue
from companion.session.referee.sentences import repeat_sentence, taken_back_sentences
from companion.session.seat_screen import Highlight, ScreenMaker


class _Heard(NamedTuple):
    """A reply, with the step at which its command began and the events of that command before it.

    A die's answer brings a hit, say, and who fired is among the `earlier` events.
    """

    reply: Reply
    began: int
    earlier: Sequence[Event]


class News:
    """The latest replies. A bot's steps add to them, and so does putting a card away."""

    def __init__(self, table: Table[Any]) -> None:
        self._table, self._step = table, table.step
        self._heard: list[_Heard] = []
        self._dismissed: dict[int | None, int] = {}
        self._tellings: dict[tuple[Words, tuple[int, ...]], Sequence[Passage]] = {}

    def hear(self, reply: Reply) -> None:
        table, before, self._step = self._table, self._step, self._table.step
        if table.step == before and not reply.is_repeat:
            return
        self._tellings = {}
        entries = next(by_command(table.history()))
        latest = next(it for it in reversed(entries) if it.source is not Source.APP or it.begins)
        is_bots_doing = latest.source is Source.BOT and (bool(reply.events) or table.step > before)
        was_behind_a_card = latest.command == Answer(OK) and table.step > before
        if not (is_bots_doing or was_behind_a_card):
            self._heard, self._dismissed = [], {}
        self._heard.append(_Heard(reply, entries[0].id, _events_of(entries)[: -len(reply.events)]))

    def dismiss(self, seat: int | None) -> None:
        """Tell this seat no more of what has happened so far."""
        self._dismissed[seat] = len(self._heard)

    def sentences(self, seat: int | None, maker: ScreenMaker, t: Language) -> Iterator[str]:
        for _, group in groupby(self._heard[self._dismissed.get(seat, 0) :], lambda it: it.began):
            heard = list(group)
            for passage in self._passages(heard, seat, maker.words):
                if any(map(maker.screens.is_news, passage.events)):
                    yield passage.sentence
            for reply in (it.reply for it in heard if not it.reply.events):
                if reply.is_repeat:
                    yield repeat_sentence(t)
                else:
                    yield from taken_back_sentences(t, maker.words, reply.taken_back)

    def highlight(self, seat: int | None, maker: ScreenMaker) -> Highlight | None:
        """Give the weightiest highlight of the step that has just been made, if it has any."""
        found = map(maker.screens.highlight, self._passages(self._heard[-1:], seat, maker.words))
        return min(filter(None, found), key=lambda it: list(Cue).index(it.cue), default=None)

    def _passages(self, heard: Sequence[_Heard], seat: int | None, words: Words) -> list[Passage]:
        """Tell a seat of some replies to one command, leaving out what was told before them.

        The very same events are put into words once, however many seats hear them.
        """
        eventful = [it for it in heard if it.reply.events]
        fresh = [event for it in eventful for event in it.reply.events]
        whole = [*eventful[0].earlier, *fresh] if eventful else []
        events = [event for event in whole if event.is_heard_by(seat)]
        if (key := (words, tuple(map(id, events)))) not in self._tellings:
            self._tellings[key] = words.tell(events)
        untold = set(map(id, fresh))
        return [it for it in self._tellings[key] if id(it.events[-1]) in untold]


def by_command(history: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Yield each command with the answers that followed from it, the newest command first."""
    entries: list[Entry] = []
    for entry in history:
        entries.insert(0, entry)
        if entry.begins or (entry.source is Source.BOT and not isinstance(entry.command, Answer)):
            yield entries
            entries = []
    if entries:
        yield entries


def public_passages(words: Words, entries: Iterable[Entry]) -> Sequence[Passage]:
    """Tell the whole table of a command's steps."""
    return words.tell([event for event in _events_of(entries) if event.is_heard_by(None)])


def lately(words: Words, table: Table[Any], steps: int = 40) -> Iterator[Passage]:
    """Tell the whole table of the last few steps, newest first."""
    for entries in by_command(islice(table.history(), steps)):
        yield from reversed(public_passages(words, entries))


def last_event(words: Words, history: Iterable[Entry]) -> str:
    """Tell the whole table of the last thing that happened."""
    tellings = (public_passages(words, entries) for entries in by_command(history))
    return next((passages[-1].sentence for passages in tellings if passages), "")


def _events_of(entries: Iterable[Entry]) -> list[Event]:
    return [event for entry in entries for event in entry.events]
