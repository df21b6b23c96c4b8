"""A designer's first sheets, in whatever order they come, and what is said of them."""

import pytest

from companion.engine import games
from companion.games.cyborg.packs import FORMAT as CYBORG
from companion.games.squad.packs import FORMAT as SQUAD
from companion.workshop.packs import operations

GANGS = """Gang,Enemy,HP,Move,Count,Boss
Hounds,Pup,1,4,3,
,Howler,2,4,,
,Stray,1,4,0,
,Fang,5,4,1,yes"""


def taken(it, files, name, text, **flags):
    change = operations.imported(it, files, name, "a.csv", text.encode(), **flags)
    assert [str(each.problem) for each in change.faults] == []
    return {**files, **change.files}, " ".join(str(each.problem) for each in change.notes)


def test_a_lone_column_is_told_that_it_needs_another():
    change = operations.imported(SQUAD, games.blank_pack("squad"), "heroes", "a.csv", b"Hero\nVex")
    assert "a 'name' column and at least one more of" in str(change.faults[0].problem)


def test_a_merge_tells_only_of_the_columns_that_its_own_file_brings():
    files, first = taken(SQUAD, games.blank_pack("squad"), "heroes", "Hero,HP,Age\nVex,5,31")
    _, second = taken(SQUAD, files, "heroes", "Hero,HP,Height\nRue,4,170", merge=True)
    assert "'Age'" in first
    assert ("'Height'" in second, "'Age'" in second) == (True, False)


def test_counts_give_the_first_figures_and_go_with_their_sheet():
    files, notes = taken(SQUAD, games.blank_pack("squad"), "figures", GANGS)
    assert "'Count' gives the figures" in notes
    assert b"hounds: pup pup pup howler," in files["storylines.csv"]
    SQUAD.load(files)
    files, _ = taken(SQUAD, files, "figures", "Gang,Enemy,HP,Move\nHounds,Cur,1,4", merge=True)
    assert b"hounds: cur pup pup pup howler," in files["storylines.csv"]
    files, _ = taken(SQUAD, files, "figures", "Gang,Enemy,HP,Move\nRats,Rat,1,4")
    assert b"hounds" not in files["storylines.csv"] + files["sides.csv"]
    SQUAD.load(files)


def test_counts_leave_a_storylines_own_figures_alone():
    before = games.find_pack("squad")
    files, _ = taken(SQUAD, before, "figures", GANGS, merge=True)
    assert files["storylines.csv"] == before["storylines.csv"]
    assert b"Count" in files["figures.csv"]


def test_a_deck_may_come_before_its_characters():
    deck = "Card,Type,Character,Slot\nIron jaw,part,Big Rust,Head\nWarrant,police,Ada,"
    files, notes = taken(CYBORG, games.blank_pack("cyborg"), "deck", deck)
    assert "import it next: Big Rust, Ada" in notes
    files, _ = taken(CYBORG, files, "characters", "Character,Bio\nBig Rust,Old.\nAda,New.")
    cards = CYBORG.load(files).cards
    assert (cards["iron-jaw"].owner, cards["warrant"].owner) == ("big-rust", "ada")


def test_a_misspelt_character_is_not_awaited():
    deck = b"Card,Type,Character\nWarrant,police,First cybrg"
    change = operations.imported(CYBORG, games.blank_pack("cyborg"), "deck", "a.csv", deck)
    assert "did you mean" in str(change.faults[0].problem)


@pytest.mark.parametrize(("cards", "is_noted"), [(0, False), (1, True), (36, False)])
def test_a_deck_of_another_size_is_noted_unless_it_is_empty(cards, is_noted):
    rows = "number,title,target\n" + "".join(f"{n + 1},Fog,opener\n" for n in range(cards))
    found = operations.check(SQUAD, {**games.blank_pack("squad"), "events.csv": rows.encode()})
    assert any("Any number will do" in str(each.problem) for each in found) == is_noted
