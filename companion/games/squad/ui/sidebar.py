"""The column beside the board: the heroes, experience, tasks, shops and whose turn it is."""

from collections.abc import Iterable
from functools import partial

from kivy.uix.widget import Widget

from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.ui import figures, ledger
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.hero import open_hero
from companion.games.squad.ui.sheets import open_sheets
from companion.games.squad.ui.shops import open_shop
from companion.games.squad.ui.tasks import open_tasks
from companion.media import theme
from companion.ui.widgets.boxes import Card, Column, Grid, Row, Slot
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption, one_line


def purse_contents(cx: Context) -> object:
    """Give all that the purse and the strip show, to tell when they must be built again."""
    view = cx.view
    return view.carried, view.banked, view.can_hand_in, len(view.tasks)


def purse(cx: Context) -> Widget:
    """Build the balances, and the buttons for the tasks, the shops and the sheets."""
    t, has_squad = cx.t, cx.story.has_squad
    earn = Button(t("Earn"), partial(ledger.award, cx), padding=fit.dp(2), size_hint_x=0.9)
    tasks = t("Tasks: {n}", n=len(cx.view.tasks))
    return Column(
        Card(
            caption(t("Experience")),
            ledger.balances(cx),
            Row(earn, ledger.hand_in_button(cx)),
            padding=fit.sizes.gap,
        )
        if has_squad
        else None,
        Button(tasks, partial(open_tasks, cx), "clipboard_check"),
        Button(t("Shops"), partial(open_shop, cx), "storefront") if has_squad else None,
        Button(t("Sheets"), partial(open_sheets, cx), "account_group") if cx.city else None,
        spacing=fit.dp(6),
    )


class Heroes(Slot):
    """The heroes' tiles, for beside a map, where no sheet shows. A wound rebuilds one tile."""

    def __init__(self, cx: Context) -> None:
        super().__init__()
        self._cx = cx
        self._tiles: dict[str, Slot] = {}

    def follow(self) -> None:
        sheets = {sheet.id: sheet for sheet in self._cx.view.figures() if sheet.hero}
        self.show(list(sheets), partial(self._grid, sheets))
        for hero, sheet in sheets.items():
            shown = sheet.lives, sheet.full_lives, sheet.hero
            self._tiles[hero].show(shown, partial(_hero, self._cx, sheet))

    def _grid(self, heroes: Iterable[str]) -> Widget:
        self._tiles = {hero: Slot() for hero in heroes}
        return Grid(self._tiles.values(), 100, most=2)


def _hero(cx: Context, sheet: Sheet) -> Widget:
    return Tile(
        Column(
            Row(
                cx.portrait(sheet.id, 28),
                one_line(cx.names.figure(sheet.id), bold=True),
                spacing=fit.dp(5),
            ),
            Row(figures.lives(cx, sheet), Widget(), figures.clinical_token(sheet), spacing=0),
            spacing=0,
        ),
        tap=partial(open_hero, cx, sheet.id),
        hold=partial(figures.correct_lives, cx, sheet),
        padding=(fit.sizes.gap, fit.dp(4)),
    )


def strip(cx: Context) -> Widget:
    """Build the purse as one row, for a screen that has no sidebar."""
    tasks = Button("", partial(open_tasks, cx), "clipboard_check")
    sheets = Button("", partial(open_sheets, cx), "account_group") if cx.city else None
    if not cx.story.has_squad:
        return Row(Widget(), tasks, sheets)
    balances = ledger.balances(cx, "heading")
    balances.size_hint_x = 1.5
    return Row(
        balances,
        None if cx.city else Button("", partial(ledger.award, cx), "star_plus", colour=theme.GOLD),
        ledger.hand_in_button(cx),
        tasks,
        Button("", partial(open_shop, cx), "storefront"),
        sheets,
    )


def turn_order(cx: Context) -> Widget:
    rows = []
    for seat, sides in enumerate(cx.names.config.seats, 1):
        moves, colour = seat == cx.view.player, cx.colour(sides[0])
        is_out = all(side.is_out for side in cx.view.sides if side.player == seat)
        name = Text(
            cx.names.player(seat),
            colour=theme.INK if moves else skin.muted,
            bold=moves,
            strikethrough=is_out,
        )
        rows.append(
            Row(
                *(cx.emblem(side, 18) for side in sides),
                name,
                Icon("chevron_left", colour) if moves else None,
                fill=skin.panel.mixed(colour, 0.2) if moves else None,
                padding=(fit.sizes.gap, 0),
                least=fit.dp(36),
            )
        )
    return Card(caption(cx.t("To move")), Column(*rows, spacing=0), padding=fit.sizes.gap)
