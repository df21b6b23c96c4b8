"""What lists, columns, keywords and rows are called on the screen."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from companion.engine.packs.reading import Format, Reading
from companion.engine.text.language import LANGUAGES, Language, capitalised

_LONGEST_LABEL = 30


def label(t: Language, it: Format[Any], word: str) -> str:
    """Name a list, a column or a keyword for the screen.

    In Russian it is what a spreadsheet may call it, so the app teaches the spreadsheet's words.
    """
    shared = {
        "id": t("Id"),
        "number": t("Number"),
        "name": t("Name"),
        "title": t("Title"),
        "text": t("Text"),
        "picture": t("Picture"),
        "kind": t("Kind"),
        "yes": t("Yes"),
        "no": t("No"),
        "green": t("green"),
        "red": t("red"),
    }
    spellings = it.words.get(word, "").split(",") if t.code == "ru" else []
    russian = (each.strip() for each in spellings if re.search("[а-я]", each))
    return capitalised(shared.get(word) or next(russian, re.sub("[_-]", " ", word)))


def called(
    t: Language, cells: Mapping[str, object], stems: Collection[str] = ("name", "title", "text")
) -> str:
    """Return the first of the texts in `stems` that a row has, in this language if it can be."""
    endings = (f"_{t.code}", "", *(f"_{code}" for code in LANGUAGES))
    columns = (stem + ending for stem in stems for ending in endings)
    return next((" ".join(str(cells[it]).split()) for it in columns if cells.get(it)), "")


def brief(name: str, longest: int = _LONGEST_LABEL) -> str:
    """Shorten a name: enough for the undo button, unless there is room for more."""
    return name if len(name) <= longest else f"{name[: longest - 1]}…"


def options(t: Language, reading: Reading, words: Collection[str]) -> dict[str, str]:
    """Label the words that a cell can take, with the pack's own things going by their names.

    An id may be in two lists, so the best fit wins.
    """
    forms = reading.format.forms
    lists = [
        {row.cell("id").lower(): row.cells for row in reading.rows(name)}
        for name in forms
        if forms[name].key == "id"
    ]
    things: dict[str, Mapping[str, object]] = {}
    for each in sorted(lists, key=lambda ids: sum(word in ids for word in words)):
        things |= each
    if sum(word not in things for word in words) > 1:  # a list of things may have one keyword
        things = {}
    return {
        word: (called(t, things[word]) or word)
        if word in things
        else label(t, reading.format, word)
        for word in words
    }
