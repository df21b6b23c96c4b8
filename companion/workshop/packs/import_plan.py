"""An import that its owner is looking over. Nothing is written until it is carried out."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import UserError
from companion.engine.packs.findings import Finding
from companion.engine.packs.history import Cause
from companion.engine.packs.reading import Incoming
from companion.workshop.packs.answers import ANSWERS, LEFT_OUT, Answers
from companion.workshop.packs.columns import Columns, columns_of
from companion.workshop.packs.guessing import likeliest_list, list_titled
from companion.workshop.packs.importing import Change, change_in_turn
from companion.workshop.packs.open_pack import OpenPack
from companion.workshop.packs.operations import ALL
from companion.workshop.packs.sources import Source, sources_in


class PlannedSheet(NamedTuple):
    """A sheet, the list that it is for or `LEFT_OUT`, and its columns if it has any."""

    source: Source
    list: str
    columns: Columns | None

    @property
    def is_in_doubt(self) -> bool:
        """Whether the owner must say which column is which before it can be imported."""
        if not self.list or self.columns is None:
            return False
        return not self.columns.is_list or any(it.is_doubtful for it in self.columns.each)


class ImportPlan:
    """The sheets of a file or a folder, and the `change` that they would make to a pack.

    `wanted` is the one list to import, or `ALL`. Rows are called by their names in `language`.
    Each answer works the change out again. The plan is to replace the lists, unless that would
    break others and a merge would not.
    """

    def __init__(self, pack: OpenPack, path: Path, wanted: str = ALL, language: str = "en") -> None:
        self._language = language
        self.pack, self.path, self._wanted = pack, path, wanted
        self.merge = False
        self.sheets: list[PlannedSheet] = []
        self.change = Change({}, {}, [], [])
        self._answers = Answers.kept_in(pack.files())
        self._lists: dict[str, str] = {}
        self._encodings: dict[str, str] = {}
        self.read()
        if self.change.to_mend:
            self.set_merge(True)
            if self.change.faults or self.change.to_mend:
                self.set_merge(False)

    @property
    def is_ready(self) -> bool:
        is_settled = not any(it.is_in_doubt for it in self.sheets)
        return is_settled and bool(self.change.files) and not self.change.faults

    def read(self) -> None:
        """Read the sheets and the pack as they now are. Every answer is kept."""
        self._files = self.pack.files()
        self._sources = sources_in(self.path, self._encodings)
        self._guesses = {source.name: self._guess(source) for source in self._sources}
        self._work_out()

    def set_merge(self, merge: bool) -> None:
        self.merge = merge
        self._work_out()

    def set_list(self, sheet: PlannedSheet, name: str) -> None:
        self._lists[sheet.source.name] = name
        self._answers = self._answers.with_list(sheet.source.name, name)
        self._work_out()

    def set_encoding(self, sheet: PlannedSheet, encoding: str) -> None:
        self._encodings[sheet.source.name] = encoding
        self.read()

    def set_column(self, sheet: PlannedSheet, place: int, meaning: str) -> None:
        """Say what a column is. Any other that was taken for the same is left out."""
        each = sheet.columns.each if sheet.columns else []
        rivals = {x: LEFT_OUT for x, it in enumerate(each) if it.meaning == meaning}
        self._answer(sheet, rivals | {place: meaning})

    def leave_out_doubtful(self, sheet: PlannedSheet) -> None:
        each = sheet.columns.each if sheet.columns else []
        self._answer(sheet, {x: LEFT_OUT for x, it in enumerate(each) if it.is_doubtful})

    def carry_out(self) -> None:
        """Write the change and the answers, as one version of the pack."""
        self.pack.change(self._files, self.change.files, Cause.IMPORTED, self.path.name)

    def _answer(self, sheet: PlannedSheet, columns: Mapping[int, str]) -> None:
        if columns and (seen := sheet.columns):
            self._answers = self._answers.with_columns(sheet.list, seen.rows, seen.header, columns)
            self._work_out()

    def _guess(self, source: Source) -> str:
        """Go by what the owner has said of this sheet or one like it, and then by its words."""
        it = self.pack.format
        if source.problem:
            return LEFT_OUT
        if self._wanted != ALL and len(self._sources) == 1:
            return self._wanted
        name = self._answers.lists.get(source.name)
        if name is None or (name == LEFT_OUT and len(self._sources) == 1):
            titled, alike = list_titled(it, source.title), self._answers.lists_with(source.rows)
            fitting = (each for each in alike if titled in (None, each))
            likeliest = likeliest_list(it, source.title, source.grids)
            name = next(fitting, likeliest or next(iter(alike), None))
        return name if name and name in it.forms and self._wanted in (name, ALL) else LEFT_OUT

    def _work_out(self) -> None:
        self._look_over({})
        try:
            self.change = self._change()
        except UserError as problem:
            self.change = Change({}, {}, [Finding(self.path.name, None, problem)], [])
        self._look_over(self.change.headings)

    def _look_over(self, headings: Mapping[str, Mapping[str, str]]) -> None:
        self.sheets = []
        for source in self._sources:
            name = self._lists.get(source.name, self._guesses[source.name])
            taken = headings.get(source.name, {})
            columns = columns_of(self.pack.format, name, source, self._answers, taken)
            self.sheets.append(PlannedSheet(source, name if columns else LEFT_OUT, columns))

    def _change(self) -> Change:
        is_news = self._answers != Answers.kept_in(self._files)
        answers = {ANSWERS: self._answers.as_file()} if is_news else {}
        change = change_in_turn(
            self.pack.format,
            {**self._files, **answers},
            self._rounds(),
            merge=self.merge,
            language=self._language,
        )
        return change._replace(files={**answers, **change.files}) if change.files else change

    def _rounds(self) -> Iterator[Incoming]:
        """Give the sheets in groups that have one for a list at most.

        A list's fullest sheet comes first, and the others add to it. Each list's last comes in
        the last group, so that a sheet may name whatever any other brings.
        """
        by_list: dict[str, list[Source]] = {}
        for sheet in sorted(self.sheets, key=_known_columns, reverse=True):
            if sheet.list:
                by_list.setdefault(sheet.list, []).append(sheet.source)
        for left in range(max(map(len, by_list.values()), default=0), 0, -1):
            yield {
                name: (each[-left].name, each[-left].grids)
                for name in self.pack.format.forms
                if len(each := by_list.get(name, [])) >= left
            }


def _known_columns(sheet: PlannedSheet) -> int:
    return sum(bool(it.meaning) for it in sheet.columns.each) if sheet.columns else 0
