"""The page of every side's sheet, in a game with a map."""

from functools import partial

from kivy.uix.widget import Widget

from companion.games.squad.art.emblems import portrait_or
from companion.games.squad.art.icons import STAT_ICONS
from companion.games.squad.rules.commands import AddFigure
from companion.games.squad.rules.effects import ATTRIBUTES
from companion.games.squad.rules.sheets import HeroSheet, Sheet
from companion.games.squad.rules.view import SideSheet
from companion.games.squad.ui import figures
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.hero import open_hero
from companion.media import theme
from companion.ui.widgets.boxes import Card, Column, Grid, Row, Slot
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption


def open_sheets(cx: Context) -> None:
    slots = [Slot() for _ in cx.view.sides]
    page = Page(cx.t("Sheets"), *slots, icon="account_group", close=cx.play.close_page)

    def update() -> Page:
        for slot, side in zip(slots, cx.view.sides, strict=True):
            slot.show(side, partial(_side, cx, side))
        return page

    cx.play.open_page(update)


def side_note(cx: Context, side: SideSheet) -> str:
    """Say who runs a side, and whether it is out or has figures waiting."""
    t, notes = cx.t, [cx.names.player(side.player)]
    if side.is_out:
        notes.append(t("out of the game"))
    if side.reserve:
        notes.append(t("in reserve: {n}", n=side.reserve))
    return " · ".join(notes)


def _side(cx: Context, side: SideSheet) -> Widget:
    heading = Row(
        cx.emblem(side.id, 26),
        Column(
            Text(cx.names.side(side.id), "heading", cx.colour(side.id), bold=True),
            Text(side_note(cx, side), "small", skin.muted),
            spacing=0,
        ),
        Button("", partial(choose_newcomer, cx, side), "account_plus", colour=skin.muted),
    )
    heroes = [_hero(cx, sheet, sheet.hero) for sheet in side.figures if sheet.hero]
    others = [_figure(cx, sheet) for sheet in side.figures if not sheet.hero]
    return Card(
        heading,
        Grid(heroes, 210, most=2) if heroes else None,
        Grid(others, 190 * fit.text, most=4) if others else None,
    )


def _hero(cx: Context, sheet: Sheet, hero: HeroSheet) -> Widget:
    name = Text(
        cx.names.figure(sheet.id), "heading", theme.INK if sheet.lives else skin.muted, bold=True
    )
    attributes = [
        part
        for each in ATTRIBUTES
        for part in (
            Icon(STAT_ICONS[each], skin.muted, 16),
            Text(f"{hero.attributes.of(each)}  ", "small", bold=True, snug=True),
        )
    ]
    gear = [cx.item_icon(cx.pack.items[item], 18) for item in sheet.items[-4:]]
    return Tile(
        cx.portrait(sheet.id, 40 if fit.compact else 52),
        Column(
            Row(name, figures.clinical_token(sheet), figures.lives(cx, sheet)),
            Row(*attributes, Widget(), *gear, spacing=fit.dp(3)),
            spacing=fit.dp(4),
        ),
        tap=partial(open_hero, cx, sheet.id),
        hold=partial(figures.correct_lives, cx, sheet),
        padding=(fit.sizes.margin, fit.sizes.gap),
    )


def _figure(cx: Context, sheet: Sheet) -> Widget:
    crown = Icon("crown", cx.colour(sheet.side), 18) if sheet.is_leader else None
    return Tile(
        cx.portrait(sheet.id, 40),
        Column(
            Text(cx.names.figure(sheet.id), "small", bold=True),
            Row(figures.lives(cx, sheet), crown, Widget(), spacing=fit.dp(6)),
            spacing=0,
        ),
        tap=partial(figures.open_figure, cx, sheet),
        hold=partial(figures.correct_lives, cx, sheet),
        padding=(fit.sizes.gap, fit.dp(2)),
    )


def choose_newcomer(cx: Context, *sides: SideSheet) -> None:
    """Open the dialog that adds a figure to any of these sides."""
    body: list[Widget] = []
    for side in (side for side in sides if side.newcomers):
        kinds = (
            Button(
                cx.names.figure(kind),
                partial(cx.play.do, AddFigure(kind)),
                portrait_or(cx.pack, kind, ""),
            )
            for kind in side.newcomers
        )
        body += [caption(cx.names.side(side.id), cx.colour(side.id)), Grid(kinds, 180, most=2)]
    nobody = Text(cx.t("There is nobody to add."))
    cx.play.open_dialog(cx.t("Add a figure"), *body or [nobody], icon="account_plus")
