"""A designer's own sheet while an import makes it into a list. A pack's files never need this."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from companion.engine.errors import UserError
from companion.engine.packs.findings import Finding
from companion.engine.packs.spreadsheets import Cell, Grid
from companion.engine.packs.vocabulary import Vocabulary, plain
from companion.engine.rules.record import Record

Cells = dict[str, Cell]
NAMES = tuple(f"{it}{end}" for it in ("name", "title") for end in ("", "_en", "_ru"))
_LONGEST_STEM = 28
_MOST_NAMED = 8
_BOOKS = "xls[xm]?|ods"


@dataclass
class ListDraft:
    """A list's rows, by their numbers in the file. Rows that the import adds come after `last`.

    `columns` has each column's heading, by our name for it or else the owner's. `given` are those
    that the file had. `awaited` are ids that another list has yet to bring.
    """

    name: str
    file: str
    top: int
    columns: dict[str, str]
    rows: dict[int, Cells] = field(default_factory=dict)
    last: int = 0
    given: frozenset[str] = frozenset()
    awaited: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)

    def note(self, problem: UserError, row: int | None = None) -> None:
        self.findings.append(Finding(self.file, row or self.top, problem, is_fault=False))

    def fault(self, problem: UserError, row: int | None = None) -> None:
        self.findings.append(Finding(self.file, row or self.top, problem))

    @property
    def written(self) -> dict[int, Cells]:
        """The rows that the file itself holds."""
        return {number: cells for number, cells in self.rows.items() if number <= self.last}

    def add(self, cells: Cells) -> None:
        self.rows[max(self.last, next(reversed(self.rows), 0)) + 1] = cells

    def take_as(self, own: str, column: str) -> None:
        """Read a column of the owner's as one of ours, and tell them."""
        self.columns[column] = heading = self.columns.pop(own)
        for cells in self.rows.values():
            cells[column] = cells.pop(own, "")
        self.note(
            UserError("the column '{own}' is read as '{column}'.", own=heading, column=column)
        )

    def assume(self, column: str, value: str, rows: Collection[Cells]) -> None:
        """Fill a column's empty cells in these rows, and tell the owner."""
        if empty := [cells for cells in rows if not cells.get(column)]:
            for cells in empty:
                cells[column] = value
            problem = UserError(
                "'{column}' is taken to be '{value}' for: {names}.",
                column=self.columns.get(column, column),
                value=value,
                names=some_names(empty),
            )
            self.note(problem)

    def grid(self) -> Grid:
        """Give the list as the pack's reader takes it, with each row at its own number."""
        used = (column for cells in self.rows.values() for column in cells)
        header = list(dict.fromkeys([*self.columns, *used]))
        yield from [[]] * (self.top - 1)
        yield header
        for number in range(self.top + 1, max(self.rows, default=0) + 1):
            yield [self.rows[number].get(it, "") for it in header] if number in self.rows else []


@dataclass
class Surroundings:
    """The pack's lists as they will be after an import, and as they were `before` it.

    `imported` are the lists that it brings, and `changed` any others that it alters.
    """

    lists: dict[str, list[Cells]]
    words: Vocabulary
    keywords: Collection[str]
    changed: set[str] = field(default_factory=set)
    imported: set[str] = field(default_factory=set)
    before: dict[str, dict[str, Cells]] = field(init=False)

    def __post_init__(self) -> None:
        self.before = {
            name: {key: dict(cells) for key, cells in self.ids(name).items()} for name in self.lists
        }

    def put(self, name: str, cells: Cells, column: str, value: str) -> None:
        """Write a cell in a row of any list."""
        if cells.get(column, "") != value:
            cells[column] = value
            self.changed.add(name)

    def append(self, name: str, cells: Cells) -> None:
        self.lists[name].append(cells)
        self.changed.add(name)

    def ids(self, name: str) -> dict[str, Cells]:
        return {text_in(cells, "id").lower(): cells for cells in self.lists.get(name, ())}

    def named(self, name: str) -> dict[str, str]:
        """Give a list's ids, by every plain spelling that they have."""
        return {
            stem_of(text_in(cells, column)): key
            for column in ("short", "short_en", "short_ru", *NAMES, "id")
            for key, cells in self.ids(name).items()
            if text_in(cells, column)
        }

    def taken(self) -> set[str]:
        return {*self.keywords, *(key for name in self.lists for key in self.ids(name))}


class Customs(Record):
    """How one game's designers write their own sheets.

    `headings` has more spellings of each list's columns, and of columns that only an import reads.
    A column in `grouping` is filled once for the rows below it. `complete` supplies what a draft
    leaves unsaid. `titles` has what a file or a sheet of each list may be called. `mistaken_for`
    gives the list that a sheet may really hold, when it is offered as another. `first` are the
    lists that others name, in the order in which they are completed. A list `in_parts` may be
    made up of several sheets.
    """

    headings: Mapping[str, Mapping[str, str]]
    grouping: Mapping[str, str]
    complete: Callable[[ListDraft, Surroundings], None] | None = None
    titles: Mapping[str, str] = field(default_factory=dict)
    mistaken_for: Mapping[str, str] = field(default_factory=dict)
    first: tuple[str, ...] = ()
    in_parts: tuple[str, ...] = ()

    def in_order(self, drafts: Iterable[ListDraft]) -> list[ListDraft]:
        return sorted(drafts, key=lambda draft: (*self.first, draft.name).index(draft.name))


def text_in(cells: Cells, column: str) -> str:
    return cell if isinstance(cell := cells.get(column), str) else ""


def name_in(cells: Cells) -> str:
    return next(filter(None, (text_in(cells, column) for column in NAMES)), "")


def some_names(rows: Sequence[Cells]) -> str:
    names = list(dict.fromkeys(map(name_in, rows)))
    return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)


def stem_of(name: str) -> str:
    """Reduce a name to its words, whatever signs stand between them."""
    return "-".join(re.findall(r"[^\W_]+", plain(name)))


def title_of(file: str) -> str:
    """Reduce a file's name to its words. That of `Game.xlsx (Loot)` is its sheet's."""
    return stem_of(re.sub(rf"(?i).*\.(?:{_BOOKS}) (?=\()|\.(?:csv|tsv|txt|{_BOOKS})$", "", file))


def new_id(name: str, taken: Collection[str]) -> str:
    """Make a valid id from a name: the same one each time, unless it is taken."""
    stem = re.sub(r"-(?=\d)", "", stem_of(name))[:_LONGEST_STEM].rstrip("-")
    stem = stem if stem[:1].isalpha() else f"n{stem}"
    ids: Iterator[str] = (f"{stem}{n if n > 1 else ''}" for n in count(1))
    return next(each for each in ids if each not in taken)
