from companion.games.race.rules import RaceRules, Ran, Roll, Sprint, State, Won

from companion.engine.game import Game
from companion.engine.packs.files import MANIFEST, read_toml
from companion.engine.packs.reading import Format
from companion.engine.rules.protocol import Answer
from companion.engine.table.steps import Stored
from companion.engine.text.words import Passage, Prompt, Rulebook, RuleText, common_refusal


class RaceWords:
    rulebook = Rulebook(("The first to the end of the track wins.",), (), {})
    token = place = staticmethod(str)

    def __init__(self, rules, t):
        self.t = t

    def title(self):
        return "The race"

    def storyline(self):
        return ""

    def moment(self, view):
        return f"Turn {view.turns + 1}"

    def status(self, view):
        return " : ".join(map(str, view.cells))

    def event(self, event):
        does = "wins" if isinstance(event, Won) else f"runs {event.cells}"
        return f"Runner {event.seat} {does}."

    def tell(self, events):
        return [Passage(self.event(event), (event,)) for event in events]

    def refusal(self, refusal):
        return common_refusal(self.t, refusal) or "You have sprinted already."

    def command(self, command):
        return command.tag

    def question(self, question, view):
        return Prompt("Roll a die", (), {face: str(face) for face in question.options})

    def rule(self, number):
        return RuleText()


def read_length(reading):
    return read_toml(reading.files, MANIFEST)["track"]["length"]


GAME = Game(
    name="race",
    packs=Format({}, {}, read_length, review=lambda *_: None, tokens=lambda _: ()),
    bind=RaceRules,
    stored=Stored(state=State, command=Roll | Sprint | Answer, events=tuple[Ran | Won, ...]),
    words=RaceWords,
    status=lambda view: {"cells": view.cells, "winner": view.winner},
)
