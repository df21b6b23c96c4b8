"""A designer's sheets of heroes and of factions: their weapons, sides, leaders and recruits."""

import re
from collections.abc import Collection, Iterator

from companion.engine.errors import UserError
from companion.engine.packs.drafts import (
    Cells,
    ListDraft,
    Surroundings,
    name_in,
    new_id,
    stem_of,
    text_in,
)
from companion.games.squad.packs.customs.first_figures import set_first_figures
from companion.games.squad.packs.forms import FORMS
from companion.games.squad.rules.content import SQUAD

_NOT_ARMS = {*FORMS["heroes"].columns, *FORMS["figures"].columns}
_USUAL_FACES, _MOST_FACES = 6, 20
_LEADER = re.compile(r"(.+?) ?\((?:leader|boss|главарь|лидер|босс)\)", re.IGNORECASE)
_UNARMED = ("", "none", "unarmed", "нет", "без-оружия")
_NOT_LEADING = ("", "no", "n", "false", "0", "нет", "ложь")


def complete_figures(draft: ListDraft, pack: Surroundings) -> None:
    read_arms(draft, pack, "items")
    rows = list(draft.rows.values())
    factions = [side for side in pack.ids("sides") if side != SQUAD]
    if len(factions) == 1 and not any(it.get("side") for it in rows):
        draft.assume("side", factions[0], rows)
    for side, figures in _by_side(draft, pack, rows).items():
        _recruit(draft, pack, side, figures)
    for column in ("faces", "leads"):
        draft.columns.pop(column, None)
    set_first_figures(draft, pack)
    if "id" not in draft.given and "sides" not in pack.imported:
        _drop_idle_sides(pack)


def read_arms(draft: ListDraft, pack: Surroundings, column: str) -> None:
    """Find the column of weapons, and turn their names into ids.

    A sheet with no ids may name weapons that are still to be imported. They are awaited under the
    ids that they will get.
    """
    items, taken = pack.named("items"), pack.taken()
    owners = [it for it in draft.columns if it.partition("_")[0] not in _NOT_ARMS]
    for own in owners:
        named = [stem_of(text_in(it, own)) in items for it in draft.rows.values() if it.get(own)]
        if column not in draft.columns and 2 * sum(named) > len(named):
            draft.take_as(own, column)
    if "id" in draft.given:
        return
    for cells in (it for it in draft.written.values() if text_in(it, column)):
        found = []
        for name in _names_in(text_in(cells, column), items):
            if stem_of(name) in items or all(stem_of(it) in items for it in name.split()):
                found.append(items.get(stem_of(name), name))
            else:
                found.append(new_id(name, taken))
                draft.awaited.add(found[-1])
        cells[column] = " ".join(found)


def _names_in(cell: str, items: Collection[str]) -> Iterator[str]:
    for part in [cell] if stem_of(cell) in items else re.split(r"[,;+\n]", cell):
        names = [part] if stem_of(part) in items else re.split(r" (?:and|&|и) ", part)
        yield from (it for it in names if stem_of(it) in items or stem_of(it) not in _UNARMED)


def _by_side(draft: ListDraft, pack: Surroundings, rows: list[Cells]) -> dict[str, list[Cells]]:
    """Group the figures by side, and make each side that is named and new."""
    members: dict[str, list[Cells]] = {}
    sides = pack.named("sides")
    for cells in (it for it in rows if text_in(it, "side")):
        name = text_in(cells, "side")
        side = sides.get(stem_of(name)) or pack.words.find(name, pack.ids("sides"))
        if not side and pack.words.guess(name, pack.before["sides"], cutoff=0.85):
            continue  # misspelt, as the reader will say
        if not side:
            side = sides[stem_of(name)] = new_id(name, pack.taken())
            pack.append("sides", {"id": side, "name": name})
            draft.note(UserError("the side '{name}' is new, and is added.", name=name))
        cells["side"] = side
        members.setdefault(side, []).append(cells)
    return members


def _recruit(draft: ListDraft, pack: Surroundings, side: str, figures: list[Cells]) -> None:
    """Give a side the leader and recruits that the sheet says, in place of any that are gone."""
    row, ids = pack.ids("sides")[side], [text_in(it, "id").lower() for it in figures]
    faces: list[tuple[int, str]] = []
    marked = []
    for key, cells in zip(ids, figures, strict=True):
        faces += ((face, key) for face in _faces(str(cells.pop("faces", ""))))
        if titled := _LEADER.fullmatch(text_in(cells, "name")):
            cells["name"], cells["leads"] = titled[1], "yes"
        if str(cells.pop("leads", "")).lower() not in _NOT_LEADING:
            marked.append(key)
    numbers, rolled = sorted(face for face, _ in faces), [key for _, key in sorted(faces)]
    if numbers != list(range(1, len(faces) + 1)) or len(faces) > _MOST_FACES:
        problem = UserError(
            "the die of '{side}' needs one figure for each face, and has: {faces}.",
            side=name_in(row),
            faces=", ".join(map(str, numbers[:_MOST_FACES])),
        )
        draft.fault(problem)
    recruits = re.split(r"[\s,;]+", text_in(row, "recruits").lower())
    is_recast = "id" not in draft.given and not {*recruits} & {*ids}
    if faces or marked or is_recast:
        leader = next(iter(marked), text_in(row, "leader").lower())
        leader = leader if leader in ids and leader not in rolled else ""
        pack.put("sides", row, "leader", leader)
        pack.put("sides", row, "recruits", " ".join(rolled))


def _faces(cell: str) -> Iterator[int]:
    """Read the faces of a die that a cell names: `1-3`, `1 to 3`, `5, 6` or `4+`."""
    for low, high, up in re.findall(r"(\d\d?)(?:\s*(?:[-–—]|to|\.\.)\s*(\d\d?)|(\+))?", cell):
        yield from range(int(low), int(high or (_USUAL_FACES if up else low)) + 1)


def _drop_idle_sides(pack: Surroundings) -> None:
    """Remove each faction that has just lost its figures, if nothing else speaks of it."""
    had_figures = {text_in(it, "side").lower() for it in pack.before["figures"].values()}
    others = (it for name, rows in pack.lists.items() if name != "sides" for it in rows)
    spoken = {
        word
        for cells in others
        for column in ("side", "effect", "goal", "reward", "when", "reader", "figures", "entries")
        for word in re.findall(r"[\w-]+", text_in(cells, column).lower())
    }
    for side, row in pack.ids("sides").items():
        if side in had_figures - spoken - {SQUAD}:
            pack.lists["sides"].remove(row)
            pack.changed.add("sides")
