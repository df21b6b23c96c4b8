"""What each word of the effect vocabulary does (K12)."""

from dataclasses import replace

from companion.games.squad.rules import (
    areas,
    clock,
    experience,
    forces,
    gear,
    heroes,
    midnight,
    ranges,
    stats,
    tasks,
    wounds,
)
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.events import Branched, CruiserReady, EffectBegan, TokenReturned
from companion.games.squad.rules.state import Figure, Timer
from companion.games.squad.rules.steps import (
    Apply,
    ChooseDiscard,
    ChooseFigure,
    ChooseWay,
    ChooseWithin,
    PlaceTrader,
    Recruit,
    RollBranch,
    RollTrophyTen,
)
from companion.games.squad.rules.transaction import Transaction


def meant(tx: Transaction, effect: fx.Targeted, cause: fx.Cause) -> list[Figure]:
    """List the living figures that an effect is meant for.

    On a map, a figure can pick only an enemy that it sees.
    """
    figures = [each for each in tx.living() if stats.is_meant(tx.pack, effect.who, cause, each)]
    city, user = tx.city, tx.find(cause.figure or "")
    if effect.who == "enemy" and city and user and (start := user.cell):
        return [f for f in figures if f.cell and ranges.sees(city, start, f.cell, tx.standing())]
    return figures


def candidates(
    tx: Transaction, effect: fx.FigureEffect, cause: fx.Cause, among: tuple[str, ...] = ()
) -> tuple[str, ...]:
    """List the figures that an effect is meant for and can befall, out of `among` if it has any."""
    figures = (each for each in meant(tx, effect, cause) if not among or each.id in among)
    return tuple(each.id for each in figures if _can_befall(tx, each, effect, cause))


def _can_befall(tx: Transaction, figure: Figure, effect: fx.FigureEffect, cause: fx.Cause) -> bool:
    match effect:
        case fx.Discard():
            return bool(gear.loose_items(figure))
        case fx.DrawTrophy() | fx.Drain():
            return figure.attributes is not None
        case fx.Defect():
            return forces.can_defect(tx, figure, _new_side(effect, cause))
    return True


def _new_side(effect: fx.Defect, cause: fx.Cause) -> str:
    return next(iter(cause.sides), "") if effect.side == "own" else effect.side


def actor(tx: Transaction, cause: fx.Cause) -> int:
    """Give the player who rolls and chooses for an effect."""
    if cause.sides:
        return tx.seat_of(cause.sides[0])
    opener = tx.state.last_opener
    return opener if cause.kind == "card" and tx.sides_of(opener) else tx.state.player


def apply(tx: Transaction, effect: fx.Effect, cause: fx.Cause) -> None:
    if isinstance(effect, fx.FigureEffect) and effect.who in fx.CHOSEN:
        if candidates(tx, effect, cause):
            tx.next(ChooseFigure(effect, cause))
        return
    match effect:
        case fx.Shift(hours):
            clock.shift(tx, hours)
        case fx.BringTrader():
            tx.next(PlaceTrader())
        case fx.Experience(points) if points >= 0:
            experience.earn(tx, points, cause)
        case fx.Experience(points):
            experience.lose(tx, -points, cause)
        case fx.OfferTask(task):
            tasks.offer(tx, task)
        case fx.Cruiser():
            for hero in tx.heroes():
                tx.alter(hero.id, tickets=hero.tickets + 1)
            tx.tell(CruiserReady())
        case fx.Add():
            _add_figures(tx, effect, cause)
        case fx.Modify() | fx.Prices() | fx.Close() | fx.Suspend():
            ends = tx.state.time + effect.hours if effect.hours else clock.next_midnight(tx)
            tx.change(timers=(*tx.state.timers, Timer(effect, cause, ends)))
            tx.tell(EffectBegan(effect, cause))
        case fx.MissTurn():
            _miss_turn(tx, effect, cause)
        case fx.Scatter():
            areas.scatter(tx, effect)
        case fx.Roll():
            tx.next(RollBranch(effect, cause))
        case fx.Choice(ways):
            _offer(tx, ways, cause)
        case fx.Within(where) if tx.city:
            cells = set(areas.cells_in(tx, where))
            apply_among(tx, effect, cause, tuple(it.id for it in tx.living() if it.cell in cells))
        case fx.Within():
            ask_who_is_within(tx, ChooseWithin(effect, cause))
        case fx.Discard() | fx.DrawTrophy() if len(figures := candidates(tx, effect, cause)) > 1:
            # Each figure is asked in turn, and only if what came before has left it in the game.
            tx.next(*(Apply(replace(effect, who=figure), cause) for figure in figures))
        case _:
            for figure in meant(tx, effect, cause):
                if tx.find(figure.id):  # it may have left with its leader a moment ago
                    _affect(tx, figure, effect, cause)


