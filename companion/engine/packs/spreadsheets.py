"""CSV files and workbooks as grids of text, and back. No cell is ever a formula."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from companion.engine.errors import UserError
from companion.engine.packs import other_workbooks as other
from companion.engine.packs.other_workbooks import MOST_TEXT_MB, OLD_EXCEL, OtherSheet, Span
from companion.engine.packs.storage import LARGEST_FILE_MB, opened_zip

Cell = str | UserError
"""A cell's text, or the error that says how a spreadsheet has spoilt it."""
Grid = Iterable[Sequence[Cell]]
Table = Sequence[Sequence[str | int]]

MOST_COLUMNS = 100
LAST_ROW = 100_000
"""The last row that is read. Styled but empty rows may run on to the end of a sheet."""
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
_ERRORS = re.compile(r"#(NAME\?|ИМЯ\?|VALUE!|ЗНАЧ!|REF!|ССЫЛКА!|DIV/0!|ДЕЛ/0!|N/A|Н/Д)|Err:\d+")
_END_OF_A_VALUE = re.compile(rb"</(\w+:)?[vt]>")
_HIDDEN_ROW = re.compile(rb'row(?=[^<>]* hidden="(?:1|true)")[^<>]* r="(\d+)"')
_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL_NAMESPACES = {
    b"spreadsheetml/main": b"spreadsheetml/2006/main",
    b"officeDocument/relationships": b"officeDocument/2006/relationships",
    b"drawingml/main": b"drawingml/2006/main",
}
_WIDEST_COLUMN = 60

csv.field_size_limit(LARGEST_FILE_MB * 2**20)  # or a long text would pass for an unpaired quote


class Spoilt(UserError):
    """A cell that a spreadsheet has spoilt. `shown` is what the spreadsheet shows there."""

    def __init__(self, told: UserError, shown: object) -> None:
        super().__init__(told.sentence, **told.values)
        self.shown = str(shown)


class MarkedRow(list[Cell]):
    """A row that its owner may not have meant to import. `remark` says why."""

    def __init__(self, cells: Iterable[Cell], remark: UserError) -> None:
        super().__init__(cells)
        self.remark = remark


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", OLD_EXCEL))


def csv_grids(text: str, name: str) -> list[Grid]:
    """Give a grid for each way that the cells could be parted. None is read until it is needed."""

    def grid(delimiter: str) -> Iterator[Sequence[Cell]]:
        for number, cells in enumerate(_parted(text.rstrip(f"{delimiter}\n"), delimiter), 1):
            if number > LAST_ROW:
                raise _too_far_down(name)
            if cells is None or any("\t" in cell and "\n" in cell for cell in cells):
                yield [UserError("its quotation marks do not pair up; save the list as xlsx.")]
            else:
                yield [cell and _tidy(_unguarded(cell)) for cell in _narrowed(cells)]

    return [grid(delimiter) for delimiter in ",;\t"]


def _narrowed(cells: list[str]) -> list[str]:
    """Run whatever lies past the last column into one cell, which is enough to refuse it."""
    beyond = "".join(cells[MOST_COLUMNS:])
    return cells[:MOST_COLUMNS] + [beyond] * bool(beyond)


def _too_far_down(name: str) -> UserError:
    return UserError("{file} goes on below row {most}.", file=name, most=LAST_ROW)


def _parted(text: str, delimiter: str) -> Sequence[list[str] | None]:
    """Split text into rows of cells. None stands for a row that cannot be split, and the rest.

    A typist leaves spaces after a closing quote. Google Sheets quotes nothing between tabs.
    """
    tidied = re.sub(rf'" +(?={delimiter}|$)', '"', text, flags=re.MULTILINE)
    ways: list[tuple[str, Any]] = [(text, csv.QUOTE_MINIMAL), (tidied, csv.QUOTE_MINIMAL)]
    for source, quoting in ways + [(text, csv.QUOTE_NONE)] * (delimiter == "\t"):
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(
                io.StringIO(source),
                delimiter=delimiter,
                quoting=quoting,
                skipinitialspace=True,
                strict=True,
            )
            rows.extend(islice(reader, LAST_ROW + 1))
            return rows
    return [*rows, None]


