"""Working out what an import would do to a pack. Nothing here writes to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from companion.engine.errors import UserError
from companion.engine.packs import spreadsheets
from companion.engine.packs.drafts import NAMES, Cells, ListDraft, Surroundings, name_in
from companion.engine.packs.files import PackFiles
from companion.engine.packs.findings import Finding, Findings, refuse
from companion.engine.packs.lists import Form, Sheet, no_header
from companion.engine.packs.markers import with_tokens
from companion.engine.packs.reading import Format, Incoming, Reading
from companion.engine.packs.spreadsheets import Grid
from companion.workshop.packs.answers import Answered, Answers
from companion.workshop.packs.columns import doubts_in
from companion.workshop.packs.layout_faults import layout_faults
from companion.workshop.packs.own_sheets import draft_of
from companion.workshop.packs.row_keys import differs, give_keys, key_of, merge_into


class Difference(NamedTuple):
    """The names of the rows that an import adds to a list, changes and removes."""

    added: list[str]
    changed: list[str]
    removed: list[str]


class Change(NamedTuple):
    """What an import would write. `faults` are its own, and forbid it.

    `to_mend` are the faults that a check of the pack would then find. `notes` tell of whatever was
    assumed or left out. `headings` has the owner's heading for each column that was read, by file.
    `doubts` ask about unknown columns that may hold a text or a weapon.
    """

    files: PackFiles
    sheets: Mapping[str, Sheet]
    faults: list[Finding]
    to_mend: list[Finding]
    notes: Sequence[Finding] = ()
    differences: Mapping[str, Difference] = {}
    headings: Mapping[str, Mapping[str, str]] = {}
    doubts: Sequence[Finding] = ()


def change_by(
    it: Format[Any], files: PackFiles, incoming: Incoming, *, merge: bool | Collection[str]
) -> Change:
    """Work out the change that these sheets make, by the answers that the pack has about them.

    `merge` removes no row: from any list, or from those that it names.
    """
    merged = [name for name in incoming if merge is True or name in (merge or ())]
    before, found, drafts = Reading(it, files), Findings(), []
    if lost := [fault for name in merged for fault in before.losses(name)]:
        raise refuse(lost)
    for name, (file, grids) in incoming.items():
        with found.noting(file):
            drafts.append(_draft(it, name, file, grids, Answers.kept_in(files)))
    others = _complete(it, before, drafts, merged)
    headings = {draft.file: draft.columns for draft in drafts}
    for each in (each for draft in drafts for each in draft.findings):
        found.add(each)
    if faults := [each for each in found if each.is_fault]:
        return Change({}, {}, faults, [], headings=headings)

    reading = Reading(
        it,
        {**files, **others},
        {draft.name: (draft.file, [draft.grid()]) for draft in drafts},
        {draft.name: draft.columns for draft in drafts},
    )
    found += (each for draft in drafts for each in _own_findings(reading, draft))
    if (faults := [each for each in found if each.is_fault]) or reading.content is None:
        return Change({}, {}, faults or reading.faults, [], headings=headings)
    sheets = {name: reading.sheets[name] for name in incoming}
    for name, sheet in sheets.items():
        _put_in_order(sheet, it.forms[name], _rows(before, name) if name in merged else [])
    written = {f"{name}.csv": spreadsheets.csv_bytes(each.table()) for name, each in sheets.items()}
    written |= {**others, **with_tokens(files, it.tokens(reading.content))}
    after = Reading(it, {**files, **written})
    after.review()
    differences = {
        name: _difference(form, _rows(before, name), _rows(after, name))
        for name, form in it.forms.items()
        if f"{name}.csv" in written
    }
    to_mend = [*after.faults, *layout_faults(after)]
    doubts = [each for draft in drafts for each in doubts_in(it, draft)]
    return Change(written, sheets, [], to_mend, found, differences, headings, doubts)


def change_in_turn(
    it: Format[Any],
    files: PackFiles,
    rounds: Iterable[Incoming],
    *,
    merge: bool,
    language: str = "en",
) -> Change:
    """Work out one change from several rounds of sheets. A list's later sheets add to its first."""
    total = Change({}, {}, [], [])
    for incoming in rounds:
        so_far = {**files, **total.files}
        change = change_by(it, so_far, incoming, merge=merge or total.sheets.keys())
        if again := {name: incoming[name][0] for name in incoming if name in total.sheets}:
            rows = differences_between(it, so_far, change.files, language)
            change.faults.extend(_clashes(again, rows))
        total = change._replace(
            files={**total.files, **change.files},
            sheets={**total.sheets, **change.sheets},
            notes=[*total.notes, *change.notes],
            headings={**total.headings, **change.headings},
            doubts=[*total.doubts, *change.doubts],
        )
        if change.faults:
            return total._replace(files={})
    return total._replace(differences=differences_between(it, files, total.files, language))


