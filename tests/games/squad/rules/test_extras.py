from collections import Counter

import pytest

from companion.engine.rules.protocol import Form
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import refusals as no
from tests.games.squad.arena import ground
from tests.games.squad.fixtures import by_hand, of_kind

HEAL = do.UseItem("boris", "medkit")


def wounded_with_kits(**options):
    table = ground(**options)
    table.do(do.Wound("boris", 5), *[do.GiveItem("boris", "medkit")] * 3)
    return table


def test_k25_the_die_is_asked_for_once_an_action_is_chosen_and_its_points_last_the_turn():
    table = wounded_with_kits()
    assert table.question is None
    table.do(HEAL)
    assert table.question.form is Form.DIE
    table.answer(5)
    table.do(HEAL)
    assert (table.question, table.sheet("boris").lives) == (None, 6)
    assert table.objection(HEAL) == no.TooFewActionPoints(cost=2, left=1)


def test_k25_a_low_roll_does_nothing_and_cannot_be_rolled_again():
    table = wounded_with_kits()
    table.do(HEAL)
    assert table.answer(1)[-1] == ev.ActionFailed("boris", cost=2, left=1, action="heal")
    assert (table.sheet("boris").lives, table.choices(do.UseItem)) == (1, [])
    table.turns(2)
    assert HEAL in table.choices(do.UseItem)


def test_k25_a_table_may_play_one_action_and_no_die():
    table = wounded_with_kits(extra_actions="one")
    table.do(HEAL)
    assert (table.sheet("boris").lives, table.objection(HEAL)) == (4, no.OneActionATurn())


def test_k25_only_the_weapon_in_hand_shoots_and_changing_it_is_an_action():
    table = ground().put(katie="F2", razor="H2")
    table.do(do.GiveItem("katie", "whisper"))
    assert table.objection(do.Shoot("katie", "whisper", "razor")) == no.NotInHand("whisper")
    table.do(do.ChangeWeapon("katie", "whisper"))
    table.answer(2)
    assert table.sheet("katie").in_hand.weapon == "whisper"


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (do.UseItem("katie", "medkit"), no.NotHeld("katie", "medkit")),
        (do.UseItem("katie", "service-pistol"), no.NotUsable("service-pistol")),
        (do.ChangeWeapon("katie", "service-pistol"), no.AlreadyInHand("service-pistol")),
        (do.Reload("boris"), no.Unarmed("boris")),
        (do.ChangeAmmo("boris", "tracers"), no.Unarmed("boris")),
    ],
)
def test_k25_an_action_needs_the_thing_that_it_is_done_with(command, refusal):
    table = ground()
    table.do(do.DropItem("boris", "shotgun"), do.GiveItem("boris", "tracers"))
    assert table.objection(command) == refusal


def test_k25_reinforcements_are_called_to_the_squads_entry():
    table = ground().put(katie="F2")
    table.do(do.GiveItem("katie", "backup"), do.UseItem("katie", "backup"))
    assert ev.FigureEntered("constable-1", "A8") in table.answer(4)


def test_k19_an_implant_works_once_it_is_installed_and_then_cannot_be_passed():
    table = ground()
    table.do(do.GiveItem("katie", "spring-tendons"), do.Pass("katie", "spring-tendons", "boris"))
    assert table.sheet("boris").steps == 4
    table.do(do.Install("boris", "spring-tendons"))
    table.answer(3)
    assert table.sheet("boris").steps == 5
    assert table.objection(do.Pass("boris", "spring-tendons", "katie")) == no.ImplantStays()


def test_k19_only_adjacent_heroes_pass_items_and_a_gun_stays_as_it_was_loaded():
    table = ground()
    assert table.objection(do.Pass("katie", "service-pistol", "mira")) == no.NotAdjacent(
        "katie", "mira"
    )
    table.do(do.SetRounds("boris", 1), do.DropItem("mira", "carbine"))
    table.do(do.Pass("boris", "shotgun", "mira"))
    assert (table.sheet("mira").in_hand.rounds, table.sheet("boris").in_hand) == (1, None)


def test_k16_the_map_knows_whether_a_hero_is_at_headquarters():
    table = ground()
    table.do(do.Award(5))
    assert table.objection(do.HandIn()) == no.NobodyAtHeadquarters()
    table.do(do.Move("katie", "A7"), do.HandIn())
    assert table.balances == (0, 5)
    assert table.objection(do.Move("katie", "A4")) == no.MoveIsFinal("katie")


