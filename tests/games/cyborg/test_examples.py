"""The rulebook's examples say what the rules do, with whichever pack is in use."""

import re
from dataclasses import replace

from companion.engine.rules.protocol import Answer
from companion.engine.text.language import Language
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import parts, roads
from companion.games.cyborg.rules.config import Options
from companion.games.cyborg.rules.transaction import Transaction
from companion.games.cyborg.text.contents import table_rulebook
from tests.games.cyborg.fixtures import Wasteland, full_set, midgame, pinned_pack


def rule(number, pack=None):
    return table_rulebook(Language("en"), pack or pinned_pack(), Options()).rules[number]


def numbers_in(number, pack=None):
    return [int(each) for each in re.findall(r"\d+", rule(number, pack).example)]


def ends(number):
    return {at for at, it in rule(number).diagram.squares().items() if it.shade == "reach"}


def fight(table, mine, theirs):
    table.give(2, at="a").do(do.Roll(1), do.Fight(2), Answer(mine), Answer(theirs))
    return table


def sums(table):
    return [total.sum for total in table.view.contest.totals]


def test_c12_the_move_goes_the_whole_way_and_follows_the_multiplier(monkeypatch):
    assert (numbers_in("C12"), ends("C12")) == ([3, 2, 6], {(4, 0), (6, 2)})
    monkeypatch.setattr(parts, "multiplier", lambda *_: 4)
    assert (numbers_in("C12"), ends("C12")) == ([4, 2, 8], {(6, 0), (8, 2)})


def test_c13_the_move_ends_at_the_rival_short_of_it_on_the_other_road_or_at_the_location():
    assert ends("C13") == {(6, 2), (5, 2), (4, 0), (3, 4)}
    before_the_location = rule("C13").diagram.squares()[3, 3]
    assert int(before_the_location.label) + 1 < numbers_in("C13")[0]


def test_c2_c6_c7_the_numbers_are_the_packs():
    pack = pinned_pack()
    slots = {name: slot for name, slot in pack.slots.items() if slot.section != "car"}
    pack = replace(pack, slots=slots, room={"backpack": 3, "trunk": 8}, first_hand=1)
    assert [numbers_in(it, pack) for it in ("C2", "C6", "C7")] == [[8], [1, 11], [3, 8]]


def test_c1_a_foreign_part_and_a_long_roll_win_as_told():
    away, move = numbers_in("C1")
    table = midgame().give(1, *full_set("anvil", but=["head"]), "spark-head", at="e")
    assert len(roads.route(table.pack.roads, "e", "base")) - 1 == away
    table.do(do.Roll(move // table.sheet(1).multiplier), do.Move("base"))
    assert table.view.ended


def test_c3_c4_the_opening_rolls_are_as_told():
    *first, _, again, highest, _ = numbers_in("C3")
    table = Wasteland()
    table.answer(*first, again, highest)
    assert table.state.turn == 2
    table.answer(1, numbers_in("C4")[0])
    taken, given = (table.pack.characters[table.sheet(it).character].name.en for it in (2, 3))
    assert f"{taken}, is taken. You get the next: {given}." in rule("C4").example


def test_c16_the_totals_are_as_told():
    mine, part, pet, total, theirs, rivals = numbers_in("C16")
    table = fight(midgame().give(1, "anvil-head", "spark-paws"), mine, theirs)
    assert table.view.contest.totals[0].points == (("head", part), ("paws", pet))
    assert sums(table) == [total, rivals]


def test_c17_the_worths_are_as_told():
    tx = Transaction(midgame().rules.config, midgame().state)
    worths = [parts.worth(tx, n, part) for part in ("anvil-head", "anvil-torso") for n in (1, 2)]
    assert worths == numbers_in("C17")


def test_c19_handcuffs_turn_the_fight_as_told():
    theirs, mine, arm, *after = numbers_in("C19")
    cuffs = next(it.id for it in pinned_pack().cards.values() if it.kind == "handcuffs")
    table = midgame(deck="all").give(1, backpack=(cuffs,)).give(2, "spark-left-arm")
    assert sums(fight(table, mine, theirs - arm)) == [mine, theirs]
    table.do(do.PlayCard(cuffs, 1))
    assert sums(table) == after


def test_c28_the_distance_is_as_told():
    roll, multiplier, cells = numbers_in("C28")
    table = midgame(with_map=False).give(1, "anvil-engine")
    table.do(do.Roll(roll))
    tx = Transaction(table.rules.config, table.state)
    assert (parts.multiplier(tx, 1), roads.distance(tx)) == (multiplier, cells)
