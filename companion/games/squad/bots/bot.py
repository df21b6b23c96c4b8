"""The bot's turn: each figure moves, shoots, and then takes the extra action that it most wants."""

import zlib
from collections.abc import Iterator, Sequence
from random import Random

from companion.engine.bots.bot import MakeBot
from companion.engine.rules.protocol import Answer, Command
from companion.games.squad.bots import plans, shopping, tactics
from companion.games.squad.bots.outcomes import Appraiser
from companion.games.squad.bots.situation import FAR, Situation
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.effects import Charge, Heal
from companion.games.squad.rules.rules import SquadRules
from companion.games.squad.rules.setup import READY_MADE
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.steps import ChooseWay
from companion.games.squad.rules.view import View

_THREAT = 6
"""An enemy within so many steps is a fight."""


class SquadBot:
    """Plays one seat, by taking the first thing that a figure wants and the rules offer."""

    def __init__(self, rules: SquadRules, seed: int) -> None:
        self._config, self._seed = rules.config, seed

    def choose(self, view: View, choices: Sequence[Command]) -> Command:
        situation = Situation(self._config, view)
        if isinstance(choices[0], Answer):
            return self._answer(situation, [each for each in choices if isinstance(each, Answer)])
        deeds = {each for each in choices if type(each) is not do.Move}
        if do.HandIn() in deeds:
            return do.HandIn()
        order = sorted(situation.own, key=lambda figure: self._stable_random(view, figure.id))
        started = [n for n, figure in enumerate(order) if figure.id in view.doings]
        for figure in order[max(started, default=0) :]:
            wanted = _wishes(situation, figure, choices)
            if command := next((w for w in wanted if type(w) is do.Move or w in deeds), None):
                return command
        return do.EndTurn()

    def _stable_random(self, view: View, about: object) -> int:
        """Make a random number that is the same all through a turn, and differs between games."""
        return zlib.crc32(f"{about}/{self._seed}/{view.time}".encode())

    def _answer(self, situation: Situation, answers: list[Answer]) -> Answer:
        """Answer a question.

        A figure is picked for being the weakest, whether it is to be helped or hurt. Of things
        to give up, it is the cheapest that is no weapon. Of an effect's outcomes, it is the best.
        """
        if (asked := situation.view.being_chosen) and isinstance(step := asked.about, ChooseWay):
            worths = list(map(Appraiser(situation, asked.seat, step.cause).worth, step.ways))
            answers = [a for a, it in zip(answers, worths, strict=True) if it == max(worths)]
        figures = {a: sheet for a in answers if (sheet := situation.view.sheet(str(a.value)))}
        if figures:
            return min(figures, key=lambda answer: _strength(figures[answer]))
        if Answer(READY_MADE) in answers:
            return Answer(READY_MADE)
        items = {a: item for a in answers if (item := situation.pack.items.get(str(a.value)))}
        if len(items) == len(answers) and any(it.kind != "weapon" for it in items.values()):
            return min(items, key=lambda a: (items[a].kind == "weapon", items[a].price))
        return Random(self._stable_random(situation.view, answers[0].value)).choice(answers)


def _strength(figure: Sheet) -> tuple[bool, int]:
    return bool(figure.hero and figure.hero.has_token), figure.lives


def _wishes(situation: Situation, figure: Sheet, choices: Sequence[Command]) -> Iterator[Command]:
    """Yield what the figure would do, the most pressing first.

    The rules may not offer all of it.
    """
    done = situation.view.doings.get(figure.id)
    nearest = min((situation.between(figure, foe) for foe in situation.foes(figure)), default=FAR)
    if done is None or done.phase == "move":
        plan = plans.plan(situation, figure)
        if _THREAT < nearest <= 2 * _THREAT:
            yield from _skills(situation, figure, "move")
        reach = (each.to for each in choices if type(each) is do.Move and each.figure == figure.id)
        if (cell := tactics.best_cell(situation, figure, plan, reach)) != figure.cell:
            yield do.Move(figure.id, cell)
    throws = [c for c in choices if type(c) is do.Throw and c.shooter == figure.id]
    if shot := tactics.best_shot(situation, figure, throws):
        yield from _skills(situation, figure, "shoot")
        yield shot
    yield from _extras(situation, figure, in_a_fight=nearest <= _THREAT)
    if figure.hero:
        yield from _errands(situation, figure)
    far_end = situation.city.map.hatches.get(situation.cells[figure.id])
    if far_end and not (done and done.spent):
        plan = plans.plan(situation, figure)
        if tactics.best_cell(situation, figure, plan, [far_end]) == far_end:
            yield do.Climb(figure.id)
    if nearest > _THREAT and figure.in_hand and not figure.in_hand.ammo:
        yield do.Reload(figure.id)


def _skills(situation: Situation, figure: Sheet, phase: str) -> Iterator[Command]:
    for skill in figure.hero.skills if figure.hero else ():
        if situation.pack.skills[skill].phase == phase:
            yield do.UseSkill(figure.id, skill)


def _extras(situation: Situation, figure: Sheet, *, in_a_fight: bool) -> Iterator[Command]:
    pack, loaded = situation.pack, figure.in_hand
    held = shopping.firepower(pack, figure, loaded.weapon) if loaded else 0
    if loaded and not loaded.rounds:
        yield do.Reload(figure.id)
    if in_a_fight:
        yield from _skills(situation, figure, "extra")
    for item in (pack.items[each] for each in figure.items):
        effects = [clause.effect for clause in item.clauses]
        match item.kind:
            case "weapon" if held < shopping.firepower(pack, figure, item.id):
                yield do.ChangeWeapon(figure.id, item.id)
            case "implant":
                yield do.Install(figure.id, item.id)
            case "ammo" if loaded and not loaded.ammo:
                yield do.ChangeAmmo(figure.id, item.id)
            case "supply" if any(isinstance(each, Heal) for each in effects):
                if figure.full_lives - figure.lives >= min(3, figure.lives):
                    yield do.UseItem(figure.id, item.id)
            case "supply" if any(isinstance(each, Charge) for each in effects):
                if figure.hero and figure.hero.spent_skills:
                    yield do.UseItem(figure.id, item.id)
            case "supply" | "call" if in_a_fight:
                yield do.UseItem(figure.id, item.id)


def _errands(situation: Situation, hero: Sheet) -> Iterator[Command]:
    """Yield what a hero would do where they stand: open a chest, shop, or pass a gun on.

    A gun goes to a neighbour who has more use for it.
    """
    pack, view = situation.pack, situation.view
    yield do.Open(hero.id)
    flies = plans.next_tier(situation, hero) is not None
    for shelf in view.shelves if view.spendable else ():
        if wish := shopping.wish(situation, hero, shelf.seller, view.spendable, flies=flies):
            yield wish
    for item in hero.items:
        if shopping.firepower(pack, hero, item) < shopping.best_firepower(pack, hero):
            for other in situation.heroes:
                if shopping.firepower(pack, other, item) > shopping.best_firepower(pack, other):
                    yield do.Pass(hero.id, item, other.id)


make_bot: MakeBot = SquadBot
