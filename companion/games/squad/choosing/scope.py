"""What one row of a pack can speak of, and what those things are called."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from companion.engine.errors import UserError
from companion.engine.packs.phrases import Blank, Phrase, Script, Value
from companion.engine.packs.reading import Reading
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.squad.packs.effects import LARGEST_AMOUNT
from companion.games.squad.packs.lists import Lists
from companion.games.squad.rules.config import configure
from companion.games.squad.rules.content import Pack
from companion.games.squad.rules.effects import UNTIL_MIDNIGHT
from companion.games.squad.rules.state import DAY
from companion.games.squad.text.names import SquadNames

Options = dict[Value | None, str]

COUNTS = range(1, LARGEST_AMOUNT + 1)


class Scope:
    """The pack as one row's cells see it, in one language."""

    def __init__(self, reading: Reading, cells: Mapping[str, str], t: Language) -> None:
        self.reading, self.cells, self.t = reading, cells, t
        self.pack: Pack = reading.content
        self.is_russian = t.code == "ru"

    @cached_property
    def lists(self) -> Lists:
        lists = Lists(self.reading)
        if plan := self.pack.map:
            districts = {key: district.name for key, district in plan.districts.items()}
            lists.names = replace(lists.names, districts=districts)
        return lists

    @cached_property
    def names(self) -> SquadNames:
        story = self.word_in("storyline", self.pack.storylines)
        return SquadNames(configure(self.pack, Setup(None, story=story, with_map=False)), self.t)

    def word_in(self, column: str, known: Iterable[str]) -> str | None:
        """Give the known word that one of the row's cells holds, however it is spelt."""
        return self.reading.words.find(self.cells.get(column, ""), tuple(known))

    def either(self, english: str, russian: str) -> str:
        return russian if self.is_russian else english

    def count(self, title: str) -> Blank:
        return Blank(title, {n: str(n) for n in (1, 2, 3, 4, 5, 6, 8, 10)}, numbers=COUNTS)

    def hours(self, title: str) -> Blank:
        t = self.t
        options: Options = {DAY: t("A day"), UNTIL_MIDNIGHT: t("Until midnight")}
        options |= {n: t.hours(n) for n in (1, 2, 3, 6, 12, 2 * DAY)}
        return Blank(title, options, numbers=COUNTS, label=t.hours)

    def span(self, hours: int) -> str:
        """Write some hours as a cell has them."""
        days, odd = divmod(hours, DAY)
        if odd or not days:
            return self.either(f"{hours}h", f"{hours} ч")
        return (
            self.either("a day", "сутки") if days == 1 else f"{days} {self.either('days', 'суток')}"
        )

    def spelt(
        self, phrase: Phrase, write: Callable[[Phrase, bool], str], read: Callable[[str], Script]
    ) -> str:
        """Write a phrase with the things in it by name, or by id if a name would be misread."""
        text = write(phrase, True)
        with suppress(UserError):
            if re.fullmatch(r"[\w\s:%+-]+", text) and read(text) == (phrase,):
                return text
        return write(phrase, False)

    def as_word(self, key: Value, options: Mapping[Value | None, str]) -> str:
        """Give one word for a thing: its id, or its name if the id is in the other language."""
        is_foreign = self.is_russian == str(key).isascii()
        return "-".join(options.get(key, str(key)).lower().split()) if is_foreign else str(key)


def named(keys: Iterable[str], name: Callable[[str], str]) -> Options:
    """Label the things by name, less any that a fault has kept out of the pack's content."""
    options: Options = {}
    for key in keys:
        with suppress(KeyError):
            options[key] = name(key) or key
    return options