def test_k17_training_is_free_at_headquarters_and_buying_is_an_action_in_the_shop():
    table = ground().put(katie="A7", boris="H7")
    table.do(do.SetBalance("banked", 30), do.RaiseAttribute("katie", "speed"))
    assert table.view.doings == {}
    assert table.objection(do.RaiseAttribute("boris", "speed")) == no.NotThere(
        "boris", "headquarters"
    )
    assert table.objection(do.Buy("pawnshop", "shotgun", "katie")) == no.NotThere(
        "katie", "pawnshop"
    )
    table.do(do.Buy("pawnshop", "hand-cannon", "boris"))
    assert table.view.doings["boris"].spent == 1


@pytest.mark.parametrize(("cell", "may"), [("F7", True), ("F6", True), ("G6", False)])
def test_k15_a_buyer_stands_on_or_beside_the_traders_cell(cell, may):
    table = ground().put(mira=cell)
    table.do(do.SetBalance("banked", 30), do.SummonTrader())
    refusal = table.objection(do.Buy("trader", "whisper", "mira"))
    assert refusal == (None if may else no.NotBesideTrader("mira"))


def test_k18_a_skill_picks_only_an_enemy_in_sight():
    table = ground().put(mira="M2")
    assert table.objection(do.UseSkill("mira", "overload")) == no.NobodyInSight()
    table.put(razor="N4").do(do.UseSkill("mira", "overload"))
    assert table.question.options == ("razor",)


def test_k35_all_thirty_trophies_are_equally_likely():
    table = ground().put(katie="B3")
    table.do(do.Open("katie"))
    table.answer(6)
    before, won = table.state, Counter()
    for d6 in range(1, 7):
        for d10 in range(10):
            table.state = before
            won.update(event.trophy for event in of_kind(table.answer(d6, d10), ev.TrophyWon))
    assert won == dict.fromkeys(range(1, 31), 2)


def test_k35_a_chest_opens_once():
    table = ground().put(katie="B3", boris="A2")
    table.do(do.Open("katie"))
    assert table.answer(3, 4, 7)[-2:] == [
        ev.TrophyWon("katie", 17),
        ev.ItemGained("katie", "long-rifle"),
    ]
    assert table.objection(do.Open("boris")) == no.AlreadyOpened()
    assert table.objection(do.Open("mira")) == no.NothingToOpen("mira")


def test_k35_a_lock_needs_the_intellect_that_the_map_gives_it():
    table = ground().put(katie="B5", mira="A5")
    assert table.objection(do.Open("katie")) == no.LockTooHard(4)
    assert table.objection(do.Open("mira")) is None


def test_k39_without_a_map_a_chest_is_a_question_and_two_dice():
    table = by_hand()
    table.do(do.Open("katie"))
    table.answer("yes", 1, 1)
    assert table.view.carried == 1


def test_k25_changing_weapon_keeps_both_and_one_that_is_dropped_takes_its_rounds_away():
    table = ground()
    table.do(do.SetRounds("boris", 0), do.DropItem("boris", "shotgun"))
    table.do(do.GiveItem("boris", "carbine"), do.GiveItem("boris", "shotgun"))
    table.do(do.ChangeWeapon("boris", "shotgun"))
    table.answer(6)
    boris = table.sheet("boris")
    assert (boris.items, boris.in_hand.rounds) == (("shotgun", "carbine"), 2)


def test_k19_taking_an_item_makes_a_heros_move_final():
    table = ground()
    table.do(do.Move("katie", "B7"), do.Pass("boris", "shotgun", "katie"))
    assert table.objection(do.Move("katie", "A7")) == no.MoveIsFinal("katie")


def test_k16_handing_in_binds_no_move_if_a_hero_was_at_headquarters_already():
    table = ground().put(boris="B7")
    table.do(do.Award(5), do.Move("katie", "A7"), do.HandIn())
    assert table.objection(do.Move("katie", "A6")) is None


def test_k17_a_skill_is_recharged_only_at_headquarters():
    table = ground()
    table.do(do.SetBalance("banked", 9), do.UseSkill("tengu", "sprint"))
    assert table.objection(do.Recharge("tengu", "sprint")) == no.NotThere("tengu", "headquarters")


def test_k12_an_item_for_all_heroes_reaches_those_out_of_sight():
    table = ground().put(mira="M2")
    table.do(do.Wound("mira", 1))
    table.do(do.GiveItem("katie", "nanite-cloud"), do.UseItem("katie", "nanite-cloud"))
    assert ev.Healed("mira", 1) in table.answer(6)
