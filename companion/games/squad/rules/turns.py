"""Whose figure may do what, and when: the four phases and the die for extra actions (K20, K25).

A table without a map enters only some of what it does, so nothing here binds it (K39).
"""

from dataclasses import replace
from typing import Any, NamedTuple, get_args

from companion.engine.rules.protocol import Refusal
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules.content import Action, Pack, Phase
from companion.games.squad.rules.state import Doings
from companion.games.squad.rules.transaction import Transaction

PHASES: tuple[Phase, ...] = get_args(Phase)
_NOTHING_YET = Doings()
_LOWEST_FACE = 1


class Act(NamedTuple):
    """A command's part in a figure's turn. One with no phase is free."""

    figure: str
    phase: Phase | None = None
    action: Action | None = None


def act_of(tx: Transaction, command: do.SquadCommand) -> Act | None:
    match command:
        case do.Shoot(figure) | do.Throw(figure):
            return Act(figure, "shoot")
        case do.UseSkill(hero, skill):
            return Act(hero, tx.pack.skills[skill].phase)
        case do.RaiseAttribute(figure) | do.Recharge(figure) | do.Pass(figure) | do.Move(figure):
            return Act(figure)
    if isinstance(command, do.Extra):
        figure, action = extra_action(tx.pack, command)
        return Act(figure, "extra", action)
    return None


def extra_action(pack: Pack, extra: do.Extra) -> tuple[str, Action]:
    """Return who does an extra action, and which line of the pack's costs it is."""
    match extra:
        case do.Reload(figure):
            return figure, "reload"
        case do.ChangeAmmo(figure):
            return figure, "ammo"
        case do.ChangeWeapon(figure):
            return figure, "weapon"
        case do.UseItem(figure, item):
            return figure, "call" if pack.items[item].kind == "call" else "heal"
        case do.Install(hero):
            return hero, "install"
        case do.Climb(figure):
            return figure, "climb"
        case do.Buy(hero=hero):
            return hero, "buy"
        case do.Open(hero):
            return hero, "open"


def doings(tx: Transaction, figure: str) -> Doings:
    return tx.state.doings.get(figure, _NOTHING_YET)


def note(tx: Transaction, figure: str, **changes: Any) -> None:
    if tx.city:
        every = {**tx.state.doings, figure: replace(doings(tx, figure), **changes)}
        tx.change(doings={name: each for name, each in every.items() if each != _NOTHING_YET})


def mark(tx: Transaction, figure: str, *, acted: bool = True) -> None:
    """Tick a figure as having acted, or clear its tick. With a map, its doings say more."""
    if tx.city is None:
        others = (each for each in tx.state.acted if each != figure)
        tx.change(acted=tuple(sorted([*others, figure] if acted else others)))


def is_open(done: Doings, phase: Phase) -> bool:
    """Say whether a figure may still act in a phase.

    A move that can be amended keeps its own phase open.
    """
    is_amending = phase == "move" and done.move is not None
    return is_amending or PHASES.index(done.phase) <= PHASES.index(phase)


def why_not(tx: Transaction, act: Act) -> Refusal | None:
    if tx.city is None:
        return None
    sides = tx.sides_of(tx.state.player)
    if tx.figure(act.figure).side not in sides:
        return no.OutOfTurn(act.figure)
    if act.phase and (refusal := why_not_this_figure(tx, act.figure)):
        return refusal
    done = doings(tx, act.figure)
    if act.phase and not is_open(done, act.phase):
        return no.PhaseOver(act.figure, act.phase)
    return shortfall(tx, done, act.action) if act.action else None


def why_not_this_figure(tx: Transaction, figure: str) -> Refusal | None:
    if tx.options.figures_a_turn == "all":
        return None
    sides = tx.sides_of(tx.state.player)
    others = (each.id for each in tx.living() if each.side in sides and each.id != figure)
    return next((no.OneFigureATurn(each) for each in others if each in tx.state.doings), None)


def begin(tx: Transaction, act: Act) -> None:
    """Begin a figure's act, which closes the phases before it and makes its move final."""
    if act.phase != "move":
        settle(tx, act.figure)
    if act.phase:
        reach_phase(tx, act.figure, act.phase)


def settle(tx: Transaction, figure: str) -> None:
    note(tx, figure, move=None)


def settle_all(tx: Transaction) -> None:
    """Make every move final, as any die does (K21)."""
    for figure in tx.state.doings:
        settle(tx, figure)


def reach_phase(tx: Transaction, figure: str, phase: Phase) -> None:
    note(tx, figure, phase=max(doings(tx, figure).phase, phase, key=PHASES.index))


def shortfall(tx: Transaction, done: Doings, action: Action) -> Refusal | None:
    if tx.options.extra_actions == "one":
        return no.OneActionATurn() if done.spent else None
    cost = tx.pack.costs[action]
    if done.points is not None and done.spent + cost > done.points:
        return no.TooFewActionPoints(cost, max(0, done.points - done.spent))
    return None


def needs_die(tx: Transaction, done: Doings, action: Action) -> bool:
    """Say whether the die for extra actions must be rolled now.

    It is asked for once an action is chosen, unless any face would pay for it (K25).
    """
    if tx.city is None or tx.options.extra_actions == "one" or done.points is not None:
        return False
    return done.spent + tx.pack.costs[action] > _LOWEST_FACE
