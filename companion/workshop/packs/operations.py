"""What an owner does with a pack: check it, and take its lists to a spreadsheet and back."""

from pathlib import Path
from typing import Any

from companion.engine.errors import UserError
from companion.engine.packs import spreadsheets
from companion.engine.packs.files import PackFiles, decoded
from companion.engine.packs.findings import Finding, refuse
from companion.engine.packs.lists import Form, Sheet
from companion.engine.packs.reading import Format, Reading
from companion.engine.packs.spreadsheets import Table
from companion.engine.packs.vocabulary import Vocabulary
from companion.workshop.packs.guessing import list_meant
from companion.workshop.packs.importing import Change, change_by, change_in_turn
from companion.workshop.packs.layout_faults import layout_faults
from companion.workshop.packs.workbooks import sheets_to_import

__all__ = ["ALL", "Change", "check", "exported", "imported", "list_named", "tables_of"]

ALL = "all"
"""Every list at once, as the sheets of one workbook."""


def check(it: Format[Any], files: PackFiles) -> list[Finding]:
    """List all that is wrong with a pack: faults before notes, and by file and row."""
    reading = Reading(it, files)
    reading.review()
    found = [*reading.told(), *layout_faults(reading)]
    return sorted(found, key=lambda it: (not it.is_fault, it.is_minor, it.file, _row_of(it)))


def list_named(it: Format[Any], name: str) -> str:
    return Vocabulary(it.words).pick(name, (*it.forms, ALL))


def tables_of(it: Format[Any], files: PackFiles, name: str) -> dict[str, Table]:
    """Give lists as tables, with every column. One with faults goes out as it is, to be mended."""
    reading, tables = Reading(it, files), {}
    for each in it.forms if name == ALL else [name]:
        if lost := reading.losses(each):
            raise refuse(lost)
        sheet, form = reading.sheets[each], it.forms[each]
        ours = [
            spelling
            for column in form.columns
            for spelling in form.spellings(column)
            if spelling in sheet.header or spelling != column or len(form.spellings(column)) == 1
        ]
        rows = sheet.rows
        for row in rows if reading.faults else ():
            row.understood.clear()
        tables[each] = Sheet(list(dict.fromkeys([*ours, *sheet.header])), rows).table()
    return tables


def exported(
    it: Format[Any], files: PackFiles, name: str, path: Path, language: str = "en"
) -> bytes:
    """Give a list, or all of them, as the bytes of a spreadsheet that reads back the same."""
    tables = tables_of(it, files, name)
    if language == "ru":
        reading = Reading(it, files)
        tables = {
            reading.words.in_russian(each, it.forms): _in_russian(reading, each, table)
            for each, table in tables.items()
        }
    if path.suffix.lower() == ".xlsx":
        return spreadsheets.workbook_bytes(tables)
    if name == ALL or path.suffix.lower() != ".csv":
        raise UserError("A list goes to a .csv or .xlsx file, and all of them to one .xlsx.")
    return spreadsheets.csv_bytes(*tables.values())


def _in_russian(reading: Reading, name: str, table: Table) -> Table:
    """Put a list's headings into Russian, and each cell that is one keyword."""
    header, form, words = list(map(str, table[0])), reading.format.forms[name], reading.words
    body = [
        [
            words.in_russian(cell, row.offers[column].words)
            if isinstance(cell, str) and column in row.offers
            else cell
            for column, cell in zip(header, cells, strict=True)
        ]
        for row, cells in zip(reading.rows(name), table[1:], strict=True)
    ]
    return [[_russian_heading(column, form, words) for column in header], *body]


def _russian_heading(column: str, form: Form, words: Vocabulary) -> str:
    stem = next((it for it in form.columns if column in form.spellings(it)), None)
    if stem is None:
        return column
    language = {"_en": " (англ.)", "_ru": " (рус.)", "": ""}[column.removeprefix(stem)]
    return words.in_russian(stem, form.columns).capitalize() + language


def imported(
    it: Format[Any],
    files: PackFiles,
    name: str,
    file: str,
    data: bytes,
    encoding: str | None = None,
    *,
    merge: bool = False,
) -> Change:
    """Work out an import from a spreadsheet's bytes, whatever the file is called.

    `encoding` is that of a CSV file. A workbook states its own. `merge` removes no row.
    A sheet with no rows is taken for the wrong file, unless it comes with all the other lists.
    """
    name = list_meant(it, name, file, data, encoding)
    change = _change_from(it, files, name, file, data, encoding, merge)
    if name != ALL and change.files and not any(each.rows for each in change.sheets.values()):
        empty = Finding(file, None, UserError("{file} lists nothing.", file=file))
        return Change({}, {}, [empty], [], change.notes)
    return change


def _change_from(
    it: Format[Any],
    files: PackFiles,
    name: str,
    file: str,
    data: bytes,
    encoding: str | None,
    merge: bool,
) -> Change:
    if spreadsheets.is_workbook(data):
        rounds, skipped = sheets_to_import(it, None if name == ALL else name, file, data)
        change = change_in_turn(it, files, rounds, merge=merge)
        sheets = ", ".join(skipped)
        problem = UserError(
            "These sheets are named for no list, and were left: {sheets}.", sheets=sheets
        )
        if name != ALL:
            problem = UserError(
                "These sheets look like the same list, and were left: {sheets}.", sheets=sheets
            )
        is_told = bool(skipped) and not change.faults
        note = [Finding(file, None, problem, is_fault=False)] * is_told
        return change._replace(notes=[*change.notes, *note])
    if name == ALL:
        raise UserError("A list goes to a .csv or .xlsx file, and all of them to one .xlsx.")
    text, guessed = decoded(data, file, encoding)
    change = change_by(it, files, {name: (file, spreadsheets.csv_grids(text, file))}, merge=merge)
    if not guessed:
        return change
    problem = UserError(
        "{file} was read in the encoding '{name}'. If its letters are wrong, save it as CSV UTF-8.",
        file=file,
        name=guessed,
    )
    return change._replace(notes=[Finding(file, None, problem, is_fault=False), *change.notes])


def _row_of(finding: Finding) -> int:
    return finding.where if isinstance(finding.where, int) else 0
