"""The sheets of .ods and .xls workbooks, whose values python-calamine reads.

It lays out every sheet whole as it opens a file, so a workbook is measured first.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from defusedxml.ElementTree import DefusedXMLParser  # type: ignore[import-untyped]

from companion.engine.errors import UserError
from companion.engine.packs.storage import LARGEST_FILE_MB

Span = tuple[int, int, int]
"""A column, a top row and a bottom row."""

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
ODS_CONTENT = "content.xml"
MOST_TEXT_MB = 5
"""The most text in a workbook. All of it is read before any row is given."""
MOST_CELLS = 5_000_000
"""In all the sheets, each counted from A1 to its last row and column."""
_XLS_DIMENSIONS = re.compile(
    rb"\x00\x02\x0e\x00..\x00\x00(..[\x00\x01]\x00.\x00.[\x00\x01])\0\0", re.S
)
_ODS_CELLS = ("table-cell", "covered-table-cell")


@dataclass
class Marks:
    """What a sheet has besides its values. Rows and columns count from 1.

    `percents` has columns by their row, and `errors` has what those columns show.
    """

    merged: list[Span] = field(default_factory=list)
    hidden: set[int] = field(default_factory=set)
    percents: dict[int, set[int]] = field(default_factory=dict)
    errors: dict[int, dict[int, str]] = field(default_factory=dict)


class OtherSheet(NamedTuple):
    """A sheet's values from A1. An error is the text that a spreadsheet shows for it."""

    title: str
    rows: Iterator[Sequence[object]]
    marks: Marks


def unreadable(name: str) -> UserError:
    return UserError("{file} is not a workbook that can be read; save it as xlsx.", file=name)


def too_much_text(name: str) -> UserError:
    return UserError("{file} holds over {most} MB of text.", file=name, most=MOST_TEXT_MB)


def xls_sheets(data: bytes, name: str) -> list[OtherSheet]:
    """Give the sheets that are not hidden. They are measured by the sizes that they declare."""
    sizes = (struct.unpack("<I2xH", found) for found in _XLS_DIMENSIONS.findall(data))
    if sum(rows * columns for rows, columns in sizes) > MOST_CELLS:
        raise _too_many_cells(name)
    return _sheets(data, name, None)


def ods_sheets(data: bytes, archive: zipfile.ZipFile, name: str) -> list[OtherSheet]:
    """Give the sheets that are not hidden."""
    if archive.getinfo(ODS_CONTENT).file_size > LARGEST_FILE_MB * 2**20:
        raise UserError("{path} unpacks to over {most} MB.", path=name, most=LARGEST_FILE_MB)
    parser = DefusedXMLParser(target=(survey := _OdsSurvey(name)))
    try:
        parser.feed(archive.read(ODS_CONTENT))
        parser.close()
    except (SyntaxError, ValueError, LookupError):
        raise unreadable(name) from None
    return _sheets(data, name, survey.sheets)


def _sheets(data: bytes, name: str, surveyed: Mapping[str, Marks] | None) -> list[OtherSheet]:
    """Read the values. With no survey, the library is asked for the merged cells."""
    try:
        import python_calamine as calamine
    except ModuleNotFoundError:  # it has no build for Android
        raise UserError(
            "This device cannot read .ods or .xls files. Save {file} as xlsx.", file=name
        ) from None

    def rows(sheet: calamine.CalamineSheet) -> Iterator[Sequence[object]]:
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True):
            yield [it.value if isinstance(it, calamine.CellError) else it for it in row]

    def read(title: str) -> OtherSheet:
        sheet = book.get_sheet_by_name(title, load_merged_cells=surveyed is None)
        if surveyed is not None:
            return OtherSheet(title, rows(sheet), surveyed.get(title, Marks()))
        merged = [(x + 1, top + 1, end + 1) for (top, x), (end, _) in sheet.merged_cell_ranges]
        return OtherSheet(title, rows(sheet), Marks(merged))

    shown = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
    try:
        book = calamine.load_workbook(io.BytesIO(data))
        return [read(it.name) for it in book.sheets_metadata if (it.typ, it.visible) == shown]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in Rust is no `Exception`, and its class cannot be imported
        raise unreadable(name) from None


