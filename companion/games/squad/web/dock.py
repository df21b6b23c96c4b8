"""What stands under a browser's map: the chosen figure's orders, a shot, or what a cell holds."""

from dataclasses import replace
from typing import NamedTuple

from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.view import View
from companion.games.squad.screens import map_turn, targets
from companion.games.squad.screens.actions import DEED, WEAPON
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.screens.legend import STREET, legend
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Action, Item, SeatScreen, Section


class Orders(NamedTuple):
    """The chosen figure, its weapons, what is worth doing, and the way on to the next figure."""

    sheet: Sheet
    weapons: list[Action]
    deeds: list[Action]
    next_figure: Action


class Shot(NamedTuple):
    """The shot at the cell that was tapped: what it needs, and the ways to say what came of it."""

    about: Item
    band: str
    dice: Action


def orders(names: SquadNames, view: View, screen: SeatScreen, focus: SquadFocus) -> Orders | None:
    """Gather the chosen figure's orders. A deed that uses something up is only on its sheet."""
    if not (focus.pick and (sheet := view.sheet(focus.pick.figure))):
        return None
    earlier = [
        replace(deed, note=it.label, focus=deed.focus and _opened(focus, deed, it.key))
        for it in items(screen, map_turn.FOLLOW_UPS)
        for deed in it.actions
    ]
    own = [replace(it, note=names.figure(sheet.id)) for it in screen.actions if it.kind == DEED]
    deeds = sorted(filter(map_turn.is_harmless, earlier + own), key=lambda it: not it.commands)
    movers = [it.id for it in targets.movers(view) if it.cell]
    after = movers.index(sheet.id) + 1 if sheet.id in movers else 0
    others = [it for it in movers[after:] + movers[:after] if it != sheet.id]
    following = min(others, key=lambda it: it not in view.yet_to_act, default=None)
    way_on = focus.on(Pick(following)) if following else None
    weapons = [it for it in screen.actions if it.kind == WEAPON]
    return Orders(
        sheet, weapons, deeds, Action(names.t("Next figure"), (), "skip_next", focus=way_on)
    )


def shot(names: SquadNames, view: View, screen: SeatScreen, focus: SquadFocus) -> Shot | None:
    about = next((it for it in items(screen, map_turn.TARGETS) if it.key == focus.cell), None)
    if not (about and focus.pick):
        return None
    aim = (targets.on_show(view, focus.pick) | targets.throws(view, focus.pick))[about.key]
    return Shot(
        about, aim.band or "grey", Action(names.t("Enter the dice"), (aim.shot,), "dice_d10")
    )


def contents(names: SquadNames, view: View, focus: SquadFocus) -> Section | None:
    """Say what is on the cell that was tapped. A plain street is left out under anything else."""
    for found in legend(names, view, focus.cell):
        return replace(
            found, items=tuple(it for it in found.items if it.key != STREET) or found.items
        )
    return None


def items(screen: SeatScreen, kind: str) -> tuple[Item, ...]:
    return tuple(it for section in screen.sections if section.kind == kind for it in section.items)


def _opened(focus: SquadFocus, deed: Action, figure: str) -> SquadFocus:
    """Give this page's own focus on the shop or the training that a deed leads to."""
    assert isinstance(deed.focus, SquadFocus)
    return focus.open(deed.focus.page or "sheet", figure, deed.focus.seller)
