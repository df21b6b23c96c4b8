"""Workbooks of LibreOffice and of old Excel, and what openpyxl would say of new ones."""

import io
import struct
import sys
import warnings
import zipfile
from pathlib import Path

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.spreadsheets import MarkedRow, Spoilt, workbook_grids
from companion.workshop.packs import operations
from companion.workshop.packs.sources import sources_in
from tests.engine.packs.test_spreadsheets import CLEAN, SQUAD, as_xlsx

XLS = Path(__file__).with_name("weapons.xls").read_bytes()
"""The same as `ODS`, with its list at B2 too."""
BLANK = games.blank_pack("squad")


def cell(text, more=""):
    start = f'<table:table-cell office:value-type="string" {more}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def number(value, kind="float"):
    return f'<table:table-cell office:value-type="{kind}" office:value="{value}"/>'


def gap(columns=1):
    return f'<table:table-cell table:number-columns-repeated="{columns}"/>'


def row(*cells, times=1, more=""):
    start = f'<table:table-row table:number-rows-repeated="{times}" {more}>'
    return f"{start}{''.join(cells)}</table:table-row>"


def as_ods(*rows, before=""):
    """Write a sheet of these rows, and a hidden one."""
    spaces = " ".join(
        f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"'
        for it in ("office", "table", "text", "style")
    )
    content = f"""{before}<office:document-content {spaces}><office:automatic-styles>
        <style:style style:name="hid" style:family="table">
        <style:table-properties table:display="false"/></style:style></office:automatic-styles>
        <office:body><office:spreadsheet>
        <table:table table:name="Weapons">{"".join(rows)}</table:table>
        <table:table table:name="Old" table:style-name="hid">{row(cell("x"))}</table:table>
        </office:spreadsheet></office:body></office:document-content>"""
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content, zipfile.ZIP_DEFLATED, 1)
    return saved.getvalue()


KIND, COVERED = cell("weapon", 'table:number-rows-spanned="2"'), "<table:covered-table-cell/>"
ODS = as_ods(
    row(gap(1024)),
    row(gap(), *map(cell, ["Weapon", "Kind", "Damage", "Accuracy", "Range"]), gap(16000)),
    row(gap(), cell("Игла"), KIND, number(1), number(0.7, "percentage"), cell("3/5/7")),
    row(gap(), cell("Wrench"), COVERED, number(2), number(1, "percentage"), cell("3/5/7")),
    row(gap(16384), times=1_048_572),
)
BOTH = pytest.mark.parametrize(
    ("file", "data"), [("a.ods", ODS), ("a.xls", XLS)], ids=["ods", "xls"]
)


def rows_of(data):
    return [list(grid) for grid in workbook_grids(data, "a").values()]


@BOTH
def test_a_workbook_gives_what_its_csv_gives(file, data):
    text = "Weapon,Kind,Damage,Accuracy,Range\nИгла,weapon,1,70%,3/5/7\nWrench,weapon,2,100%,3/5/7"
    clean = operations.imported(SQUAD, BLANK, "items", "a.csv", text.encode())
    change = operations.imported(SQUAD, BLANK, "all", file, data)
    assert change.faults == []
    assert change.files["items.csv"] == clean.files["items.csv"]


@BOTH
def test_a_folder_offers_the_sheet_that_is_shown_with_its_merged_cell_filled(tmp_path, file, data):
    (tmp_path / file).write_bytes(data)
    (source,) = sources_in(tmp_path, {})
    assert source.rows[3][:4] == ["", "Wrench", "weapon", "2"]


@BOTH
def test_a_device_without_the_library_says_so(monkeypatch, file, data):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(UserError, match=f"This device cannot read .* Save {file} as xlsx"):
        workbook_grids(data, file)


def test_an_ods_tells_of_percentages_hidden_rows_dates_and_errors():
    date = '<table:table-cell office:value-type="date" office:date-value="2026-02-01"/>'
    error = cell("#DIV/0!", 'table:formula="of:=1/0" office:string-value=""')
    hidden = row(number(0.7, "percentage"), number(0.7), more='table:visibility="collapse"')
    ((first, second),) = rows_of(as_ods(hidden, row(date, error)))
    assert (type(first), first[:2]) == (MarkedRow, ["70%", "0.7"])
    assert [type(it) for it in second[:2]] == [Spoilt, Spoilt]


def declaring(rows, columns):
    at = XLS.index(b"\x00\x02\x0e\x00") + 4
    return XLS[:at] + struct.pack("<IIHH", 0, rows, 0, columns) + XLS[at + 12 :]


REFUSED = [
    (lambda: as_ods(row(gap(9000), cell("x"), times=9000)), "more than 5000000 cells"),
    (lambda: declaring(65536, 256), "more than 5000000 cells"),
    (lambda: as_ods(row(cell("x" * 2000), times=90_000)), "over 5 MB of text"),
    (lambda: as_ods(row(cell('<text:s text:c="2000000000"/>'))), "over 5 MB of text"),
    (lambda: as_ods(" " * 21 * 2**20), "unpacks to over 20 MB"),
    (lambda: as_ods(row(gap(), times=100_000), row(cell("x"))), "below row 100000"),
    (lambda: as_ods(row(cell("&a;")), before='<!DOCTYPE a [<!ENTITY a "b">]>'), "not a workbook"),
    (lambda: as_ods(row(cell("x"), times=-1)), "not a workbook"),
    (lambda: XLS[:1500], "not a workbook"),
]


@pytest.mark.parametrize(("make", "cause"), REFUSED)
def test_a_workbook_that_is_vast_or_damaged_is_refused(make, cause):
    with pytest.raises(UserError, match=cause):
        rows_of(make())


def test_what_openpyxl_does_not_know_of_a_sheet_is_passed_over_in_silence():
    unknown = b'<extLst><ext uri="{0}"/></extLst></worksheet>'
    with (
        zipfile.ZipFile(io.BytesIO(as_xlsx(A=CLEAN))) as plain,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as extended,
    ):
        for name in plain.namelist():
            extended.writestr(name, plain.read(name).replace(b"</worksheet>", unknown))
    with warnings.catch_warnings(record=True, action="always") as told:
        assert len(rows_of(saved.getvalue())[0]) == len(CLEAN)
    assert told == []
