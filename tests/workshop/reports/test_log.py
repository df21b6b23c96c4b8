import csv
import io
import json
import re

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.cyborg.rules import commands as cyborg
from companion.games.squad.rules.commands import Award, EndTurn, SetBalance
from companion.workshop.reports.log import read_log
from companion.workshop.reports.log_formats import as_csv, as_json_lines, as_page
from tests.games.cyborg.fixtures import built_in_pack
from tests.games.squad.fixtures import PACK_FILES
from tests.workshop.reports.pages import Page

ENGLISH = Language("en")


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    path = tmp_path_factory.mktemp("log") / "game.save"
    setup = Setup(3, 1, "free-play", names=("=1+1", "<b>=1+1", "A\u2028\udcff"), with_map=False)
    table = games.new_game(path, PACK_FILES, setup, auto=True).table
    table.do(Award(77))
    table.undo()
    for command in Award(5), SetBalance("banked", 9), EndTurn(), EndTurn():
        table.do(command)
    table.do(Award(88))
    table.undo()
    table.close()
    return read_log(path, ENGLISH)


def json_lines(log):
    return [json.loads(line) for line in as_json_lines(ENGLISH, log).decode().splitlines()]


def test_the_log_is_the_game_as_it_stands_each_step_at_the_moment_it_was_taken(log):
    head, *steps = json_lines(log)
    assert (head["format"], head["game"], head["steps"]) == (1, "squad", len(steps))
    assert [step["step"] for step in steps] == list(range(1, len(steps) + 1))
    by_people = [step for step in steps if step["source"] == "person"]
    assert [(it["command"]["do"], it["moment"], it["correction"]) for it in by_people] == [
        ("award", "Day 1, 00:00", False),
        ("set-balance", "Day 1, 00:00", True),
        ("end-turn", "Day 1, 00:00", False),
        ("end-turn", "Day 1, 01:00", False),
    ]
    assert by_people[0]["events"][0]["carried"] == 5
    assert by_people[0]["sentences"] == ["The squad earns 5 experience."]


def test_a_players_name_stays_text_on_the_page(log):
    page = Page(as_page(ENGLISH, log))
    assert "<b>=1+1 to move." in page.text
    assert not page.all("b")


def test_a_players_name_is_no_formula_in_a_spreadsheet(log):
    rows = list(csv.DictReader(io.StringIO(as_csv(ENGLISH, log).decode("utf-8-sig"))))
    assert {row["Whose turn"] for row in rows} == {"'=1+1", "<b>=1+1"}
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_a_move_that_was_allowed_anyway_is_marked(tmp_path):
    table = games.new_game(tmp_path / "a", games.find_pack("cyborg"), Setup(2), auto=True).table
    table.do(cyborg.Roll(1))
    table.do(cyborg.Move("road-32"), anyway=True)
    table.close()
    log = read_log(tmp_path / "a", ENGLISH)
    assert [it["command"]["do"] for it in json_lines(log)[1:] if it["overruled"]] == ["move"]
    assert "Allowed anyway" in Page(as_page(ENGLISH, log)).text


def test_neither_a_hidden_card_nor_the_lot_that_drew_it_is_given_away(tmp_path):
    setup = Setup(3, 5, options={"tracking": "full"})
    table = games.new_game(tmp_path / "a", games.find_pack("cyborg"), setup, auto=True).table
    table.do(cyborg.EndTurn())
    table.close()
    hidden = {card for player in table.state.players for card in player.held}
    log = read_log(tmp_path / "a", ENGLISH)
    steps = json_lines(log)[1:]
    named = set(re.findall(r"[\w-]+", json.dumps(steps))) & set(built_in_pack().cards)
    assert named
    assert len(hidden) > 10
    assert not named & hidden
    lots = [step["command"] for step in steps if step["command_text"] == "Drawn by lot"]
    assert lots == [{"do": "answer", "value": None}] * table.state.draws["deck"]
    assert steps[1]["command"]["value"] == steps[1]["events"][0]["face"]
