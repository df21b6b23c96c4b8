"""The sheets that an owner has chosen to import: a file's, a workbook's or a whole folder's."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from companion.engine.errors import UserError
from companion.engine.packs import spreadsheets, storage
from companion.engine.packs.files import decoded
from companion.engine.packs.lists import LONGEST_LIST
from companion.engine.packs.spreadsheets import Cell, Grid
from companion.engine.rules.record import Record
from companion.storage.file_browser import entries, is_folder
from companion.workshop.packs.answers import HEAD, Rows

SUFFIXES = (".csv", ".xlsx", ".ods", ".xls", ".tsv", ".txt")
MOST_SHEETS = 50
_MOST_ROWS = 2 * LONGEST_LIST
"""A list's rows, and as many again for its headings and its spare rows."""


class Source(Record):
    """One sheet. `name` is what findings call it, and `title` is what its owner does.

    A text has a grid for each way to part its cells, the likeliest first. `encoding` is empty for
    Unicode. A sheet that cannot be read has a `problem`, and no rows.
    """

    name: str
    title: str
    grids: Sequence[Rows] = ((),)
    encoding: str = ""
    problem: UserError | None = None

    @property
    def rows(self) -> Rows:
        return self.grids[0]


def sources_in(path: Path, encodings: Mapping[str, str]) -> list[Source]:
    """Read the sheets of a file or a folder. `encodings` are those named, by the file's name."""
    paths = [path]
    if is_folder(path):
        paths = [it.path for it in entries(path, SUFFIXES) if not it.is_folder]
    found: list[Source] = []
    for each in paths:
        for source in _sheets_of(each, encodings.get(each.name)):
            found.append(source)
            if max(len(paths), len(found)) > MOST_SHEETS:
                raise UserError("{file} has over {most} sheets.", file=path.name, most=MOST_SHEETS)
    return found


def _sheets_of(path: Path, encoding: str | None) -> Iterator[Source]:
    file = path.name
    try:
        if spreadsheets.is_workbook(data := storage.read_file(path)):
            yield from _of_workbook(path, spreadsheets.workbook_grids(data, file))
            return
        text, guessed = decoded(data, file, encoding)
        grids = [_held(grid, file) for grid in spreadsheets.csv_grids(text, file)]
        grids.sort(key=_evenness, reverse=True)
        yield Source(file, path.stem, grids, encoding or guessed or "")
    except UserError as problem:
        yield Source(file, path.stem, encoding=encoding or "", problem=problem)


def _of_workbook(path: Path, grids: Mapping[str, Grid]) -> Iterator[Source]:
    """Give the sheets that are not empty. A workbook's only sheet goes by both names."""
    for title, grid in grids.items():
        name, called = f"{path.name} ({title})", title
        if len(grids) == 1:
            name, called = path.name, f"{path.stem} {title}"
        try:
            if any(rows := _held(grid, name)) or len(grids) == 1:
                yield Source(name, called, [rows])
        except UserError as problem:
            yield Source(name, called, problem=problem)


def _held(grid: Grid, name: str) -> Rows:
    """Read a grid once, since each answer has the import worked out again."""
    rows: list[Sequence[Cell]] = []
    filled = 0
    for row in grid:
        rows.append(row if any(row) else ())
        if (filled := filled + bool(rows[-1])) > _MOST_ROWS:
            raise UserError("{file} has over {most} rows.", file=name, most=LONGEST_LIST)
    return rows


def _evenness(rows: Rows) -> tuple[int, int]:
    """Give the most rows that are parted into one number of cells, and that number."""
    widths = Counter(len(row) for row in rows[:HEAD] if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
