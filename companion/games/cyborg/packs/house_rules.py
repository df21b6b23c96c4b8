"""The events, conditions and effects of house rules, with a row for each.

A row's first word picks its meaning in `rules/house_rules.py` and its sentence in
`text/house_rules.py`. None can speak of a hidden card (C27).
"""

from companion.engine.errors import UserError
from companion.engine.packs.house_rules import read_house_rules, terms_in
from companion.engine.packs.reading import Reading
from companion.engine.packs.rows import ListRow
from companion.engine.packs.terms import Grammar, Options, Word
from companion.engine.rules.house_rules import HouseRule, Term
from companion.games.cyborg.rules.content import D6, KINDS, LOCATIONS, SECTIONS

EVENTS = (
    Word("turn, turn begins", "ход, начинается ход, начало хода"),
    Word("rolls, roll", "выпадает, выбрасывает, бросает", takes=("face",)),
    Word("wins, win", "побеждает, побеждает в, выигрывает, победа, победа в", takes=("contest",)),
    Word("loses, lose", "проигрывает, проигрывает в, поражение, поражение в", takes=("contest",)),
    Word("visits, arrives at", "посещает, приезжает в, приезжает на", takes=("location",)),
    Word(
        "installs, installs a part",
        "ставит, ставит запчасть, ставит деталь, устанавливает",
        takes=("section",),
    ),
    Word("plays, plays a card", "играет, играет карту, разыгрывает", takes=("kind",)),
    Word("discards, discards a card", "сбрасывает, сбрасывает карту"),
    Word("respawns", "возрождается"),
)
CONDITIONS = (
    Word("from round, round", "с круга, круг, с раунда, раунд", ("number",)),
    Word("parts", "запчастей, деталей", ("number",)),
    Word("leading, leads, leader", "лидирует, лидер"),
    Word("last, trailing", "отстаёт, последний, отстающий"),
    Word("plays as, character", "играет за, персонаж", ("character",)),
    Word("players", "игроков", ("number",)),
)
EFFECTS = (
    Word("draw, draws", "взять, берёт, берут", takes=("whom", "count")),
    Word("discard, discards", "сбросить, сбрасывает, сбрасывают", takes=("whom", "count")),
    Word("steal from, steal", "украсть у, украсть", ("victim",), ("count",)),
    Word("lose, loses", "потерять, теряет, теряют", ("slot",), ("whom",)),
    Word("respawn, respawns", "возродить, возрождается, возрождаются", takes=("whom",)),
    Word(
        "miss a turn, misses a turn, miss turn, miss",
        "пропустить ход, пропускает ход, пропускают ход, пропустить",
        takes=("whom",),
    ),
)
_IDLE = ("card", "cards", "from", "карту", "карты", "карт", "у")
_WITH_A_RIVAL = ("wins", "loses")
_VICTIMS = ("rival", "leader", "last", "others")


def grammars(reading: Reading) -> dict[str, Grammar]:
    """Give the grammars of `when`, `if` and `do`, with the names that this pack has."""
    slots: dict[str, Options] = {
        "face": range(1, len(D6) + 1),
        "contest": ("fight", "race"),
        "location": LOCATIONS,
        "section": SECTIONS,
        "kind": tuple(kind for kind in KINDS if kind != "part"),
        "character": reading.by_id("characters"),
        "slot": reading.by_id("slots"),
        "whom": ("self", *_VICTIMS, "all"),
        "victim": _VICTIMS,
        "count": range(1, 7),
        "number": range(1, 1000),
    }
    return {
        "when": Grammar(EVENTS, slots, reading.words, is_single=True),
        "if": Grammar(CONDITIONS, slots, reading.words, may_negate=True),
        "do": Grammar(EFFECTS, slots, reading.words, idle=_IDLE),
    }


def check_effects(when: Term | None, effects: tuple[Term, ...]) -> None:
    if when and when.word not in _WITH_A_RIVAL and any("rival" in it.values for it in effects):
        raise UserError("there is a 'rival' only when a player wins or loses.")


def read_rules(reading: Reading) -> dict[str, HouseRule[Term]]:
    columns = grammars(reading)

    def effects(row: ListRow, when: Term | None) -> tuple[Term, ...]:
        terms = terms_in(row, "do", columns["do"])
        with row.noting():
            check_effects(when, terms)
        return terms

    return read_house_rules(reading, columns, effects)
