"""One reading of a pack, by whichever game's reader, and everything that it finds wrong."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from companion.engine.errors import UserError
from companion.engine.packs.drafts import Customs
from companion.engine.packs.files import MANIFEST, PackFiles, read_text, read_toml
from companion.engine.packs.findings import Finding, Findings, refuse
from companion.engine.packs.lists import TEXTS, Form, Sheet, find_sheet, no_header
from companion.engine.packs.pictures import review_pictures
from companion.engine.packs.rows import ListRow, TomlTable, keyed
from companion.engine.packs.spreadsheets import Grid, csv_grids
from companion.engine.packs.vocabulary import NoSuchWord, Vocabulary, language_of
from companion.engine.rules.record import Record
from companion.engine.text.language import Language

Content = TypeVar("Content")
Incoming = Mapping[str, tuple[str, Iterable[Grid]]]
"""Lists to be read in place of the pack's own: each with its file's name, and that file's grids."""


class Format(Record, Generic[Content]):
    """How one game's packs are written.

    `words` has the other spellings of its keywords. `review` looks for what would spoil play in
    content that may be incomplete. `tokens` are those that its board's layout must have.
    `row_name` names a row that has no name of its own, by its list and its key, if it can.
    """

    forms: Mapping[str, Form]
    words: Mapping[str, str]
    read: Callable[["Reading"], Content]
    review: Callable[["Reading", Content], None]
    tokens: Callable[[Content], Iterable[str]]
    customs: Customs = Customs({}, {})
    row_name: Callable[[Content, str, str, Language], str] | None = None

    def load(self, files: PackFiles) -> Content:
        """Read a pack's content, and refuse a pack that has any fault."""
        reading = Reading(self, files)
        content: Content | None = reading.content
        if content is None or reading.faults:
            raise refuse(reading.faults)
        return content


class Reading:
    """One reading of a pack: its content, its lists and its findings.

    `content` may lack what was at fault, and is None if too much was.
    """

    def __init__(
        self,
        it: Format[Any],
        files: PackFiles,
        incoming: Incoming | None = None,
        headings: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        self.format, self.files = it, files
        self.findings, self.words = Findings(), Vocabulary(it.words)
        self.sheets: dict[str, Sheet] = {}
        self._tomls: dict[str, ListRow] = {}
        self.content: Any = None
        for name in it.forms:
            self._find(name, incoming or {}, (headings or {}).get(name, {}))
        with self.findings.noting(MANIFEST):
            self.content = it.read(self)

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.told() if finding.is_fault]

    def told(self) -> list[Finding]:
        """List the findings that are worth showing.

        While a list cannot be read at all, an unknown name that is like no other may be one of that
        list's, so it is left out.
        """
        is_whole = len(self.sheets) == len(self.format.forms)
        return [
            each
            for each in self.findings
            if is_whole or not isinstance(each.problem, NoSuchWord) or each.problem.guess
        ]

    def losses(self, name: str) -> list[Finding]:
        """List the faults that kept a list, or a row of it, from being read at all."""
        read = {None, *(row.where for row in self.rows(name))} if name in self.sheets else set()
        return [it for it in self.faults if it.file == f"{name}.csv" and it.where not in read]

    def review(self) -> None:
        """Add findings for what would spoil play, unknown keys and missing translations."""
        at_fault = {each.file for each in self.faults}
        if self.content is not None and len(self.sheets) == len(self.format.forms):
            self.format.review(self, self.content)
            review_pictures(self)
            for toml in (it for file, it in self._tomls.items() if file not in at_fault):
                for note in toml.unknown_keys():
                    self.findings.add(note)
        self._note_translations()

    def toml(self, file: str) -> ListRow:
        if file not in self._tomls:
            table = TomlTable(read_toml(self.files, file))
            table.sought |= {"format", "game"} if file == MANIFEST else set()  # read by `game_of`
            self._tomls[file] = ListRow(file, "", table, self.findings, self.words)
        return self._tomls[file]

    def rows(self, name: str) -> list[ListRow]:
        return self.sheets[name].rows if name in self.sheets else []

    def by_id(self, name: str) -> dict[str, ListRow]:
        return keyed(self.rows(name), ListRow.id)

    def by_number(self, name: str) -> dict[int, ListRow]:
        return dict(sorted(keyed(self.rows(name), lambda row: row.exact_number("number")).items()))

    def of_list(self, name: str, problem: UserError, *, is_fault: bool = True) -> None:
        """Record a problem with a list as a whole, if the list could be read."""
        if name in self.sheets:
            self.findings.add(Finding(f"{name}.csv", None, problem, is_fault))

    def _find(self, name: str, incoming: Incoming, headings: Mapping[str, str]) -> None:
        file, form = f"{name}.csv", self.format.forms[name]
        with self.findings.noting(file):
            if name in incoming:
                file, grids = incoming[name]
            elif file in self.files:
                grids = csv_grids(read_text(self.files, file), file)
            elif form.is_optional:
                self.sheets[name] = Sheet([], [])
                return
            else:
                raise UserError("The pack has no {file}.", file=file)
            if (
                sheet := find_sheet(file, grids, form, self.findings, self.words, headings)
            ) is None:
                raise no_header(file, form, form.key)
            self.sheets[name] = sheet
            for row in sheet.rows if form.key == "id" else ():
                for column in (*form.spellings("name"), *form.spellings("title")):
                    if called := row.cell(column):
                        self.words.learn(called, row.cell("id").lower())

    def _note_translations(self) -> None:
        """Add one note for the rows that lack a language, if most of the pack has both."""
        rows = {row: _languages(row) for sheet in self.sheets.values() for row in sheet.rows}
        lacking = [row for row, has in rows.items() if len(has) == 1]
        if not lacking or len(lacking) >= sum(len(has) == 2 for has in rows.values()):
            return
        problem = UserError(
            "this row is in one language only, which everyone is shown. Such rows in all: {n}.",
            n=len(lacking),
        )
        first = lacking[0]
        self.findings.add(Finding(first.file, first.where, problem, is_fault=False, is_minor=True))


def _languages(row: ListRow) -> set[str]:
    """Give the languages of a row's least translated text."""
    texts = []
    for column in TEXTS:
        has = {language for language in ("en", "ru") if row.cell(f"{column}_{language}")}
        if either := row.cell(column):
            has.add(language_of(either))
        texts += [has] * bool(has)
    return min(texts, key=len, default=set())
