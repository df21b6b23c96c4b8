"""The tracker's rows and buttons, as any screen is given them."""

from dataclasses import replace

import pytest

from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.screens import sections, tracker
from tests.games.squad.fixtures import Tabletop, by_hand, of_kind, pack_with_cards, pinned_pack
from tests.games.squad.screens.seat import maker_of, on, screen, situation


def items(shown, kind):
    return [item for section in shown.sections if section.kind == kind for item in section.items]


def rows(table, focus=None, seat=None):
    return {row.key: row for row in items(screen(table, focus, seat), tracker.SIDE)}


def test_the_movers_rows_come_first_and_then_the_next_players():
    table = by_hand(3)
    table.turns(1)
    in_order = [it for side in ("jackals", "syndicate", "squad") for it in table.figures(side)]
    assert list(rows(table)) == in_order


def test_a_row_counts_every_bonus():
    table = Tabletop(2, pack=pack_with_cards("accuracy squad +5 for 6h; damage squad +1 for 6h"))
    table.do(do.ShiftClock(24), do.GiveItem("katie", "patrol-vest"), do.Wound("katie", 1))
    detail = "Lives 3/4 · steps 5 · armour 1 · accuracy 77 · damage 2 · range 3/5/7"
    assert rows(table)["katie"].detail == detail


def test_a_targets_row_says_what_the_shot_needs_why_and_what_it_would_do():
    aimed = rows(by_hand(), on("boris"))
    assert aimed["razor"].needs == (("grey", 53), ("green", 26), ("blue", 26))
    assert "Needs 53 or less: Shotgun 45, intellect +8." in aimed["razor"].detail
    assert [aimed[it].action(tracker.HIT).note for it in ("razor", "biker-3")] == ["−3", "kills"]
    assert aimed["katie"].action(tracker.HIT) is None


@pytest.mark.parametrize("weapon", [it.id for it in pinned_pack().items.values() if it.weapon])
def test_hit_does_what_the_rows_said_to_all_who_were_ticked(weapon):
    table = by_hand(friendly_fire="yes")
    table.do(do.GiveItem("boris", weapon), do.GiveItem("katie", "patrol-vest"))
    table.do(do.SetStat("razor", "armour", 1), do.SetLives("razor", 20), anyway=True)
    focus, said = on("boris", weapon), {}
    for figure in ("katie", "biker-3", "razor"):
        if catch := rows(table, focus)[figure].action(tracker.CATCH):
            focus, said[figure] = catch.focus, catch.note
    hit = rows(table, focus)["razor"].action(tracker.HIT)
    wounds = of_kind(table.do(*hit.commands), ev.Wounded)
    assert {it.figure: f"−{it.lives}" for it in wounds} == said | {"razor": hit.note}
    assert table.question is None


def test_the_shooters_row_has_the_numbers_of_the_weapon_that_is_aimed():
    table = by_hand()
    table.do(do.GiveItem("boris", "frag-grenade"))
    in_hand, aimed = rows(table), rows(table, on("boris", "frag-grenade"))
    accuracy = dict(aimed["boris"].numbers)["accuracy"]
    assert accuracy != dict(in_hand["boris"].numbers)["accuracy"]
    assert int(accuracy) == dict(aimed["razor"].needs)["grey"]
    assert f"accuracy {accuracy}" in aimed["boris"].detail
    assert aimed["katie"].numbers == in_hand["katie"].numbers


def test_the_hint_explains_the_ticks_of_a_weapon_that_catches_others():
    table = by_hand()
    table.do(do.GiveItem("boris", "machine-gun"))
    assert "who else is caught" in screen(table, on("boris", "machine-gun")).hint.line
    assert "who else is caught" not in screen(table, on("boris")).hint.line


def test_a_seat_shoots_and_ticks_and_only_the_table_changes_lives():
    table = by_hand(2)
    table.do(do.GiveItem("boris", "machine-gun"))
    found = maker_of(table).every_action(situation(table, 1))
    kinds = {it.kind for it in found}
    assert {tracker.HIT, tracker.CATCH, tracker.TICK} <= kinds
    assert not {tracker.LESS, tracker.MORE} & kinds
    assert not any(row.actions for row in rows(table, on("razor"), seat=2).values())


def test_a_players_other_faction_is_a_target_only_once_the_weapon_is_named():
    table = by_hand(2, factions="jackals,syndicate")
    table.turns(1)
    assert rows(table, on("razor"))["harbourmaster"].action(tracker.HIT) is None
    assert rows(table, on("razor", "buzz-smg"))["harbourmaster"].action(tracker.HIT)


def test_a_table_that_keeps_its_own_lives_gets_a_button_for_a_death():
    razor = rows(by_hand(lives="no"))["razor"]
    assert [it.commands for it in razor.actions] == [(do.Kill("razor", "squad"),)]
    assert "lives" not in dict(razor.numbers)


def test_a_shooter_with_no_enemy_or_no_weapon_says_so():
    table = by_hand(2)
    table.do(do.DropItem("katie", "service-pistol"), do.Kill("razor"))
    said = [items(screen(table, on(it)), tracker.SHOOTER)[0].detail for it in ("katie", "mira")]
    assert said == ["Katie has no weapon.", "There is nobody to shoot at."]


def test_set_up_lists_the_figures_to_place_and_their_entry_if_the_pack_has_a_map():
    figures = "Neon Jackals: Razor, Lookout 1, Lookout 2, Biker 3."
    entry = "Entry: Lower City (S7, R7, S8, R8 on the printed map)."
    assert f"{figures} {entry}" in screen(Tabletop(2, auto=False)).prompt.lines
    mapless = Tabletop(2, auto=False, pack=replace(pinned_pack(), map=None))
    assert figures in screen(mapless).prompt.lines


def test_with_no_squad_to_choose_the_list_stands_through_the_first_turn():
    table = Tabletop(3, story="protect-the-commander")
    assert len(items(screen(table), sections.SET_UP)) == 3
    table.turns(1)
    assert items(screen(table), sections.SET_UP) == []
