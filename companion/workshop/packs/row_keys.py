"""Telling which row of an import is which row of the pack: ids, numbers, copies and merging."""

import re
from collections.abc import Collection
from itertools import count

from companion.engine.errors import UserError
from companion.engine.packs.drafts import (
    NAMES,
    Cells,
    ListDraft,
    Surroundings,
    name_in,
    new_id,
    stem_of,
    text_in,
)
from companion.engine.packs.lists import LONGEST_LIST, TEXTS, Form
from companion.engine.packs.vocabulary import language_of

_MOST_COPIES = 99
_WORDING = ("text", "text_en", "text_ru", "effect")


def key_of(form: Form, cells: Cells) -> str:
    """Give what tells a row from the rest. With no id or number, its first two cells do."""
    columns = form.columns[: 1 if form.key in ("id", "number") else 2]
    key = " ".join(text_in(cells, column).lower() for column in columns)
    return key.replace(",", ".").partition(".")[0].lstrip("0") if form.key == "number" else key


def give_keys(draft: ListDraft, form: Form, pack: Surroundings, *, merge: bool) -> None:
    """Give each row an id from its name, or a number from its order.

    A row with the name of one in the pack takes its id, so whatever refers to it still does.
    """
    pack.imported.add(draft.name)
    if form.key not in ("id", "number"):
        return
    if form.key == "number":
        _spread_ranges(draft)
    if "copies" not in form.columns and draft.columns.pop("copies", ""):
        _make_copies(draft)
    old = pack.lists.get(draft.name, []) if merge or form.key == "id" else []
    namesakes: dict[str, list[str]] = {}
    for cells in old:
        for name in {stem_of(text_in(cells, column)) for column in NAMES} - {""}:
            namesakes.setdefault(name, []).append(key_of(form, cells))
    used = {key_of(form, cells) for cells in draft.rows.values()}
    taken = used | pack.taken() | {key_of(form, cells) for cells in old}
    numbers = (str(n) for n in count(1) if str(n) not in taken)
    for cells in draft.rows.values():
        if not cells.get(form.key):
            key = next(
                (it for it in namesakes.get(stem_of(name_in(cells)), ()) if it not in used), ""
            )
            name = name_in(cells) or draft.name
            key = key or (new_id(name, taken) if form.key == "id" else next(numbers))
            cells[form.key] = key
            used.add(key)
            taken.add(key)
    draft.columns = {form.key: form.key} | draft.columns


def merge_into(draft: ListDraft, form: Form, old: list[Cells]) -> None:
    """Keep the rows that the draft lacks, and each cell for which it has no column.

    A new card that takes an old one's number keeps nothing of it, such as a translation.
    """
    before = {key_of(form, cells): cells for cells in old}
    for cells in draft.rows.values():
        kept = before.get(key_of(form, cells), {})
        if form.key == "number" and all(differs(kept, cells, it) for it in (NAMES, _WORDING)):
            continue
        for column in (it for it in TEXTS if it in cells):
            if any(kept.get(it) for it in form.spellings(column)[1:]):
                text = cells.pop(column)
                cells.setdefault(f"{column}_{language_of(str(text or name_in(cells)))}", text)
        cells.update(kept | cells)
    updated = {key_of(form, cells) for cells in draft.rows.values()}
    for cells in old:
        if key_of(form, cells) not in updated:
            draft.add(dict(cells))


def differs(old: Cells, new: Cells, columns: Collection[str]) -> bool:
    """Whether both rows have something in these columns, and nothing in common there."""
    was, now = ({text_in(row, column) for column in columns} - {""} for row in (old, new))
    return bool(was and now) and was.isdisjoint(now)


def _spread_ranges(draft: ListDraft) -> None:
    """Give a row that is numbered like `4-6` a copy for each of those numbers."""
    for cells in list(draft.rows.values()):
        if found := re.fullmatch(r"([0-9]{1,4}) ?[-–—] ?([0-9]{1,4})", text_in(cells, "number")):
            first, last = map(int, found.groups())
            if 0 < last - first <= _MOST_COPIES and len(draft.rows) <= LONGEST_LIST:
                cells["number"] = str(first)
                for number in range(first + 1, last + 1):
                    draft.add(cells | {"number": str(number)})


def _make_copies(draft: ListDraft) -> None:
    for number, cells in list(draft.rows.items()):
        copies = str(cells.pop("copies", "")) or "1"
        if not (copies.isdecimal() and len(copies) < 4 and int(copies) <= _MOST_COPIES):
            problem = UserError(
                "'{column}' must be a whole number from {least} to {most}, not '{cell}'.",
                column="copies",
                least=0,
                most=_MOST_COPIES,
                cell=copies[:60],
            )
            draft.fault(problem, number)
        elif int(copies) == 0:
            del draft.rows[number]
        elif len(draft.rows) <= LONGEST_LIST:
            for _ in range(int(copies) - 1):
                draft.add(cells | {"number": ""})
