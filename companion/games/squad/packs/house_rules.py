"""The events and conditions of house rules, with a row for each. Their effects are a card's.

A row's first word picks its meaning in `rules/house_rules.py` and its sentence in
`text/house_rules.py`.
"""

from companion.engine.errors import UserError
from companion.engine.packs.house_rules import read_house_rules
from companion.engine.packs.rows import ListRow
from companion.engine.packs.terms import Grammar, Options, Word
from companion.engine.rules.house_rules import HouseRule, Term
from companion.games.squad.packs.fit import Home, check_fit
from companion.games.squad.packs.lists import Lists
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.content import FACTIONS
from companion.games.squad.rules.house_rules import RANKS
from companion.games.squad.rules.state import DAY

_WHO = ("figure",)
EVENTS = (
    Word("midnight, at midnight, midnight comes", "полночь, в полночь, наступает полночь"),
    Word("start, game begins, game starts", "начало игры, начинается игра, игра начинается"),
    Word("turn, turn of, turn begins", "ход, ходит, ходят, начинается ход", takes=("side",)),
    Word("killed, dies", "погибает, гибнет, погиб, погибла, убит, убита, убивают", takes=_WHO),
    Word("wounded, hurt", "ранен, ранена, ранят, получает рану", takes=_WHO),
    Word("healed, heals", "лечится, вылечен, вылечена", takes=_WHO),
    Word("clinical death, clinical death of", "клиническая смерть", takes=_WHO),
    Word("enters, arrives", "появляется, входит, входит в игру", takes=_WHO),
    Word("fires, attacks", "стреляет, атакует", takes=_WHO),
    Word("trophy, finds a trophy", "трофей, находит трофей", takes=_WHO),
    Word("skill, uses a skill", "навык, применяет навык, использует навык", takes=_WHO),
    Word("done, task done, task is done", "выполнено, выполнено задание, задание выполнено",
         takes=("task",)),
    Word("hand in, experience is handed in", "сдан опыт, опыт сдан, отряд сдаёт опыт"),
    Word("trader, trader comes", "приходит торговец, торговец, торговец приходит"),
    Word("out, is out", "выбывает, выбывают, выбыл, выбыли", takes=("side",)),
    Word("clock shifts, shift", "сдвиг часов, часы сдвигаются"),
)  # fmt: skip
CONDITIONS = (
    Word("night, at night", "ночь, ночью"),
    Word("daytime, day, by day", "днём, день"),
    Word("hour, time", "час, время", ("hour",)),
    Word("from day, day", "с дня, со дня, день", ("number",)),
    Word("turn, turn of", "ход, ходит, ходят", ("side",)),
    Word("trader, trader is here", "торговец, торговец здесь, торговца"),
    Word("carried, carries", "опыт, несёт", ("number",)),
    Word("figures", "фигур, фигуры", ("side", "number")),
    Word("dead", "убит, убита, погиб, погибла", ("named",)),
    Word("out", "выбыли, выбыл, выбыла", ("side",)),
    Word("done", "выполнено", ("task",)),
    Word("players", "игроков", ("number",)),
)
_ABOUT_A_FIGURE = {word.id for word in EVENTS if word.takes == _WHO}


def grammars(lists: Lists) -> dict[str, Grammar]:
    """Give the grammars of `when` and `if`, with the names that this pack has."""
    ids, words = lists.ids, lists.reading.words
    slots: dict[str, Options] = {
        "figure": dict.fromkeys([*RANKS, *ids["sides"], *ids["heroes"], *ids["figures"]]),
        "named": lists.goal_names.figures,
        "side": dict.fromkeys([*ids["sides"], FACTIONS]),
        "task": ids["tasks"],
        "hour": range(DAY),
        "number": range(1, 1000),
    }
    return {
        "when": Grammar(EVENTS, slots, words, is_single=True),
        "if": Grammar(CONDITIONS, slots, words, may_negate=True),
    }


def home_of(when: Term | None) -> Home:
    """Say what a rule's effects are like: a figure's own, if the event is about one."""
    return "hero" if when is None or when.word in _ABOUT_A_FIGURE else "task"


def check_effects(when: Term | None, clauses: tuple[fx.Clause, ...]) -> None:
    check_fit(clauses, home_of(when))
    whom = {it.who for it in fx.possible(clauses) if isinstance(it, fx.Targeted)}
    if when and when.word == "killed" and "self" in whom:
        raise UserError("'self' is dead by then; 'own' means its side.")


def read_rules(lists: Lists) -> dict[str, HouseRule[fx.Effect]]:
    def effects(row: ListRow, when: Term | None) -> fx.Outcome:
        clauses = lists.effects(row, "do", home_of(when))
        with row.noting():
            check_effects(when, clauses)
        return tuple(clause.effect for clause in clauses)

    return read_house_rules(lists.reading, grammars(lists), effects)
