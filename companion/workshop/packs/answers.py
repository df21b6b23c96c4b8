"""What an owner has said about their own sheets, which the pack keeps for the next import."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain, islice

import cattrs

from companion.engine.errors import UserError
from companion.engine.packs.files import PackFiles, read_text
from companion.engine.packs.lists import ROWS_ABOVE_A_HEADER
from companion.engine.packs.spreadsheets import MOST_COLUMNS, Cell, Grid, MarkedRow, Spoilt
from companion.engine.packs.vocabulary import plain
from companion.engine.rules.record import Record

ANSWERS = "imports.json"
HEAD = ROWS_ABOVE_A_HEADER + 2
"""The rows in which a header is looked for."""
LEFT_OUT = ""
_ALIKE = 0.7
"""The share of two headers' headings that both must have, to be those of one sheet."""

Rows = Sequence[Sequence[Cell]]


class Header(Record):
    """A sheet's header, whose last row is at place `at`, counted from 0."""

    at: int
    headings: tuple[str, ...]

    @classmethod
    def of(cls, rows: Rows, at: int) -> "Header":
        """Read a header. Where its last row is empty, the heading is the one above."""
        width = max(_width(row) for row in rows[at:HEAD])
        upper = rows[at - 1] if at else ()
        return cls(at, tuple(shown(rows[at], x) or shown(upper, x) for x in range(width)))

    @property
    def keys(self) -> list[str]:
        """Name each column by its heading, which is numbered if it is empty or repeated."""
        seen: Counter[str] = Counter()
        keys = []
        for heading in map(plain, self.headings):
            seen[heading] += 1
            keys.append(heading if heading and seen[heading] == 1 else f"{heading}#{seen[heading]}")
        return keys


class Layout(Record):
    """One of the owner's sheets for a list, known by its `header` whatever its file is called.

    `columns` has our column, or `LEFT_OUT`, for each heading that they have answered about.
    """

    list: str
    header: tuple[str, ...]
    columns: dict[str, str]

    def header_in(self, rows: Rows) -> Header | None:
        """Find this header, though a column or two may have come, gone or moved."""
        ours = set(self.header)
        for at, row in enumerate(rows[:HEAD]):
            if any(plain(shown(row, x)) in ours for x in range(_width(row))):
                theirs = set((header := Header.of(rows, at)).keys)
                if len(ours & theirs) >= _ALIKE * len(ours | theirs):
                    return header
        return None

    def answers_for(self, header: Header) -> dict[int, str]:
        return {x: self.columns[key] for x, key in enumerate(header.keys) if key in self.columns}


class Answers(Record):
    """The list that each sheet is for, by the sheet's name, and which column is which."""

    lists: dict[str, str]
    layouts: tuple[Layout, ...]

    @classmethod
    def kept_in(cls, files: PackFiles) -> "Answers":
        if ANSWERS not in files:
            return cls({}, ())
        try:
            return cattrs.structure(json.loads(read_text(files, ANSWERS)), cls)
        except (ValueError, RecursionError, cattrs.BaseValidationError):
            raise UserError(
                "{file} is damaged. Delete it, or restore an earlier version of the pack.",
                file=ANSWERS,
            ) from None

    def as_file(self) -> bytes:
        return json.dumps(asdict(self), ensure_ascii=False, indent=2).encode()

    def about(self, name: str, rows: Rows) -> tuple[Layout, Header] | None:
        """Find the newest answers about a sheet like this one, and its header."""
        for layout in reversed(self.layouts):
            if layout.list == name and (header := layout.header_in(rows)):
                return layout, header
        return None

    def lists_with(self, rows: Rows) -> list[str]:
        """List the lists that have had a sheet with this header, the newest first."""
        return [it.list for it in reversed(self.layouts) if it.header_in(rows)]

    def with_list(self, sheet: str, name: str) -> "Answers":
        return replace(self, lists=self.lists | {sheet: name})

    def with_columns(
        self, name: str, rows: Rows, header: Header, columns: Mapping[int, str]
    ) -> "Answers":
        """Add answers about the columns at these places to any that the sheet has already."""
        old, keys = self.about(name, rows), header.keys
        said = (old[0].columns if old else {}) | {keys[x]: it for x, it in columns.items()}
        others = (it for it in self.layouts if not old or it != old[0])
        return replace(self, layouts=(*others, Layout(name, tuple(keys), said)))


class Answered:
    """A grid as its owner has explained it: under our headings, less the columns left out.

    `said` has each heading that was answered about, with its answer, once the grid has been read.
    """

    def __init__(self, grid: Grid, answers: Answers, name: str) -> None:
        self._grid, self._answers, self._name = grid, answers, name
        self.said: list[tuple[str, str]] = []

    def __iter__(self) -> Iterator[Sequence[Cell]]:
        rest = iter(self._grid)
        head = list(islice(rest, HEAD))
        if not (found := self._answers.about(self._name, head)):
            yield from chain(head, rest)
            return
        layout, header = found
        columns = layout.answers_for(header)
        self.said = [(header.headings[x] or f"#{x + 1}", it) for x, it in columns.items()]
        left_out = {x: it for x, it in columns.items() if it == LEFT_OUT}
        for at, row in enumerate(chain(head, rest)):
            if at == header.at - 1:
                own = {x: it for x, it in columns.items() if shown(row, x) == header.headings[x]}
                yield _with(row, {x: it for x, it in own.items() if shown(row, x)})
            elif at >= header.at:
                yield _with(row, columns if row == head[header.at] else left_out)
            else:
                yield row


def shown(row: Sequence[Cell], x: int) -> str:
    """Give a cell as its owner sees it, on one line."""
    cell = row[x] if x < len(row) else ""
    text = cell.shown if isinstance(cell, Spoilt) else cell
    return " ".join(text.split()) if isinstance(text, str) else ""


def _width(row: Sequence[Cell]) -> int:
    return max((x for x, cell in enumerate(row[:MOST_COLUMNS], 1) if cell), default=0)


def _with(row: Sequence[Cell], cells: Mapping[int, str]) -> Sequence[Cell]:
    if not cells or not any(row):
        return row
    padded = [*row, *[""] * (max(cells) + 1 - len(row))]
    changed = [cells.get(x, cell) for x, cell in enumerate(padded)]
    return MarkedRow(changed, row.remark) if isinstance(row, MarkedRow) else changed