def workbook_grids(data: bytes, name: str) -> dict[str, Grid]:
    """Give a grid for each sheet that is not hidden, by its title."""
    if data.startswith(OLD_EXCEL):
        return {it.title: _other_grid(it, name) for it in other.xls_sheets(data, name)}
    with opened_zip(io.BytesIO(data), name) as archive:
        if other.ODS_CONTENT in archive.namelist():
            return {it.title: _other_grid(it, name) for it in other.ods_sheets(data, archive, name)}
        return _xlsx_grids(data, archive, name)


def _other_grid(sheet: OtherSheet, name: str) -> Iterator[Sequence[Cell]]:
    def rows() -> Iterator[list[Cell]]:
        for y, values in enumerate(sheet.rows, 1):
            if y > LAST_ROW:
                raise _too_far_down(name)
            percents, errors = sheet.marks.percents.get(y, ()), sheet.marks.errors.get(y, {})
            near = enumerate(values[:MOST_COLUMNS], 1)
            cells = [_from_value(errors.get(x, it), is_percent=x in percents) for x, it in near]
            cells = _with_what_is_beyond(cells, values[MOST_COLUMNS:])
            yield _hidden_row(cells) if y in sheet.marks.hidden else cells

    return _filled_in(rows(), sheet.marks.merged)


def _xlsx_grids(data: bytes, archive: zipfile.ZipFile, name: str) -> dict[str, Grid]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    unreadable = other.unreadable(name)
    texts = (it for it in archive.infolist() if "sharedstrings" in it.filename.lower())
    if sum(it.file_size for it in texts) > MOST_TEXT_MB * 2**20:
        raise other.too_much_text(name)
    with warnings.catch_warnings(action="ignore"):
        try:
            data = _from_strict(archive) or data
            shown, typed = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=only)
                for only in (True, False)
            )
        except Exception:  # openpyxl lets through whatever its parsers raise
            raise unreadable from None

    def grid(shown: Any, typed: Any) -> Iterator[Sequence[Cell]]:
        try:
            merged, hidden, goes_on = _survey(shown)
            yield from _filled_in(_cells(shown, typed, hidden), merged)
        except Exception:
            raise unreadable from None
        if goes_on:
            raise _too_far_down(name)

    sheets = zip(shown.worksheets, typed.worksheets, strict=True)
    return {one.title: grid(one, twin) for one, twin in sheets if one.sheet_state == "visible"}


def _from_strict(archive: zipfile.ZipFile) -> bytes | None:
    """Give a Strict Open XML workbook under the usual namespaces, the only ones openpyxl reads."""
    books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
    if not any(_STRICT in archive.read(name) for name in books):
        return None
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as usual:
        for name in archive.namelist():
            part = archive.read(name)
            for old, new in _USUAL_NAMESPACES.items():
                part = part.replace(_STRICT + old, b"http://schemas.openxmlformats.org/" + new)
            usual.writestr(name, part)
    return packed.getvalue()


def _cells(shown: Any, typed: Any, hidden: set[int]) -> Iterator[list[Cell]]:
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # some programs declare them wrongly
    rows = islice(zip(shown.rows, typed.rows, strict=True), LAST_ROW)
    for y, (values, formulas) in enumerate(_quietly(rows), 1):
        cells = list(map(_from_workbook, values[:MOST_COLUMNS], formulas))
        cells = _with_what_is_beyond(cells, (it.value for it in values[MOST_COLUMNS:]))
        if y in hidden:
            yield _hidden_row(cells)
        elif any(it.value is not None and it.font.strike for it in values):
            yield MarkedRow(cells, UserError("this row has struck-out text, but is imported."))
        else:
            yield cells


def _quietly(rows: Iterator[Any]) -> Iterator[Any]:
    """Read rows without openpyxl's warnings of what it would drop if it saved the workbook."""
    while True:
        with warnings.catch_warnings(action="ignore"):
            row = next(rows, None)
        if row is None:
            return
        yield row


def _with_what_is_beyond(cells: list[Cell], far: Iterable[object]) -> list[Cell]:
    """Add the first value past the last column, which is enough to refuse the row."""
    beyond = next((it for it in far if it not in (None, "")), "")
    return [*cells, *[""] * (MOST_COLUMNS - len(cells)), str(beyond).strip()]


