"""Who may act, what a chosen figure can reach and shoot at, and what a tap on the map sends."""

from companion.games.squad.rules import commands as do
from companion.games.squad.rules import ranges, turns
from companion.games.squad.rules.aiming import Aim
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import Band
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.view import View
from companion.games.squad.screens.focus import Pick
from companion.session.seat_screen import SeatKnowledge


def movers(view: View) -> list[Sheet]:
    """List the living figures of the player to move."""
    sides = (side for side in view.sides if side.player == view.player)
    return [sheet for side in sides for sheet in side.figures if sheet.lives]


def have_acted(view: View) -> list[str]:
    """List those of them on the map that have acted this turn, the last to begin first."""
    standing = {sheet.id for sheet in movers(view) if sheet.cell}
    return [figure for figure in reversed(list(view.doings)) if figure in standing]


def _has_just_moved(view: View) -> Sheet | None:
    """Give the last figure to act, if its shot is still before it."""
    latest = (it for it in have_acted(view)[:1] if turns.is_open(view.doings[it], "shoot"))
    return next(map(view.sheet, latest), None)


def figure_at(view: View, cell: Cell | None) -> Sheet | None:
    """Give the figure that stands on a cell."""
    return next((sheet for sheet in view.figures() if cell and sheet.cell == cell), None)


def moves(now: SeatKnowledge, pick: Pick) -> list[do.Move]:
    """List the chosen figure's moves. It has none while it takes aim."""
    if pick.weapon or not now.is_free:
        return []
    return [it for it in now.choices if isinstance(it, do.Move) and it.figure == pick.figure]


def aims(view: View, pick: Pick) -> list[Aim]:
    """List the shots on the map that the chosen figure could take, with the chosen weapon.

    A tap on a figure of the player's other side chooses it, unless a weapon has been chosen.
    """
    own = (aim for aim in view.aims if aim.shot.shooter == pick.figure)
    if pick.weapon:
        return [aim for aim in own if aim.shot.weapon == pick.weapon]
    return [aim for aim in own if is_at_another_player(view, aim.shot)]


def is_at_another_player(view: View, shot: do.Shot) -> bool:
    """Say whether a shot's target, or anyone in a throw's blast, is not the mover's own."""
    own = {sheet.id for sheet in movers(view)}
    if isinstance(shot, do.Shoot):
        return shot.target not in own
    caught = (it.figure for aim in view.throws if aim.shot == shot for it in aim.victims)
    return not own.issuperset(caught)


def throws(view: View, pick: Pick) -> dict[Cell, Aim]:
    """Give the throws of the chosen grenade that would land near an enemy, by their cells."""
    return {
        shot.at: aim
        for aim in view.throws
        if isinstance(shot := aim.shot, do.Throw)
        and (shot.shooter, shot.weapon) == (pick.figure, pick.weapon)
    }


def on_show(view: View, pick: Pick) -> dict[Cell, Aim]:
    """Give the shot that a tap on each target would take.

    While the figure is only suggested, those that have moved come before it, the latest first.
    """
    earlier = map(Pick, have_acted(view) if pick.is_suggested else ())
    shots: dict[Cell, Aim] = {}
    for aim in (aim for shooter in (*earlier, pick) for aim in aims(view, shooter)):
        if cell := aimed_cell(view, aim.shot):
            shots.setdefault(cell, aim)
    return shots


def chance(aim: Aim) -> int:
    """Give the chance to hit, in a hundred. A roll of 0 hits too."""
    return min(100, aim.needed(aim.band or "grey") + 1)


def aimed_cell(view: View, shot: do.Shot) -> Cell | None:
    """Give the cell that a grenade is thrown at, or where a shot's target stands."""
    if isinstance(shot, do.Throw):
        return shot.at
    target = view.sheet(shot.target)
    return target.cell if target else None


def bands(config: Config, view: View, pick: Pick) -> dict[Cell, Band]:
    """Give the band of each cell that the chosen weapon can hit."""
    shooter = view.sheet(pick.figure)
    weapon = config.pack.items[pick.weapon].weapon if pick.weapon else None
    if not (config.city and weapon and shooter and shooter.cell):
        return {}
    taken = {sheet.cell for sheet in view.figures() if sheet.cell}
    return ranges.bands(config.city, weapon, shooter.cell, taken)


def tap_command(
    config: Config, view: View, pick: Pick, cell: Cell, *, is_free: bool
) -> do.SquadCommand | None:
    """Give what a tap on a cell means for the chosen figure, or None if it is no order.

    Unlike an action's command, this one may break a rule, so that the table can be told which
    and overrule it. A figure that is only looked at, out of its turn, gets no orders.
    """
    chosen, other = view.sheet(pick.figure), figure_at(view, cell)
    moving = [side.id for side in view.sides if side.player == view.player]
    if pick.is_misplaced:
        return do.PlaceFigure(pick.figure, cell)
    if chosen is None or other == chosen or not is_free:
        return None
    if pick.weapon and config.pack.items[pick.weapon].kind == "grenade":
        return do.Throw(chosen.id, pick.weapon, cell)
    if chosen.side not in moving and not pick.weapon:
        return None
    if aim := on_show(view, pick).get(cell):
        return aim.shot
    if other is None:
        return do.Move(chosen.id, cell) if config.city and cell in config.city.neighbours else None
    if pick.is_suggested:
        chosen = _has_just_moved(view) or chosen
    weapon = pick.weapon or (chosen.in_hand and chosen.in_hand.weapon)
    is_target = other.side != chosen.side and (pick.weapon or other.side not in moving)
    return do.Shoot(chosen.id, weapon, other.id) if weapon and is_target else None
