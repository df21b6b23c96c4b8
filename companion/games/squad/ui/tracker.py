"""The middle of the screen without a map: every figure's row, and a bar for the chosen shooter."""

from functools import partial

from kivy.uix.widget import Widget

from companion.games.squad.rules.view import SideSheet
from companion.games.squad.screens import sections, tracker
from companion.games.squad.screens.focus import Pick, squad_focus
from companion.games.squad.screens.tracker import FigureRow
from companion.games.squad.text import numbers
from companion.games.squad.ui import figures, sheets
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.hero import open_hero
from companion.games.squad.ui.shops import open_trader
from companion.games.squad.ui.tracker_row import NUMBER_ICONS, TrackerRow
from companion.media import theme
from companion.session.seat_screen import Action, Item
from companion.ui.widgets.boxes import Card, Column, Flow, Grid, Row, Scroll, Slot
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption

_NARROWEST_ROW = 275
_ENDS_THE_CHOICE = tracker.HIT, tracker.MISS, tracker.DICE, tracker.RELOAD


class _SteadyScroll(Scroll):
    """A scrolling view whose content stays put when a banner or the bar takes some of its room."""

    _hidden_above = 0.0

    def on_scroll_y(self, _: object, share: float) -> None:
        self._hidden_above = (1 - share) * max(0, self.column.height - self.height)

    def on_height(self, _: object, height: float) -> None:
        if self._hidden_above:
            self.scroll_y = max(0, 1 - self._hidden_above / max(1, self.column.height - height))


class _Side(Column):
    """A side's rows. That of a figure which falls keeps its place until the turn passes."""

    def __init__(self) -> None:
        self.heading, self.grid = Slot(), Grid((), _NARROWEST_ROW * fit.text, most=2)
        self.grid.spacing = fit.dp(4)
        self.rows: dict[str, TrackerRow] = {}
        super().__init__(None if fit.compact else self.heading, self.grid, spacing=fit.dp(3))


