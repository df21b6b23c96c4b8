"""What holds of Katie's Squad after any command."""

import random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine import games
from companion.engine.table import codec
from companion.games.squad.rules.city import City
from companion.games.squad.rules.commands import EndGame
from companion.games.squad.rules.config import OPTION_VALUES
from companion.games.squad.rules.events import (
    ExperienceChanged,
    FigureEntered,
    Moved,
    MoveTakenBack,
)
from companion.games.squad.rules.ranges import sees
from tests.engine.rules.random_play import any_options, play_at_random, wild_command
from tests.games.squad.fixtures import Tabletop, built_in_pack, of_kind

GAME = games.game_named("squad")
CITY = City(built_in_pack().map)
CELLS = sorted(built_in_pack().map.tiles)


def wild(table, dice):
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
        "card": [*table.rules.config.story.cards, "none"],
        "by": [None, *pack.sides],
        "hit": [None, True, False],
        "band": [None, None, None, "green"],
        "caught": [None, None, None, (), (dice.choice(figures).id,)] if figures else [None],
        "at": CELLS,
        "to": [*CELLS, *list(pack.heroes) * 50],
        str: [*(figure.id for figure in figures), "x"],
    }
    return wild_command(GAME, names, dice, but=(EndGame,))


def check_the_map(table, before, events, is_by_the_rules):
    city, now = table.rules.config.city, table.state.figures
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


def play_squad(seed, story, with_map, options, steps, pack=None):
    dice, storyline = random.Random(seed), built_in_pack().storylines[story]
    players = dice.randint(storyline.fewest_players, storyline.most_players)
    setup = {"pack": pack or built_in_pack(), "story": story, "with_map": with_map}
    table = Tabletop(players, seed=seed, auto=False, **setup, **options)
    ledger = [0, 0]
    for before, _, events, is_by_the_rules in play_at_random(GAME, table, wild, steps):
        for event in of_kind(events, ExperienceChanged):
            ledger = [ledger[0] + event.carried, ledger[1] + event.banked]
        assert list(table.balances) == ledger, "experience is conserved"
        assert min(ledger) >= 0
        if with_map:
            check_the_map(table, before, events, is_by_the_rules)


TABLES = {
    "seed": st.integers(0, 2**32),
    "story": st.sampled_from(list(built_in_pack().storylines)),
    "with_map": st.sampled_from([True, True, False]),
    "options": any_options(OPTION_VALUES),
}


@pytest.mark.slow
@settings(max_examples=30)
@given(**TABLES)
def test_every_offered_choice_is_accepted_and_every_state_is_sound(seed, story, with_map, options):
    play_squad(seed, story, with_map, options, steps=120)


@pytest.mark.campaign
@settings(max_examples=150)
@given(**TABLES)
def test_the_same_holds_over_long_games(seed, story, with_map, options):
    play_squad(seed, story, with_map, options, steps=600)


def test_a_refusal_changes_nothing_in_the_game_or_on_disk(sit_down):
    table, dice, refused = sit_down(story="full-force", with_map=True), random.Random(1), 0
    stand_in = SimpleNamespace(pack=built_in_pack(), rules=table.rules)
    while refused < 300 and not table.view().ended:
        stand_in.state, before = table.state, (codec.to_json(table.state), table.path.read_bytes())
        if table.do(wild(stand_in, dice)).refusal:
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
