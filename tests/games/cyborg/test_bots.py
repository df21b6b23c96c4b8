import pytest

from companion.engine import games
from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.bots.harness import play_out
from companion.engine.rules.protocol import Setup
from companion.games.cyborg.rules import events as ev
from companion.games.cyborg.rules.commands import Fight, Move, Roll
from companion.games.cyborg.rules.config import OPTION_VALUES
from companion.games.cyborg.rules.content import KINDS, LOCATIONS
from companion.workshop.simulation import Simulation
from tests.games.cyborg.fixtures import PACK_FILES, built_in_pack, full_set, midgame

GAME = games.game_named("cyborg")
OTHER_OPTIONS = {key: values[-1] for key, values in OPTION_VALUES.items()}


def watch(players, seed, options=None):
    """Every event of a game in which each command was on offer."""
    setup = Setup(players, seed, options=options or {}, bots=tuple(range(1, players + 1)))
    rules = GAME.bind(built_in_pack(), setup)
    state = rules.start().state
    for command, outcome in play_out(rules, GAME.bot(rules, seed), seed):
        assert command in rules.choices(state, seat_to_act(rules, state))
        yield from outcome.events
        state = outcome.state


def choice_of(table):
    return next_command(table.rules, table.state, 1, GAME.bot(table.rules, 1), 1)


@pytest.mark.parametrize("options", [{}, OTHER_OPTIONS], ids=["as written", "other options"])
@pytest.mark.parametrize("players", [2, 4, 6])
def test_bots_play_to_the_end_with_only_what_is_offered(players, options):
    *_, last = watch(players, 1, options)
    assert isinstance(last, ev.Ended)


@pytest.mark.campaign
@pytest.mark.parametrize("players", [2, 4, 6])
def test_200_games_all_finish_mostly_at_base_and_no_seat_has_the_better_of_it(players):
    simulation = Simulation(PACK_FILES, Setup(players))
    summary = simulation.summary(simulation.results(200))
    assert summary.finished == 200
    assert summary.out_of_time <= 20
    assert all(0.5 <= wins / (200 / players) <= 1.5 for wins in summary.wins.values())
    assert summary.median_turns / players < 25


@pytest.mark.slow
def test_bots_play_every_kind_of_card_and_go_everywhere():
    unseen = {*KINDS, *LOCATIONS, "fight", "race"} - {"part"}
    for seed in range(200):
        for event in watch(2 + seed % 5, seed):
            unseen -= {getattr(event, key, None) for key in ("kind", "location", "contested")}
        if not unseen:
            return
    pytest.fail(f"never seen: {unseen}")


def test_c26_once_pets_are_unlocked_a_bot_takes_a_foreign_pet_part_to_the_laboratory():
    table = midgame(2, bots=(1,)).having(pets_unlocked=True)
    table.give(1, *full_set("anvil", but=["paws"]), trunk=("spark-paws",), at="d").do(Roll(1))
    assert choice_of(table) == Move("laboratory", 1)


def test_c26_once_pets_are_unlocked_a_bot_fights_for_one():
    table = midgame(2, bots=(1,)).having(pets_unlocked=True).give(2, "anvil-paws", at="y")
    table.give(1, *full_set("anvil", but=["paws"]), at="d").do(Roll(1))
    assert choice_of(table) in (Fight(2, 1), Move("arena", 1))
