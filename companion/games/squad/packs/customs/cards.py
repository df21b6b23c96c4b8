"""A designer's sheets of daily events and of trophies."""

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
from companion.engine.packs.lists import MEMO
from companion.games.squad.packs.customs.goods import LISTED_IN, as_item
from companion.games.squad.packs.customs.names import Names, is_a
from companion.games.squad.packs.customs.prose import meaning_of
from companion.games.squad.packs.customs.wording import (
    add_text,
    is_effect,
    is_in_our_form,
    tell_left,
    tell_understood,
)

_WAITING = f"{MEMO}prize"
"""What a trophy names, while the pack has no such item."""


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
            deeds = meaning.deeds if meaning and not meaning.changes else []
            cells["effect"] = "; ".join(deeds)
            if deeds:
                tell_understood(draft, cells, words, "; ".join(deeds))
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
        if words and (meaning := meaning_of(words, "self", prizes)) and meaning.deeds:
            pack.put("trophies", cells, _WAITING, "")
            if not cells.get("effect"):
                cells["effect"] = "; ".join(meaning.deeds)
                tell_understood(draft, cells, words, "; ".join(meaning.deeds))


def _read_trophy(
    draft: ListDraft, pack: Surroundings, names: Names, cells: Cells, count: str, words: str
) -> bool:
    """Give a trophy the effect that its name and words say. Say whether that made a new item.

    A trophy has no text, so its count and whatever is left to the players go into its title.
    """
    name, times = name_in(cells), "" if count in ("", "1") else f" ×{count}"
    meaning = meaning_of(words or name, "self", names.prizes if words else None)
    item = as_item(meaning) if words else {}
    is_kept = bool(item) and all(it.startswith(("heal", "recharge")) for it in meaning.deeds) if meaning else False
    is_known = names.items.find(name) is not None
    cells["effect"], left = "", ""
    if is_kept and (not is_known or _is_made_here(pack, names.items.find(name))):
        _make_item(draft, pack, name, words, item | {"grade": meaning and meaning.grade or "grey"})
    if meaning and meaning.deeds and not (is_kept or is_known or meaning.changes or times):
        cells["effect"] = "; ".join(meaning.deeds)
        tell_understood(draft, cells, words or name, "; ".join(meaning.deeds))
    elif words or meaning is None:
        cells[_WAITING] = name + times
        left = words if meaning is None or (meaning.deeds + meaning.changes and not is_kept) else ""
        if left or not (is_kept or names.prizes.find(name)):
            tell_left(draft, cells, left or name + times)
    for column in (it for it in NAMES if cells.get(it)):
        cells[column] = text_in(cells, column) + times + (f" ({left})" if left else "")
    if words and not left:
        cells["notes"] = words
    return is_kept


def _is_made_here(pack: Surroundings, item: str | None) -> bool:
    return pack.ids("items")[item or ""].get(LISTED_IN) == "trophies"


def _make_item(draft: ListDraft, pack: Surroundings, name: str, words: str, item: Cells) -> None:
    item = item | {"name": name, "text": words, LISTED_IN: "trophies"}
    if key := pack.named("items").get(stem_of(name)) or Names(pack).items.find(name):
        for column, cell in item.items():
            pack.put("items", pack.ids("items")[key], column, str(cell))
        return
    pack.append("items", {"id": new_id(name, pack.taken())} | item)
    draft.note(UserError("the item '{name}' is new, and is added.", name=name))
    tell_understood(draft, item, words, f"{item['kind']}: {item['effect']}")
