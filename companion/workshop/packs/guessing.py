"""Telling which list a designer's sheet is for, by what it is called and by its headings."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from companion.engine.errors import UserError
from companion.engine.packs import spreadsheets
from companion.engine.packs.drafts import stem_of, title_of
from companion.engine.packs.files import decoded
from companion.engine.packs.lists import ROWS_ABOVE_A_HEADER
from companion.engine.packs.reading import Format
from companion.engine.packs.spreadsheets import Grid
from companion.workshop.packs.own_sheets import known_columns

_WORTH_OF_A_TITLE = 2.5
"""A sheet's name outweighs two more known headings, and not three."""


def likely_list(it: Format[Any], file: str, data: bytes, encoding: str | None = None) -> str | None:
    """Name the list that a file holds, or `all` if it holds several, or None if it is unclear."""
    with suppress(UserError):
        if not spreadsheets.is_workbook(data):
            text = decoded(data, file, encoding).text
            return likeliest_list(it, file, spreadsheets.csv_grids(text, file))
        lists = list(lists_in(it, file, data).values())
        return "all" if len(lists) > 1 else next(iter(lists), None)
    return None


def lists_in(it: Format[Any], file: str, data: bytes) -> dict[str, str]:
    """Give the likeliest list for each of a workbook's sheets that has one, by its title."""
    return {
        title: name
        for title, grid in spreadsheets.workbook_grids(data, file).items()
        if (name := likeliest_list(it, title if list_titled(it, title) else file, [grid]))
    }


def list_meant(it: Format[Any], name: str, file: str, data: bytes, encoding: str | None) -> str:
    """Give the list for a file that is offered as `name`. A seller's price list is one of items."""
    other = it.customs.mistaken_for.get(name)
    return other if other and likely_list(it, file, data, encoding) == other else name


def likeliest_list(it: Format[Any], title: str, grids: Iterable[Grid]) -> str | None:
    """Name the list that one sheet fits best, or None if it fits none, or two equally."""
    heads = [list(islice(grid, ROWS_ABOVE_A_HEADER + 2)) for grid in grids]
    titled, scores = list_titled(it, title), {}
    alike = [titled, it.customs.mistaken_for.get(titled or "")]
    alike += (name for name, other in it.customs.mistaken_for.items() if other == titled)
    for name in it.forms:
        if known := max((len(known_columns(it, name, head)) for head in heads), default=0):
            scores[name] = known + _WORTH_OF_A_TITLE * (name in alike)
    best = [name for name, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def list_titled(it: Format[Any], title: str) -> str | None:
    """Name the list that a file's or a sheet's name speaks of, as `Weapons v2.csv` does items."""
    words = f"-{title_of(title)}-"
    found = [
        (len(spelling), name)
        for name in it.forms
        for spellings in (name, it.words.get(name, ""), it.customs.titles.get(name, ""))
        for spelling in map(stem_of, spellings.split(","))
        if spelling and f"-{spelling}-" in words
    ]
    return max(found)[1] if found else None
