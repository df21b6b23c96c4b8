"""Whether a command may be done.

Whatever is `Impossible` is found first, since a refusal that the table overrules is not
followed by any other check.
"""

from collections.abc import Container

from companion.rules.game import (
    Answer,
    AnswerFirst,
    Correction,
    Form,
    NotAnOption,
    NothingAsked,
    Question,
    Refusal,
    Unknown,
    outside,
)
from companion.rules.squad import agenda, errands, experience, heroes, shooting, stats
from companion.rules.squad import commands as do
from companion.rules.squad import refusals as no
from companion.rules.squad.clock import LONGEST_SHIFT
from companion.rules.squad.experience import MOST_POINTS
from companion.rules.squad.play import Play
from companion.rules.squad.state import DAY
from companion.rules.squad.trader import STAY
from companion.rules.squad.wounds import MOST_LIVES

HIGHEST_CORRECTION = 99


def objection(play: Play, command: do.SquadCommand) -> Refusal | None:
    asked = agenda.question(play)
    if isinstance(command, Answer):
        return _to_answer(asked, command) if asked else NothingAsked()
    if asked and not _can_interrupt(command, asked):
        return AnswerFirst()
    if isinstance(command, do.SquadCorrection):
        return _to_correction(play, command)
    return _to_move(play, command)


def _can_interrupt(command: do.SquadCommand, asked: Question) -> bool:
    """Numbers can be set right while a card is read, but time stands still."""
    adds_steps = isinstance(command, do.ShiftClock | do.GiveItem)
    return asked.form is Form.READ and isinstance(command, Correction) and not adds_steps


def _to_answer(asked: Question, answer: Answer) -> Refusal | None:
    if answer.value in asked.options:
        return None
    if isinstance(answer.value, int) and answer.value in asked.ruled_out:
        return no.CardIsOut(answer.value)
    return NotAnOption(asked.options)


def _to_move(play: Play, command: do.SquadCommand) -> Refusal | None:
    pack = play.pack
    match command:
        case do.MoveClock(hours):
            return outside(hours, 1 - DAY, DAY - 1) or no.OneStepATurn()
        case do.Award(points):
            return outside(points, 1, MOST_POINTS)
        case do.HandIn() if not play.state.carried:
            return no.NothingCarried()
        case do.HandIn() if not play.heroes():
            return no.NobodyAtHeadquarters()
        case do.Buy(seller, item, hero):
            unknown = _among(seller, pack.sellers) or _among(item, pack.items)
            return unknown or _hero(play, hero) or errands.why_not_buy(play, command)
        case do.RaiseAttribute(hero):
            return _hero(play, hero) or _to_raising(play, command)
        case do.Recharge(hero, skill) | do.UseSkill(hero, skill):
            return _hero(play, hero) or _among(skill, pack.skills) or _to_skill(play, command)
        case do.UseItem(hero, item):
            unusable = _hero(play, hero) or _held(play, hero, item)
            return unusable or (None if pack.items[item].kind == "supply" else no.NotUsable(item))
        case do.FinishTask(task) if task not in play.state.tasks:
            return _among(task, pack.tasks) or no.TaskNotOpen()
        case do.Shoot(shooter, weapon, target):
            absent = _living(play, shooter) or _living(play, target) or _among(weapon, pack.items)
            return absent or shooting.why_not(play, command)
        case do.Wound(figure, lives, by):
            return _living(play, figure) or _side(play, by) or outside(lives, 1, MOST_LIVES)
        case do.Kill(figure, by):
            return _living(play, figure) or _side(play, by)
    return None


def _to_raising(play: Play, command: do.RaiseAttribute) -> Refusal | None:
    highest = play.pack.numbers.highest_attribute
    if heroes.level(play, command.hero, command.attribute) >= highest:
        return no.AtHighest(highest)
    price = errands.price_of_raising(play, command.hero, command.attribute)
    return experience.shortfall(play, price)


def _to_skill(play: Play, command: do.Recharge | do.UseSkill) -> Refusal | None:
    hero = play.figure(command.hero)
    spent = command.skill in hero.spent_skills
    if isinstance(command, do.Recharge):
        price = play.pack.numbers.recharge_price
        return experience.shortfall(play, price) if spent else no.AlreadyCharged()
    if command.skill not in stats.skills(play, hero):
        return no.NotLearned(hero.id)
    return no.SkillSpent() if spent else None


def _to_correction(play: Play, command: do.SquadCorrection) -> Refusal | None:
    match command:
        case do.ShiftClock(hours):
            return outside(hours, -LONGEST_SHIFT, LONGEST_SHIFT)
        case do.SetTurn(player):
            no_seat = outside(player, 1, len(play.seats))
            return no_seat or (None if play.sides_of(player) else no.PlayerIsOut())
        case do.SetBalance(_, points):
            return outside(points, 0, MOST_POINTS)
        case do.SetLives(name, lives):
            figure = play.find(name)
            return outside(lives, 0, stats.full_lives(play, figure)) if figure else Unknown(name)
        case do.SetAttribute(hero, _, value):
            return _hero(play, hero) or outside(value, 1, HIGHEST_CORRECTION)
        case do.SetToken(hero):
            return _hero(play, hero)
        case do.SetTraderHours(hours):
            return outside(hours, 0, STAY) if play.state.trader else no.NoTraderToTime()
        case do.SetTimer(timer, hours):
            if timer not in range(len(play.state.timers)):
                return Unknown(str(timer))
            return outside(hours, 0, LONGEST_SHIFT)
        case do.AddFigure(kind):
            return _among(kind, play.pack.kinds) or _to_adding(play, kind)
        case do.GiveItem(hero, item):
            return _hero(play, hero) or _among(item, play.pack.items)
        case do.DropItem(hero, item):
            unheld = _hero(play, hero) or _held(play, hero, item)
            return unheld or (
                no.ImplantStays() if play.pack.items[item].kind == "implant" else None
            )


def _to_adding(play: Play, kind: str) -> Refusal | None:
    """Only its leader brings back a faction that is out (K7)."""
    side = play.pack.sides[play.pack.kinds[kind].side]
    if play.find(kind):
        return no.AlreadyInPlay(kind)
    seated = any(side.id in seat for seat in play.seats)
    if not seated or not (play.living(side.id) or side.leader in (kind, None)):
        return no.SideNotPlaying(side.id)
    return None


def _among(name: str, known: Container[str]) -> Refusal | None:
    return None if name in known else Unknown(name)


def _side(play: Play, side: str | None) -> Refusal | None:
    return None if side is None else _among(side, play.pack.sides)


def _living(play: Play, name: str) -> Refusal | None:
    if (figure := play.find(name)) is None:
        return Unknown(name)
    return no.IsDead(name) if figure.dead else None


def _hero(play: Play, name: str) -> Refusal | None:
    return _among(name, play.pack.heroes) or _living(play, name)


def _held(play: Play, hero: str, item: str) -> Refusal | None:
    unknown = _among(item, play.pack.items)
    return unknown or (None if item in play.figure(hero).items else no.NotHeld(hero, item))
