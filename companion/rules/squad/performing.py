"""What each command sets in motion."""

from dataclasses import replace

from companion.rules.game import Answer
from companion.rules.squad import agenda, clock, experience, forces, heroes, tasks, trader, wounds
from companion.rules.squad import commands as do
from companion.rules.squad.content import SQUAD
from companion.rules.squad.effects import Cause
from companion.rules.squad.events import TurnPassed
from companion.rules.squad.play import Play
from companion.rules.squad.steps import ChooseBand, ConfirmPresence, PlaceTrader


def perform(play: Play, command: do.SquadCommand) -> None:
    match command:
        case Answer(value):
            assert value is not None, "the table fills in an answer that is left to the app"
            agenda.answer(play, value)
        case do.EndTurn():
            clock.end_turn(play)
        case do.MoveClock(hours):
            clock.follow_piece(play, hours)
        case do.SummonTrader():
            play.next(PlaceTrader())
        case do.Award(points, reason):
            experience.earn(play, points, Cause(reason))
        case do.HandIn() | do.Buy() | do.RaiseAttribute() | do.Recharge():
            play.next(ConfirmPresence(command))
        case do.UseSkill(hero, skill):
            heroes.use_skill(play, hero, skill)
        case do.UseItem(hero, item):
            heroes.use_item(play, hero, item)
        case do.FinishTask(task):
            tasks.finish(play, task)
        case do.Shoot():
            play.next(ChooseBand(command))
        case do.Wound(figure, lives, by):
            wounds.wound(play, play.figure(figure), lives, by_squad=_is_squad(play, by))
        case do.Kill(figure, by):
            wounds.fall(play, play.figure(figure), by_squad=_is_squad(play, by))
        case _:
            _correct(play, command)
    agenda.work(play)


def _is_squad(play: Play, side: str | None) -> bool:
    return side == SQUAD if side else play.state.player == play.seat_of(SQUAD)


def _correct(play: Play, command: do.SquadCorrection) -> None:
    match command:
        case do.ShiftClock(hours):
            clock.shift(play, hours)
        case do.SetTurn(player):
            play.change(player=player)
            play.tell(TurnPassed(player, play.state.time))
        case do.SetBalance("carried", points):
            experience.book(play, Cause("correction"), carried=points - play.state.carried)
        case do.SetBalance(_, points):
            experience.book(play, Cause("correction"), banked=points - play.state.banked)
        case do.SetLives(figure, lives):
            wounds.set_lives(play, play.figure(figure), lives)
        case do.SetAttribute(hero, attribute, value):
            heroes.set_attribute(play, hero, attribute, value)
        case do.SetToken(hero, held):
            play.alter(hero, has_token=held)
        case do.SetTraderHours(hours):
            trader.set_hours(play, hours)
        case do.SetTimer(index, hours):
            timers = list(play.state.timers)
            timers[index] = replace(timers[index], ends=play.state.time + hours)
            play.change(timers=tuple(timers))
            clock.end_timers(play)
        case do.AddFigure(kind):
            forces.enter(play, kind)
        case do.GiveItem(hero, item):
            heroes.give(play, hero, item)
        case do.DropItem(hero, item):
            heroes.take(play, hero, item)
