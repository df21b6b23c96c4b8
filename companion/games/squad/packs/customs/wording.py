"""Telling our forms from prose, keeping prose as text, and saying which was done."""

import re
from contextlib import suppress

from companion.engine.errors import UserError
from companion.engine.packs.drafts import Cells, ListDraft, name_in, text_in
from companion.engine.packs.vocabulary import Vocabulary, language_of
from companion.games.squad.packs.customs.names import Names
from companion.games.squad.packs.effects import parse_effects
from companion.games.squad.packs.fit import Home, check_fit
from companion.games.squad.packs.forms import RUSSIAN

TEXT = ("text", "text_en", "text_ru")
_WORDS = Vocabulary(RUSSIAN)


def is_effect(cell: str, names: Names, home: Home) -> bool:
    """Say whether a cell is in the form of our effects."""
    with suppress(UserError):
        check_fit(parse_effects(cell, names.for_effects), home)
        return True
    return False


def is_in_our_form(draft: ListDraft, names: Names, column: str, home: Home) -> bool:
    """Say whether a sheet's effects are meant as ours, so that one which is not is a slip.

    They are if it has our ids or our own heading for its numbers, or if most of them read.
    """
    if "id" in draft.given or ("number" in draft.given and draft.columns["number"] == "number"):
        return True
    cells = [cell for it in draft.written.values() if (cell := text_in(it, column))]
    return 2 * sum(is_effect(cell, names, home) for cell in cells) > len(cells)


def add_text(cells: Cells, words: str) -> None:
    """Add a sentence to a row's text in each language that it has, unless it is there."""
    for column in [it for it in TEXT if cells.get(it)] or ["text"]:
        if words not in (text := text_in(cells, column)):
            cells[column] = f"{text}{'.' * text[-1:].isalnum()} {words}".strip()


def tell_understood(draft: ListDraft, cells: Cells, words: str, form: str) -> None:
    if language_of(words) == "ru":
        form = re.sub(r"[\w-]+", lambda it: _WORDS.in_russian(it[0], [it[0]]), form)
    problem = UserError(
        "{name}: '{words}' is read as '{form}'.", name=name_in(cells), words=words, form=form
    )
    _tell(draft, cells, problem)


def tell_left(draft: ListDraft, cells: Cells, words: str) -> None:
    problem = UserError(
        "{name}: '{words}' stays as text, for the players to carry out.",
        name=name_in(cells),
        words=words[:80],
    )
    _tell(draft, cells, problem)


def _tell(draft: ListDraft, cells: Cells, problem: UserError) -> None:
    """Add a note about a row, which may be another list's. A further copy of a card needs none."""
    number = next((n for n, it in draft.rows.items() if it is cells), draft.top)
    if number <= max(draft.last, draft.top):
        draft.note(problem, number)
