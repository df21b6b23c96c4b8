"""What each command sets in motion."""

from companion.engine.rules.protocol import Answer
from companion.games.squad.rules import (
    agenda,
    clock,
    corrections,
    endings,
    experience,
    extras,
    heroes,
    movement,
    place_actions,
    reminders,
    shooting,
    story,
    tasks,
    turns,
    wounds,
)
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.effects import Cause
from companion.games.squad.rules.steps import PlaceTrader
from companion.games.squad.rules.transaction import Transaction


def perform(tx: Transaction, command: do.SquadCommand) -> None:
    if not isinstance(command, do.Move) and (act := turns.act_of(tx, command)):
        turns.begin(tx, act)
        if isinstance(command, do.Shot | do.Extra):
            turns.mark(tx, act.figure)
    if isinstance(command, do.Extra):
        extras.attempt(tx, command)
    elif isinstance(command, do.Errand):
        place_actions.set_out(tx, command)
    elif isinstance(command, do.SquadCorrection):
        corrections.correct(tx, command)
        if not isinstance(command, do.ShiftClock):
            tx.take_news()  # mending a slip sets off no house rule
    elif isinstance(command, do.Reminding):
        reminders.perform(tx, command)
    else:
        _perform_other(tx, command)
    agenda.work(tx)


def _perform_other(tx: Transaction, command: do.SquadCommand) -> None:
    match command:
        case Answer(value):
            assert value is not None, "the table fills in an answer that is left to the app"
            agenda.answer(tx, value)
        case do.EndTurn():
            clock.close_turns(tx)
        case do.MoveClock(hours):
            clock.follow_piece(tx, hours)
        case do.Move(figure, to):
            if climb := movement.move(tx, figure, to):
                extras.attempt(tx, climb)
        case do.Shoot() | do.Throw():
            shooting.begin(tx, command)
        case do.MarkActed(figure, acted):
            turns.mark(tx, figure, acted=acted)
        case do.SummonTrader():
            tx.next(PlaceTrader())
        case do.Award(points, reason):
            experience.earn(tx, points, Cause(reason))
        case do.UseSkill(hero, skill):
            heroes.use_skill(tx, hero, skill)
        case do.FinishTask(task):
            tasks.finish(tx, task)
        case do.TellStory(card):
            story.tell(tx, card)
        case do.EndGame(winner):
            endings.end(tx, winner)
        case do.Wound(figure, lives, by):
            turns.settle_all(tx)  # its dice were rolled on the table (K21)
            wounds.wound(tx, tx.figure(figure), lives, by_squad=_is_squad(tx, by))
        case do.Kill(figure, by):
            turns.settle_all(tx)
            wounds.fall(tx, tx.figure(figure), by_squad=_is_squad(tx, by))


def _is_squad(tx: Transaction, side: str | None) -> bool:
    is_meant = side == SQUAD if side else SQUAD in tx.seats[tx.state.player - 1]
    return is_meant and tx.story.has_squad
