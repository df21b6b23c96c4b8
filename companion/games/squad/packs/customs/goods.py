"""A designer's sheets of weapons and gear, and their sellers' price lists.

Several such sheets make up the one list of items. Each item remembers which of them it is
`LISTED_IN`, so that they can be imported in any order, and again.
"""

import re
from typing import get_args

from companion.engine.errors import UserError
from companion.engine.packs.drafts import (
    Cells,
    ListDraft,
    Surroundings,
    name_in,
    text_in,
)
from companion.engine.packs.lists import MEMO
from companion.engine.packs.vocabulary import Vocabulary
from companion.games.squad.packs.customs.headings import VALUES
from companion.games.squad.packs.customs.names import Names, is_a
from companion.games.squad.packs.customs.prose import Meaning, meaning_of
from companion.games.squad.packs.customs.sellers import (
    ARMS,
    LISTED_IN,
    id_in,
    listings_of,
    sellers_of,
    stock,
    tell_unsold,
)
from companion.games.squad.packs.customs.wording import (
    TEXT,
    add_text,
    is_effect,
    tell_left,
    tell_understood,
)
from companion.games.squad.packs.fit import Home
from companion.games.squad.packs.forms import FORMS
from companion.games.squad.rules.content import TRADER, Band, Grade, ItemKind

_KINDS = get_args(ItemKind)
_GRADES, _BANDS = get_args(Grade), (*get_args(Band), "red")
_WORN = ("armour", "implant", "ammo")


def complete_items(draft: ListDraft, pack: Surroundings) -> None:
    rows = list(draft.written.values())
    is_own = "id" not in draft.given
    sellers = sellers_of(draft, pack) if is_own else {}
    is_price_list = bool(sellers) and "damage" not in draft.given
    _read_arms(draft, pack, rows)
    if is_own:
        names = Names(pack)
        for cells in rows:
            _read_words(draft, pack, names, cells)
            _join(draft, pack, cells, sellers.get(id_in(cells)), is_price_list=is_price_list)
        draft.assume("kind", "supply", rows)
        if "accuracy" not in draft.columns:
            draft.assume("accuracy", "100", [it for it in rows if is_a(pack, it, "kind", *ARMS)])
        rare = [it for it in rows if sellers.get(id_in(it)) == TRADER]
        draft.assume("grade", "blue", rare)
        _keep_the_rest(draft, pack, {*sellers.values()}, is_price_list=is_price_list)
        stock(draft, pack, {*sellers.values()})
        tell_unsold(draft, pack)
    if is_own or "grade" not in draft.given:
        draft.assume("grade", "grey", rows)
    if "fragments" not in draft.given:
        grenades = [it for it in rows if is_a(pack, it, "kind", "grenade")]
        draft.assume("fragments", ".x./xxx/.x.", grenades)


def as_item(meaning: Meaning | None, kind: str = "") -> Cells:
    """Give the kind and the effect of a thing that does this, or nothing if no item could."""
    if meaning is None or bool(meaning.deeds) == bool(meaning.changes):
        return {}
    kind = kind or meaning.kind or ("armour" if meaning.changes else "supply")
    stats = {change.split()[0] for change in meaning.changes}
    if kind in ARMS or (kind in _WORN) != bool(stats):
        return {}
    if kind == "ammo" and not stats <= {"accuracy", "damage"}:
        return {}
    return {"kind": kind, "effect": "; ".join(meaning.deeds or meaning.changes)}


def find_columns(
    draft: ListDraft,
    pack: Surroundings,
) -> None:
    """Tell a `Class` of weapons from a grade by its cells, and take notes for a missing text.

    An unknown column of percentages is a missing accuracy.
    """
    usual, rows = Vocabulary(VALUES["grade"]), draft.written.values()

    def holds_grades(column: str) -> bool:
        cells = [cell for it in rows if (cell := text_in(it, column))]
        return any(pack.words.find(it, _GRADES) or usual.find(it, _GRADES) for it in cells)

    def holds_chances(column: str) -> bool:
        return {cell[-1] for it in rows if (cell := text_in(it, column))} == {"%"}

    owners = [it for it in draft.columns if it.partition("_")[0] not in FORMS["items"].columns]
    if any(it.get("grade") for it in rows) and not holds_grades("grade"):
        draft.take_as("grade", MEMO + "class" if "kind" in draft.columns else "kind")
    for own in owners:
        if "grade" not in draft.columns and holds_grades(own):
            draft.take_as(own, "grade")
        elif "damage" in draft.columns and "accuracy" not in draft.columns and holds_chances(own):
            draft.take_as(own, "accuracy")
        elif pack.words.find(own, ["notes"]) and not draft.columns.keys() & {*TEXT, "effect"}:
            draft.take_as(own, "text")