def unnamed(tx: Transaction, step: ChooseWithin) -> tuple[str, ...]:
    """List the figures that the table may yet say are in an effect's place."""
    return tuple(
        it for it in candidates(tx, step.effect.effect, step.cause) if it not in step.named
    )


def ask_who_is_within(tx: Transaction, step: ChooseWithin) -> None:
    if unnamed(tx, step):
        tx.next(step)
    else:
        apply_among(tx, step.effect, step.cause, step.named)


def apply_among(
    tx: Transaction, within: fx.Within, cause: fx.Cause, there: tuple[str, ...]
) -> None:
    """Apply an effect to those of its figures that are there."""
    effect = within.effect
    if not there or not (figures := candidates(tx, effect, cause, there)):
        return
    if effect.who in fx.CHOSEN:
        tx.next(ChooseFigure(effect, cause, figures))
    else:
        tx.next(*(Apply(replace(effect, who=figure), cause) for figure in figures))


def _offer(tx: Transaction, ways: tuple[fx.Outcome, ...], cause: fx.Cause) -> None:
    """Offer the ways of a choice, but none that asks for an item which nobody has to give."""

    def can_be_paid(effect: fx.Effect) -> bool:
        match effect:
            case fx.Discard():
                return bool(candidates(tx, effect, cause))
            case fx.Take(item=item):
                return any(gear.is_loose(figure, item) for figure in meant(tx, effect, cause))
        return True

    ways = tuple(way for way in ways if all(map(can_be_paid, way)))
    if len(ways) > 1:
        tx.next(ChooseWay(ways, cause))
    elif ways:
        follow(tx, ways[0], cause)


def take_roll(tx: Transaction, roll: fx.Roll, cause: fx.Cause, face: int) -> None:
    branches = (each.effects for each in roll.branches if each.low <= face <= each.high)
    follow(tx, next(branches, ()), cause, face)


def follow(tx: Transaction, effects: fx.Outcome, cause: fx.Cause, face: int | None = None) -> None:
    """Set off the outcome that was rolled or chosen."""
    tx.tell(Branched(effects, cause, face))
    if midnight.is_its_line(tx, cause):
        midnight.set_off(tx, effects, cause)
    else:
        tx.next(*(Apply(effect, cause) for effect in effects))


def _miss_turn(tx: Transaction, effect: fx.MissTurn, cause: fx.Cause) -> None:
    players = {tx.seat_of(figure.side) for figure in meant(tx, effect, cause)}
    for player in [actor(tx, cause)] if effect.who == "own" else sorted(players):
        clock.forfeit_turn(tx, player, at_midnight=midnight.is_its_line(tx, cause))


def _add_figures(tx: Transaction, effect: fx.Add, cause: fx.Cause) -> None:
    present = {figure.side for figure in meant(tx, effect, cause)}
    sides = [s for s in tx.sides() if s in present or stats.is_side_meant(effect.who, cause, s)]
    if effect.kind is None:
        on_the_table = tx.options.reinforcements == "dice"
        tx.next(*(Recruit(side, on_the_table) for side in sides for _ in range(effect.count)))
    elif tx.pack.kinds[effect.kind].side in sides:
        for _ in range(effect.count):
            forces.enter(tx, effect.kind)


def _affect(tx: Transaction, figure: Figure, effect: fx.FigureEffect, cause: fx.Cause) -> None:
    if not _can_befall(tx, figure, effect, cause):
        return
    match effect:
        case fx.Heal(lives=lives):
            wounds.heal(tx, figure, lives)
        case fx.Hurt(lives=lives):
            by_squad = cause.figure is not None and SQUAD in cause.sides
            wounds.wound(tx, figure, lives, by_squad=by_squad)
        case fx.Give(item=item):
            heroes.give(tx, figure.id, item)
        case fx.Take(item=item) if gear.is_loose(figure, item):
            gear.take(tx, figure.id, item)
        case fx.Charge():
            for skill in figure.spent_skills:
                heroes.charge(tx, figure.id, skill)
        case fx.ReturnToken() if figure.attributes and not figure.has_token:
            tx.alter(figure.id, has_token=True)
            tx.tell(TokenReturned(figure.id))
        case fx.Discard() if len(items := gear.loose_items(figure)) == 1:
            gear.take(tx, figure.id, items[0])
        case fx.Discard():
            tx.next(ChooseDiscard(figure.id, cause))
        case fx.Drain():
            heroes.drain(tx, figure.id)
        case fx.DrawTrophy():
            tx.next(RollTrophyTen(figure.id))
        case fx.Defect():
            forces.defect(tx, figure, _new_side(effect, cause))
            tasks.drop_cargo(tx)
