"""The measures of how lively games are."""

from collections import Counter
from dataclasses import replace

from companion.engine.rules.protocol import Outcome, Result, Setup
from companion.games.squad.rules import events as ev
from companion.games.squad.rules.commands import Buy, EndTurn, RaiseAttribute
from companion.games.squad.rules.state import State
from companion.workshop.reports.balance import BalanceReport
from companion.workshop.reports.measures import read, weak_spots
from companion.workshop.reports.study import Measure, Notes
from companion.workshop.reports.tally import Tally
from companion.workshop.simulation import Simulation
from tests.games.squad.fixtures import PACK_FILES
from tests.workshop.reports.pages import Page
from tests.workshop.reports.test_balance import ENGLISH, LEGEND


def tally_of(*fights):
    tally = Tally()
    for count in fights:
        tally.add(Notes(Result("red", 1, False), course=[(0,)], counts=Counter(fights=count)))
    return tally


def full_force(*steps):
    """Each step is the turns played, a command and its events."""
    simulation = Simulation(PACK_FILES, Setup(4, 0, "full-force"))
    game = ((command, Outcome(State(turns=n), tuple(events))) for n, command, *events in steps)
    return simulation, simulation.study.watch(game)


def test_games_that_noted_nothing_count_as_nought():
    measures = [Measure("fights", "", kind) for kind in ("share", "mean", "median")]
    readings = read([*measures, Measure("races", "", "share")], tally_of(0, 0, 1, 2, 12))
    assert [it.value for it in readings] == [0.6, 3, 1, 0]


def test_only_a_figure_outside_its_aim_is_a_weak_spot():
    fights = Measure("fights", "Fights", "mean", 2, 4, if_low="Too calm.", if_high="A brawl.")
    said = [weak_spots(ENGLISH, read([fights], tally_of(n, 2))) for n in (1, 2, 6, 8)]
    assert said == [
        ["Too calm. Fights: 1.5 on average (aim: 2 to 4)."],
        [],
        [],
        ["A brawl. Fights: 5 on average (aim: 2 to 4)."],
    ]


def test_the_page_lists_every_measure_and_opens_with_those_that_miss():
    measures = Measure("fights", "<i>Fights", "share", 0.9), Measure("fights", "Blows", "mean")
    report = BalanceReport(ENGLISH, replace(LEGEND, measures=measures), tally_of(0, 3))
    page = Page(report.page(Setup(2)))
    assert "<i>Fights: 50% of games (aim: 90% or more)." in report.findings()
    assert "Blows1.5 on average" in page.text
    assert len(page.all("mark")) == 1
    assert not page.all("i")


def test_a_seat_that_first_shoots_on_turn_25_is_called_idle():
    simulation, notes = full_force(
        (0, None),
        (23, EndTurn(), ev.Thrown("lookout-1", "firebomb", "A1")),
        (24, EndTurn(), ev.Fired("katie", "shotgun", "razor"), ev.Fired("guard-1", "shotgun", "")),
        (24, EndTurn(), ev.Fired("docker-1", "zip-gun", "katie")),
    )
    (tally := Tally()).add(notes)
    [idle] = (it for it in weak_spots(ENGLISH, simulation.readings(ENGLISH, tally)) if "idle" in it)
    assert idle.startswith("Seat 3 (")
    assert "Syndicate" in idle


def test_shopping_counts_only_at_the_trader_and_growth_only_where_it_is_paid_for():
    _, notes = full_force(
        (0, None),
        (1, Buy("headquarters", "medkit", "mira")),
        (1, Buy("trader", "whisper", "mira")),
        (2, RaiseAttribute("mira", "intellect"), ev.ClassGained("mira", "hacker")),
        (3, EndTurn(), ev.AttributeSet("mira", "speed", 3)),
    )
    assert notes.counts == {"bought_from_trader": 1, "attributes_raised": 1, "class_gained": 1}


def test_a_figure_that_changed_sides_dies_where_it_stood():
    turncoat = "guard-1@squad"
    _, notes = full_force(
        (0, None, ev.FigureEntered("guard-2", "J7")),
        (1, EndTurn(), ev.Defected("guard-2", turncoat), ev.Died(turncoat)),
    )
    assert notes.places == {("deaths", "J7"): 1}
