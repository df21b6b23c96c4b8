"""Whose price list a sheet is, and the goods that it gives them."""

import re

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
from companion.games.squad.packs.customs.names import is_a
from companion.games.squad.rules.content import HEADQUARTERS, TRADER

LISTED_IN = f"{MEMO}listed in"
"""Holds `items`, `trophies` and the ids of sellers."""
ARMS = ("weapon", "grenade")


def id_in(cells: Cells) -> str:
    return text_in(cells, "id").lower()


def listings_of(cells: Cells) -> set[str]:
    return {*text_in(cells, LISTED_IN).split()}


def sellers_of(draft: ListDraft, pack: Surroundings) -> dict[str, str]:
    """Give each item's seller, where a column or the name of a sheet with prices says so."""
    known, found = pack.named("sellers"), {}
    known = {stem_of(it): TRADER for it in TRADERS.split(",")} | {"hq": HEADQUARTERS} | known
    titles = known | {stem_of(it): HEADQUARTERS for it in SHOPS.split(",")}
    title = f"-{title_of(draft.file)}-"
    usual = next((key for name, key in titles.items() if f"-{name}-" in title), "")
    draft.columns.pop("seller", None)
    for cells in draft.written.values():
        name = str(cells.pop("seller", ""))
        if stem_of(name) and stem_of(name) not in known:
            known[stem_of(name)] = new_id(name, pack.taken())
            pack.append("sellers", {"id": known[stem_of(name)], "name": name})
            draft.note(UserError("the seller '{name}' is new, and is added.", name=name))
        if seller := known.get(stem_of(name), usual if "price" in draft.given else ""):
            found[id_in(cells)] = seller
    return found


def stock(draft: ListDraft, pack: Surroundings, sellers: set[str]) -> None:
    """Give each seller the goods of their price list, as far as the rules let them sell those."""
    items, rows = pack.ids("items"), draft.written.values()
    for seller, row in pack.ids("sellers").items():
        if seller not in sellers and not any(seller in listings_of(it) for it in rows):
            continue
        listed = [it for it in items.values() if seller in listings_of(it)]
        goods = [id_in(it) for it in listed if _may_sell(pack, seller, it)]
        pack.put("sellers", row, "goods", " ".join(dict.fromkeys([*_own(pack, row), *goods])))
        if seller in sellers:
            problem = UserError(
                "{seller} sells: {names}.",
                seller=name_in(row),
                names=some_names([items[it] for it in goods]) or "—",
            )
            draft.note(problem)
        if barred := [it for it in listed if id_in(it) not in goods]:
            problem = UserError(
                "{seller} cannot sell: {names}. The trader has only blue and red goods, and a "
                "shop only arms.",
                seller=name_in(row),
                names=some_names(barred),
            )
            draft.note(problem)


def tell_unsold(draft: ListDraft, pack: Surroundings) -> None:
    """Name the blue and red goods that have a price, and that no seller's list holds."""
    sellers = pack.ids("sellers")
    if is_a(pack, sellers.get(TRADER, {}), "goods", "all"):
        return
    sold = {key for it in sellers.values() for key in text_in(it, "goods").split()}
    rare = (it for it in pack.lists["items"] if is_a(pack, it, "grade", "blue", "red"))
    priced = (it for it in rare if it.get("price") and listings_of(it))
    if names := some_names([it for it in priced if id_in(it) not in sold]):
        draft.note(UserError("these have a price, but nobody sells them: {names}.", names=names))


def _own(pack: Surroundings, seller: Cells) -> list[str]:
    """List the goods that a seller was given in the list of sellers, and by no price list.

    `all` stays, but for the trader: his list says which of the rare goods can be had at all.
    """
    before, items = pack.before["items"], pack.ids("items")
    words = re.split(r"[\s,;]+", text_in(seller, "goods"))
    kept = (key for it in words if (key := pack.words.find(it, before)) and key in items)
    has_all = id_in(seller) != TRADER and any(pack.words.find(it, ["all"]) for it in words)
    return ["all"] * has_all + [it for it in kept if id_in(seller) not in listings_of(before[it])]


def _may_sell(pack: Surroundings, seller: str, item: Cells) -> bool:
    if seller == TRADER:
        return is_a(pack, item, "grade", "blue", "red")
    return seller == HEADQUARTERS or is_a(pack, item, "kind", *ARMS, "ammo")
