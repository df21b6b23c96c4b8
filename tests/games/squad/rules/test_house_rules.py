"""House rules in play: what sets them off, midnight's third line, loops, and the bots' games."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from companion.engine.bots.harness import play_out
from companion.engine.packs.reading import Reading
from companion.engine.rules.house_rules import MOST_FIRINGS, MOST_ROUNDS
from companion.engine.rules.protocol import OK, Answer, Setup
from companion.engine.table import codec
from companion.engine.text.language import Language
from companion.games.squad.game import GAME
from companion.games.squad.packs import FORMAT, read_pack
from companion.games.squad.packs.house_rules import grammars, home_of
from companion.games.squad.packs.lists import Lists
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import steps
from companion.games.squad.rules.config import OPTION_VALUES
from companion.games.squad.rules.state import State
from tests.games.house_rules import random_cell, with_rules
from tests.games.squad.fixtures import PACK_FILES, Tabletop, of_kind, pack_with_cards
from tests.games.squad.rules.test_random_play import play_squad

GRAMMARS = grammars(Lists(Reading(FORMAT, PACK_FILES)))
EN, RU = Language("en"), Language("ru")


def table_with(*rules, card="nothing", **more):
    house_rules = read_pack(with_rules(PACK_FILES, *rules)).house_rules
    return Tabletop(pack=replace(pack_with_cards(card), written_rules=house_rules), **more)


def applied(events):
    return [event.cause.id for event in of_kind(events, ev.RuleApplied)]


def said(table, events):
    return [passage.sentence for passage in GAME.words(table.rules, EN).tell(events)]


@pytest.mark.parametrize(("hour", "gained"), [(5, 2), (6, 0), (18, 0), (19, 2)])
def test_when_a_hero_is_killed_at_night_the_factions_gain_a_figure(hour, gained):
    table = table_with("a hero is killed | it is night | add factions 1")
    table.do(do.ShiftClock(hour))
    assert not applied(table.do(do.Kill("katie"), do.Kill(table.figures("jackals")[-1])))
    events = table.do(do.Kill("katie"))
    assert len(of_kind(events, ev.FigureEntered)) == gained
    assert ("House rule “Rule 1” — Factions: +1 figure." in said(table, events)) == bool(gained)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("daytime", True),
        ("hour 7", True),
        ("hour 8", False),
        ("from day 1", True),
        ("from day 2", False),
        ("turn squad", True),
        ("turn factions", False),
        ("trader", False),
        ("not trader", True),
        ("carried 1", False),
        ("figures squad 4", True),
        ("figures squad 5", False),
        ("dead razor", False),
        ("out jackals", False),
        ("done street-patrol", False),
        ("players 2", True),
        ("players 6", False),
    ],
)
def test_each_condition_at_seven_on_the_first_morning(condition, holds):
    table = table_with(f"wounded | {condition} | experience +1")
    table.do(do.ShiftClock(7))
    assert applied(table.do(do.Wound("razor", 1))) == ["r1"] * holds


def test_self_and_own_are_the_figure_that_the_event_was_about_and_its_side():
    table = table_with("a leader is wounded | | armour self +2 for 3h; add own 1")
    before = len(table.figures("jackals"))
    table.do(do.Wound("razor", 1))
    assert (table.sheet("razor").armour, len(table.figures("jackals"))) == (2, before + 1)


def test_a_newcomer_on_a_dead_figures_token_is_not_taken_for_it():
    table = table_with("a fighter is wounded | | add own 1 lookout; wound self 1")
    lookout = next(it for it in table.figures("jackals") if it.startswith("lookout"))
    assert len(of_kind(table.do(do.Wound(lookout, 1)), ev.Died)) == 1
    assert lookout in table.figures("jackals")


def test_the_set_up_and_corrections_set_nothing_off_but_the_start_and_first_turn_do():
    table = table_with(*(f"{it} | | trader" for it in ("enters", "killed", "start", "turn squad")))
    assert applied(table.events) == ["r3", "r4"]
    assert applied(table.do(do.SetLives("katie", 0))) == []


def test_a_turns_rule_sees_the_new_hour_and_passes_over_a_missed_turn():
    table = table_with("turn | hour 1 | experience +1")
    assert [applied(table.turns(1)) for _ in range(2)] == [["r1"], []]
    table = table_with("midnight | | miss squad", "turn squad | from day 2 | experience +1")
    assert applied(table.turns(24)) == ["r1"]
    assert table.view.player == 2


def test_k10_a_rule_for_midnight_is_the_third_line_of_its_checklist():
    table = table_with("midnight | | close shops for 6h", card="clock +3", midnight_lines="event")
    table.auto = False
    table.do(do.ShiftClock(24), Answer(OK))
    words = GAME.words(table.rules, EN)
    assert words.question(table.question, table.view).lines[-3:] == (
        "Third line: “Rule 1” — Shops are closed for 6 h.",
        "“Rule 1” takes effect for 6 hours (Shops are closed).",
        "The clock piece goes forward 3 hours.",
    )
    assert words.rule("K10").house.endswith("Midnight also brings: “Rule 1”")


@pytest.mark.parametrize(
    ("rules", "card", "start"),
    [
        (["wounded | | heal self", "healed | | wound self 1"], "nothing", do.Wound("razor", 1)),
        (["wounded | | roll: 1-6 heal self and wound self 1"], "nothing", do.Wound("razor", 1)),
        (["clock shifts | | clock +1 or clock -1"], "nothing", do.ShiftClock(12)),
        (["midnight | | clock +24"], "nothing", do.ShiftClock(24)),
        (["midnight | | clock +12"], "clock +12", do.ShiftClock(24)),
    ],
)
def test_a_loop_ends_with_one_message_and_the_game_goes_on(rules, card, start):
    table = table_with(*rules, card=card, midnight_lines="event")
    for _ in range(2):
        events = table.do(start)
        assert applied(events).count("r1") == MOST_ROUNDS
        stop = "The house rule “Rule 1” is set off over and over, so it stops here. Play on."
        assert said(table, events).count(stop) == 1
        assert not table.state.agenda
    assert table.objection(do.EndTurn()) is None


def test_a_loop_that_fans_out_is_bounded():
    table = table_with("wounded | | wound all 1", "wounded | | wound all 1", lives="no")
    events = table.do(do.Wound("razor", 1))
    assert len(applied(events)) <= 2 * MOST_FIRINGS
    assert len(of_kind(events, ev.RuleStopped)) == 2


def test_a_rule_that_many_figures_or_days_set_off_is_no_loop():
    table = table_with("wounded | | experience +1", "midnight | | wound all 1", lives="no")
    events = table.do(do.ShiftClock(24))
    assert applied(events).count("r1") == len(table.view.figures()) > MOST_ROUNDS
    table = table_with("midnight | | experience +1", midnight_lines="none")
    assert applied(table.do(do.ShiftClock(24 * 30))) == ["r1"] * 30


@pytest.mark.parametrize(
    ("event", "ways", "best"),
    [
        ("turn squad", "wound heroes 1 or experience +2", 2),
        ("turn squad", "wound factions 1 or wound heroes 1", 1),
        ("turn jackals", "wound factions 1 or wound heroes 1", 2),
        ("turn jackals", "experience +3 or nothing", 2),
        ("turn jackals", "miss turn or add own 1", 2),
        ("turn squad", "(roll: 1-5 wound heroes 2, 6 trophy) or heal heroes", 2),
        ("turn squad", "defect fighter to squad or give hero medkit", 1),
    ],
)
def test_a_bot_picks_the_outcome_that_is_better_for_it(event, ways, best):
    table = table_with(f"{event} | from day 2 | {ways}", with_map=True, midnight_lines="none")
    table.do(do.ShiftClock(24))
    table.auto = False
    while not table.question:
        table.turns(1)
    assert isinstance(table.question.about, steps.ChooseWay)
    answers = table.rules.choices(table.state, table.question.seat)
    picks = {GAME.bot(table.rules, seed).choose(table.view, answers) for seed in range(8)}
    assert picks == {Answer(best)}


EFFECTS = (
    "wound all 1", "wound enemy 2", "heal own", "add factions 1", "add own 1", "clock +5",
    "clock -2", "trader", "trophy", "miss turn", "miss enemies", "defect fighter to own",
    "discard ally", "chests 1 indoors", "experience +2 or drain heroes", "give own medkit",
    "roll: 1-3 wound leaders 1 outdoors, 4-6 clock +1", "steps enemies -1 until midnight",
)  # fmt: skip
OWN_EFFECTS = ("wound self 1", "heal self 1", "armour self +1 for 2h", "defect self to squad")


def random_rule(dice):
    when = random_cell(GRAMMARS["when"], dice, 1)
    (term,) = GRAMMARS["when"].parse(when)
    pool = EFFECTS + OWN_EFFECTS * 2 * (home_of(term) == "hero" and term.word != "killed")
    conditions = random_cell(GRAMMARS["if"], dice, dice.randrange(3))
    return f"{when} | {conditions} | {'; '.join(dice.sample(pool, dice.randint(1, 2)))}"


def random_pack(dice):
    return read_pack(with_rules(PACK_FILES, *(random_rule(dice) for _ in range(12))))


def play_wildly(seed, length):
    """Any commands, under any options, with the map and without."""
    dice = random.Random(seed)
    pack = random_pack(dice)
    options = {key: dice.choice(values) for key, values in OPTION_VALUES.items() if values}
    play_squad(seed, dice.choice(list(pack.storylines)), bool(seed % 2), options, length, pack)


def play_random_rules(seed, commands):
    """Play bots' commands, each of which must be told and saved. Gives the rules that applied."""
    dice = random.Random(seed)
    pack = random_pack(dice)
    story = dice.choice([name for name, it in pack.storylines.items() if it.last_day])
    rules, found = GAME.bind(pack, Setup(None, seed, story)), []
    words = GAME.words(rules, dice.choice([EN, RU]))
    assert len(words.rulebook.chapters[-1].rules) == len(pack.house_rules)
    for _, outcome in islice(play_out(rules, GAME.bot(rules, seed), seed), commands):
        state = outcome.state
        assert all(passage.sentence for passage in words.tell(outcome.events))
        found += applied(outcome.events)
        if asked := rules.question(state):
            assert asked.options
            assert words.question(asked, rules.view(state, None)).title
        if state.firings:
            assert codec.from_json(codec.to_json(state), State) == state
    assert state.ended or state.turns > commands // 100
    return found


@pytest.mark.slow
def test_bots_and_people_play_by_random_rules():
    assert play_random_rules(1, 150)
    play_wildly(2, 100)


@pytest.mark.campaign
@pytest.mark.parametrize("seed", range(30))
def test_the_same_holds_over_long_games(seed):
    play_random_rules(seed, 1500)
    play_wildly(seed, 300)
