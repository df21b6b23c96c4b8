"""A list's columns, and finding them in a grid however a person has laid it out."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from itertools import zip_longest
from typing import NamedTuple

from companion.engine.errors import UserError
from companion.engine.packs.findings import Finding, Findings
from companion.engine.packs.rows import ListRow
from companion.engine.packs.spreadsheets import MOST_COLUMNS, Cell, Grid, Spoilt, Table
from companion.engine.packs.vocabulary import Vocabulary, plain
from companion.engine.rules.record import Record

LONGEST_LIST = 5000
TEXTS = ("name", "title", "text", "short")
"""The columns that come in each language."""
ROWS_ABOVE_A_HEADER = 50
MEMO = "import: "
"""Begins the heading of a column in which one import leaves something for the next."""
_LANGUAGES = {"en": "en|eng|english|англ|английский", "ru": "ru|rus|russian|рус|русский"}


class Form(Record):
    """The columns of one list. A header row is recognised by the first of them.

    A row that is added in the app starts with the `usual` cells, and its id with `noun`.
    """

    columns: tuple[str, ...]
    is_optional: bool = False  # a pack without its file has the list, with no rows
    noun: str = ""
    usual: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, columns: str, noun: str = "", **usual: str) -> "Form":
        return cls(tuple(columns.split()), noun=noun, usual=usual)

    @property
    def key(self) -> str:
        return self.columns[0]

    def spellings(self, column: str) -> tuple[str, ...]:
        """List the headings that a column may have: a text also has one for each language."""
        return (column, f"{column}_en", f"{column}_ru") if column in TEXTS else (column,)


class Sheet(NamedTuple):
    """A list as it was found in a file: its header and its rows.

    `header` has our name for each column that we know, and the owner's for any other.
    """

    header: list[str]
    rows: list[ListRow]

    def table(self) -> Table:
        """Give the header and the rows, with each cell as it was understood, if it was read."""
        body = ([row.understood.get(it, row.cell(it)) for it in self.header] for row in self.rows)
        return [self.header, *body]


def find_sheet(
    file: str,
    grids: Iterable[Grid],
    form: Form,
    findings: Findings,
    words: Vocabulary,
    called: Mapping[str, str],
) -> Sheet | None:
    """Read a list from the first of the grids that has its header.

    `called` has the owner's headings, where an import has put ours in their place.
    """
    for grid in grids:
        numbered = enumerate(grid, 1)
        for number, cells in numbered:
            names = [column_named(cell, form, words) for cell in cells[:MOST_COLUMNS]]
            if form.key in names and sum(map(bool, names)) > 1:
                refuse_wide(file, cells)
                headings = dict(zip(names, map(str, cells), strict=False)) | dict(called)
                top = ListRow(file, number, {}, findings, words, headings)
                header = _header(top, cells, names, form, called)
                rows = list(_rows(top, header, set(names), cells, numbered))
                return Sheet([name for name in header if name], rows)
            if number > ROWS_ABOVE_A_HEADER:
                break
    return None


def no_header(file: str, form: Form, needed: str) -> UserError:
    return UserError(
        "{file} has no header row with a '{column}' column and at least one more of: {known}.",
        file=file,
        column=needed,
        known=", ".join(it for it in form.columns if it != needed),
    )


def refuse_wide(file: str, cells: Sequence[Cell]) -> None:
    if any(cells[MOST_COLUMNS:]):
        raise UserError("{file} has over {most} columns.", file=file, most=MOST_COLUMNS)


def column_named(cell: Cell, form: Form, words: Vocabulary) -> str:
    """Give our name for a heading, or an empty one."""
    name = re.sub(r"[().:*]", " ", cell if isinstance(cell, str) else "")
    if found := words.find(name, form.columns):
        return found
    stem, _, last = plain(name).rpartition("-")
    for language, spellings in _LANGUAGES.items():
        if last in spellings.split("|") and (found := words.find(stem, form.columns)) in TEXTS:
            return f"{found}_{language}"
    return ""


def _header(
    top: ListRow, cells: Sequence[Cell], names: list[str], form: Form, called: Mapping[str, str]
) -> list[str]:
    """Name each column, and record what is wrong with the header.

    A column of the owner's own is kept, unless it looks like one of ours misspelt. An import tells
    only of those that its own file has, which are in `called`.
    """
    absent = [it for column in form.columns for it in form.spellings(column) if it not in names]
    header: list[str] = []
    for cell, name in zip(map(str, cells), names, strict=False):
        if not name and (guess := top.words.guess(cell, absent, cutoff=0.8)):
            top.fault(
                UserError("no column '{word}'; did you mean '{guess}'?", word=cell, guess=guess)
            )
        if (name or cell) and (name or cell) in header:
            top.fault(UserError("two columns stand for '{column}'.", column=name or cell))
        header.append(name or cell)
    owners = (it for it in header if it and it not in names and not it.startswith(MEMO))
    brought = (it for it in owners if it in called or not called)
    strange = [it for it in brought if not top.words.find(it, ["notes"])]
    lacking = [it for it in form.columns if not set(form.spellings(it)).intersection(names)]
    if strange and lacking:
        problem = UserError(
            "the app does not use {strange}, and has no column for: {lacking}.",
            strange=", ".join(f"'{name}'" for name in strange),
            lacking=", ".join(lacking),
        )
        top.findings.add(Finding(top.file, top.where, problem, is_fault=False))
    return header


def _rows(
    top: ListRow,
    header: list[str],
    ours: set[str],
    as_typed: Sequence[Cell],
    grid: Iterator[tuple[int, Sequence[Cell]]],
) -> Iterator[ListRow]:
    """Yield the rows under the header, and record a fault for each that cannot be read.

    Empty rows, and the header said again, are passed over. What a spreadsheet has made of a cell
    matters only in a column of ours.
    """
    count = 0
    for number, cells in grid:
        if not any(cells) or list(cells) == list(as_typed):
            continue
        if (count := count + 1) > LONGEST_LIST:
            raise UserError("{file} has over {most} rows.", file=top.file, most=LONGEST_LIST)
        refuse_wide(top.file, cells)
        named = dict(zip(header, cells, strict=False))
        for name, cell in named.items():
            if isinstance(cell, Spoilt) and name not in ours:
                named[name] = cell.shown
        row = ListRow(top.file, number, named, top.findings, top.words, top.headings)
        spoilt = [cell for cell in named.values() if isinstance(cell, UserError)]
        if any(cell and not name for name, cell in zip_longest(header, cells)):
            spoilt.append(UserError("a cell has no column; name it, or put the texts in quotes."))
        if spoilt:
            row.fault(spoilt[0])
        else:
            yield row
