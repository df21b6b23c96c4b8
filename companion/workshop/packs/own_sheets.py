"""Finding a list in a sheet that its designer laid out without reading our reference."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, zip_longest
from typing import Any

from companion.engine.errors import UserError
from companion.engine.packs import lists
from companion.engine.packs.drafts import NAMES, Cells, ListDraft, text_in
from companion.engine.packs.reading import Format
from companion.engine.packs.rows import DASHES, whole_number_in
from companion.engine.packs.spreadsheets import MOST_COLUMNS, Cell, Grid, MarkedRow, Spoilt
from companion.engine.packs.vocabulary import Vocabulary

_Numbered = Iterator[tuple[int, Sequence[Cell]]]
_UNTICKED = ("", "false", "ложь", "no", "нет", "0", "☐")
_TOTAL = re.compile(
    r"(grand |sub)?totals?|sum|average|(общий )?итого?|всего|сумма|среднее", re.IGNORECASE
)
_COUNTED = ("cards", "items", "in deck", "карт", "карточек", "предметов", "в колоде")
_FIGURE = re.compile(r"[-+\d\s.,%]+")
_WORDS_IN_PROSE = 4


def draft_of(it: Format[Any], name: str, file: str, grids: Iterable[Grid]) -> ListDraft | None:
    """Draft a list from the first of the grids that has something like its header."""
    finder = _Finder(it, name)
    for grid in grids:
        numbered = enumerate(grid, 1)
        head = list(islice(numbered, lists.ROWS_ABOVE_A_HEADER + 2))
        if found := finder.header([cells for _, cells in head]):
            top, headings = found
            lists.refuse_wide(file, head[top - 1][1])
            return finder.draft(file, top, headings, chain(head[top:], numbered))
    return None


def known_columns(it: Format[Any], name: str, rows: Sequence[Sequence[Cell]]) -> set[str]:
    """Give the columns of a list that a sheet's first rows have headings for."""
    finder = _Finder(it, name)
    found = finder.header(rows)
    return {*finder.names(found[1])} - {""} if found else set()


