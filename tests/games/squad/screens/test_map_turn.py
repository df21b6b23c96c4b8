"""Who is next on the map, what is left to do, and what a cell is said to hold."""

import pytest

from companion.engine.rules.protocol import Answer
from companion.games.squad.rules import commands as do
from companion.games.squad.screens import legend, map_turn, targets
from companion.games.squad.screens.actions import THROW
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.text.names import SquadNames
from tests.games.squad.arena import ground, proving_pack
from tests.games.squad.fixtures import built_in_pack
from tests.games.squad.screens.seat import ENGLISH, on, screen, situation


def suggested(figure):
    return Pick(figure, is_suggested=True)


def after(table, pick, *commands):
    before = table.view
    table.do(*commands)
    return map_turn.pick_after(before, table.view, pick)


def test_the_next_figure_is_the_one_after_the_last_to_move():
    table = ground().put(katie="A1", boris="B1", mira="C1", tengu="D1")
    assert map_turn.suggestion(table.view) == suggested("katie")
    assert after(table, Pick("mira"), do.Move("mira", "C2")) == suggested("tengu")
    assert after(table, Pick("mira"), do.Move("mira", "C3")) == suggested("tengu")
    assert after(table, None, do.Move("tengu", "D2")) == suggested("katie")
    assert after(table, Pick("boris"), do.Award(1)) == Pick("boris")
    assert after(table, Pick("boris"), do.EndTurn()) == suggested(table.figures("jackals")[0])


def test_a_figure_whose_move_is_undone_is_chosen_again():
    table = ground().put(mira="C1")
    unmoved = table.view
    pick = after(table, None, do.Move("mira", "C2"))
    assert map_turn.pick_after(table.view, unmoved, pick) == suggested("mira")


def test_a_target_is_that_of_the_last_to_move_unless_a_person_chose_the_shooter():
    table = ground().put(katie="F1", boris="H1", mira="G4", razor="G2")
    table.do(do.Move("boris", "H2"), do.Move("katie", "F2"))
    picks = suggested("mira"), Pick("mira"), Pick("boris")
    shooters = [targets.on_show(table.view, pick)["G2"].shot.shooter for pick in picks]
    assert shooters == ["katie", "mira", "boris"]
    shown = screen(table, on("mira", is_suggested=True)).sections
    (razor,) = [it for part in shown for it in part.items if it.key == "G2"]
    assert (razor.label, razor.detail[:9]) == ("Katie: Razor", "Needs 72 ")
    assert razor.actions[0].commands == (do.Shoot("katie", "service-pistol", "razor", hit=True),)


def two_sides_of_one_player():
    """A smuggler with a grenade has moved near Razor, whom the same player leads."""
    figures = {"jackals": (), "syndicate": ("smuggler",)}
    entries = {"squad": ("west",), "jackals": ("east",), "syndicate": ("east",)}
    table = ground(
        proving_pack(built_in_pack(), figures=figures, entries=entries, fewest_factions=2)
    )
    table.put(razor="H2", smuggler_1="K1", harbourmaster="N7")
    table.do(do.EndTurn(), do.Move("smuggler-1", "K2"))
    return table


def test_a_figure_of_the_players_other_side_is_a_target_only_once_a_weapon_is_chosen():
    table = two_sides_of_one_player()
    config, view, aiming = table.rules.config, table.view, Pick("smuggler-1", "shotgun")
    for pick in (suggested("harbourmaster"), Pick("smuggler-1")):
        assert targets.on_show(view, pick) == {}
        assert targets.tap_command(config, view, pick, "H2", is_free=True) is None
    shot = targets.tap_command(config, view, aiming, "H2", is_free=True)
    assert shot == targets.on_show(view, aiming)["H2"].shot
    assert shot == do.Shoot("smuggler-1", "shotgun", "razor")


def test_a_player_is_reminded_only_to_attack_other_players():
    table = two_sides_of_one_player()

    def reminded_of():
        worth = map_turn.worth_doing(situation(table, 2), SquadNames(table.rules.config, ENGLISH))
        return {type(command) for _, command in worth}

    assert table.choices(do.Shoot)
    assert table.choices(do.Throw)
    assert reminded_of() == set()
    table.put(razor="N6", katie="H2")
    assert reminded_of() == {do.Shoot, do.Throw}


def test_a_seat_gets_hit_and_miss_for_each_throw_of_the_chosen_grenade():
    table = ground().put(mira="G4", razor="G2")
    table.do(do.GiveItem("mira", "firebomb"))
    shown = screen(table, on("mira", "firebomb"))
    (throws,) = [it.items for it in shown.sections if it.kind == map_turn.TARGETS]
    assert [it.key for it in throws] == [it.place for it in shown.actions if it.kind == THROW]
    (razor,) = [it for it in throws if it.key == "G2"]
    assert "If it hits: Razor" in razor.detail
    hit, miss = (do.Throw("mira", "firebomb", "G2", hit=it) for it in (True, False))
    assert [it.commands for it in razor.actions] == [(hit,), (miss,)]


