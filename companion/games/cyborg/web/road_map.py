"""The marks on the browser's map: the spots to ask about, the lit ends of a move, and the pawns."""

import math
from collections.abc import Iterator, Sequence

from companion.games.cyborg.art import style
from companion.games.cyborg.rules.content import Roads
from companion.games.cyborg.rules.view import View
from companion.games.cyborg.screens.destinations import Destination
from companion.games.cyborg.screens.focus import OnTheMap
from companion.games.cyborg.text.names import CyborgNames
from companion.session.seat_screen import Action
from companion.web.game_page import MapView, Mark

_SITE, _LIGHT, _PAWN, _ELBOW_ROOM = 1.4, 0.92, 1.0, 0.8
"""Sizes, in the shortest step between two spots."""


class RoadMap:
    """Makes the map's views for one table in one language."""

    def __init__(self, names: CyborgNames, roads: Roads) -> None:
        self._names, self._roads, centres = names, roads, roads.centres
        steps = ((here, there) for here, links in roads.links.items() for there in links)
        self._unit = min(math.dist(centres[here], centres[there]) for here, there in steps)
        self._spots = {spot: self._spot(spot) for spot in centres}

    def view(self, game: View, ends: Sequence[Destination], *, with_cells: bool) -> MapView:
        """Light the ends. Any other location can be asked about, and `with_cells` any cell too."""
        lit = {end.place: end for end in ends if end.place}
        spots = (
            mark
            for spot, mark in self._spots.items()
            if spot not in lit and (with_cells or not self._roads.is_cell(spot))
        )
        lights = (self._light(spot, end) for spot, end in lit.items())
        here = game.sheet(game.player).place
        return MapView(
            *self._roads.size,
            marks=(*spots, *self._pawns(game), *lights),
            follow=self._roads.centres[here] if here else None,
            cell=self._unit * 1.5,
        )

    def _spot(self, spot: str) -> Mark:
        name, size = self._names.place(spot), _LIGHT if self._roads.is_cell(spot) else _SITE
        about = Action(name, focus=OnTheMap(spot))
        x, y = self._roads.centres[spot]
        return Mark(x, y, size * self._unit, name, "spot", action=about, key=spot)

    def _light(self, spot: str, end: Destination) -> Mark:
        x, y = self._roads.centres[spot]
        return Mark(
            x,
            y,
            (_LIGHT if end.is_plain else _SITE) * self._unit,
            end.label,
            "light fight" if end.rival else "light end",
            text=end.number,
            icon=end.icon,
            colour=style.HAZARD if end.number or end.rival else style.colour_of_place(spot),
            action=end,
            key=f"end-{spot}",
        )

    def _pawns(self, game: View) -> Iterator[Mark]:
        pack = self._names.pack
        for sheet in game.sheets:
            if sheet.place and sheet.character:
                together = [it.seat for it in game.sheets if it.place == sheet.place]
                aside = (together.index(sheet.seat) - (len(together) - 1) / 2) * _ELBOW_ROOM
                x, y = self._roads.centres[sheet.place]
                yield Mark(
                    x + aside * self._unit,
                    y,
                    _PAWN * self._unit,
                    self._names.player(sheet.seat),
                    "piece chosen" if sheet.seat == game.player else "piece",
                    icon=style.icon_of_character(pack, sheet.character),
                    colour=style.colour_of(pack, sheet.character),
                    key=f"pawn-{sheet.seat}",
                )
