"""A designer's sheets of weapons and gear, and their sellers' price lists.

Several such sheets make up the one list of items. Each item remembers which of them it is
`LISTED_IN`, so that they can be imported in any order, and again.
"""

from typing import get_args

from companion.engine.errors import UserError
from companion.engine.packs.drafts import (
    Cells,
    ListDraft,
    Surroundings,
    name_in,
    new_id,
    some_names,
    stem_of,
    text_in,
    title_of,
)
from companion.engine.packs.lists import MEMO
from companion.games.squad.packs.customs.headings import SHOPS, TRADERS
from companion.games.squad.packs.customs.names import Names, is_a
from companion.games.squad.packs.customs.prose import Meaning, meaning_of
from companion.games.squad.packs.customs.wording import (
    TEXT,
    add_text,
    is_effect,
    tell_left,
    tell_understood,
)
from companion.games.squad.rules.content import HEADQUARTERS, TRADER, ItemKind

LISTED_IN = f"{MEMO}listed in"
"""Holds `items`, `trophies` and the ids of sellers."""
_OWN_KIND = "sort"
_KINDS = get_args(ItemKind)
_ARMS = ("weapon", "grenade")
_WORN = ("armour", "implant", "ammo")


def complete_items(draft: ListDraft, pack: Surroundings) -> None:
    rows = list(draft.written.values())
    is_own = "id" not in draft.given
    sellers = _sellers(draft, pack) if is_own else {}
    is_price_list = bool(sellers) and "damage" not in draft.given
    _read_arms(draft, pack, rows)
    if is_own:
        names = Names(pack)
        for cells in rows:
            _read_words(draft, pack, names, cells)
            _join(draft, pack, cells, sellers.get(_id(cells)), is_price_list=is_price_list)
        draft.assume("kind", "supply", rows)
        rare = [it for it in rows if sellers.get(_id(it)) == TRADER]
        draft.assume("grade", "blue", rare)
        _keep_the_rest(draft, pack, {*sellers.values()}, is_price_list=is_price_list)
        _stock(draft, pack, rows, {*sellers.values()})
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
    if kind in _ARMS or (kind in _WORN) != bool(stats):
        return {}
    if kind == "ammo" and not stats <= {"accuracy", "damage"}:
        return {}
    return {"kind": kind, "effect": "; ".join(meaning.deeds or meaning.changes)}


def _id(cells: Cells) -> str:
    return text_in(cells, "id").lower()


def _listings(cells: Cells) -> set[str]:
    return {*text_in(cells, LISTED_IN).split()}


def _sellers(draft: ListDraft, pack: Surroundings) -> dict[str, str]:
    """Give each item's seller, where a column or the name of a sheet with prices says so."""
    known, found = pack.named("sellers"), {}
    known = {stem_of(it): TRADER for it in TRADERS.split(",")} | {"hq": HEADQUARTERS} | known
    titles = known | {stem_of(it): HEADQUARTERS for it in SHOPS.split(",")}
    usual = next((key for name, key in titles.items() if f"-{name}-" in f"-{title_of(draft.file)}-"), "")
    draft.columns.pop("seller", None)
    for cells in draft.written.values():
        name = str(cells.pop("seller", ""))
        if stem_of(name) and stem_of(name) not in known:
            known[stem_of(name)] = new_id(name, pack.taken())
            pack.append("sellers", {"id": known[stem_of(name)], "name": name})
            draft.note(UserError("the seller '{name}' is new, and is added.", name=name))
        if seller := known.get(stem_of(name), usual if "price" in draft.given else ""):
            found[_id(cells)] = seller
    return found


def _read_arms(draft: ListDraft, pack: Surroundings, rows: list[Cells]) -> None:
    """Take whatever does damage for a weapon, unless its kind is one of ours or looks like one."""
    red = draft.columns.pop("red", "")
    for cells in rows:
        if (accuracy := text_in(cells, "accuracy")).endswith("%"):
            cells["accuracy"] = accuracy[:-1].strip()
        if text_in(cells, "magazine").lower() in ("∞", "n/a", "none", "нет"):
            cells["magazine"] = ""
        if reach := cells.pop("red", ""):
            add_text(cells, f"{red}: {reach}.")
            tell_left(draft, cells, f"{red}: {reach}")
        kind = text_in(cells, "kind")
        is_ours = pack.words.find(kind, _KINDS) or pack.words.guess(kind, _KINDS)
        if kind and not is_ours and (cells.get("damage") or "id" not in draft.given):
            cells[MEMO + _OWN_KIND], cells["kind"] = kind, ""
    draft.assume("kind", "weapon", [it for it in rows if it.get("damage")])


def _read_words(draft: ListDraft, pack: Surroundings, names: Names, cells: Cells) -> None:
    """Make an effect of what an item is said to do, and keep the words as its text."""
    kind = pack.words.find(text_in(cells, "kind"), _KINDS) or ""
    words = text_in(cells, "effect")
    if words and kind not in _ARMS:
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
    old = pack.before["items"].get(_id(cells), {})
    listings, new = _listings(old), {column: it for column, it in cells.items() if it}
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
        if is_a(pack, cells, "kind", *_ARMS):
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
        return "weapon" if kind in _ARMS else kind

    here, families = pack.ids("items"), {*map(family, draft.written.values())}
    for key, old in pack.before["items"].items():
        listings = _listings(old)
        is_replaced = not is_price_list and (
            family(old) in families or ("weapon" in families and not listings)
        )
        if key not in here and (not is_replaced or listings - {"items"}):
            pack.lists["items"].append(old | {LISTED_IN: " ".join(sorted(listings - sellers))})


def _stock(draft: ListDraft, pack: Surroundings, rows: list[Cells], sellers: set[str]) -> None:
    """Give each seller the goods of their price list, as far as the rules let them sell those."""
    items = pack.ids("items")
    for seller, row in pack.ids("sellers").items():
        if seller not in sellers and not any(seller in _listings(it) for it in rows):
            continue
        listed = [it for it in items.values() if seller in _listings(it)]
        goods = [_id(it) for it in listed if _may_sell(pack, seller, it)]
        pack.put("sellers", row, "goods", " ".join(goods))
        if seller in sellers:
            problem = UserError(
                "{seller} now sells: {names}.",
                seller=name_in(row),
                names=some_names([items[it] for it in goods]) or "—",
            )
            draft.note(problem)
        if barred := [it for it in listed if _id(it) not in goods]:
            problem = UserError(
                "{seller} cannot sell: {names}. The trader has only blue and red goods, and a "
                "shop only arms.",
                seller=name_in(row),
                names=some_names(barred),
            )
            draft.note(problem)


def _may_sell(pack: Surroundings, seller: str, item: Cells) -> bool:
    if seller == TRADER:
        return is_a(pack, item, "grade", "blue", "red")
    return seller == HEADQUARTERS or is_a(pack, item, "kind", *_ARMS, "ammo")
