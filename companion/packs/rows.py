"""Rows of a CSV list or tables of a TOML file, whose faults say where they are."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from companion.packs.files import PackFiles, read_text
from companion.rules.record import Text
from companion.trouble import Trouble

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

LONGEST_LIST = 5000
LARGEST_NUMBER = 9999
_FLAGS = {"yes": True, "no": False, "true": True, "false": False, "да": True, "нет": False}


class Row:
    """`where` is a row's number in a list, or a table's name."""

    def __init__(self, file: str, where: int | str, cells: Mapping[str, object]) -> None:
        self.file = file
        self.where = where
        self.cells = cells

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Trouble as problem:
            raise self.fault(problem) from None

    def fault(self, problem: Trouble) -> Trouble:
        file, where = self.file, self.where
        if isinstance(where, int):
            return Trouble("{file}, row {row}: {problem}", file=file, row=where, problem=problem)
        return Trouble("{file}, [{table}]: {problem}", file=file, table=where, problem=problem)

    def cell(self, column: str) -> str:
        value = self.cells.get(column, "")
        return " ".join(map(str, value)) if isinstance(value, list) else str(value).strip()

    def text(self, column: str, *, needed: bool = True) -> Text:
        """`title_en` and `title_ru`; a plain `title` stands in for either."""
        plain = self.cell(column)
        text = Text(self.cell(f"{column}_en") or plain, self.cell(f"{column}_ru") or plain)
        if needed and text == Text():
            raise self.fault(Trouble("'{column}' is empty.", column=column))
        return text

    def table(self, key: str) -> "Row":
        return table(self.file, self.cells, key, str(self.where))

    def tables(self) -> dict[str, "Row"]:
        return {key: self.table(key) for key in self.cells}

    def array(self, key: str) -> list["Row"]:
        """The tables under one heading in double brackets."""
        listed = self.cells.get(key, [])
        parts = listed if isinstance(listed, list) else [listed]
        return [table(self.file, {key: part}, key, str(self.where)) for part in parts]

    def flag(self, column: str, *, empty: bool = False) -> bool:
        if not self.cell(column):
            return empty
        return _FLAGS[self.one_of(column, _FLAGS)]

    def number(
        self, column: str, least: int = 0, most: int = LARGEST_NUMBER, *, empty: int | None = None
    ) -> int:
        cell = self.cell(column)
        if not cell and empty is not None:
            return empty
        whole = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,]0{1,2})?", cell)
        if whole and least <= int(whole[1]) <= most:
            return int(whole[1])
        raise self.fault(
            Trouble(
                "'{column}' must be a whole number from {least} to {most}, not '{cell}'.",
                column=column,
                least=least,
                most=most,
                cell=cell,
            )
        )

    def numbers(self, column: str) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;]+", self.cell(column))
        return tuple(Row(self.file, self.where, {column: word}).number(column) for word in words)

    def id(self) -> str:
        """An id cannot end in a number after a hyphen, which is how figures are numbered."""
        cell = self.cell("id").lower()
        if not re.fullmatch(r"[^\W\d_][\w-]{0,31}", cell) or re.search(r"-\d+$", cell):
            problem = Trouble("'{cell}' is no id: use a short word, like 'riot-gun'.", cell=cell)
            raise self.fault(problem)
        return cell

    def one_of(self, column: str, known: Collection[Word]) -> Word:
        with self.blamed():
            return pick(self.cell(column), known)

    def list_of(self, column: str, known: Collection[Word]) -> tuple[Word, ...]:
        with self.blamed():
            return tuple(pick(word, known) for word in re.findall(r"[^\s,;]+", self.cell(column)))


def table(
    file: str, parent: Mapping[str, object], key: str, within: str = "", *, needed: bool = True
) -> Row:
    name = f"{within}.{key}" if within else key
    if not isinstance(cells := parent.get(key, None if needed else {}), dict):
        raise Trouble("{file} has no [{table}] table.", file=file, table=name)
    return Row(file, name, cells)


def pick(word: str, known: Collection[Word]) -> Word:
    for each in known:
        if each == word.lower():
            return each
    raise Trouble("'{word}' is not one of: {known}.", word=word, known=", ".join(known))


def read_list(files: PackFiles, name: str, key: str = "id") -> list[Row]:
    """The rows under the header, which is the first row that has a `key` column."""
    text = unicodedata.normalize("NFC", read_text(files, name))
    tables = [_under_header(name, text, delimiter, key) for delimiter in ",;\t"]
    rows = next((table for table in tables if table is not None), None)
    if rows is None:
        raise Trouble("{file} has no header row with a '{column}' column.", file=name, column=key)
    return rows


def _under_header(name: str, text: str, delimiter: str, key: str) -> list[Row] | None:
    header: list[str] | None = None
    rows: list[Row] = []
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            names = [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells]
            if header is None:
                header = names if key in names and len(names) > 1 else None
            elif any(names) and names != header:
                rows.append(_row(name, number, header, cells))
            if len(rows) > LONGEST_LIST:
                raise Trouble("{file} has over {most} rows.", file=name, most=LONGEST_LIST)
    except csv.Error as error:
        raise Trouble("{file} is not valid CSV: {why}.", file=name, why=error) from None
    return None if header is None else rows


def _row(name: str, number: int, header: list[str], cells: list[str]) -> Row:
    row = Row(name, number, dict(zip(header, cells, strict=False)))
    if any(cell.strip() for cell in cells[len(header) :]):
        raise row.fault(Trouble("it has more cells than the header; put its texts in quotes."))
    return row


def by_id(rows: list[Row], read: Callable[[Row], T]) -> dict[str, T]:
    found: dict[str, T] = {}
    for row in rows:
        if row.id() in found:
            raise row.fault(Trouble("'{id}' is listed twice.", id=row.id()))
        found[row.id()] = read(row)
    return found


def by_number(rows: list[Row], read: Callable[[Row, int], T]) -> dict[int, T]:
    found: dict[int, T] = {}
    for row in rows:
        if (number := row.number("number", 1)) in found:
            raise row.fault(Trouble("'{id}' is listed twice.", id=number))
        found[number] = read(row, number)
    return dict(sorted(found.items()))
