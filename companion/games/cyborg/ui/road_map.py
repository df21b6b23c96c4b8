"""The map of the wasteland, with the pawns on it and a light wherever one could go."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from companion.games.cyborg.art import sites, style
from companion.games.cyborg.art.free_space import FreeSpace
from companion.games.cyborg.art.map import draw_map
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules.content import Roads
from companion.games.cyborg.screens.destinations import Destination
from companion.games.cyborg.screens.focus import OnTheMap
from companion.games.cyborg.ui import cards
from companion.games.cyborg.ui.context import Context
from companion.games.cyborg.ui.items import item_row
from companion.games.cyborg.ui.pawns import Pawns
from companion.media import theme
from companion.media.drawing.pen import Box
from companion.ui.widgets.backdrop import backdrop
from companion.ui.widgets.boxes import Grid
from companion.ui.widgets.brush import Brush
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.viewport import Point, Viewport

_PIXELS_ACROSS = 1400
_DUSK = 0.68
_LIGHT_RADIUS = 0.41
_SITE_RADIUS = 0.72


class RoadMap(Viewport):
    """The map, to zoom and tap. Its unit is the shortest step between two spots."""

    def __init__(self, cx: Context, roads: Roads) -> None:
        steps = ((here, there) for here, links in roads.links.items() for there in links)
        unit = min(math.dist(roads.centres[here], roads.centres[there]) for here, there in steps)
        self._cx, self._roads, self._unit_mm = cx, roads, unit
        self._centres = {spot: (x / unit, y / unit) for spot, (x, y) in roads.centres.items()}
        self._ends: dict[str, Destination] = {}
        pixels = _PIXELS_ACROSS * min(2, math.ceil(fit.scale))
        self._backdrop = backdrop(draw_map, cx.pack, cx.play.files, cx.t, pixels / max(roads.size))
        self._brush = Brush(lambda: self.zoom)
        self.pawns = Pawns(cx, roads, self.at, lambda: self.zoom)
        self.is_seen = self._has_closed_in = False
        world = 0, 0, roads.size[0] / unit, roads.size[1] / unit
        super().__init__(world, self._paint, self._tapped, self._held)

    def show(self, ends: Sequence[Destination]) -> None:
        """Light these places. The view stays as it is, unless a tap closed in on the last ones."""
        lit = {end.place: end for end in ends if end.place}
        if self._has_closed_in and lit != self._ends:
            self._has_closed_in = False
            self.show_whole()
        self._ends = lit
        self.redraw()

    def at(self, spot: str) -> Point:
        return self.to_screen(*self._centres[spot])

    def on_width(self, _: object, width: float) -> None:
        self.size_hint_max_y = width * self._roads.size[1] / self._roads.size[0]

    def _nearest(self, point: Point, spots: Iterable[str]) -> str | None:
        """Find the nearest spot within half a finger, however small the cells are."""
        away = {spot: math.dist(self._centres[spot], point) for spot in spots}
        reach = max(0.6, fit.sizes.touch / 2 / self.zoom)
        return min(
            (spot for spot in away if away[spot] <= reach), key=away.__getitem__, default=None
        )

    def _is_between_lights(self, point: Point) -> bool:
        """Whether a finger covers two lights and is on neither, so that the map should close in."""
        away = [math.dist(self._centres[spot], point) for spot in self._ends]
        covered = [each for each in away if each * self.zoom < fit.sizes.touch / 2 - 1]
        return len(covered) > 1 and min(covered) > _LIGHT_RADIUS

    def _spot_at(self, point: Point) -> str | None:
        """Find the spot that is drawn at a point."""
        spot = min(self._centres, key=lambda spot: math.dist(self._centres[spot], point))
        radius = _LIGHT_RADIUS if self._roads.is_cell(spot) else _SITE_RADIUS
        return spot if math.dist(self._centres[spot], point) <= radius else None

    def _tapped(self, point: Point) -> None:
        """Move to a light, or say what any other spot is."""
        under = self._spot_at(point)
        if under is None and self._is_between_lights(point):
            self._has_closed_in = True
            self.zoom_by(fit.sizes.touch / self.zoom, self.to_screen(*point))
            return
        spot = under or self._nearest(point, self._ends)
        if spot in self._ends:
            self._cx.play.do(*self._ends[spot].commands)
        elif spot is None and self._is_on_the_scrap(point):
            cards.open_scrap(self._cx, self._cx.view.player)
        elif spot := spot or self._nearest(point, self._centres):
            self._describe(spot)

    @cached_property
    def _scrap(self) -> Box | None:
        return sites.claim_scrap(FreeSpace(self._roads))

    def _is_on_the_scrap(self, point: Point) -> bool:
        if self._scrap is None:
            return False
        left, top, right, bottom = (side / self._unit_mm for side in self._scrap)
        return left <= point[0] <= right and top <= point[1] <= bottom

    def _describe(self, spot: str) -> None:
        """Say what a spot is. A move there can be tried, to hear why not and to allow it anyway."""
        cx, mover = self._cx, self._cx.view.player
        section, button = cx.section("spot", OnTheMap(spot)), None
        if self._ends and cx.play.is_free:
            others = (it for it in cx.view.sheets if it.seat != mover)
            rival = next((it.seat for it in others if it.place == spot), None)
            move = do.Fight(rival, mover) if rival else do.Move(spot, mover)
            button = Button(cx.t("End the move here"), cx.sending(move))
        scrap = cards.scrap_list(cx, mover) if spot == "scrapyard" and cx.config.deals else None
        rows = map(item_row, section.items)
        cx.play.open_dialog(section.title, *rows, button, scrap, icon="map_marker")

    def _held(self, point: Point) -> None:
        cx, under = self._cx, self._spot_at(point)
        if under and not self._roads.is_cell(under):
            self._describe(under)
        elif spot := self._nearest(point, filter(self._roads.is_cell, self._centres)):
            buttons = (
                Button(
                    cx.names.player(seat),
                    cx.sending(do.PlacePawn(seat, spot)),
                    cx.icon(seat),
                    colour=cx.colour(seat),
                )
                for seat in cx.config.seats
            )
            title = cx.t("{place}: who is there?", place=cx.names.place(spot))
            cx.play.open_dialog(title, Grid(buttons, 200), icon="pencil", note=cx.t("Correction"))

    def _paint(self) -> None:
        if not self.is_seen:
            return
        self._backdrop.draw(self, self._world)
        if self._ends:
            _, _, across, down = self._world
            self._brush.bar(
                self.to_screen(across / 2, down / 2), across, down, style.SOOT.faded(1 - _DUSK)
            )
        for spot, end in self._ends.items():
            self._light(self.at(spot), end)
        self.pawns.draw({spot: end.icon for spot, end in self._ends.items()})

    def _light(self, at: Point, end: Destination) -> None:
        brush, colour = self._brush, colour_of_end(self._cx, end)
        if not end.is_plain:
            brush.disc(at, 0.68, colour.faded(0.35))
        brush.disc(at, 0.46, theme.INK)
        brush.disc(at, _LIGHT_RADIUS, colour)
        if end.icon:
            brush.icon(at, end.icon, 0.6, style.SOOT)
        else:
            brush.text(at, end.number, 0.48, style.SOOT)


def colour_of_end(cx: Context, end: Destination) -> theme.Colour:
    if end.rival:
        return cx.paint(end.rival)
    return style.HAZARD if end.number else style.colour_of_place(str(end.place))
