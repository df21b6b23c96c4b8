"""A turn on the map: which figure is next, and what those that have moved can still do."""

from dataclasses import replace

from companion.engine.rules.protocol import Command
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.aiming import Aim
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import Band
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.view import View
from companion.games.squad.screens import targets
from companion.games.squad.screens.actions import DEED, actions
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.screens.legend import legend
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.questions import needs, stakes
from companion.session.seat_screen import Action, Item, SeatKnowledge, Section

TARGETS, FOLLOW_UPS = "map targets", "follow-ups"
"""The kinds of section: the shots on show, and the deeds of figures that have moved."""


def suggestion(view: View) -> Pick | None:
    """Choose the figure that nobody has to tap: the next to move, or else the last that did."""
    figures, acted = [it.id for it in targets.movers(view) if it.cell], targets.have_acted(view)
    start = figures.index(acted[0]) if acted else 0
    waiting = (it for it in figures[start:] + figures[:start] if is_yet_to_move(view, it))
    figure = next(waiting, None) or next(iter(acted), None)
    return Pick(figure, is_suggested=True) if figure else None


def pick_after(before: View, view: View, pick: Pick | None) -> Pick | None:
    """Give the chosen figure after a change to the game.

    A person's own choice stands until somebody moves, or until it has acted and has no shot left.
    A figure whose move is undone is chosen again.
    """
    if (before.time, before.player) != (view.time, view.player):
        return suggestion(view)
    if undone := [it for it in targets.have_acted(before) if it in view.yet_to_act]:
        return Pick(undone[0], is_suggested=True)
    own = pick.still_in(view) if pick and not pick.is_suggested else None
    cells = {sheet.id: sheet.cell for sheet in before.figures()}
    has_moved = any(it.cell != cells.get(it.id) for it in view.figures() if it.id in view.doings)
    if own and not has_moved and (before.doings == view.doings or targets.aims(view, own)):
        return own
    return suggestion(view)


def worth_doing(now: SeatKnowledge, names: SquadNames) -> list[tuple[str, Command]]:
    """List what each figure that has acted would be sorry to forget, the latest figure first."""
    view: View = now.view
    sheets = list(filter(None, map(view.sheet, targets.have_acted(view))))
    choices = [it for it in now.choices if not isinstance(it, do.Move)] if sheets else []
    return [(it.id, each) for it in sheets for each in choices if _is_worth(names, view, it, each)]


def reminder(names: SquadNames, figure: str, command: Command) -> str:
    """Say that a figure can still do one of the things that are worth doing."""
    t, who = names.t, names.figure(figure)
    match command:
        case do.Shoot():
            return t("{who} can still shoot.", who=who)
        case do.Throw():
            return t("{who} can still throw a grenade.", who=who)
        case do.Open():
            return t("{who} can still open a chest.", who=who)
        case do.Climb():
            return t("{who} can still climb the hatch.", who=who)
        case do.Reload():
            return t("{who} can still reload.", who=who)
        case do.UseItem():
            return t("{who} is wounded, and can still use supplies.", who=who)
    return t("{who} can still spend experience.", who=who)


def map_sections(names: SquadNames, now: SeatKnowledge, focus: SquadFocus) -> list[Section]:
    """Make the sections that only a map has."""
    return [
        *legend(names, now.view, focus.cell),
        *_targets(names, now, focus.pick),
        *_follow_ups(names, now, focus.pick),
    ]


def verdicts(names: SquadNames, shot: do.Shot) -> tuple[Action, Action]:
    """Make Hit and Miss, for a table that reads its own dice."""
    return (
        Action(names.t("Hit"), (replace(shot, hit=True),)),
        Action(names.t("Miss"), (replace(shot, hit=False),)),
    )


def _targets(names: SquadNames, now: SeatKnowledge, pick: Pick | None) -> list[Section]:
    """List the shots on show, or the chosen grenade's throws, with what each needs and would do."""
    if not (pick and now.is_free) or pick.is_misplaced:
        return []
    aims = targets.on_show(now.view, pick) | targets.throws(now.view, pick)
    items = tuple(_target(names, cell, aim, aim.band) for cell, aim in aims.items() if aim.band)
    return [Section(TARGETS, names.t("At whom?"), items)] if items else []


def _target(names: SquadNames, cell: Cell, aim: Aim, band: Band) -> Item:
    shot = aim.shot
    at, icon = (
        (cell, "bomb") if isinstance(shot, do.Throw) else (names.figure(shot.target), "crosshairs")
    )
    detail = f"{needs(names, aim, band)} {stakes(names, aim)}"
    return Item(f"{names.figure(shot.shooter)}: {at}", detail, icon, cell, verdicts(names, shot))


def _follow_ups(names: SquadNames, now: SeatKnowledge, pick: Pick | None) -> list[Section]:
    """List the deeds of those who have acted, so that a suggested figure does not hide them."""
    if not (pick and pick.is_suggested and now.is_free):
        return []
    worth = [it for it in worth_doing(now, names) if not isinstance(it[1], do.Shot)]
    commands, items = [command for _, command in worth], []
    for figure in dict.fromkeys(figure for figure, _ in worth if figure != pick.figure):
        deeds = (it for it in actions(names, now, SquadFocus(Pick(figure))) if it.kind == DEED)
        kept = tuple(it for it in deeds if all(each in commands for each in it.commands))
        items.append(Item(names.figure(figure), key=figure, actions=kept))
    return [Section(FOLLOW_UPS, names.t("Still to do"), tuple(items))] if items else []


def is_harmless(deed: Action) -> bool:
    """Say whether a deed uses nothing up, and so may stand where a finger has just been."""
    return all(isinstance(it, do.Open | do.Climb | do.Reload) for it in deed.commands)


def is_yet_to_move(view: View, figure: str) -> bool:
    """Say whether a figure has its move before it, though it may have done something free."""
    done = view.doings.get(figure)
    return done.phase == "move" if done else figure in view.yet_to_act


def _is_worth(names: SquadNames, view: View, sheet: Sheet, choice: Command) -> bool:
    match choice:
        case do.Shoot(doer) | do.Throw(doer):
            return doer == sheet.id and targets.is_at_another_player(view, choice)
        case do.Open(doer) | do.Buy(hero=doer) | do.RaiseAttribute(doer) | do.Recharge(doer):
            return doer == sheet.id
        case do.Climb(sheet.id):
            return not view.doings[sheet.id].spent  # or it has just come up that way
        case do.Reload(sheet.id):
            return sheet.in_hand is not None and not sheet.in_hand.rounds
        case do.UseItem(sheet.id, item):
            return names.pack.items[item].kind == "supply" and sheet.lives < sheet.full_lives
    return False
