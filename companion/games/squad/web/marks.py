"""What a browser's map shows over the city, and what a tap on each thing does."""

from collections.abc import Iterator
from dataclasses import replace

from companion.engine.rules.pictures import Emblem
from companion.engine.text.language import signed
from companion.games.squad.art.emblems import item_emblem, portrait_or
from companion.games.squad.art.icons import chest_icon
from companion.games.squad.art.map import MARGIN
from companion.games.squad.art.sides import side_look
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.city import City
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import TRADER, split_figure_id
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.tasks import next_place
from companion.games.squad.rules.view import View
from companion.games.squad.screens import targets
from companion.games.squad.screens.actions import MOVE, THROW
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.text.names import SquadNames
from companion.media import theme
from companion.media.theme import Colour
from companion.session.seat_screen import Action, SeatKnowledge, SeatScreen
from companion.web.game_page import MapView, Mark

_FINGER = 1.4
"""Cells under a finger as a seat's page opens, so that it sees one move."""


class CityMarks:
    """Makes one drawing's map.

    A tap on a lit cell moves there, and one on a figure of the mover's chooses it. Any other asks
    about its cell, which for a target brings up the shot.
    """

    def __init__(
        self, names: SquadNames, city: City, now: SeatKnowledge, focus: SquadFocus
    ) -> None:
        self._names, self._city, self._now, self._focus = names, city, now, focus
        self._view: View = now.view

    def map_view(self, screen: SeatScreen) -> MapView:
        plan, pick, view = self._city.map, self._focus.pick, self._view
        if pick and pick.is_misplaced:
            marks = [*self._free_streets(pick), *self._figures({})]
        else:
            shots = targets.on_show(view, pick) if pick else {}
            badges = {cell: f"{targets.chance(aim)}%" for cell, aim in shots.items()}
            lights = list(self._lights(screen))
            lit = {it.place: it for it in screen.actions if it.kind == MOVE}
            marks = [*lights, *self._things(lit), *self._figures(badges)]
        size = plan.columns + 2 * MARGIN, plan.rows + 2 * MARGIN
        return MapView(*size, tuple(marks), self._in_play(), _FINGER)

    def _in_play(self) -> tuple[float, float] | None:
        """Give the point to keep in sight: the chosen figure, the last to act, or the next."""
        view, pick = self._view, self._focus.pick
        own = (it.id for it in targets.movers(view))
        chosen = [view.aim.shot.shooter] if view.aim else [pick.figure] if pick else []
        sheets = map(view.sheet, (*chosen, *targets.have_acted(view), *own))
        return next((self._at(it.cell) for it in sheets if it and it.cell), None)

    def _lights(self, screen: SeatScreen) -> Iterator[Mark]:
        """Yield the chosen weapon's bands, the cells within reach, and those under fire."""
        names, view, pick = self._names, self._view, self._focus.pick
        if pick and (sheet := view.sheet(pick.figure)):
            for cell, band in targets.bands(names.config, view, pick).items():
                yield self._mark(
                    cell, f"{cell}: {names.band(band)}", "cell band", theme.GRADES[band]
                )
            colour = side_look(names.pack, sheet.side)[0].mixed(theme.INK, 0.4)
            for it in screen.actions:
                if it.place and it.kind == MOVE:
                    yield self._mark(it.place, it.label, "cell", colour, action=it)
                elif it.place and it.kind == THROW:
                    ask = self._ask(it.place, it.label)
                    yield self._mark(it.place, it.label, "cell", theme.ROSE, "bomb", ask)
        for cell in view.covered:
            yield self._mark(cell, names.t("{cell} is under fire", cell=cell), "cell", theme.ROSE)
        if asked := self._focus.cell:
            yield replace(self._mark(asked, asked, "asked", theme.INK), key="asked")

    def _free_streets(self, pick: Pick) -> Iterator[Mark]:
        taken = {it.cell for it in self._view.figures()}
        for cell in (it for it in self._city.neighbours if it not in taken):
            put = Action(cell, (do.PlaceFigure(pick.figure, cell),))
            yield self._mark(cell, cell, "cell band", theme.INK, action=put)

    def _things(self, lit: dict[Cell | None, Action]) -> Iterator[Mark]:
        """Yield the loot, the tasks' flags and the trader. On a lit cell they let a tap through."""
        names, view, plan = self._names, self._view, self._city.map
        t, pack, story = names.t, names.pack, names.config.story

        def thing(cell: Cell, label: str, look: str, colour: Colour, icon: Emblem) -> Mark:
            is_bare = cell not in lit and not (self._focus.pick and self._focus.pick.weapon)
            ask = self._ask(cell, label) if is_bare else None
            return self._mark(cell, f"{label}, {cell}", f"thing {look}", colour, icon, ask)

        for cell, intellect in view.chests.items() if story.has_squad else ():
            if cell not in view.opened:
                yield thing(cell, t("Chest"), "", theme.GOLD, chest_icon(intellect))
        for cell, held in view.pickups.items() if story.has_squad else ():
            if cell not in view.picked_up:
                item = pack.items[held]
                yield thing(
                    cell, names.item(held), "", theme.GRADES[item.grade], item_emblem(pack, held)
                )
        for task in view.progress:
            if place := next_place(pack.tasks[task.id].goal, task):
                cell = plan.places[story.stand_in(place)][-1]
                colour = theme.GOLD if pack.tasks[task.id].is_main else theme.INK
                yield thing(cell, names.task(task.id), "", colour, "flag_variant")
        if view.trader and (stall := view.trader.cell):
            yield thing(stall, names.place(TRADER), "trader", theme.GOLD, "incognito")

    def _figures(self, badges: dict[Cell, str]) -> Iterator[Mark]:
        names, view, pick = self._names, self._view, self._focus.pick
        wounds = {it.figure: signed(-it.damage) for it in view.aim.victims} if view.aim else {}
        chosen = view.aim.shot.shooter if view.aim else pick and pick.figure
        movers = {it.id for it in targets.movers(view)} if self._now.is_free else set()
        aimed_at = {*badges, *(targets.throws(view, pick) if pick else ())}
        for sheet in view.figures():
            if not (cell := sheet.cell):
                continue
            name, (colour, shape) = names.figure(sheet.id), side_look(names.pack, sheet.side)
            if sheet.id in movers and cell not in aimed_at:
                action = Action(name, focus=self._focus.on(Pick(sheet.id)))
            else:
                action = self._ask(cell, name)
            states = {
                "chosen": sheet.id == chosen,
                "leader": sheet.is_leader,
                "acted": sheet.id in view.doings,
                "ready": sheet.id in movers and sheet.id in view.yet_to_act,
                "wounded": sheet.lives < sheet.full_lives,
            }
            yield Mark(
                *self._at(cell),
                1,
                name,
                " ".join(["fighter", shape, *(it for it, holds in states.items() if holds)]),
                text=_letter(names, sheet),
                icon=portrait_or(names.pack, sheet.id, shape),
                badge=badges.get(cell) or wounds.get(sheet.id, ""),
                colour=colour,
                action=action,
                key=sheet.id,
            )

    def _ask(self, cell: Cell, label: str) -> Action:
        return Action(label, focus=replace(self._focus, cell=cell))

    def _mark(
        self,
        cell: Cell,
        label: str,
        look: str,
        colour: Colour,
        icon: Emblem = "",
        action: Action | None = None,
    ) -> Mark:
        return Mark(*self._at(cell), 1, label, look, icon=icon, colour=colour, action=action)

    def _at(self, cell: Cell) -> tuple[float, float]:
        tile = self._city.tiles[cell]
        return tile.x + 0.5 + MARGIN, tile.y + 0.5 + MARGIN


def _letter(names: SquadNames, sheet: Sheet) -> str:
    """Give a figure's token's number, or else its initial."""
    return str(split_figure_id(sheet.id)[1] or names.figure(sheet.id)[0])
