"""House rules in play: their effects, loops, hidden cards, and the bots' games."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from companion.engine.bots.harness import play_out
from companion.engine.packs.reading import Reading
from companion.engine.rules.house_rules import MOST_ROUNDS
from companion.engine.rules.protocol import OK, Setup
from companion.engine.text.language import Language
from companion.games.cyborg.game import GAME
from companion.games.cyborg.packs import FORMAT, read_pack
from companion.games.cyborg.packs.house_rules import grammars
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import events as on
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.config import OPTION_VALUES
from tests.games.cyborg.fixtures import PACK_FILES, midgame, pinned_pack
from tests.games.cyborg.rules.test_random_play import play_cyborg_war
from tests.games.house_rules import random_cell, with_rules

GRAMMARS = grammars(Reading(FORMAT, PACK_FILES))


def table_with(*rules, **more):
    house_rules = read_pack(with_rules(PACK_FILES, *rules)).house_rules
    return midgame(pack=replace(pinned_pack(), written_rules=house_rules), **more)


def applied(events):
    return [event.rule for event in events if isinstance(event, on.RuleApplied)]


def heard(table, seat):
    events = [event for event in table.events if event.is_heard_by(seat)]
    return " ".join(it.sentence for it in GAME.words(table.rules, Language("en")).tell(events))


def test_a_rule_draws_for_the_player_that_its_event_was_about():
    table = table_with("rolls 6 | | draw 2").having(deck=("anvil-head", "anvil-torso"))
    table.do(do.Roll(6))
    assert table.parts(1) == {"anvil-head", "anvil-torso"}
    assert heard(table, None).count("House rule “Rule 1” — Player 1: draw 2 cards.") == 1
    assert not applied(table_with("rolls 6 | | draw 2").do(do.Roll(5)))


def test_c27_a_stolen_card_is_seen_only_by_the_thief_and_a_discarded_one_by_all():
    table = table_with("rolls | | steal from the leader; others discard")
    table.give(2, "spark-head", trunk=["viper-wheels"]).give(3, backpack=["spark-paws"])
    table.do(do.Roll(1))
    assert (table.stored(1), table.view.scrap) == ({"viper-wheels"}, ("spark-paws",))
    assert ["wheels" in heard(table, seat) for seat in (1, 3, None)] == [True, False, False]


@pytest.mark.parametrize(("contest", "place"), [("fight", "arena"), ("race", "autodrome")])
def test_a_contest_has_a_winner_a_loser_and_a_rival(contest, place):
    table = table_with(f"loses {contest} | | rival misses a turn", "wins race | last | draw")
    table.do(do.Roll(1), do.Move(place), anyway=True)
    table.answer(2, 1, 6, OK, 3)
    assert applied(table.events) == ["r1"]
    assert "Player 2 misses this turn." in heard(table, None)
    assert (table.view.player, table.state.missing) == (3, ())


def test_with_the_tables_own_deck_a_rule_is_announced_and_only_parts_are_followed():
    table = table_with("rolls | parts 1 | draw; lose head", tracking="light", with_map=False)
    table.give(1, "anvil-head").do(do.Roll(2))
    prompt = GAME.words(table.rules, Language("en")).question(table.question, table.view)
    assert prompt.lines == ("Player 1: draw 1 card", "Player 1: scrap the part “Head”")
    table.answer(OK)
    assert (table.parts(1), table.question.about) == (set(), steps.ChooseEnd())


def test_a_loop_through_questions_ends_with_one_message_and_the_game_goes_on():
    table = table_with("rolls | | respawn", "respawns | | respawn")
    table.auto = True
    assert applied(table.do(do.Roll(1))).count("r2") == MOST_ROUNDS
    assert heard(table, None).count("“Rule 2” is set off over and over, so it stops here.") == 1
    table.do(do.EndTurn())
    assert table.view.player == 2


def random_pack(seed):
    dice, rules = random.Random(seed), []
    while len(rules) < 6:
        when, effects = (random_cell(GRAMMARS[it], dice, n) for it, n in (("when", 1), ("do", 2)))
        has_rival = GRAMMARS["when"].parse(when)[0].word in ("wins", "loses")
        if has_rival or not any("rival" in it.values for it in GRAMMARS["do"].parse(effects)):
            conditions = random_cell(GRAMMARS["if"], dice, dice.randrange(3))
            rules.append(f"{when} | {conditions} | {effects}")
    return read_pack(with_rules(PACK_FILES, *rules))


def play_bots(seed, commands):
    """Play bots' commands, each of which must be allowed and told. Gives the rules that applied."""
    rules, found = GAME.bind(random_pack(seed), Setup(3, seed, bots=(1, 2, 3))), []
    words, state = GAME.words(rules, Language(("en", "ru")[seed % 2])), rules.start().state
    assert len(words.rulebook.chapters[-1].rules) == 6
    for command, outcome in islice(play_out(rules, GAME.bot(rules, seed), seed), commands):
        assert rules.objection(state, command) is None
        assert all(passage.sentence for passage in words.tell(outcome.events))
        state, found = outcome.state, found + applied(outcome.events)
    assert state.ended or state.turns > 3
    return found


def play_wildly(seed, length):
    """No card is lost, and nothing that a seat is shown depends on a card hidden from it."""
    dice = random.Random(seed)
    options = {key: dice.choice(values) for key, values in OPTION_VALUES.items()}
    options |= {"tracking": "full", "stored_cards": "hidden"} if seed % 3 else {}
    play_cyborg_war(seed, dice.randint(2, 6), bool(seed % 4), options, length, random_pack(seed))


@pytest.mark.slow
def test_bots_and_people_play_by_random_rules():
    assert play_bots(1, 300)
    play_wildly(1, 150)


@pytest.mark.campaign
@pytest.mark.parametrize("seed", range(30))
def test_the_same_holds_over_long_games(seed):
    play_bots(seed, 1000)
    play_wildly(seed, 200)
