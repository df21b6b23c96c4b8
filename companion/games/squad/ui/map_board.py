"""The middle of the screen when there is a map: the city, and the bar under it."""

import math
from collections.abc import Callable
from functools import partial
from statistics import median

from kivy.graphics import Canvas, Color
from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Form
from companion.games.squad.art.map import MARGIN, draw_map
from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.state import DAY
from companion.games.squad.screens import map_turn, targets
from companion.games.squad.screens.actions import MOVE
from companion.games.squad.screens.focus import Pick
from companion.games.squad.ui import action_bar, sidebar
from companion.games.squad.ui.brush import CityBrush
from companion.games.squad.ui.clock_hand import ClockHand
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.die_bar import DieBar
from companion.games.squad.ui.idle_bar import idle_bar, rail
from companion.games.squad.ui.map_touches import MapTouches
from companion.games.squad.ui.marks import Marks, draw_marks
from companion.games.squad.ui.slides import Slides
from companion.media.theme import Colour
from companion.ui.widgets.backdrop import backdrop
from companion.ui.widgets.boxes import Column, Slot
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layers import Layers
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.viewport import Viewport

_PIXELS_A_CELL = 64
_MOONLIGHT, _SUNLIGHT = Colour(0.95, 0.97, 1.1), Colour(1.6, 1.5, 1.25)
"""The map is drawn by night, and its colours are multiplied by these."""