class Tracker(Column):
    """The combat tracker. The mover's rows come first, and no row moves during a turn."""

    def __init__(self, cx: Context) -> None:
        self._cx = cx
        self.pick: Pick | None = None
        self._turn: object = None
        self._sides = {side.id: _Side() for side in cx.view.sides}
        self._set_up, self._bar, self._scroll = Slot(), Slot(), _SteadyScroll()
        self._scroll.column.spacing = fit.dp(4 if fit.compact else 8)
        super().__init__(self._scroll, self._bar, grow=True, spacing=fit.dp(4))
        cx.choose = self._choose

    def of(self, side: str) -> Widget:
        return self._sides[side]

    def show(self) -> None:
        cx, view = self._cx, self._cx.view
        if is_new_turn := (view.player, view.time) != self._turn:
            self._turn, self.pick, self._scroll.scroll_y = (view.player, view.time), None, 1
            in_order = (self._sides[side.id] for side in tracker.in_turn_order(view))
            self._scroll.column.hold(*in_order, self._set_up)
        self.pick = self.pick and self.pick.still_in(view)
        rows = {it.key: it for it in cx.items(tracker.SIDE, self.pick) if isinstance(it, FigureRow)}
        for side in view.sides:
            self._show_side(side, rows, is_new_turn=is_new_turn)
        placing = cx.items(sections.SET_UP, self.pick)
        self._set_up.show(placing, partial(_figures_to_place, cx, placing))
        if shooter := next(iter(cx.items(tracker.SHOOTER, self.pick)), None):
            self._bar.show(shooter, partial(self._shooter_bar, shooter))
        else:
            visit = view.trader and (view.trader.place, view.trader.is_packing)
            self._bar.show(visit, self._idle_bar)

    def _show_side(self, side: SideSheet, rows: dict[str, FigureRow], *, is_new_turn: bool) -> None:
        cx, block, present = self._cx, self._sides[side.id], [it.id for it in side.figures]
        note = sheets.side_note(cx, side)
        block.heading.show(note, partial(_heading, cx, side, note))
        wanted = present if is_new_turn else list(dict.fromkeys([*block.rows, *present]))
        if wanted != list(block.rows):
            block.rows = {
                it: block.rows.get(it) or TrackerRow(cx, it, self._take, self._open)
                for it in wanted
            }
            block.grid.hold(*block.rows.values())
        for figure, row in block.rows.items():
            if figure in rows:
                row.show(rows[figure])
            else:
                row.show_fallen()

    def _choose(self, pick: Pick | None) -> None:
        """Choose a shooter. Any page and the last shot's news make way for the targets."""
        self.pick = pick
        self._cx.play.close_page()
        self.show()

    def _take(self, action: Action) -> None:
        if not action.commands:
            self._choose(squad_focus(action.focus).pick)
            return
        if action.kind in _ENDS_THE_CHOICE:
            self.pick = None
        self._cx.play.do(*action.commands)
        self.show()

    def _open(self, figure: str) -> None:
        if (sheet := self._cx.view.sheet(figure)) and sheet.hero:
            open_hero(self._cx, figure)
        elif sheet:
            figures.open_figure(self._cx, sheet)

    def _shooter_bar(self, shooter: Item) -> Widget:
        """Build the bar that gives the shot's sum, with the shooter's other weapons and sheet."""
        cx, pick = self._cx, self.pick
        sheet = cx.view.sheet(shooter.key)
        arm = sheet.arm(pick.weapon) if sheet and pick else None
        weapons = [it for it in shooter.actions if it.kind == tracker.ARM]
        others = [it for it in weapons if arm and it.label != cx.names.item(arm.weapon)]
        buttons = [
            Button("", partial(self._take, it), it.icon, colour=theme.GOLD)
            for it in shooter.actions
            if it.kind == tracker.RELOAD or [it] == others
        ]
        if others[1:]:
            choose = partial(self._choose_weapon, shooter.key, weapons)
            buttons.append(Button("", choose, "swap_horizontal", colour=theme.GOLD))
        words = Column(
            None if fit.compact else Text(shooter.label, bold=True),
            Text(shooter.detail, "small"),
            spacing=0,
        )
        return Row(
            words,
            *buttons,
            Button("", partial(self._open, shooter.key), "card_account_details_outline"),
            Button("", partial(self._choose, None), "close", colour=theme.INK),
            fill=skin.panel,
            edge=skin.accent,
            padding=(fit.sizes.gap, fit.dp(2), fit.dp(2), fit.dp(2)),
            spacing=fit.dp(4),
        )

    def _choose_weapon(self, figure: str, weapons: list[Action]) -> None:
        buttons = (
            Button(it.label, partial(self._take, it), it.icon, note=it.note) for it in weapons
        )
        self._cx.play.open_dialog(self._cx.names.figure(figure), *buttons, icon="pistol")

    def _idle_bar(self) -> Widget:
        """Build the bar that says what the rows' signs mean, beside the trader if he is in town."""
        cx, goods = self._cx, None
        if visit := cx.view.trader:
            note = cx.names.address(visit.place)
            if visit.is_packing:
                note = cx.t("{place}. He is packing up.", place=note)
            shop = partial(open_trader, cx)
            goods = Button(
                cx.t("Goods"), shop, "incognito", look="chosen", colour=theme.GOLD, note=note
            )
        add = Button("", lambda: sheets.choose_newcomer(cx, *cx.view.sides), "account_plus")
        return Row(goods or _legend(cx), add, padding=fit.dp(2))


def _heading(cx: Context, side: SideSheet, note: str) -> Widget:
    name = Text(cx.names.side(side.id), "small", cx.colour(side.id), bold=True, snug=True)
    return Row(name, Text(note, "small", skin.muted), padding=(fit.dp(6), 0))


def _legend(cx: Context) -> Widget:
    legend = Flow(
        Row(
            Icon(icon, skin.muted, 14),
            Text(f"{numbers.name(cx.names, key)} ", "small", skin.muted, snug=True),
            snug=True,
            spacing=fit.dp(2),
        )
        for key, icon in NUMBER_ICONS.items()
        if key != "lives" and (key != "rounds" or cx.options.ammunition == "yes")
    )
    legend.pos_hint = {"center_y": 0.5}
    return legend


def _figures_to_place(cx: Context, placing: list[Item]) -> Widget | None:
    lines = [Text(item.label, "small") for item in placing]
    return Card(caption(cx.t("On the board")), *lines) if lines else None
