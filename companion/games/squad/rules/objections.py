"""Whether a command may be done.

Whatever is `Impossible` is found first, since a refusal that the table overrules is not
followed by any other check.
"""

from companion.engine.rules.protocol import (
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
from companion.games.squad.rules import (
    agenda,
    aiming,
    apply_effects,
    clock,
    corrections,
    experience,
    gear,
    heroes,
    loot,
    place_actions,
    reminders,
    routes,
    stats,
    tasks,
    turns,
    wounds,
)
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import existence as must_be
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.effects import Cause, Targeted
from companion.games.squad.rules.state import DAY
from companion.games.squad.rules.transaction import Transaction


def objection(tx: Transaction, command: do.SquadCommand) -> Refusal | None:
    if isinstance(command, do.EndGame):
        camps = tx.config.camps
        return None if command.winner in (None, *camps) else NotAnOption(camps)
    if tx.state.ended:
        return GameOver()
    asked = agenda.question(tx)
    if isinstance(command, Answer):
        return _to_answer(asked, command) if asked else NothingAsked()
    if asked and not _can_interrupt(command, asked):
        return AnswerFirst()
    if isinstance(command, do.SquadCorrection):
        return corrections.why_not(tx, command)
    if isinstance(command, do.Reminding):
        return reminders.why_not(tx, command)
    refusal = _to_deed(tx, command)
    if isinstance(refusal, Impossible) or (act := turns.act_of(tx, command)) is None:
        return refusal
    return turns.why_not(tx, act) or refusal


def _can_interrupt(command: do.SquadCommand, asked: Question) -> bool:
    """Say whether a command may be done while a question is open.

    Numbers and reminders can be set while a card is read, but time stands still.
    """
    adds_steps = isinstance(command, do.ShiftClock | do.GiveItem)
    is_bookkeeping = isinstance(command, Correction | do.Reminding) and not adds_steps
    return asked.form is Form.READ and is_bookkeeping


def _to_answer(asked: Question, answer: Answer) -> Refusal | None:
    if answer.value in asked.options:
        return None
    if isinstance(answer.value, int) and answer.value in asked.ruled_out:
        return no.CardIsOut(answer.value)
    return NotAnOption(asked.options)


def _to_deed(tx: Transaction, command: do.SquadCommand) -> Refusal | None:
    if isinstance(command, do.Errand):
        return _to_errand(tx, command)
    match command:
        case do.Shoot(shooter, _, target):
            absent = must_be.living(tx, shooter) or must_be.living(tx, target)
            return absent or aiming.why_not(tx, command)
        case do.Throw(shooter, _, at):
            absent = must_be.living(tx, shooter) or routes.why_no_street(tx, at)
            return absent or aiming.why_not(tx, command)
        case do.MarkActed(name):
            return must_be.living(tx, name) or (no.MapKnows() if tx.city else None)
        case do.Move(name, to):
            return must_be.living(tx, name) or routes.why_not_move(tx, tx.figure(name), to)
        case do.Climb(name):
            return must_be.living(tx, name) or routes.why_not_climb(tx, tx.figure(name))
        case do.Reload(name) | do.ChangeAmmo(name) | do.ChangeWeapon(name) | do.UseItem(name):
            absent = must_be.living(tx, name)
            return absent or gear.why_not_handle(tx, tx.figure(name), command)
        case do.Install(hero):
            return must_be.hero(tx, hero) or gear.why_not_handle(tx, tx.figure(hero), command)
        case do.UseSkill(hero, skill):
            unknown = must_be.hero(tx, hero) or must_be.among(skill, tx.pack.skills)
            return unknown or _to_skill(tx, command)
        case do.MoveClock(hours):
            return clock.why_not_shift(hours, DAY - 1) or no.OneStepATurn()
        case do.Award(points):
            return outside(points, 1, experience.MOST_POINTS)
        case do.FinishTask(task) if not tasks.is_open(tx, task):
            return must_be.among(task, tx.pack.tasks) or no.TaskNotOpen()
        case do.TellStory(card):
            told = no.AlreadyTold() if card in tx.state.told else None
            return must_be.among(card, tx.story.cards) or told
        case do.Wound(figure, lives, by):
            return _to_harm(tx, figure, by) or outside(lives, 1, wounds.MOST_LIVES)
        case do.Kill(figure, by):
            return _to_harm(tx, figure, by)
    return None


def _to_errand(tx: Transaction, errand: do.Errand) -> Refusal | None:
    pack = tx.pack
    if isinstance(errand, do.HandIn):
        return place_actions.why_absent(tx, errand) if tx.state.carried else no.NothingCarried()
    if unknown := must_be.hero(tx, errand.hero):
        return unknown
    hero = tx.figure(errand.hero)
    match errand:
        case do.Buy(seller, item):
            unknown = must_be.among(seller, pack.sellers) or must_be.among(item, pack.items)
            return unknown or place_actions.why_not_buy(tx, errand)
        case do.RaiseAttribute(_, attribute):
            if heroes.level(tx, hero.id, attribute) >= pack.numbers.highest_attribute:
                return no.AtHighest(pack.numbers.highest_attribute)
            price = place_actions.price_of_raising(tx, hero.id, attribute)
            return place_actions.why_absent(tx, errand) or experience.shortfall(tx, price)
        case do.Recharge(_, skill):
            if skill not in hero.spent_skills:
                return must_be.among(skill, pack.skills) or no.AlreadyCharged()
            price = pack.numbers.recharge_price
            return place_actions.why_absent(tx, errand) or experience.shortfall(tx, price)
        case do.Open():
            return place_actions.why_absent(tx, errand) or loot.why_not_open(tx, hero)
        case do.Pass(_, item, other):
            refusal = must_be.hero(tx, other) or gear.why_not_part(tx, hero, item)
            return refusal or place_actions.why_absent(tx, errand)


def _to_skill(tx: Transaction, use: do.UseSkill) -> Refusal | None:
    hero = tx.figure(use.hero)
    if use.skill not in stats.of(tx, hero).skills:
        return no.NotLearned(hero.id)
    if use.skill in hero.spent_skills:
        return no.SkillSpent()
    for effect in (clause.effect for clause in tx.pack.skills[use.skill].clauses):
        if isinstance(effect, Targeted) and effect.who == "enemy":
            cause = Cause("skill", use.skill, (SQUAD,), hero.id)
            return None if apply_effects.meant(tx, effect, cause) else no.NobodyInSight()
    return None


def _to_harm(tx: Transaction, figure: str, by: str | None) -> Refusal | None:
    no_side = None if by is None else must_be.among(by, tx.pack.sides)
    return must_be.living(tx, figure) or no_side
