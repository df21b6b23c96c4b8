"""What a pack's bots never tried is said, in the terminal and in the report."""

import pytest

from companion.engine.packs.storage import write_new_folder
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.workshop.reports.tally import Tally
from companion.workshop.simulation import Simulation
from tests.cli.terminal import companion
from tests.games.squad.fixtures import PACK_FILES


def ending_at(when):
    header, rest = PACK_FILES["endings.csv"].split(b"\n", 1)
    row = f"catch-the-deserter,{when},squad,,,Over.,Всё.".encode()
    return {**PACK_FILES, "endings.csv": b"\n".join([header, row, rest])}


@pytest.mark.slow
def test_games_that_end_before_midnight_and_a_card_with_no_effect_are_named(tmp_path):
    events = b"number,title,target,effect\n1,Fog,everyone,\n2,Curfew,everyone,close shops for 6h\n"
    write_new_folder(tmp_path / "pack", {**ending_at("day 1 02:00"), "events.csv": events})
    done = companion("simulate", tmp_path / "pack", "--games", 1, "--report", tmp_path / "a.html")
    for text in (done.stdout.decode(), (tmp_path / "a.html").read_text("utf-8")):
        assert "No game reached midnight" in text
        assert "Daily events with no effect, which bots play as blanks: Fog." in text


def test_nothing_is_said_once_a_game_has_passed_midnight_with_working_cards():
    simulation, tally = Simulation(ending_at("day 2 01:00"), Setup(None)), Tally()
    tally.add(simulation.watch(0))
    assert simulation.cautions(Language("en"), tally) == []
