"""A designer's sheets of daily events and of trophies."""

from companion.engine.errors import UserError
from companion.engine.packs.drafts import (
    NAMES,
    Cells,
    ListDraft,
    Surroundings,
    name_in,
    new_id,
    text_in,
)
from companion.engine.packs.lists import MEMO
from companion.games.squad.packs.customs.goods import as_item
from companion.games.squad.packs.customs.names import Names, is_a
from companion.games.squad.packs.customs.prose import Meaning, gifts_in, meaning_of
from companion.games.squad.packs.customs.sellers import LISTED_IN, listings_of
from companion.games.squad.packs.customs.wording import (
    add_text,
    is_effect,
    is_in_our_form,
    tell_left,
    tell_understood,
)

_WAITING = f"{MEMO}prize"
"""What a trophy names, while the pack has no such item."""
_KEPT = ("heal", "recharge")
"""A find that does this is an item, kept until it is needed."""


def complete_events(draft: ListDraft, pack: Surroundings) -> None:
    """Make text of effects that are written as prose, and an effect too of what is sure."""
    if "target" not in draft.given:
        draft.assume("target", "everyone", draft.rows.values())
    names = Names(pack)
    if is_in_our_form(draft, names, "effect", "opener"):
        return
    for cells in draft.rows.values():
        if not is_effect(words := text_in(cells, "effect"), names, "opener"):
            add_text(cells, words)
            meaning = meaning_of(words, "hero") if is_a(pack, cells, "target", "opener") else None
            cells["effect"] = effect = meaning.outright if meaning else ""
            if effect:
                tell_understood(draft, cells, words, effect)
            else:
                tell_left(draft, cells, words)


def complete_trophies(draft: ListDraft, pack: Surroundings) -> None:
    names = Names(pack)
    is_ours = "effect" in draft.given and is_in_our_form(draft, names, "effect", "trophy")
    for column in ("count", "remark"):
        heading = draft.columns.pop(column, "")
        if heading and is_ours:
            draft.columns[heading] = heading
            for cells in draft.rows.values():
                cells[heading] = cells.pop(column, "")
    for cells in () if is_ours else draft.rows.values():
        count, remark = str(cells.pop("count", "")), str(cells.pop("remark", ""))
        words = text_in(cells, "effect")
        if name_in(cells) and not (words and is_effect(words, names, "trophy")):
            if _read_trophy(draft, pack, names, cells, count, words or remark):
                names = Names(pack)
            remark = remark if words else ""
        if remark:
            cells["notes"] = remark


def read_waiting_trophies(draft: ListDraft, pack: Surroundings) -> None:
    """Have each trophy give the item that it names, once the pack has it."""
    prizes = Names(pack).prizes
    for cells in pack.lists["trophies"]:
        words = text_in(cells, _WAITING)
        if words and (gifts := "; ".join(gifts_in(words, "self", prizes))):
            pack.put("trophies", cells, _WAITING, "")
            if not cells.get("effect"):
                cells["effect"] = gifts
                tell_understood(draft, cells, words, gifts)


def _read_trophy(
    draft: ListDraft, pack: Surroundings, names: Names, cells: Cells, count: str, words: str
) -> bool:
    """Give a trophy the effect that its name and words say. Say whether that made an item.

    A trophy has no text, so its count and whatever is left to the players go into its title.
    """
    name, times = name_in(cells), "" if count in ("", "1") else f" ×{count}"
    meaning = meaning_of(words, "self", names.prizes) if words else meaning_of(name, "self")
    deeds, changes = (meaning.deeds, meaning.changes) if meaning else ([], [])
    known = names.items.find(name)
    item = as_item(meaning) if words and all(it.startswith(_KEPT) for it in deeds) else {}
    is_made = bool(item) and (not known or _is_undescribed(pack.ids("items")[known]))
    if meaning and is_made:
        item |= {"text": words, "grade": meaning.grade or "grey"}
        _make_item(draft, pack, cells, known, item)
    cells["effect"], left = "", ""
    if meaning and meaning.outright and not (item or known or times):
        cells["effect"] = meaning.outright
        tell_understood(draft, cells, words or name, meaning.outright)
    elif words or meaning != Meaning([], []):
        cells[_WAITING] = name + times
        left = words if not item and (meaning is None or deeds or changes) else ""
        if left or not (item or gifts_in(name + times, "self", names.prizes)):
            tell_left(draft, cells, left or name + times)
    for column in (it for it in NAMES if cells.get(it)):
        cells[column] = text_in(cells, column) + times + (f" ({left})" if left else "")
    if words and not left:
        cells["notes"] = words
    return is_made


def _is_undescribed(item: Cells) -> bool:
    """Say whether only a trophy has told what an item does, or a price list has merely named it."""
    listings = listings_of(item)
    is_only_named = bool(listings) and "items" not in listings and not item.get("text")
    return listings == {"trophies"} or (is_only_named and not item.get("effect"))


def _make_item(
    draft: ListDraft, pack: Surroundings, trophy: Cells, key: str | None, item: Cells
) -> None:
    name = name_in(trophy)
    if key is None:
        pack.append("items", {"id": (key := new_id(name, pack.taken())), "name": name})
        draft.note(UserError("the item '{name}' is new, and is added.", name=name))
    row = pack.ids("items")[key]
    listings = " ".join(sorted({*listings_of(row), "trophies"}))
    kept: Cells = {LISTED_IN: listings, "grade": row.get("grade") or item["grade"]}
    for column, cell in (item | kept).items():
        pack.put("items", row, column, str(cell))
    tell_understood(draft, trophy, text_in(item, "text"), f"{item['kind']}: {item['effect']}")
