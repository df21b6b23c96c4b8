"""The report and the comparison, on made-up games whose truth is known."""

import pickle
import random
from collections import Counter

import pytest
from PIL import Image

from companion.engine.rules.protocol import Result, Setup
from companion.engine.text.language import Language
from companion.workshop.reports.balance import BalanceReport
from companion.workshop.reports.comparison import compare, verdict
from companion.workshop.reports.odds import Share
from companion.workshop.reports.study import (
    Camp,
    Course,
    Heat,
    HeatBoard,
    Legend,
    Notes,
    Spot,
    Topic,
    Use,
    Users,
)
from companion.workshop.reports.tally import Tally
from companion.workshop.reports.usage import Usage
from tests.workshop.reports.pages import Page

ENGLISH = Language("en")
CARDS = {str(number): f"Card {number}" for number in range(60)}
THINGS = CARDS | {"sword": "<i>Sword", "spoon": "Spoon", "lance": "Lance"}
LEGEND = Legend(
    title="Duel",
    storyline="",
    camps_title="Wins",
    camps={"red": Camp("Red"), "blue": Camp("Blue")},
    roles=(),
    course=Course("Gold", "Coins", ("Held",)),
    board=HeatBoard(
        Image.new("RGB", (40, 20)),
        {"west": Spot("West", 10, 10, 8), "east": Spot("East", 30, 10, 8)},
        (Heat("falls", "Falls"),),
    ),
    topics=(Topic("arms", "Arms", THINGS, (Users("", ("red",)),), frozenset({"lance"})),),
)


def duels(count, red_wins=0.5, seed=0):
    """The sword mostly goes to a winner, and the cards to anyone."""
    dice, tally = random.Random(seed), Tally()
    for number in range(count):
        winner = "red" if number % 100 < red_wins * 100 else "blue"
        things = [card for card in CARDS if dice.random() < 0.4]
        things += ["sword"] * 2 * (dice.random() < (0.8 if winner == "red" else 0.2))
        uses = Counter(Use("arms", thing, "red") for thing in things)
        places = Counter({("falls", "west"): 4, ("falls", "east"): 1})
        tally.add(Notes(Result(winner, 10 + number % 10, False), uses, places, [(0,), (3,)]))
    return tally


def report(tally):
    return Page(BalanceReport(ENGLISH, LEGEND, tally).page(Setup(2)))


def test_a_thing_used_twice_in_a_game_counts_as_one_game_with_it():
    tally, sword = Tally(), Use("arms", "sword", "red")
    for winner, times in ("red", 2), ("blue", 1), ("red", 0), ("red", 0), ("blue", 0):
        tally.add(Notes(Result(winner, 9, False), +Counter({sword: times})))
    row = "arms", "sword", ("red",)
    assert tally.times(*row) == 3
    assert (tally.wins_with(*row), tally.wins_without(*row)) == (Share(1, 2), Share(2, 3))


def test_the_thing_that_matters_stands_out_and_sixty_that_do_not_seldom_do():
    found = [Usage(ENGLISH, LEGEND, duels(100, seed=seed)).standing_out() for seed in range(10)]
    assert {names[0] for names in found} == {"<i>Sword"}
    assert sum(len(names) > 1 for names in found) <= 2


def test_what_the_storyline_leaves_out_is_not_missed():
    assert Usage(ENGLISH, LEGEND, duels(100)).never_used() == {"Arms": ["Spoon"]}


@pytest.mark.parametrize(
    ("red_wins", "sentence"),
    [
        (0.5, "Wins are level, at 50% each."),
        (0.58, "Wins run from 42% to 58% of games, a gap that luck alone could explain."),
        (0.3, "by more than luck. Blue: 70% of games (likely 60–78%), where an even share is 50%."),
    ],
)
def test_a_lead_is_called_one_only_when_luck_cannot_explain_it(red_wins, sentence):
    assert sentence in report(duels(100, red_wins)).text


@pytest.mark.parametrize(
    ("strengths", "fact"),
    [
        ({}, "bots' strength: Normal"),
        ({1: "hard", 2: "hard"}, "bots' strength: Hard"),
        ({2: "easy"}, "bots' strengths, by seat: Normal, Easy"),
    ],
)
def test_the_report_says_how_strong_the_bots_were(strengths, fact):
    page = BalanceReport(ENGLISH, LEGEND, duels(10)).page(Setup(2, strengths=strengths))
    assert fact in Page(page).text


def test_a_dots_area_follows_its_count_and_a_packs_text_stays_text():
    page = report(duels(100))
    dots = {dot["cx"]: dot["r"] for dot in page.all("circle") if "fill" in dot}
    assert dots == {"10": "8", "30": "4"}
    assert "<i>Sword" in page.text
    assert not page.all("i")


def test_there_is_a_report_even_when_no_game_finished():
    tally = Tally()
    tally.add(Notes(course=[(0,)]))
    assert "could not finish: 1." in report(tally).text


def test_the_tally_does_not_grow_with_the_games():
    few, many = (len(pickle.dumps(duels(count))) for count in (200, 2000))
    assert many < 1.2 * few


def test_only_games_that_changed_hands_count_towards_a_change_in_wins():
    red, blue = Result("red", 10, False), Result("blue", 10, False)
    first, other = [red] * 50 + [blue] * 49 + [red], [red] * 59 + [blue] * 40 + [None]
    comparison = compare(("old", "new"), ("red", "blue"), first, other)
    change = comparison.wins["red"]
    assert (change.first, change.other, change.gained, change.lost) == (51, 59, 9, 1)
    assert change.p == pytest.approx(22 / 1024)
    assert (comparison.other_finished, comparison.turns.pairs) == (99, 99)
    assert "wins change by more than chance. Length does not." in verdict(ENGLISH, comparison)
