"""What a tap, a long press and a drag on the map each do.

A tap on what is lit acts: it moves to a cell, or shoots at a target. A tap on one of the mover's
figures chooses it, and a tap on anything else says what it is. A long press says that of a lit cell
too, and opens a figure's sheet. A drag moves a figure, even where a rule forbids it, so that the
table is told which rule. One that ends where nobody can stand says what is there.
"""

import math
from collections.abc import Iterable
from functools import partial
from typing import Protocol

from companion.games.squad.rules import commands as do
from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.screens import targets
from companion.games.squad.screens.focus import Pick
from companion.games.squad.screens.legend import STREET
from companion.games.squad.ui.action_bar import open_sheet
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.marks import Marks
from companion.games.squad.ui.shops import open_trader
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.viewport import Point, Viewport

_LEAST_DRAG = 0.7
"""In cells. A shorter drag is a tap that slid."""


class Board(Protocol):
    """The map, as its touches see it."""

    pick: Pick | None
    marks: Marks
    viewport: Viewport

    def choose(self, pick: Pick | None) -> None: ...

    def ask_about(self, cell: Cell | None) -> None: ...

    def carry_over(self, cell: Cell | None) -> None: ...


class MapTouches:
    """Turns touches into choices, orders and questions. It is the viewport's `Carrier`."""

    def __init__(self, cx: Context, city: City, board: Board) -> None:
        self._cx, self._city, self._board = cx, city, board
        self._lifted: tuple[Point, Pick] | None = None

    def tap(self, point: Point) -> None:
        view, board = self._cx.view, self._board
        if self._cx.play.question:
            return
        cell, pick, marks = self._meant(point), board.pick, board.marks
        figure = targets.figure_at(view, cell)
        is_aimed = pick and (pick.is_misplaced or pick.weapon)
        if (is_aimed or cell in marks.reach or cell in marks.shots) and (
            order := self._order(cell)
        ):
            self._send(order)
        elif figure and figure in targets.movers(view) and pick != Pick(figure.id):
            board.choose(Pick(figure.id))
        elif cell and not figure and view.trader and cell == view.trader.cell:
            open_trader(self._cx)
        else:
            board.ask_about(None if cell == marks.pointed_at else cell)

    def hold(self, point: Point) -> None:
        cell = self._meant(point)
        if sheet := targets.figure_at(self._cx.view, cell):
            open_sheet(self._cx, sheet)
        elif not self._cx.play.question:
            self._board.ask_about(cell)

    def lift(self, at: Point) -> bool:
        view = self._cx.view
        figure = targets.figure_at(view, self._cell(at)) or self._nearest(at, targets.movers(view))
        if not (self._cx.play.is_free and figure and figure in targets.movers(view)):
            return False
        self._lifted = at, Pick(figure.id)
        self._board.choose(Pick(figure.id))
        return True

    def carry(self, to: Point) -> None:
        self._board.carry_over(self._landing(to))

    def drop(self, at: Point | None) -> None:
        cell = at and self._landing(at)
        self._board.carry_over(None)
        if order := self._order(cell):
            self._send(order)
        elif at and (under := self._cell(at)) and under not in self._city.neighbours:
            self._board.ask_about(under)

    def offers(self, cell: Cell) -> list[Button]:
        """Build the buttons beside a cell's description: an order to try, and an enemy's range."""
        cx, t = self._cx, self._cx.t
        figure, offers = targets.figure_at(cx.view, cell), []
        offer = partial(Button, size="small", snug=True, padding=(fit.sizes.gap, 0))
        if (order := self._order(cell)) and (pick := self._board.pick):
            label = t("Move here") if isinstance(order, do.Move) else t("Shoot")
            who = order.shooter if isinstance(order, do.Shot) else pick.figure
            offers.append(offer(label, partial(self._send, order), note=cx.names.figure(who)))
        if figure and figure.in_hand:
            aiming = Pick(figure.id, figure.in_hand.weapon)
            offers.append(offer(t("Weapon's range"), partial(self._board.choose, aiming)))
        return offers

    def _landing(self, point: Point) -> Cell | None:
        """Give the street under a carried figure, unless another has been chosen meanwhile."""
        assert self._lifted
        (start, pick), cell = self._lifted, self._cell(point)
        is_carried = pick == self._board.pick and math.dist(start, point) >= _LEAST_DRAG
        return cell if is_carried and cell in self._city.neighbours else None

    def _order(self, cell: Cell | None) -> do.SquadCommand | None:
        cx, pick = self._cx, self._board.pick
        if not (cell and pick):
            return None
        return targets.tap_command(cx.names.config, cx.view, pick, cell, is_free=cx.play.is_free)

    def _send(self, command: do.SquadCommand) -> None:
        """Send an order. A refusal leaves the figure chosen as it was, for another try."""
        board, before, pick = self._board, self._cx.view, self._board.pick
        if pick and not pick.is_suggested:
            board.pick = Pick(pick.figure)
        self._cx.play.do(command)
        if self._cx.view is before:
            board.pick = pick

    def _cell(self, point: Point) -> Cell | None:
        return self._city.cell_at(math.floor(point[0]), math.floor(point[1]))

    def _meant(self, point: Point) -> Cell | None:
        """Give the cell that a finger meant. A bare, unlit street yields to a figure beside it."""
        cx, cell, pick = self._cx, self._cell(point), self._board.pick
        if cell in self._board.marks.reach or (pick and (pick.weapon or pick.is_misplaced)):
            return cell
        figure = self._nearest(point, cx.view.figures())
        is_bare = figure and (cell is None or cx.legend(cell).items[0].key == STREET)
        return figure.cell if figure and is_bare else cell

    def _nearest(self, point: Point, figures: Iterable[Sheet]) -> Sheet | None:
        """Find the nearest figure within half a finger, however small the cells are."""

        def distance(sheet: Sheet) -> float:
            tile = self._city.tiles[sheet.cell or ""]
            return math.dist(point, (tile.x + 0.5, tile.y + 0.5)) * self._board.viewport.zoom

        nearest = min((it for it in figures if it.cell), key=distance, default=None)
        return nearest if nearest and distance(nearest) <= fit.sizes.touch / 2 else None