def _hidden_row(cells: list[Cell]) -> MarkedRow:
    return MarkedRow(cells, UserError("this row is hidden, but is imported."))


def _filled_in(rows: Iterable[list[Cell]], merged: list[Span]) -> Iterator[list[Cell]]:
    """Copy a merged cell into each of its rows."""
    above: list[Cell] = []
    for y, cells in enumerate(rows, 1):
        if any(cells):
            for x, top, bottom in merged:
                if top < y <= bottom and x <= len(above):
                    cells[x - 1] = above[x - 1]
            above = cells
        yield cells


def _survey(sheet: Any) -> tuple[list[Span], set[int], bool]:
    """Find cells merged over rows, hidden rows, and whether any value lies below the last row.

    openpyxl tells of these only when it loads a whole sheet, which takes any amount of memory.
    """
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:
        xml = source.read()
    found = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', xml)
    spans = ((column_index_from_string(x.decode()), int(top), int(end)) for x, top, end in found)
    below = (row.end() for row in re.finditer(rb'row r="(\d+)"', xml) if int(row[1]) > LAST_ROW)
    goes_on = _END_OF_A_VALUE.search(xml, next(below, len(xml))) is not None
    hidden = set(map(int, _HIDDEN_ROW.findall(xml)))
    return [(x, top, bottom) for x, top, bottom in spans if top < bottom], hidden, goes_on


def _from_workbook(shown: Any, typed: Any) -> Cell:
    if shown.value is None and typed.data_type == "f" and shown.data_type != "str":
        problem = UserError("a cell is a formula with no value; type ' before the text.")
        return Spoilt(problem, typed.value)
    is_percent = isinstance(shown.value, int | float) and "%" in shown.number_format
    return _from_value(shown.value, is_percent=is_percent)


def _from_value(value: object, *, is_percent: bool) -> Cell:
    match value:
        case None | "":
            return ""
        case bool(flag):
            return "yes" if flag else "no"
        case datetime.date() | datetime.time() | datetime.timedelta():
            problem = UserError(
                "a cell has been turned into a date or a time; type ' before the text."
            )
            return Spoilt(problem, str(value).removesuffix(" 00:00:00"))
        case int(number) | float(number):
            return f"{number * 100:.12g}%" if is_percent else f"{number:.12g}"
    return _tidy(re.sub("_x000D_\n?|\r\n?", "\n", str(value)))


def _tidy(text: str) -> Cell:
    text = unicodedata.normalize("NFC", text).strip().strip("\u200b\ufeff")
    if _ERRORS.fullmatch(text):
        problem = UserError("the spreadsheet has put '{cell}' in place of a text.", cell=text)
        return Spoilt(problem, text)
    if "??? ??" in text:
        return UserError("letters were lost as '?' in saving; save it as CSV UTF-8, or xlsx.")
    return text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell


def csv_bytes(table: Table) -> bytes:
    """Write CSV for Excel: with UTF-8's mark, and ' before what it would take for a formula."""

    def guarded(cell: str | int) -> str | int:
        return (
            f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell.lstrip()) else cell
        )

    text = io.StringIO()
    csv.writer(text).writerows([guarded(cell) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")


def workbook_bytes(tables: Mapping[str, Table]) -> bytes:
    """Write a workbook with a sheet for each table. Texts wrap, and the header stays in view."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, wrapped, bold = Workbook(), Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    book.remove(book.worksheets[0])
    for title, table in tables.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for x, column in enumerate(zip(*table, strict=True), 1):
            widest = max(len(str(value)) for value in column)
            sheet.column_dimensions[get_column_letter(x)].width = min(widest + 3, _WIDEST_COLUMN)
            for y, value in enumerate(column, 1):
                cell = sheet.cell(y, x)
                cell.alignment = wrapped
                if isinstance(value, int):
                    cell.value = value
                elif value:
                    cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
                    cell.data_type, cell.quotePrefix = "s", bool(_LIKE_A_FORMULA.match(value))
            sheet.cell(1, x).font = bold
    book.save(saved := io.BytesIO())
    return saved.getvalue()
