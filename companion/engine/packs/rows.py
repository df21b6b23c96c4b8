"""Rows of a list or tables of a TOML file, whose faults say where they are.

A cell that cannot be read is written down as a fault and stands for its likeliest value, so that
one reading finds every fault. A pack with any fault is never played.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import NamedTuple, TypeVar, cast

from companion.engine.errors import UserError
from companion.engine.packs.findings import Finding, Findings
from companion.engine.packs.vocabulary import NoSuchWord, Vocabulary, Word
from companion.engine.rules.record import Text

T = TypeVar("T")
Key = TypeVar("Key", str, int)

LARGEST_NUMBER = 9999
LONGEST_TEXT = 2000
DASHES = ("-", "--", "–", "—", "−")
"""What people write for none."""
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:(?:\s[0-9]{3})+(?:[.,]00?)?|(?:,[0-9]{3})+(?:\.00?)?)")
_PLAIN = re.compile(r"[0-9]{1,9}(?:[.,]0{0,2})?|[0-9](?:[.,][0-9]{1,15})?[eE]\+?0?[0-9]")


def whole_number_in(cell: str) -> int | None:
    """Read a whole number however a spreadsheet shows it: `3,0`, `1 200`, `1,200` or `1E+00`."""
    if _GROUPED.fullmatch(cell := cell.removeprefix("+")):
        return int(re.sub(r"[.,]00?$|\D", "", cell))
    if not _PLAIN.fullmatch(cell):
        return None
    number = Decimal(cell.replace(",", "."))
    return int(number) if number == int(number) else None


class TomlTable(Mapping[str, object]):
    """A table of a TOML file, which keeps the keys that were `sought` in it."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = values
        self.sought: set[str] = set()

    def __getitem__(self, key: str) -> object:
        self.sought.add(key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class Offer(NamedTuple):
    """The words that a cell may hold: one, or `many`. An empty cell means the `usual`."""

    words: Collection[str]
    many: bool = False
    usual: str = ""


class ListRow:
    """A row of a list or a table of a TOML file, whose cells are read as checked values.

    `where` is the row's number or the table's name. `understood` has each cell as it was read. It
    keeps what its reader `asked` for, and the `offers` made, so that an editor needs no second
    account of which columns matter and what they take.
    """

    def __init__(
        self,
        file: str,
        where: int | str,
        cells: Mapping[str, object],
        findings: Findings,
        words: Vocabulary,
        headings: Mapping[str, str] | None = None,
    ) -> None:
        self.file, self.where, self.cells = file, where, cells
        self.findings, self.words = findings, words
        self.headings = headings or {}
        self.understood: dict[str, str | int] = {}
        self.asked: set[str] = set()
        self.offers: dict[str, Offer] = {}
        self.read_before: dict[str, str] = {}
        """For each fault, the column that had just been read."""
        self._last_read = ""
        self._tables: dict[str, ListRow] = {}

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Record a `UserError` raised inside as this row's fault, and go on after the block."""
        try:
            yield
        except UserError as problem:
            self.fault(problem)

    def fault(self, problem: UserError) -> None:
        self.read_before.setdefault(str(problem), self._last_read)
        self.findings.add(Finding(self.file, self.where, problem))

    def heading(self, column: str) -> str:
        """Give a column's heading as its owner wrote it, so that they can find it."""
        return self.headings.get(column, column)

    def cell(self, column: str) -> str:
        self.asked.add(column)
        self._last_read = column
        value = self.cells.get(column, "")
        return " ".join(map(str, value)) if isinstance(value, list) else str(value).strip()

    def text(self, column: str, *, needed: bool = True) -> Text:
        """Read a text in both languages, as from `title_en` and `title_ru`.

        A plain `title` stands in for either.
        """
        either = self.cell(column)
        text = Text(self.cell(f"{column}_en") or either, self.cell(f"{column}_ru") or either)
        if needed and text == Text():
            self.fault(UserError("'{column}' is empty.", column=self.heading(column)))
        if max(len(text.en), len(text.ru)) > LONGEST_TEXT:
            self.fault(
                UserError(
                    "'{column}' can have {most} letters.",
                    column=self.heading(column),
                    most=LONGEST_TEXT,
                )
            )
        return text

    def table(self, key: str, *, needed: bool = True) -> "ListRow":
        name = f"{self.where}.{key}" if self.where else key
        if not isinstance(cells := self.cells.get(key, None if needed else {}), dict):
            raise UserError("{file} has no [{table}] table.", file=self.file, table=name)
        table = ListRow(self.file, name, TomlTable(cells), self.findings, self.words)
        return self._tables.setdefault(key, table)

    def unknown_keys(self) -> Iterator[Finding]:
        """Yield a note for each key that no reader sought, in this TOML table or one within it."""
        sought = self.cells.sought if isinstance(self.cells, TomlTable) else {*self.cells}
        for key in (it for it in self.cells if it not in sought):
            values = {"file": self.file, "key": key[:60]}
            problem = UserError("'{key}' means nothing in {file}, and is ignored.", **values)
            if guess := self.words.guess(key, sorted(sought - {*self.cells})):
                problem = UserError(
                    "'{key}' means nothing in {file}; did you mean '{guess}'?",
                    guess=guess,
                    **values,
                )
            yield Finding(self.file, self.where, problem, is_fault=False)
        for table in self._tables.values():
            yield from table.unknown_keys()

    def tables(self) -> dict[str, "ListRow"]:
        return {key: self.table(key) for key in self.cells}

    def flag(self, column: str, *, empty: bool = False) -> bool:
        """Read a yes or a no. `empty` is what an empty cell means."""
        word = self.maybe(column, ("yes", "no"))
        self.offers[column] = Offer(("yes", "no"), usual="yes" if empty else "no")
        return word == "yes" if word else empty

    def number(
        self, column: str, least: int = 0, most: int = LARGEST_NUMBER, *, empty: int | None = None
    ) -> int:
        """Read a whole number. A bad one is recorded as a fault, and stands for `least`."""
        if self.cell(column) in ("", *DASHES) and empty is not None:
            return empty
        with self.noting():
            return self.exact_number(column, least, most)
        return least

    def exact_number(self, column: str, least: int = 1, most: int = LARGEST_NUMBER) -> int:
        """Read a whole number that the row is useless without. Raises UserError for a bad one."""
        whole = whole_number_in(cell := self.cell(column))
        if whole is not None and least <= whole <= most:
            self.understood[column] = whole
            return whole
        raise UserError(
            "'{column}' must be a whole number from {least} to {most}, not '{cell}'.",
            column=self.heading(column),
            least=least,
            most=most,
            cell=cell[:60],
        )

    def id(self) -> str:
        """Read the row's id, in lower case. Raises UserError for a bad one.

        An id cannot end in a number after a hyphen, which is how figures are numbered.
        """
        cell = self.cell("id").lower()
        if not re.fullmatch(r"[^\W\d_][\w-]{0,31}", cell) or re.search(r"-\d+$", cell):
            raise UserError("'{cell}' is no id: use a short word, like 'riot-gun'.", cell=cell[:60])
        self.understood["id"] = cell
        return cell

    def one_of(self, column: str, known: Collection[Word]) -> Word:
        """Read a cell that must hold one of the known words."""
        self.offers[column] = Offer(known)
        if not self.cell(column):
            self.fault(UserError("'{column}' is empty.", column=self.heading(column)))
            return next(iter(known), cast(Word, ""))
        self.understood[column] = word = self.pick(self.cell(column), known, self.heading(column))
        return word

    def maybe(self, column: str, known: Collection[Word]) -> Word | None:
        """Read a cell that holds one of the known words, or is empty."""
        self.offers[column] = Offer(known)
        return self.one_of(column, known) if self.cell(column) else None

    def list_of(self, column: str, known: Collection[Word]) -> tuple[Word, ...]:
        """Read a cell that holds any number of the known words."""
        self.offers[column] = Offer(known, many=True)
        found = self.picks(self.cell(column), known)
        self.understood[column] = " ".join(found)
        return found

    def picks(self, text: str, known: Collection[Word]) -> tuple[Word, ...]:
        """Match each word of a text to a known one.

        Words stand between spaces, or between commas if a name has spaces in it.
        """
        found: list[Word] = []
        for part in re.split(r"[,;\n]", text):
            whole = self.words.find(part, known)
            found += [whole] if whole else [self.pick(word, known) for word in part.split()]
        return tuple(found)

    def pick(self, word: str, known: Collection[Word], what: str = "") -> Word:
        """Match a word to a known one, or else record a fault and give the best guess."""
        try:
            return self.words.pick(word, known, what)
        except NoSuchWord as problem:
            self.fault(problem)
            return cast(Word, problem.guess or next(iter(known), word))


def keyed(rows: Iterable[ListRow], key: Callable[[ListRow], Key]) -> dict[Key, ListRow]:
    """Index rows by a key. A row whose key is bad or repeated is a fault, and is left out."""
    found: dict[Key, ListRow] = {}
    for row in rows:
        with row.noting():
            if (first := found.setdefault(key(row), row)) is not row:
                raise UserError(
                    "'{id}' is listed twice; the first is in row {row}.",
                    id=key(row),
                    row=first.where,
                )
    return found


def read_each(rows: Mapping[Key, ListRow], read: Callable[[ListRow], T]) -> dict[Key, T]:
    """Read each row. One that raises UserError is a fault, and is left out."""
    found = {}
    for key, row in rows.items():
        with row.noting():
            found[key] = read(row)
    return found