def _clashes(files: Mapping[str, str], rows: Mapping[str, Difference]) -> Iterator[Finding]:
    """Find each of these lists' files whose cards would take the numbers of another sheet's."""
    for name, file in files.items():
        if name in rows and rows[name].removed:
            problem = UserError(
                "{file} gives the number of '{name}' to another card. "
                "Leave out its column of numbers, or one of the sheets.",
                file=file,
                name=rows[name].removed[0],
            )
            yield Finding(file, None, problem)


def differences_between(
    it: Format[Any], files: PackFiles, written: PackFiles, language: str
) -> dict[str, Difference]:
    """Say what writing these files does to each of their lists, by the names in a language.

    A card whose number goes to one of another name is told as removed, and not as changed.
    """
    before, after = Reading(it, files), Reading(it, {**files, **written})
    return {
        name: _difference(form, _rows(before, name), _rows(after, name), language, by_name=True)
        for name, form in it.forms.items()
        if f"{name}.csv" in written
    }


def _draft(
    it: Format[Any], name: str, file: str, grids: Iterable[Grid], answers: Answers
) -> ListDraft:
    answered = [Answered(grid, answers, name) for grid in grids]
    if (draft := draft_of(it, name, file, answered)) is None:
        form = it.forms[name]
        raise no_header(
            file, form, next((each for each in form.columns if each in NAMES), form.key)
        )
    for heading, column in next((each.said for each in reversed(answered) if each.said), []):
        if column in draft.columns:
            draft.columns[column] = heading
        elif not column:
            draft.note(UserError("the column '{own}' is left out, as you said.", own=heading))
    return draft


def _complete(
    it: Format[Any], before: Reading, drafts: list[ListDraft], merged: Collection[str]
) -> PackFiles:
    """Supply what the drafts leave unsaid, and give the other lists' files that this changes."""
    pack = Surroundings({name: _rows(before, name) for name in it.forms}, before.words, it.words)
    for draft in drafts:
        give_keys(draft, it.forms[draft.name], pack, merge=draft.name in merged)
        if draft.name in merged:
            merge_into(draft, it.forms[draft.name], pack.lists[draft.name])
        pack.lists[draft.name] = list(draft.rows.values())
    for draft in it.customs.in_order(drafts):
        if it.customs.complete:
            it.customs.complete(draft, pack)
    for draft in drafts:
        for cells in pack.lists[draft.name][len(draft.rows) :]:
            draft.add(cells)
    others = {}
    for name in pack.changed - {draft.name for draft in drafts}:
        if lost := before.losses(name):
            raise refuse(lost)
        header = list(dict.fromkeys(column for cells in pack.lists[name] for column in cells))
        body = ([str(cells.get(column, "")) for column in header] for cells in pack.lists[name])
        others[f"{name}.csv"] = spreadsheets.csv_bytes([header, *body])
    return others


def _own_findings(reading: Reading, draft: ListDraft) -> list[Finding]:
    """List what the reader found in a draft.

    A row that the file does not hold, or a name that is awaited, is left for the pack's check.
    """
    found, rows = [], {row.where: row for row in reading.rows(draft.name)}
    for each in reading.findings:
        if each.file not in (draft.file, f"{draft.name}.csv"):
            continue
        is_added = isinstance(each.where, int) and each.where > max(draft.last, draft.top)
        if each.where in rows and (is_added or each.problem.values.get("word") in draft.awaited):
            row = rows[each.where]
            row.understood = {it: row.understood[it] for it in row.understood.keys() & {"number"}}
        else:
            found.append(each)
    return found


def _put_in_order(sheet: Sheet, form: Form, kept: list[Cells]) -> None:
    places = {key_of(form, cells): at for at, cells in enumerate(kept)}
    if form.key == "number":
        sheet.rows.sort(key=lambda row: row.number("number"))
    else:
        keys = {
            row: key_of(form, {it: row.cell(it) for it in form.columns[:2]}) for row in sheet.rows
        }
        sheet.rows.sort(key=lambda row: places.get(keys[row], len(places)))


def _rows(reading: Reading, name: str) -> list[Cells]:
    """Give a list's rows as they are written."""
    return [
        {column: row.cell(column) for column in reading.sheets[name].header}
        for row in reading.rows(name)
    ]


def _difference(
    form: Form,
    before: list[Cells],
    after: list[Cells],
    language: str = "en",
    *,
    by_name: bool = False,
) -> Difference:
    def called(key: str, row: Cells) -> str:
        own = {column: cell for column, cell in row.items() if column.endswith(f"_{language}")}
        return name_in(own) or name_in(row) or key

    old, new = (
        {key_of(form, row): {column: it for column, it in row.items() if it} for row in rows}
        for rows in (before, after)
    )
    kept = old.keys() & new.keys()
    if by_name and form.key == "number":
        kept = {key for key in kept if not differs(old[key], new[key], NAMES)}
    return Difference(
        added=[called(key, row) for key, row in new.items() if key not in kept],
        changed=[called(key, row) for key, row in new.items() if key in kept and old[key] != row],
        removed=[called(key, row) for key, row in old.items() if key not in kept],
    )