class MapBoard(Column):
    """The map and its bar. It holds the chosen figure, and the cell that is asked about.

    The map keeps its place. Only when someone has zoomed in does it follow the play out of sight.
    """

    def __init__(self, cx: Context, city: City, hand: ClockHand) -> None:
        self._cx, self._city, self._hand = cx, city, hand
        self._bar, self._dice, self._strip = Slot(), DieBar(cx), Slot()
        self._settled = cx.view
        self.pick = map_turn.suggestion(cx.view) if cx.play.is_free else None
        self._asked_about: Cell | None = None
        self._world = -MARGIN, -MARGIN, city.map.columns + MARGIN, city.map.rows + MARGIN
        pixels = _PIXELS_A_CELL * min(2, math.ceil(fit.scale))
        self._backdrop = backdrop(draw_map, cx.pack, cx.play.files, cx.t, pixels)
        self.marks = Marks()
        self._touches = touches = MapTouches(cx, city, self)
        self.viewport = Viewport(self._world, self._draw, touches.tap, touches.hold, touches)
        self.brush = CityBrush(self.viewport, city)
        self.slides = Slides(city, self.brush)
        self._has_rail = fit.compact and not fit.portrait
        row = max(fit.sizes.touch, fit.dp((42 if fit.compact else 48) * fit.text))
        if self._has_rail:
            self._layers = Layers(self.viewport, row, rail(cx, self._zoom_button()))
        else:
            self._layers = Layers(self.viewport, 2 * row + fit.dp(6))
        self._layers.dock.hold(self._bar)
        self.notices, self._afloat = self._layers.notices, Column()
        self.notices.hold(self._afloat)
        super().__init__(self._layers, self._strip if fit.portrait else None, grow=True)
        cx.choose = self.choose
        self.light = Color()
        hand.followers.append(self._follow_hand)

    def show(self) -> None:
        """Follow a change to the game. While a die is asked for, the choice of figure waits."""
        cx, view = self._cx, self._cx.view
        if cx.play.is_free:
            self.pick = map_turn.pick_after(self._settled, view, self.pick)
            self._settled = view
        elif not cx.play.question:
            is_watched = self.pick and self._settled.player == view.player and not view.ended
            self.pick, self._settled = (
                self.pick.still_in(view) if self.pick and is_watched else None,
                view,
            )
        self._asked_about = None
        self.slides.follow(view.figures())
        if self._strip.parent:
            self._strip.show(sidebar.purse_contents(cx), partial(sidebar.strip, cx))
        self._show_choice()
        self._keep_in_sight()

    def choose(self, pick: Pick | None) -> None:
        """Choose a figure, or none."""
        self._cx.play.close_page()
        self.pick, self._asked_about = pick, None
        self._show_choice()
        if not self.viewport.is_touched:
            self._keep_in_sight()

    def ask_about(self, cell: Cell | None) -> None:
        """Say what is on a cell, or stop saying it. The chosen figure stays chosen."""
        self._asked_about = cell
        self._show_choice()

    def carry_over(self, cell: Cell | None) -> None:
        """Show the chosen figure held over a cell, or back in its place."""
        if cell != self.marks.pointed_at:
            self.marks = self.marks._replace(pointed_at=cell, is_carried=True)
            self.viewport.redraw()

    def _show_choice(self) -> None:
        cx, view, asked = self._cx, self._cx.view, self._cx.play.question
        chosen = view.sheet(self.pick.figure) if self.pick else None
        pick = self.pick = self.pick if chosen and chosen.cell else None
        self.marks = self._marks(chosen, pick)._replace(pointed_at=self._asked_about)
        if asked and asked.form is Form.DIE:
            self._dice.show(asked)
            self._put_up(self._dice, lambda: (self._dice, self._dice.afloat))
        else:
            shown = pick, self._asked_about, view, cx.play.is_free
            self._put_up(shown, partial(self._build_bar, chosen))
        self.viewport.redraw()

    def _put_up(self, shown: object, build: Callable[[], tuple[Widget, Widget | None]]) -> None:
        """Change the bar, and whatever part of it floats over the map."""

        def build_both() -> Widget:
            bar, afloat = build()
            self._afloat.hold(afloat)
            return bar

        self._bar.show(shown, build_both)

    def _build_bar(self, chosen: Sheet | None) -> tuple[Widget, Widget | None]:
        cx = self._cx
        if cell := self._asked_about:
            offers, close = self._touches.offers(cell), partial(self.ask_about, None)
            return action_bar.legend_bar(cx.legend(cell), offers, close)
        zoom = None if self._has_rail else self._zoom_button()
        if chosen and self.pick:
            return action_bar.orders(cx, chosen, self.pick, zoom), None
        return idle_bar(cx, zoom), None

    def _marks(self, chosen: Sheet | None, pick: Pick | None) -> Marks:
        """Gather what to light. While a question is open, that is only who shoots."""
        cx, view = self._cx, self._cx.view
        if cx.play.question or pick is None:
            return Marks(view.sheet(view.aim.shot.shooter) if view.aim else None)
        return Marks(
            chosen,
            tuple(move.place for move in cx.actions(MOVE, pick) if move.place),
            targets.bands(cx.names.config, view, pick),
            {} if pick.is_misplaced else targets.on_show(view, pick),
        )

    def _zoom_button(self) -> Widget:
        def toggle() -> None:
            if not self.viewport.is_whole:
                self.viewport.show_whole()
            elif cells := self._cells_in_play():
                self._frame(cells, max(fit.sizes.touch, 1.5 * self.viewport.zoom))
            else:
                self.viewport.zoom_by(2)

        return Button("", toggle, "magnify")

    def _cells_in_play(self) -> list[Cell]:
        """List the chosen figure's cell, and then those that it can reach or is aiming at."""
        view, marks, tiles = self._cx.view, self.marks, self._city.tiles
        if not (marks.chosen and (start := marks.chosen.cell)):
            return []
        aimed = targets.aimed_cell(view, view.aim.shot) if view.aim else None
        cells = filter(None, (start, aimed, *view.covered, *marks.reach, *marks.shots))
        return [cell for cell in cells if tiles[cell].district == tiles[start].district]

    def _keep_in_sight(self) -> None:
        cells = self._cells_in_play()
        if cells and not self.viewport.collide_point(*self.brush.at(cells[0])):
            self._frame(cells, 0)

    def _frame(self, cells: list[Cell], zoom: float) -> None:
        tiles = [self._city.tiles[cell] for cell in cells]
        xs, ys = [tile.x for tile in tiles], [tile.y for tile in tiles]
        self.viewport.bring_into_view((min(xs), min(ys), max(xs) + 1, max(ys) + 1), zoom)

    def _draw(self) -> None:
        with (city := Canvas()):
            self._backdrop.draw(self.viewport, self._world)
        self.light = next(each for each in city.children if isinstance(each, Color))
        self._follow_hand()
        draw_marks(self._cx, self.brush, self.marks, self.slides)
        if not self.viewport.is_touched:
            self._keep_news_clear()

    def _keep_news_clear(self) -> None:
        """Keep the notices off the chosen figure, or with none chosen off most of the figures."""
        figures = [self.marks.chosen] if self.marks.chosen else self._cx.view.figures()
        if heights := [self.brush.at(it.cell)[1] for it in figures if it.cell]:
            self._layers.keep_clear(median(heights))

    def _follow_hand(self) -> None:
        daylight = (1 - math.cos(self._hand.time / DAY * math.tau)) / 2
        self.light.rgba = _MOONLIGHT.mixed(_SUNLIGHT, daylight)
