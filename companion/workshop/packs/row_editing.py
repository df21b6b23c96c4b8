"""Changing a list a row at a time. The pack's own reader judges each attempt."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from companion.engine.errors import UserError
from companion.engine.packs import spreadsheets
from companion.engine.packs.files import PackFiles
from companion.engine.packs.findings import Finding
from companion.engine.packs.lists import TEXTS
from companion.engine.packs.markers import with_tokens
from companion.engine.packs.reading import Format, Reading
from companion.engine.packs.rows import ListRow, Offer
from companion.engine.packs.vocabulary import language_of
from companion.engine.text.language import LANGUAGES, Language
from companion.workshop.packs import operations
from companion.workshop.packs.chosen_pictures import chosen_files
from companion.workshop.printing.parts import ListingEntry

Cells = Mapping[str, str]

WHOLE_ROW = ""
_FIRST_ROW = 2


class Trial(NamedTuple):
    """What a row would do to the pack. `faults` are its own, by column, and forbid saving it.

    `to_mend` are those that it would cause elsewhere. `asked` are the columns that matter to such
    a row, or None if the reader gave up on it. `content` may be incomplete.
    """

    files: PackFiles
    faults: Mapping[str, list[UserError]]
    to_mend: list[Finding]
    asked: set[str] | None
    offers: Mapping[str, Offer]
    reading: Reading
    entry: ListingEntry

    @property
    def content(self) -> Any:
        return self.reading.content


class OpenList:
    """One list as it stood when it was opened. A row is known by its place, from 0."""

    def __init__(self, it: Format[Any], files: PackFiles, name: str) -> None:
        self.name, self.file, self.form = name, f"{name}.csv", it.forms[name]
        self.format, self.files = it, files
        header, *body = operations.tables_of(it, files, name)[name]
        self.header = [str(column) for column in header]
        self.rows: list[Cells] = [dict(zip(self.header, map(str, it), strict=True)) for it in body]
        self.reading = Reading(it, files)
        self._faults = self.reading.faults
        self._places = {row.where: at for at, row in enumerate(self.reading.rows(name))}
        self.at_fault = {self.place_of(fault) for fault in self._faults}

    def place_of(self, finding: Finding) -> int | None:
        """Give the place of the row that a finding is about, if it is in this list."""
        is_here = finding.file == self.file and finding.where is not None
        return self._places.get(finding.where or 0) if is_here else None

    def draft(self, at: int) -> dict[str, str]:
        """Give a row's cells for editing, with each text under its language.

        A place past the end gives a new row, with a key of its own.
        """
        if at == len(self.rows):
            return dict.fromkeys(self.header, "") | {
                **self.form.usual,
                self.form.key: self._new_key(),
            }
        cells = dict(self.rows[at])
        for column in TEXTS:
            if column in self.form.columns and (either := cells.get(column)):
                own = language_of(either)
                spare = [it for it in (own, *LANGUAGES) if not cells[f"{column}_{it}"]]
                cells |= {column: "", f"{column}_{spare[0]}": either} if spare else {}
        return cells

    def made_name(self, at: int, t: Language) -> str:
        """Give the name that the game makes for a sound row that has none, if it makes one."""
        name_of, content = self.format.row_name, self.reading.content
        if name_of is None or content is None or at in self.at_fault:
            return ""
        return name_of(content, self.name, self.rows[at][self.form.key].lower(), t)

    def example(self, column: str) -> str:
        """Give an example for a column from the list itself, so that it names what the pack has."""
        return next((row[column] for row in self.rows if row[column]), "")

    def words_in(self, cell: str, offer: Offer) -> list[str]:
        """List a cell's words by their ids. One that is not on offer stays as it is spelt."""
        words, found = self.reading.words, []
        for part in re.split(r"[,;\n]", cell) if offer.many else [cell]:
            is_one = not offer.many or words.find(part, offer.words)
            found += [
                words.find(it, offer.words) or it for it in ([part] if is_one else part.split())
            ]
        return [word for word in found if word.strip()]

    def without(self, at: int) -> PackFiles:
        """Give the files that change if this row is deleted."""
        return self._read([*self.rows[:at], *self.rows[at + 1 :]])[0]

    def attempt(self, at: int, cells: Cells) -> Trial:
        """Read the pack with these cells in that row, and say what would come of it."""
        files, reading = self._read([*self.rows[:at], cells, *self.rows[at + 1 :]])
        where, key = at + _FIRST_ROW, self.form.key
        rows = reading.rows(self.name)
        row = next((each for each in rows if each.where == where), None)
        faults: dict[str, list[UserError]] = {}
        known, to_mend = {(each.file, str(each.problem)) for each in self._faults}, []
        for fault in reading.faults:
            is_here = fault.file == self.file and fault.where == where
            is_twin = fault.file == self.file and fault.problem.values.get("row") == where
            if is_here or is_twin:
                column = self._blame(row, fault.problem) if is_here else key
                faults.setdefault(column, []).append(fault.problem)
            elif (fault.file, str(fault.problem)) not in known:
                to_mend.append(fault)
        if not faults and row is None:
            faults[key] = [UserError("'{column}' is empty.", column=key)]
        if not faults and reading.content is None:
            faults[WHOLE_ROW] = [reading.faults[-1].as_error()]
        keys = [str(each.understood.get(key, "")) for each in rows[: at + 1]] or [""]
        entry = ListingEntry(self.name, keys[-1], keys.count(keys[-1]) - 1)
        is_read = row and reading.content is not None and (key not in faults or key in row.offers)
        asked = set(row.asked) if row and is_read else None
        offers = _shared_offers(rows) | (row.offers if row else {})
        return Trial(files, faults, to_mend, asked, offers, reading, entry)

    def _read(self, rows: Sequence[Cells]) -> tuple[PackFiles, Reading]:
        body = ([row.get(column, "").strip() for column in self.header] for row in rows)
        written = {self.file: spreadsheets.csv_bytes([self.header, *body]), **chosen_files(rows)}
        reading = Reading(self.format, {**self.files, **written})
        if reading.content is not None:
            written |= with_tokens(self.files, self.format.tokens(reading.content))
        return written, reading

    def _blame(self, row: ListRow | None, problem: UserError) -> str:
        """Find the column that a fault names, or that holds its word, or that was just read."""
        if row is None:
            return WHOLE_ROW
        last, word = row.read_before.get(str(problem), ""), str(problem.values.get("word", ""))
        columns = self.form.columns
        named = [it for it in columns if it == problem.values.get("column")]
        named += [it for it in columns if f"'{it}'" in problem.sentence]
        holding = [it for it in (last, *columns) if word and word.lower() in row.cell(it).lower()]
        return next((it for it in (*named, *holding, last) if it in columns), WHOLE_ROW)

    def _new_key(self) -> str:
        taken = {row[self.form.key].lower() for row in self.rows}
        stem = {"number": "", "id": self.form.noun or self.name}.get(self.form.key)
        keys = (f"{stem}{n}" for n in count(1))
        return "" if stem is None else next(key for key in keys if key not in taken)


def _shared_offers(rows: Sequence[ListRow]) -> dict[str, Offer]:
    """Give each column's offer where all rows agree on it, for a cell that the reader skipped."""
    offered: dict[str, list[Offer]] = {}
    for row in rows:
        for column, offer in row.offers.items():
            offered.setdefault(column, []).append(offer)
    return {column: it[0] for column, it in offered.items() if it.count(it[0]) == len(it)}
