"""Whether a command may be done.

Whatever is `Impossible` is found first, since a refusal that the table overrules is not
followed by any other check.
"""

from companion.rules.game import (
    Answer,
    AnswerFirst,
    Correction,
    Form,
    GameOver,
    Impossible,
    NotAnOption,
    NothingAsked,
    Question,
    Refusal,
    outside,
)
from companion.rules.squad import (
    agenda,
    aiming,
    applying,
    clock,
    corrections,
    errands,
    experience,
    gear,
    heroes,
    loot,
    reminders,
    routes,
    stats,
    tasks,
    turns,
    wounds,
)
from companion.rules.squad import commands as do
from companion.rules.squad import existence as must_be
from companion.rules.squad import refusals as no
from companion.rules.squad.content import SQUAD
from companion.rules.squad.effects import Cause, Targeted
from companion.rules.squad.play import Play
from companion.rules.squad.state import DAY


def objection(play: Play, command: do.SquadCommand) -> Refusal | None:
    if isinstance(command, do.EndGame):
        camps = play.terms.camps
        return None if command.winner in (None, *camps) else NotAnOption(camps)
    if play.state.ended:
        return GameOver()
    asked = agenda.question(play)
    if isinstance(command, Answer):
        return _to_answer(asked, command) if asked else NothingAsked()
    if asked and not _can_interrupt(command, asked):
        return AnswerFirst()
    if isinstance(command, do.SquadCorrection):
        return corrections.why_not(play, command)
    if isinstance(command, do.Reminding):
        return reminders.why_not(play, command)
    refusal = _to_deed(play, command)
    if isinstance(refusal, Impossible) or (act := turns.act_of(play, command)) is None:
        return refusal
    return turns.why_not(play, act) or refusal


def _can_interrupt(command: do.SquadCommand, asked: Question) -> bool:
    """Numbers and reminders can be set while a card is read, but time stands still."""
    adds_steps = isinstance(command, do.ShiftClock | do.GiveItem)
    is_bookkeeping = isinstance(command, Correction | do.Reminding) and not adds_steps
    return asked.form is Form.READ and is_bookkeeping


def _to_answer(asked: Question, answer: Answer) -> Refusal | None:
    if answer.value in asked.options:
        return None
    if isinstance(answer.value, int) and answer.value in asked.ruled_out:
        return no.CardIsOut(answer.value)
    return NotAnOption(asked.options)


def _to_deed(play: Play, command: do.SquadCommand) -> Refusal | None:
    if isinstance(command, do.Errand):
        return _to_errand(play, command)
    match command:
        case do.Shoot(shooter, _, target):
            absent = must_be.living(play, shooter) or must_be.living(play, target)
            return absent or aiming.why_not(play, command)
        case do.Throw(shooter, _, at):
            absent = must_be.living(play, shooter) or routes.why_no_street(play, at)
            return absent or aiming.why_not(play, command)
        case do.Move(name, to):
            return must_be.living(play, name) or routes.why_not_move(play, play.figure(name), to)
        case do.Climb(name):
            return must_be.living(play, name) or routes.why_not_climb(play, play.figure(name))
        case do.Reload(name) | do.ChangeAmmo(name) | do.ChangeWeapon(name) | do.UseItem(name):
            absent = must_be.living(play, name)
            return absent or gear.why_not_handle(play, play.figure(name), command)
        case do.Install(hero):
            return must_be.hero(play, hero) or gear.why_not_handle(play, play.figure(hero), command)
        case do.UseSkill(hero, skill):
            unknown = must_be.hero(play, hero) or must_be.among(skill, play.pack.skills)
            return unknown or _to_skill(play, command)
        case do.MoveClock(hours):
            return clock.why_not_shift(hours, DAY - 1) or no.OneStepATurn()
        case do.Award(points):
            return outside(points, 1, experience.MOST_POINTS)
        case do.FinishTask(task) if not tasks.is_open(play, task):
            return must_be.among(task, play.pack.tasks) or no.TaskNotOpen()
        case do.TellStory(card):
            told = no.AlreadyTold() if card in play.state.told else None
            return must_be.among(card, play.story.cards) or told
        case do.Wound(figure, lives, by):
            return _to_harm(play, figure, by) or outside(lives, 1, wounds.MOST_LIVES)
        case do.Kill(figure, by):
            return _to_harm(play, figure, by)
    return None


def _to_errand(play: Play, errand: do.Errand) -> Refusal | None:
    pack = play.pack
    if isinstance(errand, do.HandIn):
        return errands.why_absent(play, errand) if play.state.carried else no.NothingCarried()
    if unknown := must_be.hero(play, errand.hero):
        return unknown
    hero = play.figure(errand.hero)
    match errand:
        case do.Buy(seller, item):
            unknown = must_be.among(seller, pack.sellers) or must_be.among(item, pack.items)
            return unknown or errands.why_not_buy(play, errand)
        case do.RaiseAttribute(_, attribute):
            if heroes.level(play, hero.id, attribute) >= pack.numbers.highest_attribute:
                return no.AtHighest(pack.numbers.highest_attribute)
            price = errands.price_of_raising(play, hero.id, attribute)
            return errands.why_absent(play, errand) or experience.shortfall(play, price)
        case do.Recharge(_, skill):
            if skill not in hero.spent_skills:
                return must_be.among(skill, pack.skills) or no.AlreadyCharged()
            price = pack.numbers.recharge_price
            return errands.why_absent(play, errand) or experience.shortfall(play, price)
        case do.Open():
            return errands.why_absent(play, errand) or loot.why_not_open(play, hero)
        case do.Pass(_, item, other):
            refusal = must_be.hero(play, other) or gear.why_not_part(play, hero, item)
            return refusal or errands.why_absent(play, errand)


def _to_skill(play: Play, use: do.UseSkill) -> Refusal | None:
    hero = play.figure(use.hero)
    if use.skill not in stats.of(play, hero).skills:
        return no.NotLearned(hero.id)
    if use.skill in hero.spent_skills:
        return no.SkillSpent()
    for effect in (clause.effect for clause in play.pack.skills[use.skill].clauses):
        if isinstance(effect, Targeted) and effect.who == "enemy":
            cause = Cause("skill", use.skill, (SQUAD,), hero.id)
            return None if applying.meant(play, effect, cause) else no.NobodyInSight()
    return None


def _to_harm(play: Play, figure: str, by: str | None) -> Refusal | None:
    no_side = None if by is None else must_be.among(by, play.pack.sides)
    return must_be.living(play, figure) or no_side
