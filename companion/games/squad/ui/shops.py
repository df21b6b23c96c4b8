"""The pages of goods: the trader's, and those of headquarters and the shops."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.pictures import pictured
from companion.games.squad.rules.commands import Buy
from companion.games.squad.rules.content import TRADER
from companion.games.squad.rules.view import Offer, Shelf
from companion.games.squad.text.effects import describe_item
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.ui.widgets.boxes import Column, Grid, Row, filling_its_row
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption

_OFFERS_A_PAGE = 24


def open_trader(cx: Context) -> None:
    open_shop(cx, TRADER)


def open_shop(cx: Context, seller: str | None = None) -> None:
    """Open the shops at a seller, or else at the likeliest."""
    cx.play.open_page(partial(_shop_page, cx, seller or _likeliest(cx).seller))


def _shelves(cx: Context) -> list[Shelf]:
    """List the sellers' shelves, with the trader's first while he is here."""
    return sorted(cx.view.shelves, key=lambda shelf: shelf.seller != TRADER)


def _likeliest(cx: Context) -> Shelf:
    """Give the first shelf at which a hero may be, or else the first of all."""
    return min(_shelves(cx), key=lambda shelf: not shelf.customers)


def _shop_page(cx: Context, seller: str) -> Page | None:
    t, shelves = cx.t, _shelves(cx)
    if (shelf := next((each for each in shelves if each.seller == seller), None)) is None:
        return None
    notes = [t.plural("{n} point to spend", "{n} points to spend", cx.view.spendable)]
    if visit := cx.view.trader if seller == TRADER else None:
        notes += [cx.names.address(visit.place), t("leaves in {n} h", n=visit.hours_left)]
    return Page(
        t("Shops"),
        Grid((_tab(cx, each.seller, seller) for each in shelves), 120, most=len(shelves)),
        _notice(cx, shelf),
        _goods(cx, shelf),
        icon="incognito" if visit else "storefront",
        colour=theme.GOLD if visit else None,
        note=" · ".join(notes),
        close=cx.play.close_page,
        edge=skin.tone(theme.GOLD) if visit else None,
    )


def _tab(cx: Context, seller: str, chosen: str) -> Widget:
    return Button(
        cx.names.place(seller),
        partial(open_shop, cx, seller),
        look="chosen" if seller == chosen else "plain",
        colour=theme.GOLD if seller == TRADER else None,
        size="small",
        padding=fit.dp(3),
    )


def _notice(cx: Context, shelf: Shelf) -> Widget | None:
    """Say that the shop is closed, or for whom a tap buys if there is no doubt."""
    if not shelf.is_open:
        return Text(cx.t("The shops are closed."), colour=theme.WARNING, bold=True)
    if len(shelf.customers) != 1:
        return None
    who = cx.names.figure(shelf.customers[0])
    return Text(cx.t("The buyer is {who}. A tap buys.", who=who), "small", theme.GOLD, bold=True)


def _goods(cx: Context, shelf: Shelf) -> Widget:
    offer = partial(_offer, cx, shelf)
    return Paged(shelf.offers, offer, each=_OFFERS_A_PAGE, least=260 * fit.text, most=2)


def _offer(cx: Context, shelf: Shelf, offer: Offer) -> Widget:
    item = cx.pack.items[offer.item]
    words = Column(
        Text(cx.names.item(item.id), colour=theme.GRADES[item.grade], bold=True),
        Text(describe_item(cx.names, item), "small", skin.muted),
        spacing=0,
        pos_hint={"top": 1},
    )
    colour = theme.GOLD if offer.affordable else skin.muted
    price = Row(
        Text(str(offer.price), "heading", colour, bold=True, snug=True),
        Icon("star_four_points", colour, 16),
        snug=True,
        spacing=fit.dp(4),
    )
    tile = Tile(
        cx.item_icon(item, 28, 44 if fit.compact else 56),
        words,
        caption(cx.t("Sold"), snug=True) if offer.sold_out else price,
        tap=partial(_buy, cx, shelf, offer),
        fill=skin.ground if offer.sold_out else skin.raised,
        grow=True,
        padding=(fit.sizes.margin, fit.sizes.gap),
    )
    return filling_its_row(tile)


def _buy(cx: Context, shelf: Shelf, offer: Offer) -> None:
    """Buy an item, asking for whom only if that is in doubt. Naming a hero vouches for them."""
    t, item = cx.t, cx.pack.items[offer.item]

    def buy(hero: str) -> None:
        cx.play.do(Buy(shelf.seller, item.id, hero), vouched=True)

    if len(shelf.customers) == 1:
        buy(shelf.customers[0])
        return
    if cx.city:
        who = t("Who buys it?") if shelf.customers else t("No hero is there. Who buys it anyway?")
    elif shelf.seller == TRADER:
        who = t("Who is beside the trader?")
    else:
        who = t("Who is there to buy it?")
    buyers = [
        Button(
            cx.names.figure(hero),
            partial(buy, hero),
            look="chosen",
            size="heading",
            least=fit.sizes.touch * 1.2,
        )
        for hero in shelf.customers or [sheet.id for sheet in cx.heroes()]
    ]
    cx.play.open_dialog(
        cx.names.item(item.id),
        Text(describe_item(cx.names, item), bold=True),
        Text(t.of(item.text), colour=skin.muted, italic=True),
        caption(who),
        Grid(buyers, 150, most=2),
        icon=pictured(cx.pack.pictures.of("items", item.id), "cart"),
        note=t.plural("Costs {n} point", "Costs {n} points", offer.price),
    )
