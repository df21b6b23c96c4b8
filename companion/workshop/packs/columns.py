"""A sheet's columns as the import understands them, for its owner to look over."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from companion.engine.errors import UserError
from companion.engine.packs.drafts import ListDraft, text_in
from companion.engine.packs.findings import Finding
from companion.engine.packs.lists import MEMO
from companion.engine.packs.reading import Format
from companion.engine.packs.vocabulary import Vocabulary
from companion.workshop.packs.answers import HEAD, Answered, Answers, Header, Rows, shown
from companion.workshop.packs.own_sheets import draft_of
from companion.workshop.packs.sources import Source

_SAMPLES = 3
_VITAL = ("text", "weapon", "items")
"""The columns that must never be lost unnoticed: a card's text, and what a fighter carries."""


class OwnColumn(NamedTuple):
    """A column of the owner's, with its first cells.

    `meaning` is our column, `LEFT_OUT` at the owner's word, or None if it is not known. One that
    `is_doubtful` is not known, and may well be a vital column that the sheet seems to lack.
    """

    heading: str
    samples: list[str]
    meaning: str | None
    is_doubtful: bool


class Columns(NamedTuple):
    """A sheet's header and columns. One that `is_list` has enough known columns to be read."""

    rows: Rows
    header: Header
    each: list[OwnColumn]
    is_list: bool


def meanings_in(it: Format[Any], name: str) -> list[str]:
    """List all that a column may be in a sheet for this list."""
    form = it.forms[name]
    plain = dict.fromkeys([*form.columns, *it.customs.headings.get(name, {})])
    return [*plain, *(each for column in plain for each in form.spellings(column)[1:])]


def columns_of(
    it: Format[Any], name: str, source: Source, answers: Answers, taken: Mapping[str, str]
) -> Columns | None:
    """Say what each column is taken for, unless the sheet is empty.

    `taken` has the headings of any columns that the import has known by their cells.
    """
    rows, draft = source.rows, None
    for grid in source.grids if name else ():
        with suppress(UserError):
            if draft := draft_of(it, name, source.name, [Answered(grid[:HEAD], answers, name)]):
                rows = grid
                break
    if not any(rows[:HEAD]):
        return None
    if found := answers.about(name, rows):
        header, said = found[1], found[0].answers_for(found[1])
    else:
        header, said = Header.of(rows, draft.top - 1 if draft else _likely_top(rows)), {}
    ours = meanings_in(it, name) if name else []
    known = {**(draft.columns if draft else {}), **taken}
    meanings = _placed(header, {key: known[key] for key in ours if key in known}, said)
    is_lacking = bool(_lacking(ours, meanings.values()))
    each = []
    for x, heading in enumerate(header.headings):
        cells = filter(None, (shown(row, x) for row in rows[header.at + 1 :]))
        samples = list(islice(cells, _SAMPLES))
        is_doubtful = is_lacking and x not in meanings and _may_be_vital(heading, samples)
        each.append(OwnColumn(heading, samples, meanings.get(x), is_doubtful))
    return Columns(rows, header, each, draft is not None)


def doubts_in(it: Format[Any], draft: ListDraft) -> list[Finding]:
    """Ask about a draft's doubtful columns, for an import that cannot show them.

    A sheet that has our own heading for its key was written from our reference, and raises none.
    """
    ours, key = meanings_in(it, draft.name), it.forms[draft.name].key
    if key in draft.given and draft.columns.get(key, "").lower() == key:
        return []
    doubtful = [
        heading
        for column, heading in draft.columns.items()
        if column not in ours
        and not column.startswith(MEMO)
        and _may_be_vital(heading, (text_in(cells, column) for cells in draft.written.values()))
    ]
    if not doubtful or not (lacking := _lacking(ours, [*draft.given, *draft.columns])):
        return []
    problem = UserError(
        "no column is known as {lacking}. If it is one of {columns}, give it that heading. "
        "If not, import with --as-is.",
        lacking=" / ".join(f"'{each}'" for each in lacking),
        columns=", ".join(f"'{each}'" for each in doubtful),
    )
    return [Finding(draft.file, draft.top, problem)]


def _lacking(ours: list[str], found: Iterable[str]) -> list[str]:
    stems = {column.partition("_")[0] for column in found}
    return [vital for vital in _VITAL if vital in ours and vital not in stems]


def _may_be_vital(heading: str, cells: Iterable[str]) -> bool:
    first = "".join(islice(filter(None, cells), _SAMPLES))
    return any(map(str.isalpha, first)) and not Vocabulary().find(heading, ["notes"])


def _likely_top(rows: Rows) -> int:
    """Take the first row that is over half full for the header. Any above it are titles."""
    filled = [sum(map(bool, row)) for row in rows[:HEAD]]
    return next(at for at, count in enumerate(filled) if 2 * count > max(filled))


def _placed(header: Header, known: Mapping[str, str], said: Mapping[int, str]) -> dict[int, str]:
    """Give our columns by their places. In a header of two rows, we see a heading's last words."""
    places = dict(said)
    for column, whole in known.items():
        free = {x: it for x, it in enumerate(header.headings) if it and x not in places}
        fitting = [x for x, it in free.items() if f" {' '.join(whole.split())}".endswith(f" {it}")]
        if fitting and column not in said.values():
            places[max(fitting, key=lambda x: len(free[x]))] = column
    return places
