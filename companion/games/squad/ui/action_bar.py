"""The bar under the map: whom to choose, what the chosen figure can do, or what a cell holds."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from kivy.uix.widget import Widget

from companion.games.squad.art.emblems import item_emblem
from companion.games.squad.rules.content import TRADER
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.screens.actions import DEED, WEAPON
from companion.games.squad.screens.focus import Pick, squad_focus
from companion.games.squad.screens.legend import STREET
from companion.games.squad.screens.map_turn import FOLLOW_UPS, is_harmless
from companion.games.squad.screens.sections import SUMS, mobility
from companion.games.squad.ui import figures
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.hero import open_hero
from companion.games.squad.ui.ledger import hand_in_button
from companion.games.squad.ui.shops import open_shop, open_trader
from companion.games.squad.ui.tasks import main_task
from companion.media import theme
from companion.session.seat_screen import Action, Section
from companion.ui.widgets.boxes import Card, Column, Grid, Row
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, emblem_of, one_line


def open_sheet(cx: Context, sheet: Sheet) -> None:
    if sheet.hero:
        open_hero(cx, sheet.id)
    else:
        figures.open_figure(cx, sheet)


def figure_tiles(cx: Context, choices: list[Action]) -> Widget:
    """Build a tile for each figure that can be chosen. A tick stands in for its side's emblem."""

    def tile(action: Action) -> Widget:
        pick = _pick_of(action)
        side = cx.pack.side_of(pick.figure)
        return Tile(
            emblem_of(action.icon, skin.muted, 18)
            if action.icon
            else cx.portrait(pick.figure, 26) or cx.emblem(side, 18),
            Text(action.label, "small", bold=True),
            tap=partial(cx.choose, pick),
            padding=(fit.dp(6), 0),
            spacing=fit.dp(4),
        )

    return Grid(map(tile, choices[:8]), 120, most=4)


def orders(cx: Context, sheet: Sheet, pick: Pick, zoom: Widget | None) -> Widget:
    """Build the chosen figure's bar: its name and lives, its weapons, and what is worth doing.

    A deed that uses something up is only in the list behind the dots, where no slip can reach it.
    """
    has_two_rows = fit.portrait or not fit.compact
    name = Column(
        one_line(cx.names.figure(sheet.id), bold=True),
        Row(
            figures.lives(cx, sheet),
            Widget() if fit.compact else one_line(mobility(cx.names, sheet), "small", skin.muted),
        ),
        spacing=0,
    )
    emblem = None if fit.compact else cx.portrait(sheet.id, 40) or cx.emblem(sheet.side, 26)
    who = Tile(
        emblem,
        name,
        tap=partial(open_sheet, cx, sheet),
        padding=(fit.sizes.gap, 0),
        size_hint_x=0.7 if fit.compact else 1.6,
    )
    close = Button("", partial(cx.choose, None), "close", colour=theme.INK)
    if pick.is_misplaced:
        return Row(who, zoom, close)
    deeds = cx.actions(DEED, pick)

    def list_deeds() -> None:
        buttons = (Button(it.label, partial(_take, cx, sheet.id, it), note=it.note) for it in deeds)
        cx.play.open_dialog(cx.names.figure(sheet.id), *buttons, icon="gesture_tap")

    more = Button("", list_deeds if deeds else None, "dots_horizontal")
    buttons = list(islice(_worth_doing(cx, pick), 2 if fit.compact else 3))
    is_brief = bool(buttons) and not has_two_rows
    weapons = [_weapon(cx, it, pick, is_brief=is_brief) for it in cx.actions(WEAPON, pick)]
    if not has_two_rows:
        return Row(who, *buttons, *weapons, more, close)
    below = Row(*buttons) if buttons else None if fit.compact else main_task(cx)
    if pick.weapon:
        sums = "\n".join(f"{it.label} · {it.detail}" for it in cx.items(SUMS, pick))
        below = Text(sums, "small", skin.muted) if sums else None
    below = Column(below, least=fit.sizes.touch)  # so that the first row keeps its place
    return Column(Row(who, *weapons, more, zoom, close), below, spacing=fit.dp(6))


def _worth_doing(cx: Context, pick: Pick) -> Iterator[Widget]:
    """Build a button for each harmless deed, beginning with those of figures that have moved."""
    if fit.compact and not fit.portrait and cx.view.can_hand_in and cx.view.is_squads_turn:
        yield hand_in_button(cx)  # there is no other on such a screen
    earlier = [(it.key, deed) for it in cx.items(FOLLOW_UPS, pick) for deed in it.actions]
    own = [(pick.figure, deed) for deed in cx.actions(DEED, pick)]
    for figure, deed in sorted(earlier + own, key=lambda it: not it[1].commands):
        if is_harmless(deed):
            yield Button(
                deed.label,
                partial(_take, cx, figure, deed),
                note=cx.names.figure(figure),
                size="small",
                padding=(fit.dp(4), 0),
                about=figure,
            )


def legend_bar(
    legend: Section, offers: list[Button], close: Callable[[], object]
) -> tuple[Widget, Widget | None]:
    """Build the bar that says what is on a cell, and the part that a small screen floats.

    A plain street is left out under anything else.
    """
    items = [it for it in legend.items if it.key != STREET] or legend.items
    size = "small" if fit.compact or items[1:] else "body"
    lines = (
        Row(emblem_of(it.icon, skin.accent, 18), Text(f"{it.label}. {it.detail}", size))
        for it in items
    )
    said = Column(*lines, spacing=fit.dp(2))
    title = Text(legend.title, bold=True, padding=(fit.sizes.gap, 0))
    heading = Row(title, *offers, Button("", close, "close", colour=theme.INK))
    if fit.compact and not fit.portrait:
        return heading, afloat(said)
    below = Row(said, padding=(fit.sizes.gap, 0), least=fit.sizes.touch)
    return Column(heading, below, spacing=fit.dp(6)), None


def afloat(*parts: Widget) -> Widget:
    """Build a card to lie over the map, away from the chosen figure."""
    return Card(*parts, edge=skin.accent, padding=fit.dp(4), spacing=fit.dp(4))


def _pick_of(action: Action) -> Pick:
    """Give the figure and weapon that an action chooses."""
    pick = squad_focus(action.focus).pick
    assert pick
    return pick


def _weapon(cx: Context, action: Action, pick: Pick, *, is_brief: bool) -> Widget:
    """Build the tile of a gun, with its rounds, or of a grenade. The chosen one is edged."""
    chosen = _pick_of(action)
    item = cx.pack.items[chosen.weapon or pick.weapon or ""]
    edge = None if chosen.weapon else skin.ink
    choose = partial(cx.choose, chosen)
    if is_brief or not action.note:
        emblem = item_emblem(cx.pack, item.id)
        return Button("", choose, emblem, colour=theme.GRADES[item.grade], edge=edge)
    name = Text(action.label, "small", bold=True)
    words = Column(name, one_line(action.note, "small", skin.muted), spacing=0)
    return Tile(cx.item_icon(item), words, tap=choose, edge=edge, padding=(fit.sizes.gap, 0))


def _take(cx: Context, figure: str, deed: Action) -> None:
    """Send a deed's commands, or open the tablet's own page for the one that it leads to."""
    focus = squad_focus(deed.focus)
    if deed.commands:
        cx.play.do(*deed.commands)
    elif focus.page == "training":
        open_hero(cx, figure)
    elif focus.seller == TRADER:
        open_trader(cx)
    else:
        open_shop(cx, focus.seller)