def _too_many_cells(name: str) -> UserError:
    return UserError(
        "{file} spreads over more than {most} cells. Delete what lies far from its lists.",
        file=name,
        most=MOST_CELLS,
    )


class _OdsSurvey:
    """Follows an XML parser through a workbook, to find its marks and refuse one that is too big.

    A row, a cell or a space may stand for any number of its kind.
    """

    def __init__(self, name: str) -> None:
        self.sheets: dict[str, Marks] = {}
        self._name, self._marks = name, Marks()
        self._rows, self._columns, self._percents = range(1, 1), range(1, 1), set[int]()
        self._errors: dict[int, str] = {}
        self._is_hidden = self._is_row_filled = self._is_blank_formula = False
        self._width = self._height = self._earlier_cells = self._letters = self._copies = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        said = {_local(key): value for key, value in attributes.items()}
        if (tag := _local(tag)) == "table":
            self._marks = self.sheets[said.get("name", "")] = Marks()
            self._earlier_cells += self._width * self._height
            self._rows, self._width, self._height = range(1, 1), 0, 0
        elif tag == "table-row":
            self._rows = _after(self._rows, said.get("number-rows-repeated", "1"))
            self._columns, self._percents, self._is_row_filled = range(1, 1), set(), False
            self._errors = {}
            self._is_hidden = said.get("visibility", "visible") != "visible"
        elif tag in _ODS_CELLS:
            self._columns = _after(self._columns, said.get("number-columns-repeated", "1"))
            self._copies = len(self._rows) * len(self._columns)
            if any("value" in key or key == "formula" for key in said):
                self._take_cell(said)
        elif tag == "s":
            self._count_letters(abs(int(said.get("c", "1"))))

    def data(self, text: str) -> None:
        self._count_letters(len(text.strip()))
        if self._is_blank_formula and text.startswith(("#", "Err:")):
            self._errors |= dict.fromkeys(self._columns, text)

    def end(self, tag: str) -> None:
        if (tag := _local(tag)) in _ODS_CELLS:
            self._copies, self._is_blank_formula = 0, False
        elif tag == "table-row" and self._is_row_filled:
            if self._is_hidden:
                self._marks.hidden.update(self._rows)
            if self._percents:
                self._marks.percents |= dict.fromkeys(self._rows, self._percents)
            if self._errors:
                self._marks.errors |= dict.fromkeys(self._rows, self._errors)

    def close(self) -> None:
        """End the survey, as the parser expects."""

    def _take_cell(self, said: Mapping[str, str]) -> None:
        self._width, self._height = max(self._width, self._columns[-1]), self._rows[-1]
        if self._earlier_cells + self._width * self._height > MOST_CELLS:
            raise _too_many_cells(self._name)
        self._is_row_filled = True
        self._is_blank_formula = "formula" in said and said.get("string-value") == ""
        self._count_letters(len(said.get("string-value", "") + said.get("formula", "")))
        if said.get("value-type") == "percentage":
            self._percents.update(self._columns)
        if (down := int(said.get("number-rows-spanned", "1"))) > 1:
            top = self._rows[0]
            self._marks.merged.append((self._columns[0], top, top + down - 1))

    def _count_letters(self, count: int) -> None:
        self._letters += count * self._copies
        if self._letters > MOST_TEXT_MB * 2**20:
            raise too_much_text(self._name)


def _after(last: range, count: str) -> range:
    """Give the numbers of the next rows or columns."""
    if not 0 < int(count) < 2**31:
        raise ValueError(count)
    return range(last.stop, last.stop + int(count))


def _local(name: str) -> str:
    return name.rpartition("}")[2]
