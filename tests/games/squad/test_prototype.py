"""Packs that are unfinished: blank ones, with tables of any length and cells left empty."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Answer, Form
from companion.engine.text.language import LANGUAGES, Language
from companion.games.squad.packs import read_pack
from companion.games.squad.printing import sheets, tables
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import steps
from companion.games.squad.rules.config import Options
from companion.games.squad.rules.content import tokens_of
from companion.games.squad.rules.events import FigureEntered, Midnight, TraderCame, TrophyWon
from companion.games.squad.rules.refusals import NoMagazine
from companion.games.squad.rules.state import State
from companion.games.squad.text import numbers
from companion.games.squad.text.contents import table_rulebook
from companion.games.squad.text.dice import how_to_roll, table_in_a_line
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.questions import question
from tests.games.squad.fixtures import built_in_pack, of_kind
from tests.games.squad.prototype import BLANK, fighters, files_with, pack_with, table_with, trophies

T = Language("en")
HERO = "first-hero"
ITEMS = """id,name,kind,grade,price,accuracy,damage,grey,magazine,effect
rifle,Rifle,weapon,blue,9,80,1,9,2,
sling,Sling,weapon,grey,2,50,1,3,,
darts,Darts,ammo,grey,,,,,,damage self +1
"""
STREET = """
[districts.a]
name = "Town"
[drawing]
ground = "1 | . . . . . . . . . ."
districts = "1 | a a a a a a a a a a"
[places]
headquarters = "J1"
[entries]
west = "A1 B1 C1"
gate = "D1 E1 F1"
east = "G1 H1 I1"
"""


def waiting_for(table, step):
    """The state once this step is put on the agenda, and the events on the way."""
    state = replace(table.state, agenda=(steps.ReadReminders(()), step))
    return table.rules.perform(state, Answer("ok"))


def odds(rules, outcome, what):
    """Follow every answer, and give the chance of each result among those that are not re-rolls."""
    found = Counter()

    def follow(outcome, chance, first=None):
        asked = rules.question(outcome.state)
        if asked is None:
            found[what(outcome.events)] += chance
        elif asked.about != first:
            for value in asked.options:
                after = rules.perform(outcome.state, Answer(value))
                follow(after, chance / len(asked.options), first or asked.about)

    follow(outcome, Fraction(1))
    return {key: chance / found.total() for key, chance in found.items()}


def names_at(table):
    return SquadNames(table.rules.config, T)


def test_a_blank_pack_plays_through_midnight_and_to_its_end():
    table = table_with()
    table.auto = True
    events = table.turns(24)
    assert of_kind(events, Midnight)
    assert table.figures("faction") == ["fighter-1", "fighter-2"]
    assert table.sheet("fighter-1").items == ("weapon",)
    assert of_kind(table.do(do.SummonTrader()), TraderCame) == [TraderCame("headquarters")]
    table.do(do.SetLives("fighter-1", 0), do.SetLives("fighter-2", 0))
    assert table.rules.result(table.state).winner == "squad"


@pytest.mark.parametrize("count", [*range(1, 14), 20, 23, 30, 31, 47, 61, 100, 101])
def test_every_trophy_is_as_likely_as_any_other(count):
    table = table_with(trophies=trophies(count))
    start = waiting_for(table, steps.RollTrophyTen(HERO))
    found = odds(table.rules, start, lambda events: of_kind(events, TrophyWon)[0].trophy)
    assert found == dict.fromkeys(range(1, count + 1), Fraction(1, count))


def test_with_no_trophies_a_chest_asks_for_no_die():
    outcome = waiting_for(table_with(), steps.RollTrophyTen(HERO))
    assert (outcome.state.agenda, of_kind(outcome.events, TrophyWon)) == ((), [])


def test_trophies_that_skip_a_number_are_counted_in_order():
    table = table_with(trophies="number,title\n2,Coin\n9,Ring\n")
    table.state = waiting_for(table, steps.RollTrophyTen(HERO)).state
    assert of_kind(table.answer(4), TrophyWon) == [TrophyWon(HERO, 9)]


def test_a_roll_past_the_last_trophy_is_foretold_and_starts_again():
    table = table_with(trophies=trophies(13))
    table.state = waiting_for(table, steps.RollTrophyTen(HERO)).state

    def prompt():
        return question(names_at(table), table.question, table.view)

    assert prompt().lines == ("It picks a group of trophies: 1–3 gives 1–7, 4–6 gives 8–13.",)
    table.answer(5)
    assert prompt().title == "Now roll a d10 for the trophy"
    assert prompt().lines == (
        "It picks one of trophies 8–13.",
        "On 8, 9, 0, roll again.",
        "There is no trophy at 7, and then both dice are rolled again.",
    )
    assert not of_kind(table.answer(7), TrophyWon)
    assert of_kind(table.answer(6, 6), TrophyWon) == [TrophyWon(HERO, 13)]


@pytest.mark.parametrize("count", range(1, 13))
def test_every_recruit_is_as_likely_as_any_other(count):
    table = table_with(figures=fighters(count))
    table.state = State()
    start = waiting_for(table, steps.Recruit("faction", on_the_table=True))
    asked = table.rules.question(start.state)
    assert (asked and asked.form) == (None if count == 1 else Form.DIE if count < 11 else Form.LOT)
    found = odds(table.rules, start, lambda events: of_kind(events, FigureEntered)[0].figure)
    assert found == {f"thug{n}-1": Fraction(1, count) for n in range(1, count + 1)}


@pytest.mark.parametrize("none", ["no", "нет"])
def test_a_faction_may_have_no_reinforcements(none):
    table = table_with(sides=f"id,name,recruits\nsquad,Squad,\nfaction,Rats,{none}\n")
    table.auto = True
    table.turns(24)
    assert table.figures("faction") == ["fighter-1"]


def test_a_printed_table_says_which_dice_to_roll():
    assert table_in_a_line(T, "AB") == "1–3 A, 4–6 B. Roll a d6."
    assert table_in_a_line(T, "ABCD") == "1 A, 2 B, 3 C, 4 D. Roll a d6. On 5, 6, roll again."
    assert how_to_roll(T, 10) == "Roll a d10. A 0 counts as 10."
    assert how_to_roll(T, 11) == (
        "A d6 picks a group: 1–3 gives 1–6, 4–6 gives 7–11. Then a d6 picks the row in it. "
        "Past row 11, start again with the first die."
    )
    assert how_to_roll(T, 101) == "The app draws one by lot."


def test_lives_and_steps_given_outright_still_grow_with_training():
    table = table_with(heroes="id,name,жизни,шаги,strength\nann,Ann,9,2,3\nbob,Bob,,7,\n")
    assert [(it.lives, it.steps) for it in map(table.sheet, ("ann", "bob"))] == [(9, 2), (4, 7)]
    table.do(do.SetAttribute("ann", "strength", 4), do.SetAttribute("ann", "speed", 3))
    assert (table.sheet("ann").full_lives, table.sheet("ann").steps) == (10, 4)
    lines = sheets.hero_sheet(names_at(table), table.pack.heroes["ann"]).lines
    assert lines[0].about == "Lives: 9, and +1 for each level gained."


def test_a_weapon_with_no_magazine_never_runs_out_and_shows_no_rounds():
    table = table_with({"ammunition": "yes"}, items=ITEMS)
    for _ in range(3):
        table.do(do.Shoot(HERO, "sling", "fighter-1", False))
        table.turns(2)
    table.do(do.GiveItem(HERO, "darts"))
    for command in (do.Reload(HERO), do.ChangeAmmo(HERO, "darts"), do.SetRounds(HERO, 0)):
        assert table.objection(command) == NoMagazine("sling")
    assert "rounds" not in numbers.of(names_at(table), table.sheet(HERO))
    assert "never reloads" in sheets.about_item(names_at(table), table.pack.items["sling"])


def test_empty_cells_take_in_whatever_the_designer_has_listed():
    pack = pack_with(
        items=ITEMS,
        sides="id,name,leader\nsquad,Squad,\nfaction,Unused,\nrats,Rats,king\nbats,Bats,\n",
        figures="id,name,side,hits,steps\nking,King,rats,5,1\nrat,Rat,rats,1,1\nbat,Bat,bats,1,1\n",
        tasks="id,title,reward\nfirst,First,task second\nsecond,Second,\nthird,Third,\n",
    )
    story = pack.storylines["story"]
    assert story.figures == {"rats": ("rat",), "bats": ("bat",)}
    assert (story.fewest_players, story.most_players) == (2, 3)
    assert (story.weapons, story.tasks) == (("sling",), ("first", "third"))
    assert pack.heroes[HERO].weapon == "sling"
    assert [it.goods for it in pack.sellers.values()] == [("sling",), ("rifle",)]
    assert "faction-1" not in tokens_of(pack)


def test_sides_with_no_entries_take_free_ones_until_the_heroes_fit():
    def entries(cell):
        heroes = "id,name,lives\n" + "".join(f"cop{n},Cop,3\n" for n in range(6))
        files = files_with(
            heroes=heroes, storylines=f"id,name,last_day,entries\nstory,Ours,1,{cell}"
        )
        return read_pack({**files, "map.toml": STREET.encode()}).storylines["story"].entries

    assert entries("") == {"squad": ("west", "gate"), "faction": ("east",)}
    assert entries("faction: west") == {"squad": ("gate", "east"), "faction": ("west",)}
    with pytest.raises(UserError, match="'squad' needs 6 or more entry cells"):
        entries("squad: west")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_and_tables_of_a_blank_pack_have_none_of_the_built_in_ones_names(language):
    t, ours, table = Language(language), built_in_pack(), table_with()
    names = SquadNames(table.rules.config, t)
    book = table_rulebook(t, read_pack(BLANK), Options())
    told = f"{book} {list(tables.goods(names))} {list(sheets.every_sheet(names))}"
    named = (*ours.heroes.values(), *ours.storylines.values(), *ours.map.districts.values())
    assert [it.name for it in named if t.of(it.name) in told] == []


def test_the_rulebook_has_the_packs_own_counts():
    events = "number,title,target\n1,Fog,everyone\n"
    rules = table_rulebook(T, pack_with(events=events, trophies=trophies(12)), Options()).rules
    assert [entry.name for entry in rules["K1"].entries] == ["Our storyline"]
    assert rules["K3"].author.startswith("Heroes in the squad: 1.")
    assert rules["K11"].author.endswith("Cards in the deck: 1.")
    assert rules["K35"].author.endswith("Trophies in the table: 12.")
    assert rules["K35"].example.endswith("trophy 8: Prize 8.")
