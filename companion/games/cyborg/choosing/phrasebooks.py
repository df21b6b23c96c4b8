"""Which cells of a pack are put together by choosing: those of its house rules."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from companion.engine.errors import UserError
from companion.engine.packs import house_rules
from companion.engine.packs.phrases import Phrasebook
from companion.engine.packs.reading import Reading
from companion.engine.packs.term_book import SlotWords, TermBook
from companion.engine.rules.house_rules import Term
from companion.engine.text.language import Language, capitalised
from companion.games.cyborg.packs.house_rules import check_effects, grammars
from companion.games.cyborg.text import house_rules as words
from companion.games.cyborg.text.names import PrintedNames

_DESCRIBERS = {
    "when": words.describe_event,
    "if": words.describe_condition,
    "do": words.describe_effect,
}


def phrasebook(
    reading: Reading, list_name: str, column: str, cells: Mapping[str, str], t: Language
) -> Phrasebook | None:
    if list_name != house_rules.LIST or column not in _DESCRIBERS:
        return None
    names = PrintedNames(reading.content, t)
    name = partial(words.describe_value, names)
    slots = {
        "face": SlotWords(t("Which roll"), t("No matter")),
        "contest": SlotWords(t("Which contest"), t("No matter")),
        "location": SlotWords(t("Which location"), t("No matter")),
        "section": SlotWords(t("Which section"), t("No matter")),
        "kind": SlotWords(t("Which card"), t("No matter")),
        "character": SlotWords(t("Which character")),
        "slot": SlotWords(t("Which part")),
        "whom": SlotWords(t("Who"), capitalised(name("self"))),
        "victim": SlotWords(t("From whom")),
        "count": SlotWords(t("How many"), "1"),
        "number": SlotWords(t("How many")),
    }

    def check(terms: tuple[Term, ...]) -> None:
        when = None
        with suppress(UserError):
            when = next(iter(grammars(reading)["when"].parse(cells["when"])), None)
        check_effects(when, terms if column == "do" else ())

    describe = partial(_DESCRIBERS[column], names)
    return TermBook(t, column, partial(grammars, reading), describe, name, slots, check)