def _read_shares(draft: ListDraft) -> None:
    """Read accuracies that are all from 0 to 1, as an .xls file gives them, as percentages."""
    rows = [cells for cells in draft.written.values() if text_in(cells, "accuracy")]
    shares = [text_in(cells, "accuracy").replace(",", ".") for cells in rows]
    if {*shares} - {"0"} and all(re.fullmatch(r"0(\.[0-9]+)?|1", it) for it in shares):
        for cells, share in zip(rows, shares, strict=True):
            cells["accuracy"] = f"{float(share) * 100:.12g}"
        heading = draft.columns.get("accuracy", "accuracy")
        draft.note(UserError("in the column '{own}', 1 is taken for 100%.", own=heading))


def _read_arms(draft: ListDraft, pack: Surroundings, rows: list[Cells]) -> None:
    """Take whatever does damage for a weapon, unless its kind is one of ours or looks like one."""
    _read_shares(draft)
    for cells in rows:
        if (accuracy := text_in(cells, "accuracy")).endswith("%"):
            cells["accuracy"] = accuracy[:-1].strip()
        if text_in(cells, "magazine").lower() in ("∞", "n/a", "none", "нет"):
            cells["magazine"] = ""
        bands = re.split(r" ?/ ?", text_in(cells, "grey"))
        if 1 < len(bands) <= len(_BANDS) and not ("green" in draft.given and cells.get("green")):
            stale = {band: "" for band in _BANDS if band not in draft.given and cells.get(band)}
            cells.update(stale | dict(zip(_BANDS, bands, strict=False)))
        kind = text_in(cells, "kind")
        is_ours = pack.words.find(kind, _KINDS) or pack.words.guess(kind, _KINDS)
        if kind and not is_ours and (cells.get("damage") or "id" not in draft.given):
            cells[MEMO + "sort"], cells["kind"] = kind, ""
    draft.assume("kind", "weapon", [it for it in rows if it.get("damage")])


def _read_words(draft: ListDraft, pack: Surroundings, names: Names, cells: Cells) -> None:
    """Make an effect of what an item is said to do, and keep the words as its text."""
    kind = pack.words.find(text_in(cells, "kind"), _KINDS) or ""
    words = text_in(cells, "effect")
    if words and kind not in ARMS:
        homes: tuple[Home, ...]
        homes = ("worn",) if kind in _WORN else ("hero",) if kind else ("worn", "hero")
        if home := next((it for it in homes if is_effect(words, names, it)), None):
            cells["kind"] = kind or ("armour" if home == "worn" else "supply")
            return
    if words:
        cells["effect"] = ""
        add_text(cells, words)
    elif "effect" not in draft.given:
        words = text_in(cells, "text")
    if item := as_item(meaning_of(words, "self"), kind):
        cells.update(item)
        tell_understood(draft, cells, words, f"{item['kind']}: {item['effect']}")
    elif words and "effect" in draft.given:
        tell_left(draft, cells, words)


def _join(
    draft: ListDraft, pack: Surroundings, cells: Cells, seller: str | None, *, is_price_list: bool
) -> None:
    """Join a row with what other sheets have said of its item. A seller's price is the one paid."""
    old = pack.before["items"].get(id_in(cells), {})
    listings, new = listings_of(old), {column: it for column, it in cells.items() if it}
    is_described = bool(old) and ("items" in listings or not listings)
    if is_price_list:
        for column in ("name", "kind", "grade", "effect", *TEXT) if is_described else ():
            new.pop(column, None)
        texts = [text_in(cells, column) for column in TEXT] * is_described
        cells.update(dict.fromkeys(cells, "") | old | new)
        for text in filter(None, texts):
            add_text(cells, text)
        other = text_in(old, "price") if is_described and seller not in listings else ""
    elif not seller and listings - {"items", "trophies"} and old.get("price"):
        other, cells["price"] = text_in(cells, "price"), old["price"]
    else:
        other = ""
    if not is_price_list and not is_described:
        cells.update(old | {column: it for column, it in cells.items() if it})
        if is_a(pack, cells, "kind", *ARMS):
            cells["effect"] = ""
    if other and other != cells["price"]:
        cells[f"{MEMO}other price"] = other
        problem = UserError(
            "{name} has two prices. The seller's {price} is taken, and not {other}.",
            name=name_in(cells),
            price=cells["price"],
            other=other,
        )
        draft.note(problem)
    listings |= {"items"} if is_described or not is_price_list else set()
    cells[LISTED_IN] = " ".join(sorted(listings | ({seller} if seller else set())))


def _keep_the_rest(
    draft: ListDraft, pack: Surroundings, sellers: set[str], *, is_price_list: bool
) -> None:
    """Keep the items that this sheet does not speak for: other kinds, and other sheets' items."""

    def family(cells: Cells) -> str | None:
        kind = pack.words.find(text_in(cells, "kind"), _KINDS)
        return "weapon" if kind in ARMS else kind

    here, families = pack.ids("items"), {*map(family, draft.written.values())}
    for key, old in pack.before["items"].items():
        listings = listings_of(old)
        is_replaced = not is_price_list and (
            family(old) in families or ("weapon" in families and not listings)
        )
        if key not in here and (not is_replaced or listings - {"items"}):
            pack.lists["items"].append(old | {LISTED_IN: " ".join(sorted(listings - sellers))})
