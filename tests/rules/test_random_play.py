"""Random play, with the table meddling as tables do. Nothing here knows a rule."""

import random
from dataclasses import fields
from types import SimpleNamespace
from typing import get_args, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games import GAMES
from companion.rules.game import Answer, Correction, Impossible
from companion.rules.squad.city import City
from companion.rules.squad.commands import EndGame
from companion.rules.squad.events import ExperienceChanged, FigureEntered, Moved, MoveTakenBack
from companion.rules.squad.ranges import sees
from companion.rules.squad.terms import OPTION_VALUES
from companion.table import codec
from companion.text.language import Language
from tests.tabletop import Tabletop, built_in_pack, of_kind

GAME = GAMES["squad"]
OPTIONS = st.fixed_dictionaries(
    {key: st.sampled_from(values) for key, values in OPTION_VALUES.items() if values}
)


CITY = City(built_in_pack().map)
CELLS = sorted(built_in_pack().map.tiles)


def wild_command(table, dice):
    """Any command, with any names that the pack knows and any small numbers."""
    pack, figures = table.pack, table.state.figures
    held = [item for figure in figures for item in figure.items]
    names = {
        "hero": [*pack.heroes, "razor"],
        "item": [*pack.items, *held],
        "weapon": [*pack.items, *held, *held],
        "seller": list(pack.sellers),
        "skill": list(pack.skills),
        "task": list(pack.tasks),
        "kind": list(pack.kinds),
        "card": [*table.rules.terms.story.cards, "none"],
        "by": [None, *pack.sides],
        "at": CELLS,
        "to": [*CELLS, *list(pack.heroes) * 50],
    }
    kind = dice.choice([k for k in get_args(GAME.stored.command) if k not in (Answer, EndGame)])

    def value(name, hint):
        if name in names:
            return dice.choice(names[name])
        simple = {int: range(-2, 30), bool: [True, False], str: [*(f.id for f in figures), "x"]}
        return dice.choice(simple.get(hint) or get_args(hint))

    hints = get_type_hints(kind)
    return kind(**{slot.name: value(slot.name, hints[slot.name]) for slot in fields(kind)})


def fair_choice(offered, dice):
    """A kind of command first, or nearly every choice would be a move."""
    kind = dice.choice(sorted({each.tag for each in offered}))
    return dice.choice([each for each in offered if each.tag == kind])


def check_the_map(table, before, events, is_by_the_rules):
    city, now = table.rules.terms.city, table.state.figures
    cells = [figure.cell for figure in now if not figure.dead]
    assert len(set(cells)) == len(cells), "two figures share a cell"
    assert set(cells) <= set(city.neighbours)
    assert len(table.rules.places(table.state)) == len(cells) + 1, "two figures share a token"
    entered = {event.figure for event in of_kind(events, FigureEntered)}
    for figure in now if is_by_the_rules else ():
        was = next((each.cell for each in before.figures if each.id == figure.id), None)
        if was and figure.cell and figure.id not in entered:
            if MoveTakenBack(figure.id) in events:
                was = before.doings[figure.id].move.origin
            flew = any((e.figure, e.way) == (figure.id, "cruiser") for e in of_kind(events, Moved))
            assert flew == (city.tier(was) != city.tier(figure.cell))


def check_the_words(table, voices, command, events):
    for words in voices:
        assert all([words.command(command), words.status(table.view), *map(words.event, events)])
        assert all(map(words.token, table.rules.places(table.state)))
        if asked := table.question:
            assert set(words.question(asked, table.view).labels) == set(asked.options)


def play_at_random(seed, story, with_map, options, steps):
    dice, storyline = random.Random(seed), built_in_pack().storylines[story]
    players = dice.randint(storyline.fewest_players, storyline.most_players)
    setup = {"pack": built_in_pack(), "story": story, "with_map": with_map}
    table = Tabletop(players, seed=seed, auto=False, **setup, **options)
    voices = [GAME.words(table.rules, Language(code)) for code in ("en", "ru")]
    ledger, wildness = [0, 0], dice.choice([0.05, 0.5])
    for _ in range(steps):
        if table.rules.result(table.state):
            return
        offered = [c for n in range(1, players + 1) for c in table.rules.choices(table.state, n)]
        assert offered, "the game is stuck"
        assert not any(map(table.objection, dice.sample(offered, min(8, len(offered)))))
        is_wild = dice.random() < wildness
        command = wild_command(table, dice) if is_wild else fair_choice(offered, dice)
        before, refusal = table.state, table.objection(command)
        assert is_wild or refusal is None
        for words in voices if refusal else ():
            assert words.refusal(refusal)
            assert refusal.rule is None or words.rule(refusal.rule)
        if isinstance(refusal, Impossible):
            continue
        events = table.do(command, anyway=True)
        for event in of_kind(events, ExperienceChanged):
            ledger = [ledger[0] + event.carried, ledger[1] + event.banked]
        assert list(table.balances) == ledger, "experience is conserved"
        assert min(ledger) >= 0
        assert codec.from_json(codec.to_json(table.state), GAME.stored.state) == table.state
        assert codec.from_json(codec.to_json(command), GAME.stored.command) == command
        assert codec.from_json(codec.to_json(tuple(events)), GAME.stored.events) == tuple(events)
        check_the_words(table, voices, command, events)
        if with_map:
            check_the_map(table, before, events, not (refusal or isinstance(command, Correction)))


TABLES = {
    "seed": st.integers(0, 2**32),
    "story": st.sampled_from(list(built_in_pack().storylines)),
    "with_map": st.sampled_from([True, True, False]),
    "options": OPTIONS,
}


@settings(max_examples=30)
@given(**TABLES)
def test_every_offered_choice_is_accepted_and_every_state_is_sound(seed, story, with_map, options):
    play_at_random(seed, story, with_map, options, steps=120)


@pytest.mark.slow
@settings(max_examples=150)
@given(**TABLES)
def test_the_same_holds_over_long_games(seed, story, with_map, options):
    play_at_random(seed, story, with_map, options, steps=600)


def test_a_refusal_changes_nothing_in_the_game_or_on_disk(sit_down):
    table, dice, refused = sit_down(story="full-force", with_map=True), random.Random(1), 0
    stand_in = SimpleNamespace(pack=built_in_pack(), rules=table.rules)
    while refused < 300 and not table.view().ended:
        stand_in.state, before = table.state, (codec.to_json(table.state), table.path.read_bytes())
        if table.do(wild_command(stand_in, dice)).refusal:
            refused += 1
            assert (codec.to_json(table.state), table.path.read_bytes()) == before
    assert refused > 100


@given(st.integers(0, 2**32))
def test_k28_sight_is_symmetric_wherever_figures_stand(seed):
    dice = random.Random(seed)
    streets = sorted(CITY.neighbours)
    figures, start = set(dice.sample(streets, 40)), dice.choice(streets)
    for end in streets:
        assert sees(CITY, start, end, figures) == sees(CITY, end, start, figures)
