"""`simulate --report` and `--compare`, as an owner would run them."""

import json
import re

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.storage import write_new_folder
from companion.engine.rules.protocol import Setup
from companion.workshop.simulation import Simulation
from tests.cli.terminal import companion
from tests.games.squad.fixtures import PACK_FILES
from tests.workshop.reports.pages import Page

pytestmark = pytest.mark.slow


def simulate(*arguments):
    done = companion("simulate", *arguments, "--json")
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout)


def test_a_pack_beside_itself_shows_no_difference_in_a_page_that_stands_alone(tmp_path):
    flags = "--players", 2, "--games", 3, "--compare", "cyborg", "--report", tmp_path / "a.html"
    line = simulate("cyborg", *flags)
    comparison, page = line["comparison"], Page((tmp_path / "a.html").read_bytes())
    assert {seat: it["other"] for seat, it in comparison["wins"].items()} == line["wins"]
    assert comparison["changed"] == 0
    assert {it["p"] for it in [*comparison["wins"].values(), comparison["turns"]]} == {1}
    assert "every game has the same winner" in page.text
    addresses = {each.get("href") or each.get("src") for _, each in page.tags} - {None}
    assert {address[:5] for address in addresses} == {"data:", "#boar"}
    assert not page.all("script")


def test_a_leader_who_falls_at_a_touch_is_more_than_chance(tmp_path):
    figures = PACK_FILES["figures.csv"].replace(b"shade,ninja,13,7,1", b"shade,ninja,1,1,")
    write_new_folder(tmp_path / "frail", {**PACK_FILES, "figures.csv": figures})
    comparison = simulate("squad", "--games", 30, "--compare", tmp_path / "frail")["comparison"]
    squad, turns = comparison["wins"]["squad"], comparison["turns"]
    assert (squad["other"] > squad["first"], squad["beyond_chance"]) == (True, True)
    assert (turns["other"] < turns["first"], turns["beyond_chance"]) == (True, True)


def test_small_hands_and_stores_lengthen_the_game_by_more_than_chance(tmp_path):
    pack = games.find_pack("cyborg")
    manifest = re.sub(rb"(first_hand|backpack|trunk) = \d+", rb"\1 = 1", pack["pack.toml"])
    write_new_folder(tmp_path / "poor", {**pack, "pack.toml": manifest})
    flags = "--players", 2, "--games", 40, "--compare", tmp_path / "poor"
    said = companion("simulate", "cyborg", *flags).stdout.decode()
    first, other = re.search(r"average game: (\S+) → (\S+); more than chance", said).groups()
    assert float(other) > float(first)


def test_a_report_leaves_the_line_as_it_was_and_is_the_same_each_time(tmp_path):
    flags, pages = ("cyborg", "--games", 40), [tmp_path / "a.html", tmp_path / "b.html"]
    assert [simulate(*flags, "--report", page) for page in pages] == [simulate(*flags)] * 2
    assert pages[0].read_bytes() == pages[1].read_bytes()


def test_a_pack_of_another_game_or_without_the_storyline_is_refused():
    simulation = Simulation(PACK_FILES, Setup(None))
    renamed = {
        name: content.replace(b"catch-the-deserter", b"chase")
        for name, content in PACK_FILES.items()
    }
    with pytest.raises(UserError, match=r"with mine: There is no storyline 'catch-the-deserter'"):
        simulation.under(renamed, "mine")
    with pytest.raises(UserError, match="another game"):
        simulation.under(games.find_pack("cyborg"), "cyborg")


def test_a_report_that_cannot_be_written_is_refused_before_any_game(tmp_path):
    flags = "--games", 100_000, "--report", tmp_path / "missing" / "a.html"
    done = companion("simulate", "cyborg", *flags, timeout=60)
    (sentence,) = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout, "a.html" in sentence) == (2, b"", True)
