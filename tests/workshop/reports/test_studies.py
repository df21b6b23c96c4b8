"""What is noted of real games between bots."""

from collections import Counter

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Answer, Outcome, Setup
from companion.engine.text.language import Language
from companion.games.squad.rules import events as ev
from companion.games.squad.rules.commands import EndTurn, UseItem
from companion.games.squad.rules.effects import Cause
from companion.games.squad.rules.state import State
from companion.workshop.reports.balance import BalanceReport
from companion.workshop.reports.study import Use
from companion.workshop.reports.tally import Tally
from companion.workshop.simulation import Simulation
from tests.games.squad.fixtures import PACK_FILES
from tests.workshop.reports.pages import Page

pytestmark = pytest.mark.slow


def noted(*steps):
    """Each step is a command and its events, and takes a turn."""
    study = Simulation(PACK_FILES, Setup(None)).study
    return study.watch(
        (command, Outcome(State(turns=turn), tuple(events)))
        for turn, (command, *events) in enumerate(steps)
    )


def test_a_figure_dies_where_it_last_stood_and_its_shots_are_its_sides():
    notes = noted(
        (None, ev.FigureEntered("katie", "A1"), ev.FigureEntered("double-1", "B2")),
        (EndTurn(), ev.Moved("katie", "C3", "foot"), ev.Fired("double-1", "shotgun", "katie")),
        (EndTurn(), ev.Died("katie"), ev.Died("double-1")),
    )
    assert notes.places == {("deaths", "C3"): 1, ("heroes", "C3"): 1, ("deaths", "B2"): 1}
    assert notes.uses == {Use("weapons", "shotgun", "factions"): 1}


def test_an_item_that_a_card_takes_away_was_not_used():
    lost = ev.ItemLost("katie", "medkit")
    notes = noted((UseItem("katie", "medkit"),), (Answer(6), lost), (EndTurn(), lost))
    assert notes.uses == {Use("gear", "medkit", "squad"): 1}


def test_a_service_is_used_when_it_is_paid_for_and_a_weapon_is_not():
    paid = (ev.ExperienceChanged(0, -4, Cause("item", it), 0) for it in ("cruiser", "shotgun"))
    assert noted((None, *paid)).uses == {Use("gear", "cruiser", "squad"): 1}


def test_experience_is_not_earned_again_by_handing_it_in_nor_unearned_by_spending():
    changes = (5, 0, "kill"), (-5, 5, "hand-in"), (0, -4, "attribute"), (2, 0, "task")
    notes = noted(*((EndTurn(), ev.ExperienceChanged(*by, Cause(why), 0)) for *by, why in changes))
    assert [earned for earned, _ in notes.course] == [5, 5, 5, 7]


def test_a_cyborg_game_is_noted_whole_and_watching_does_not_change_it():
    simulation = Simulation(games.find_pack("cyborg"), Setup(3))
    notes = simulation.watch(0)
    assert notes.result == simulation.play(0)
    assert len(notes.course) == notes.result.turns
    topics = Counter(use.topic for use in notes.uses.elements())
    assert topics["characters"] == topics["order"] == 3
    assert topics["locations"] == sum(n for (of, _), n in notes.places.items() if of == "visits")


@pytest.mark.parametrize(
    ("story", "curve"),
    [
        ("catch-the-deserter", "Experience over time"),
        pytest.param("betrayal", "Experience over time", marks=pytest.mark.slow),
        pytest.param("full-force", "Experience over time", marks=pytest.mark.slow),
        pytest.param("protect-the-commander", "Figures over time", marks=pytest.mark.slow),
    ],
)
def test_every_storyline_has_a_report_with_its_deaths_on_the_map(story, curve):
    simulation, tally, t = Simulation(PACK_FILES, Setup(None, 0, story)), Tally(), Language("en")
    tally.add(simulation.watch(0))
    page = Page(BalanceReport(t, simulation.legend(t), tally).page(simulation.setup))
    assert curve in page.text
    assert len([dot for dot in page.all("circle") if "fill" in dot]) == len(tally.places) > 0
