"""Choosing the sheets of a workbook for an import that can ask no questions."""

from contextlib import suppress
from typing import Any

from companion.engine.errors import UserError
from companion.engine.packs.drafts import stem_of
from companion.engine.packs.reading import Format, Incoming
from companion.engine.packs.spreadsheets import workbook_grids
from companion.engine.packs.vocabulary import Vocabulary
from companion.workshop.packs.guessing import list_titled, lists_in
from companion.workshop.packs.own_sheets import draft_of


def sheets_to_import(
    it: Format[Any], name: str | None, file: str, data: bytes
) -> tuple[list[Incoming], list[str]]:
    """Choose the sheets for one list or for all, and give the titles of likely ones that are left.

    They come in rounds with one sheet for a list at most, and most are in the last.
    """
    grids, words = workbook_grids(data, file), Vocabulary(it.words)
    named = {title: each for title in grids if (each := words.find(title, it.forms))}
    likely = list(grids)
    if name and len(grids) > 1:
        likely = []
        for title, grid in workbook_grids(data, file).items():
            with suppress(UserError):
                if named.get(title, name) == name and draft_of(it, name, file, [grid]):
                    likely.append(title)
    chosen = {title: each for title, each in named.items() if name in (each, None)}
    parts: list[str] = []
    if not named.keys() >= {*likely} and (len(likely) > 1 or not name):
        guessed = _guessed(it, file, data, named)
        chosen |= {title: each for title, each in guessed.items() if name in (each, None)}
        parts = [title for title, each in guessed.items() if each in it.customs.in_parts]
    if name and not chosen:
        chosen = dict.fromkeys(likely, name)
    whole = [each for title, each in chosen.items() if title not in parts]
    if not chosen or len({*whole}) < len(whole):
        raise UserError(
            "Which sheet of {file} is meant? Call it: {known}. Its sheets are: {sheets}.",
            file=file,
            known=name or ", ".join(it.forms),
            sheets=", ".join(grids),
        )
    rounds: list[dict[str, Any]] = []
    for title, each in reversed(chosen.items()):
        if all(each in taken for taken in rounds):
            rounds.append({})
        called = f"{file} ({title})" if len(grids) > 1 else file
        next(taken for taken in rounds if each not in taken)[each] = (called, [grids[title]])
    in_order: list[Incoming] = [dict(reversed(taken.items())) for taken in reversed(rounds)]
    return in_order, [title for title in likely if title not in chosen]


def _guessed(it: Format[Any], file: str, data: bytes, named: dict[str, str]) -> dict[str, str]:
    """Give the list for each sheet that is not `named` for one, but whose title and headings tell.

    A title that only adds to another, as `Weapons (old)` does, is passed over.
    """
    found = {
        title: each
        for title, each in lists_in(it, file, data).items()
        if title not in named
        and (each in it.customs.in_parts or (list_titled(it, title) and each not in named.values()))
    }
    stems = {title: f"-{stem_of(title)}-" for title in (*named, *found)}
    return {
        title: each
        for title, each in found.items()
        if not any(other != stems[title] and other in stems[title] for other in stems.values())
    }
