"""What each word of the effect vocabulary does (K12)."""

from companion.rules.squad import (
    clock,
    experience,
    forces,
    gear,
    heroes,
    ranges,
    stats,
    tasks,
    wounds,
)
from companion.rules.squad import effects as fx
from companion.rules.squad.content import SQUAD
from companion.rules.squad.events import CruiserReady, EffectBegan, TokenReturned
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure, Timer
from companion.rules.squad.steps import ChooseFigure, PlaceTrader, Recruit


def meant(play: Play, effect: fx.Targeted, cause: fx.Cause) -> list[Figure]:
    """On a map, a figure can pick only an enemy that it sees."""
    figures = [each for each in play.living() if stats.is_meant(play.pack, effect.who, cause, each)]
    city, user = play.city, play.find(cause.figure or "")
    if effect.who == "enemy" and city and user and (start := user.cell):
        return [f for f in figures if f.cell and ranges.sees(city, start, f.cell, play.standing())]
    return figures


def apply(play: Play, effect: fx.Effect, cause: fx.Cause) -> None:
    if isinstance(effect, fx.FigureEffect) and effect.who in fx.CHOSEN:
        if meant(play, effect, cause):
            play.next(ChooseFigure(effect, cause))
        return
    match effect:
        case fx.Shift(hours):
            clock.shift(play, hours)
        case fx.BringTrader():
            play.next(PlaceTrader())
        case fx.Experience(points) if points >= 0:
            experience.earn(play, points, cause)
        case fx.Experience(points):
            experience.lose(play, -points, cause)
        case fx.OfferTask(task):
            tasks.offer(play, task)
        case fx.Cruiser():
            for hero in play.heroes():
                play.alter(hero.id, tickets=hero.tickets + 1)
            play.tell(CruiserReady())
        case fx.Add():
            _add_figures(play, effect, cause)
        case fx.Modify() | fx.Prices() | fx.Close():
            timer = Timer(effect, cause, play.state.time + (effect.hours or 0))
            play.change(timers=(*play.state.timers, timer))
            play.tell(EffectBegan(effect, cause))
        case _:
            for figure in meant(play, effect, cause):
                if play.find(figure.id):  # it may have left with its leader a moment ago
                    _affect(play, figure, effect, cause)


def _add_figures(play: Play, effect: fx.Add, cause: fx.Cause) -> None:
    present = {figure.side for figure in meant(play, effect, cause)}
    sides = [s for s in play.sides() if s in present or stats.is_side_meant(effect.who, cause, s)]
    if effect.kind is None:
        on_the_table = play.options.reinforcements == "dice"
        play.next(*(Recruit(side, on_the_table) for side in sides for _ in range(effect.count)))
    elif play.pack.kinds[effect.kind].side in sides:
        for _ in range(effect.count):
            forces.enter(play, effect.kind)


def _affect(play: Play, figure: Figure, effect: fx.FigureEffect, cause: fx.Cause) -> None:
    match effect:
        case fx.Heal(lives=lives):
            wounds.heal(play, figure, lives)
        case fx.Hurt(lives=lives):
            by_squad = cause.figure is not None and SQUAD in cause.sides
            wounds.wound(play, figure, lives, by_squad=by_squad)
        case fx.Give(item=item):
            heroes.give(play, figure.id, item)
        case fx.Take(item=item) if gear.is_loose(figure, item):
            gear.take(play, figure.id, item)
        case fx.Charge():
            for skill in figure.spent_skills:
                heroes.charge(play, figure.id, skill)
        case fx.ReturnToken() if figure.attributes and not figure.has_token:
            play.alter(figure.id, has_token=True)
            play.tell(TokenReturned(figure.id))
