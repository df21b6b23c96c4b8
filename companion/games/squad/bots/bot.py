"""The bot of each strength. All answer questions alike, and differ in how they play a turn."""

from collections.abc import Sequence
from functools import partial
from random import Random

from companion.engine.bots.bot import MakeBot
from companion.engine.rules.protocol import Answer, Command
from companion.games.squad.bots.easy import EasyTurn
from companion.games.squad.bots.hard import HardTurn
from companion.games.squad.bots.normal import NormalTurn
from companion.games.squad.bots.outcomes import Appraiser
from companion.games.squad.bots.situation import Situation
from companion.games.squad.bots.turn import Turn
from companion.games.squad.rules.rules import SquadRules
from companion.games.squad.rules.setup import READY_MADE
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.steps import ChooseWay
from companion.games.squad.rules.view import View


class SquadBot:
    """Plays one seat, and takes the table in afresh for each command."""

    def __init__(self, rules: SquadRules, seed: int, turn: type[Turn] = NormalTurn) -> None:
        self._config, self._seed, self._turn = rules.config, seed, turn

    def choose(self, view: View, choices: Sequence[Command]) -> Command:
        situation = Situation(self._config, view, self._seed)
        if isinstance(choices[0], Answer):
            return self._answer(situation, [each for each in choices if isinstance(each, Answer)])
        return self._turn(situation, choices).next_command()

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
        return Random(situation.lot(answers[0].value)).choice(answers)


def _strength(figure: Sheet) -> tuple[bool, int]:
    return bool(figure.hero and figure.hero.has_token), figure.lives


make_bot: MakeBot = SquadBot
make_easy_bot: MakeBot = partial(SquadBot, turn=EasyTurn)
make_hard_bot: MakeBot = partial(SquadBot, turn=HardTurn)
