"""The rules on a bare table: no disk, and every answer given by the test or the app's dice."""

from dataclasses import replace
from functools import cache

from companion import games
from companion.packs.squad import read_pack
from companion.packs.squad.effects import Names, parse_effects
from companion.rules.game import Answer, Form, Impossible, Setup
from companion.rules.record import Text
from companion.rules.squad.commands import EndTurn, Move, PlaceFigure
from companion.rules.squad.content import DailyEvent
from companion.rules.squad.rules import SquadRules
from companion.rules.squad.terms import agree_terms
from companion.table.chance import app_answer

PACK_FILES = games.find_pack("squad")


@cache
def built_in_pack():
    return read_pack(PACK_FILES)


PINNED_FIGURES = {  # hits, steps and the weapon
    "razor": (5, 6, "buzz-smg"),
    "lookout": (1, 6, "zip-gun"),
    "biker": (2, 7, "service-pistol"),
    "bruiser": (4, 4, "shotgun"),
    "docker": (3, 4, "zip-gun"),
    "smuggler": (2, 5, "shotgun"),
}


@cache
def pinned_pack():
    """The built-in pack, with the numbers that are tuned for balance held still."""
    pack = built_in_pack()
    kinds = {
        name: replace(pack.kinds[name], hits=hits, steps=steps, armour=0, items=(weapon,))
        for name, (hits, steps, weapon) in PINNED_FIGURES.items()
    }
    numbers = replace(pack.numbers, base_lives=2, base_steps=3)
    return replace(pack, numbers=numbers, kinds=pack.kinds | kinds)


def pack_with_cards(*cells, target="everyone", pack=None):
    """With a deck of these effects, numbered from 1."""
    pack = pack or pinned_pack()
    names = Names([*pack.sides, *pack.heroes], pack.items, pack.kinds, pack.tasks)
    cards = {
        number: DailyEvent(number, Text(cell), Text("..."), target, parse_effects(cell, names))
        for number, cell in enumerate(cells, 1)
    }
    return replace(pack, events=cards)


class Tabletop:
    """With `auto`, each command runs to its end. Lots are always drawn by the app."""

    def __init__(
        self,
        players=3,
        *,
        pack=None,
        auto=True,
        seed=1,
        story="free-play",
        with_map=False,
        **options,
    ):
        self.auto, self.seed = auto, seed
        self.pack = pack or pinned_pack()
        setup = Setup(players, seed, story, options, with_map=with_map)
        self.rules = SquadRules(agree_terms(self.pack, setup))
        start = self.rules.start()
        self.state, self.events = start.state, list(start.events)
        self._answer_for_the_table()

    @property
    def view(self):
        return self.rules.view(self.state, None)

    @property
    def question(self):
        return self.rules.question(self.state)

    @property
    def clock(self):
        return self.view.day, self.view.hour

    @property
    def balances(self):
        return self.view.carried, self.view.banked

    def sheet(self, figure):
        return self.view.sheet(figure)

    def figures(self, side):
        return [each.id for sheet in self.view.sides if sheet.id == side for each in sheet.figures]

    def cell(self, figure):
        return self.sheet(figure).cell

    def choices(self, kind):
        offered = self.rules.choices(self.state, self.view.player)
        return [each for each in offered if isinstance(each, kind)]

    def reach(self, figure):
        return {move.to for move in self.choices(Move) if move.figure == figure}

    def put(self, **cells):
        """`biker_3="C4"` puts biker-3 there, as a correction."""
        self.do(*(PlaceFigure(name.replace("_", "-"), cell) for name, cell in cells.items()))
        return self

    def objection(self, command):
        return self.rules.objection(self.state, command)

    def do(self, *commands, anyway=False):
        """Gives the events of these commands."""
        self.events = []
        for command in commands:
            refusal = self.objection(command)
            assert refusal is None or (anyway and not isinstance(refusal, Impossible)), refusal
            self._perform(command)
            self._answer_for_the_table()
        return self.events

    def answer(self, *values):
        return self.do(*map(Answer, values))

    def turns(self, count):
        return self.do(*[EndTurn()] * count)

    def _perform(self, command):
        outcome = self.rules.perform(self.state, command)
        self.state, self.called_off = outcome.state, outcome.called_off
        self.events += outcome.events

    def _answer_for_the_table(self):
        while (asked := self.question) and (self.auto or asked.form is Form.LOT):
            self._perform(Answer(app_answer(asked, self.seed)))


def quiet(players=3, **more):
    """A table whose cards do nothing."""
    return Tabletop(players, **{"event_effects": "manual"} | more)


def by_hand(players=3, **more):
    """A table, already set up, that answers its own questions."""
    table = Tabletop(players, **more)
    table.auto = False
    return table


def of_kind(events, *kinds):
    return [event for event in events if isinstance(event, kinds)]
