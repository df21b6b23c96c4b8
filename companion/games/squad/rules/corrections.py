"""Setting the app right, where the table knows better."""

from dataclasses import replace

from companion.engine.rules.protocol import Refusal, Unknown, outside
from companion.games.squad.rules import (
    clock,
    existence,
    experience,
    fired_guns,
    forces,
    gear,
    heroes,
    movement,
    routes,
    sheets,
    stats,
    trader,
    turns,
    wounds,
)
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules.effects import Cause
from companion.games.squad.rules.state import Figure
from companion.games.squad.rules.transaction import Transaction

HIGHEST = 99
_HIGHEST_STAT = 999


def why_not(tx: Transaction, command: do.SquadCorrection) -> Refusal | None:
    match command:
        case do.ShiftClock(hours):
            return clock.why_not_shift(hours, clock.LONGEST_SHIFT)
        case do.SetTurn(player):
            no_seat = outside(player, 1, len(tx.seats))
            return no_seat or (None if tx.sides_of(player) else no.PlayerIsOut())
        case do.SetBalance(_, points):
            return outside(points, 0, experience.MOST_POINTS)
        case do.SetLives(name, lives):
            figure = tx.find(name)
            return _why_not_lives(tx, figure, lives) if figure else Unknown(name)
        case do.SetAttribute(hero, _, value):
            return existence.hero(tx, hero) or outside(value, 1, HIGHEST)
        case do.SetStat(figure):
            return existence.living(tx, figure) or _why_not_stat(tx, command)
        case do.SetToken(hero):
            return existence.hero(tx, hero)
        case do.SetTickets(hero, tickets):
            return existence.hero(tx, hero) or outside(tickets, 0, HIGHEST)
        case do.SetRounds(figure, rounds):
            return existence.living(tx, figure) or _why_not_rounds(tx, figure, rounds)
        case do.SetTraderHours(hours):
            return outside(hours, 0, trader.STAY) if tx.state.trader else no.NoTraderToTime()
        case do.SetTimer(timer, hours):
            if timer not in range(len(tx.state.timers)):
                return Unknown(str(timer))
            return outside(hours, 0, clock.LONGEST_SHIFT)
        case do.PlaceFigure(figure, cell):
            return existence.living(tx, figure) or routes.why_not_stand(tx, figure, cell)
        case do.AddFigure(kind):
            return existence.among(kind, tx.pack.kinds) or _why_not_add(tx, kind)
        case do.GiveItem(hero, item):
            return existence.hero(tx, hero) or existence.among(item, tx.pack.items)
        case do.DropItem(hero, item):
            return existence.hero(tx, hero) or gear.why_not_part(tx, tx.figure(hero), item)


def _why_not_lives(tx: Transaction, figure: Figure, lives: int) -> Refusal | None:
    """Find the objection to setting a figure's lives.

    More than a figure's full lives may be a slip of the finger, so the table must insist.
    """
    full = stats.of(tx, figure).full_lives
    too_many = no.MoreThanFullLives(figure.id, full) if lives > full else None
    return outside(lives, 0, max(full, wounds.MOST_LIVES)) or too_many


def _why_not_rounds(tx: Transaction, figure: str, rounds: int) -> Refusal | None:
    if (weapon := gear.in_hand(tx.pack, tx.figure(figure))) is None:
        return no.Unarmed(figure)
    if not gear.has_magazine(tx.pack, weapon):
        return no.NoMagazine(weapon)
    return outside(rounds, 0, gear.full_magazine(tx.pack, weapon).rounds)


def _why_not_stat(tx: Transaction, command: do.SetStat) -> Refusal | None:
    if _number(tx, tx.figure(command.figure), command.stat) is None:
        return no.Unarmed(command.figure)
    return outside(command.value, 0, _HIGHEST_STAT)


def _number(tx: Transaction, figure: Figure, stat: do.Adjustable) -> int | None:
    return sheets.sheet(tx.config, figure, tx.state.timers).number(stat)


def _set_stat(tx: Transaction, figure: Figure, stat: do.Adjustable, value: int) -> None:
    """Adjust a figure so that one of its numbers comes to this value.

    A number that effects have pushed below 0 reads as 0, so it is measured when lifted clear.
    """
    others = tuple(each for each in figure.adjustments if each[0] != stat)
    lifted = _number(tx, replace(figure, adjustments=((stat, _HIGHEST_STAT),)), stat)
    assert lifted is not None
    amount = value - (lifted - _HIGHEST_STAT)
    tx.alter(figure.id, adjustments=(*others, (stat, amount)) if amount else others)


def newcomers(tx: Transaction, side: str) -> tuple[str, ...]:
    """List the kinds of figure that the table may add to a side."""
    kinds = (kind.id for kind in tx.pack.kinds.values() if kind.side == side)
    return tuple(kind for kind in kinds if not _why_not_add(tx, kind))


def _why_not_add(tx: Transaction, kind: str) -> Refusal | None:
    """Find the objection to adding a figure.

    Only its leader brings back a faction that is out (K7).
    """
    side = tx.pack.sides[tx.pack.kinds[kind].side]
    if tx.find(kind):
        return no.AlreadyInPlay(kind)
    seated = any(side.id in seat for seat in tx.seats)
    if not seated or not (side.id in tx.sides() or side.leader == kind):
        return no.SideNotPlaying(side.id)
    return None


def correct(tx: Transaction, command: do.SquadCorrection) -> None:
    match command:
        case do.ShiftClock(hours):
            clock.shift(tx, hours)
        case do.SetTurn(player):
            clock.hand_over(tx, player, tx.state.time)
        case do.SetBalance("carried", points):
            experience.book(tx, Cause("correction"), carried=points - tx.state.carried)
        case do.SetBalance(_, points):
            experience.book(tx, Cause("correction"), banked=points - tx.state.banked)
        case do.SetLives(figure, lives):
            wounds.set_lives(tx, tx.figure(figure), lives)
        case do.SetAttribute(hero, attribute, value):
            heroes.set_attribute(tx, hero, attribute, value)
        case do.SetStat(figure, stat, value):
            _set_stat(tx, tx.figure(figure), stat, value)
        case do.SetToken(hero, held):
            tx.alter(hero, has_token=held)
        case do.SetTickets(hero, tickets):
            tx.alter(hero, tickets=tickets)
        case do.SetRounds(figure, rounds):
            holder = tx.figure(figure)
            loaded = gear.magazine(tx.pack, holder, gear.in_hand(tx.pack, holder) or "")
            gear.fit(tx, figure, replace(loaded, rounds=rounds))
        case do.SetTraderHours(hours):
            trader.set_hours(tx, hours)
        case do.SetTimer(index, hours):
            timers = list(tx.state.timers)
            timers[index] = replace(timers[index], ends=tx.state.time + hours)
            tx.change(timers=tuple(timers))
            clock.end_timers(tx)
        case do.PlaceFigure(figure, cell):
            turns.settle(tx, figure)
            movement.put(tx, figure, cell, "hand")
        case do.AddFigure(kind):
            forces.bring_back(tx, tx.pack.kinds[kind].side)
            forces.enter(tx, kind)
        case do.GiveItem(hero, item):
            heroes.give(tx, hero, item)
            fired_guns.pick_up(tx, hero, item)
        case do.DropItem(hero, item):
            gear.take(tx, hero, item)