class _Finder:
    """Reads one list's header and rows."""

    def __init__(self, it: Format[Any], name: str) -> None:
        self.name, self.form, self.words = name, it.forms[name], Vocabulary(it.words)
        usual = it.customs.headings.get(name, {})
        self.usual_words = Vocabulary(usual)
        self.usual_form = lists.Form((*self.form.columns, *usual))
        self.grouping = it.customs.grouping.get(name, "")
        self.ours = {each for it in self.usual_form.columns for each in self.form.spellings(it)}

    def header(self, head: Sequence[Sequence[Cell]]) -> tuple[int, list[str]] | None:
        """Give the header's last row and its headings. Two known columns may be only a title."""
        texts = [[it if isinstance(it, str) else "" for it in row[:MOST_COLUMNS]] for row in head]
        best, most = None, 1
        for top, (upper, lower) in enumerate(pairwise([*texts, []]), 1):
            names = self.names(upper)
            keys = [x for x, it in enumerate(names) if it in (self.form.key, *NAMES)]
            ways = [(top, upper)] if keys else []
            if keys and all(lower[x] in ("", upper[x]) for x in keys if x < len(lower)):
                ways.append((top + 1, self._joined(upper, lower)))
            for way in ways:
                if (known := sum(map(bool, self.names(way[1])))) > most:
                    best, most = way, known
            if most > 2:
                break
        return best

    def draft(self, file: str, top: int, headings: list[str], rows: _Numbered) -> ListDraft:
        header = [name or it for name, it in zip(self.names(headings), headings, strict=True)]
        draft = ListDraft(self.name, file, top, {})
        for column, heading in zip(header, headings, strict=True):
            if column in draft.columns:
                draft.fault(UserError("two columns stand for '{column}'.", column=column))
            draft.columns |= {column: heading} if column else {}
        for number, cells in rows:
            if any(cells) and list(cells[: len(headings)]) != headings:
                lists.refuse_wide(file, cells)
                self._take(draft, number, header, cells)
        self._drop_bare_totals(draft)
        self._find_text(draft)
        self._read_groups(draft)
        draft.given = frozenset(draft.columns)
        return draft

    def _joined(self, upper: list[str], lower: list[str]) -> list[str]:
        """Join a header's two rows. A heading in the upper one may span several of the lower."""
        headings, over = [], ""
        for above, below in zip_longest(upper, lower, fillvalue=""):
            over = above or over
            ways = (f"{over} {below}", below, above) if below not in ("", above) else (above,)
            headings.append(next((it for it in ways if self.names([it])[0]), ways[0]))
        return headings

    def names(self, headings: list[str]) -> list[str]:
        """Give our name for each heading. A looser match never takes a closer one's column."""
        names = [it and lists.column_named(it, self.form, self.words) for it in headings]
        bare = [re.split(r"[,(\[%?]", it)[0] for it in headings]
        for spelt in (headings, bare):
            for x, heading in enumerate(spelt):
                if heading and not names[x]:
                    name = lists.column_named(heading, self.usual_form, self.usual_words)
                    name = name or lists.column_named(heading, self.form, self.words)
                    names[x] = "" if {*self.form.spellings(name)} & {*names} else name
        return names

    def _take(self, draft: ListDraft, number: int, header: list[str], row: Sequence[Cell]) -> None:
        """Add a row to the draft, unless it is a spare one that holds only a number or a box."""
        pairs = list(zip_longest(header, row, fillvalue=""))
        cells = {column: self._tidied(column, cell) for column, cell in pairs if column}
        stray = [cell for column, cell in pairs if cell and not column]
        said = [it for column, it in cells.items() if column != "number" or not str(it).isdigit()]
        if all(str(cell).lower() in _UNTICKED for cell in (*said, *stray)):
            return
        if not text_in(cells, "number").isdigit() and _is_total([it for it in row if it]):
            draft.note(_totals(), number)
            return
        if len(draft.rows) >= lists.LONGEST_LIST:
            raise UserError(
                "{file} has over {most} rows.", file=draft.file, most=lists.LONGEST_LIST
            )
        if stray and any(cells.values()):
            problem = UserError("a cell has no column; name it, or put the texts in quotes.")
            draft.fault(problem, number)
        elif stray:
            draft.note(_heading(stray[0]), number)
            return
        if isinstance(row, MarkedRow):
            draft.note(row.remark, number)
        draft.rows[number], draft.last = cells, number

    def _tidied(self, column: str, cell: Cell) -> Cell:
        if column not in self.ours or not isinstance(cell, str):
            return cell.shown if isinstance(cell, Spoilt) and column not in self.ours else cell
        if cell in DASHES and column not in NAMES:
            return ""
        is_text = column.partition("_")[0] in lists.TEXTS
        return cell if is_text or (whole := whole_number_in(cell)) is None else str(whole)

    def _drop_bare_totals(self, draft: ListDraft) -> None:
        """Leave out a last row that has figures and nothing else, not even a number of its own."""
        last = draft.rows.get(draft.last, {})
        is_bare = len(draft.rows) > 1 and not last.get(self.form.key)
        if is_bare and all(_is_figure(cell) for cell in last.values() if cell):
            del draft.rows[draft.last]
            draft.note(_totals(), draft.last)

    def _find_text(self, draft: ListDraft) -> None:
        """Where no heading says which column is the cards' text, take the one with sentences."""
        if "text" not in self.form.columns or {*self.form.spellings("text")} & {*draft.columns}:
            return
        prose = [
            column
            for column in draft.columns
            if column not in self.ours
            and not column.startswith(lists.MEMO)
            and not self.words.find(column, ["notes"])
            and _is_prose([text_in(cells, column) for cells in draft.rows.values()])
        ]
        if len(prose) == 1:
            draft.take_as(prose[0], "text")
        elif prose:
            problem = UserError(
                "which column is the text: {columns}? Call it 'text'.", columns=", ".join(prose)
            )
            draft.fault(problem)

    def _read_groups(self, draft: ListDraft) -> None:
        """Drop the headings between rows, and give each row the group that is named over it."""
        filled = {number: self._filled(cells) for number, cells in draft.rows.items()}
        is_wide = any(len(it) > 2 for it in filled.values())
        first, group = next(iter(draft.columns)), ""
        for number, cells in list(draft.rows.items()):
            if not filled[number]:
                draft.note(_heading(next(filter(None, draft.rows.pop(number).values()))), number)
                continue
            (column, cell), *others = filled[number].items()
            may_head = column == "number" or (is_wide and column in (first, self.grouping, *NAMES))
            is_numbered = text_in(cells, "number").isdigit()
            if may_head and not others and isinstance(cell, str) and not is_numbered:
                del draft.rows[number]
                if self.grouping and (
                    column == self.grouping or self.grouping not in draft.columns
                ):
                    group = cell
                else:
                    draft.note(_heading(cell), number)
            elif self.grouping and (group := text_in(cells, self.grouping) or group):
                cells[self.grouping] = cells.get(self.grouping) or group

    def _filled(self, cells: Cells) -> Cells:
        return {column: cell for column, cell in cells.items() if cell and column in self.ours}


def _is_total(filled: list[Cell]) -> bool:
    """Say whether a row holds only a word such as `Total`, and figures or formulas."""
    words = [it for it in filled if not _is_figure(it)]
    if len(words) != 1:
        return False
    label, _, rest = str(words[0]).partition(":")
    first, *more = label.split() or [""]
    is_label = _TOTAL.fullmatch(label.strip()) or (
        _TOTAL.fullmatch(first) and " ".join(more).lower() in _COUNTED
    )
    return bool(is_label) and not any(map(str.isalpha, rest))


def _is_figure(cell: Cell) -> bool:
    return isinstance(cell, Spoilt) or bool(_FIGURE.fullmatch(str(cell)))


def _totals() -> UserError:
    return UserError("this row is taken for the totals, and left out.")


def _is_prose(cells: list[str]) -> bool:
    lengths = [len(cell.split()) for cell in cells if cell]
    is_sentences = all(cell.endswith((".", "!")) for cell in cells if cell)
    return bool(lengths) and (is_sentences or sum(lengths) >= _WORDS_IN_PROSE * len(lengths))


def _heading(cell: Cell) -> UserError:
    return UserError("'{cell}' is taken for a heading, and left out.", cell=str(cell)[:60])