def test_a_forbidden_shot_is_that_of_the_figure_that_has_just_moved():
    table = ground().put(katie="A1", boris="B1", razor="N7")
    table.do(do.Move("katie", "A2"))
    tried = (
        targets.tap_command(table.rules.config, table.view, pick, "N7", is_free=True)
        for pick in (suggested("boris"), Pick("boris"))
    )
    assert [shot.shooter for shot in tried] == ["katie", "boris"]


def test_a_skill_and_an_item_say_what_they_do_before_they_are_used_up():
    table = ground().put(boris="B1")
    table.do(do.GiveItem("boris", "medkit"), do.Wound("boris", 1))
    notes = {it.label: it.note for it in screen(table, on("boris")).actions}
    assert notes["Dig in"] == "Armour +2 for 6 h"
    assert notes["First-aid kit"] == "Heal 3 lives"


@pytest.mark.parametrize(
    ("cell", "commands", "line"),
    [
        ("D1", [], "Every figure that may act has done so."),
        ("D1", [do.PlaceFigure("razor", "F1")], "Tengu can still shoot."),
        ("B3", [], "Tengu can still open a chest."),
        ("E8", [], "Tengu can still climb the hatch."),
        ("D1", [do.SetRounds("tengu", 1)], "Every figure that may act has done so."),
        ("D1", [do.SetRounds("tengu", 0)], "Tengu can still reload."),
        ("D1", [do.GiveItem("tengu", "medkit"), do.Wound("tengu", 1)], "Tengu is wounded"),
        ("A7", [do.Award(1)], "The squad can still hand in"),
    ],
)
def test_nobody_is_said_to_be_done_who_has_something_worth_doing(cell, commands, line):
    table = ground().put(katie="M2", boris="M3", mira="M4", tengu="D4")
    for figure in table.figures("jackals")[1:]:
        table.do(do.Kill(figure))
    table.put(razor="N7").do(do.SetBalance("carried", 0))
    table.do(do.Move("katie", "N2"), do.Move("boris", "N3"), do.Move("mira", "N4"))
    table.do(do.Move("tengu", cell), *commands)
    for focus in (None, on("katie"), on("katie", is_suggested=True)):
        assert screen(table, focus).hint.line.startswith(line)


def test_a_chest_is_not_forgotten_while_others_have_yet_to_move():
    table = ground().put(tengu="D4")
    table.do(do.Move("tengu", "B3"))
    hint = screen(table, on("tengu")).hint
    assert hint.line.startswith("Tengu can still open a chest. 3 figures have yet to act.")
    assert hint.lesson == "Tengu can still open a chest."


def told(table, cell):
    sections = screen(table, SquadFocus(cell=cell)).sections
    (section,) = [it for it in sections if it.kind == legend.LEGEND]
    return " ".join([section.title, *(f"{it.label}: {it.detail}" for it in section.items)])


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("F2", "F2 · Lower Razor: Neon Jackals · Lives"),
        ("A3", "Chest: A hero on it or beside it can open it"),
        ("A5", "needs intellect 4"),
        ("C7", "First-aid kit: A hero who stops here picks it up."),
        ("E8", "Hatch: Climbing it leads to N8 (Drain)."),
        ("A1", "can ride on to L1."),
        ("M1", "M1 · Upper Cruiser pad"),
        ("A7", "Heroes hand in experience"),
        ("H7", "Pawn: A hero who stands here can buy."),
        ("F7", "He sells rare goods"),
        ("D8", "Way in"),
        ("L5", "Height 2: From here the blue band reaches lower targets."),
        ("C5", "Building: It stops figures and shots."),
        ("D6", "Cover: It stops figures and shots."),
        ("G5", "It stops figures, but not shots."),
    ],
)
def test_everything_on_the_map_says_what_it_is(cell, words):
    table = ground().put(razor="F2")
    table.do(do.SummonTrader())
    assert words in told(table, cell)


def test_loot_that_is_gone_says_so():
    table = ground().put(katie="B3", boris="D7")
    table.do(do.Move("boris", "C7"), do.Open("katie"), Answer(6), Answer(1), Answer(1))
    assert "It has been taken." in told(table, "C7")
    assert "is empty" in told(table, "A3")


def test_a_chosen_gun_keeps_its_hit_and_miss():
    table = ground().put(mira="F2", razor="H2")
    sections = screen(table, on("mira", "carbine")).sections
    (shots,) = (it.items for it in sections if it.kind == map_turn.TARGETS)
    hit, miss = next(it.actions for it in shots if it.key == "H2")
    assert hit.commands == (do.Shoot("mira", "carbine", "razor", hit=True),)
    assert miss.commands == (do.Shoot("mira", "carbine", "razor", hit=False),)
