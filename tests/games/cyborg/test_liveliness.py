import pytest

from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.cyborg.reports.liveliness import count_signs
from companion.games.cyborg.rules import events as ev
from companion.workshop.reports.measures import weak_spots
from companion.workshop.reports.tally import Tally
from companion.workshop.simulation import Simulation
from tests.games.cyborg.fixtures import PACK_FILES, built_in_pack


def test_rounds_contests_and_visits_are_counted():
    events = [
        ev.TurnBegan(1, 1),
        ev.Challenged(1, 2, "fight"),
        ev.TurnBegan(2, 1),
        ev.Arrived(2, "autodrome"),
        ev.Challenged(2, 1, "race"),
        ev.TurnBegan(1, 2),
    ]
    counts = count_signs(built_in_pack(), events)
    assert counts == {"rounds": 2, "contests": 2, "fights": 1, "races": 1, "visited_autodrome": 1}


@pytest.mark.parametrize(
    ("events", "counts"),
    [
        ([ev.Took(1, 2, "anvil-head", None), ev.Fitted(1, "anvil-head")], 1),
        ([ev.Took(1, 2, "trunk", None), ev.Received(1, "spark-head", False)], 1),
        ([ev.Took(1, 2, "trunk", None), ev.Received(1, "spare-mine", False)], 0),
        ([ev.Took(2, 1, "spark-head", None), ev.Fitted(2, "spark-head")], 0),
        ([ev.Took(1, 2, "spark-head", "laser"), ev.Fitted(1, "anvil-head")], 0),
        ([ev.Fetched(1, "anvil-head"), ev.Fitted(1, "anvil-head")], 0),
    ],
    ids=["a worn part", "a hidden part", "no part", "the loser", "a shot", "from the scrap"],
)
def test_only_a_part_that_the_winner_won_counts_as_taken(events, counts):
    signs = count_signs(built_in_pack(), [*events, ev.Ended((1,), False)])
    assert signs["winner_took_a_part"] == counts


def test_a_deck_with_no_weapons_is_told_that_its_armoury_lies_idle():
    rows = PACK_FILES["deck.csv"].splitlines(keepends=True)
    unarmed = (row for row in rows if row.split(b",")[1] not in (b"laser", b"mine", b"turret"))
    simulation = Simulation({**PACK_FILES, "deck.csv": b"".join(unarmed)}, Setup(2))
    tally, t = Tally(), Language("en")
    for number in range(4):
        tally.add(simulation.watch(number))
    findings = weak_spots(t, simulation.readings(t, tally))
    assert any("lies idle" in it and "Armoury: 0% of games" in it for it in findings)
