from itertools import product

import pytest

from companion.engine import games
from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.bots.harness import play_out
from companion.engine.rules.protocol import Answer, Setup
from companion.games.cyborg.bots.attacks import odds
from companion.games.cyborg.rules import events as ev
from companion.games.cyborg.rules import hands
from companion.games.cyborg.rules.commands import Fight, Move, PlayCard, Roll, Scrap
from companion.games.cyborg.rules.config import OPTION_VALUES
from companion.games.cyborg.rules.content import D6, KINDS, LOCATIONS
from companion.games.cyborg.rules.contests import leader, totals
from companion.games.cyborg.rules.state import Contest
from companion.games.cyborg.rules.transaction import Transaction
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


@pytest.mark.parametrize("contested", ["fight", "race"])
def test_a_bots_odds_are_those_of_the_rules(contested):
    table = midgame(2).give(1, "anvil-head", "spark-torso", "anvil-paws", "spark-wheels")
    table.give(2, "spark-right-leg", "spark-left-arm", "spark-engine")
    tx = Transaction(table.rules.config, table.state)
    contests = (Contest(contested, (1, 2), False, dice) for dice in product(D6, D6))
    winners = [leader(totals(tx, contest)) for contest in contests]
    chances = odds(table.pack, table.sheet(1), table.sheet(2), contested)
    assert chances == (winners.count(1) / 36, winners.count(2) / 36)


def test_a_bot_hoards_the_part_of_the_rival_who_is_nearest_to_a_full_set():
    table = midgame(3, bots=(1,)).give(1, *full_set("anvil"))
    table.give(2, *full_set("spark", but=["head"]))
    table.give(1, backpack=["spark-head", "spare-laser"], trunk=["spare-mine", "spare-turret"])
    table.give(1, trunk=["spare-teleport", "viper-head"])
    tx = Transaction(table.rules.config, table.state)
    hands.receive(tx, 1, "spare-repair")
    table.state = tx.state
    assert table.sheet(1).card_at(choice_of(table).value) == "viper-head"


@pytest.mark.parametrize(("rounds", "command"), [(0, Roll()), (30, Scrap("spark-jaws", 1))])
def test_a_bot_gives_up_its_hoard_once_the_game_has_dragged_on(rounds, command):
    table = midgame(2, bots=(1,)).give(1, trunk=["spark-jaws"]).having(turns=2 * rounds)
    assert choice_of(table) == command


def test_a_bot_races_the_rival_who_drives_on_its_wheels():
    table = midgame(3, bots=(1,)).give(1, *full_set("anvil", but=["wheels"]))
    table.give(1, trunk=["spare-teleport-autodrome"]).give(2, "spark-engine")
    table.give(3, "anvil-wheels")
    assert choice_of(table) == PlayCard("spare-teleport-autodrome", 1)
    table.do(choice_of(table))
    assert choice_of(table) == Answer(3)


@pytest.mark.parametrize(("rounds", "stops_them"), [(0, True), (30, False)])
def test_a_bot_shoots_at_a_full_set_until_the_game_has_dragged_on(rounds, stops_them):
    table = midgame(2, bots=(1,)).give(2, *full_set("spark"), at="z").having(turns=2 * rounds)
    table.give(1, trunk=["spare-laser"], at="start-6").having(scrap=("anvil-head",)).do(Roll(1))
    assert choice_of(table) == Move("armoury" if stops_them else "scrapyard", 1)


def test_a_bot_takes_a_rivals_cyberpolice_to_the_lair():
    table = midgame(2, bots=(1,)).give(2, "anvil-jaws", at="z")
    table.give(1, trunk=["spark-police"], at="start-6").do(Roll(1))
    assert choice_of(table) == Move("lair", 1)
    table.do(choice_of(table))
    assert choice_of(table) == PlayCard("spark-police", 1)
