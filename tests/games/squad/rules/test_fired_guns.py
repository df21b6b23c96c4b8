"""A gun fires once a turn, whoever holds it (K19)."""

import pytest

from companion.engine.rules.protocol import Answer
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import refusals as no
from tests.games.squad.arena import ground
from tests.games.squad.fixtures import by_hand

GUN = "service-pistol"
MISS = (Answer(9),)


def shot(hero):
    return do.Shoot(hero, GUN, "razor")


def in_a_row(**options):
    """Katie, Boris and Mira stand side by side, and only Katie is armed."""
    table = ground(**options).put(katie="F1", boris="F2", mira="F3", razor="I2")
    table.do(do.DropItem("boris", "shotgun"), do.DropItem("mira", "carbine"))
    return table


def test_k19_a_fired_gun_stays_fired_through_any_number_of_hands():
    table = in_a_row()
    table.do(shot("katie"), *MISS)
    for giver, taker in (("katie", "boris"), ("boris", "mira"), ("mira", "boris")):
        table.do(do.Pass(giver, GUN, taker))
        assert table.objection(shot(taker)) == no.AlreadyFired(GUN)
        assert shot(taker) not in table.choices(do.Shoot)
        assert shot(taker) not in [aim.shot for aim in table.view.aims]


def test_k19_it_fires_again_on_the_next_turn():
    table = in_a_row()
    table.do(shot("katie"), *MISS, do.Pass("katie", GUN, "boris"))
    table.turns(2)
    assert table.objection(shot("boris")) is None


def test_k19_a_gun_that_was_passed_unfired_can_be_fired():
    table = in_a_row()
    table.do(do.Pass("katie", GUN, "boris"))
    assert table.objection(shot("boris")) is None


def test_k19_another_gun_of_the_same_kind_has_its_own_shot():
    table = in_a_row()
    table.do(do.GiveItem("boris", GUN), shot("katie"), *MISS, do.Pass("katie", GUN, "boris"))
    table.do(shot("boris"), *MISS, do.Pass("boris", GUN, "mira"))
    assert table.objection(shot("mira")) == no.AlreadyFired(GUN)


def test_k19_of_two_alike_a_hero_who_has_shot_passes_the_unfired_one_first():
    table = in_a_row()
    table.do(do.GiveItem("boris", GUN), do.GiveItem("boris", GUN), do.DropItem("katie", GUN))
    table.do(shot("boris"), *MISS, do.Pass("boris", GUN, "mira"), do.Pass("boris", GUN, "katie"))
    assert table.objection(shot("mira")) is None
    assert table.objection(shot("katie")) == no.AlreadyFired(GUN)


def test_k19_dropping_and_giving_a_gun_is_passing_it():
    table = in_a_row()
    table.do(shot("katie"), *MISS, do.DropItem("katie", GUN), do.GiveItem("mira", GUN))
    assert table.objection(shot("mira")) == no.AlreadyFired(GUN)


def test_k19_without_a_map_too_a_passed_gun_stays_fired():
    table = by_hand()
    table.do(shot("katie"), Answer("grey"), *MISS, do.Pass("katie", GUN, "boris"), Answer("yes"))
    assert table.objection(shot("boris")) == no.AlreadyFired(GUN)


@pytest.mark.parametrize("has_one_too", [False, True])
def test_k32_passing_a_gun_to_and_fro_does_not_reload_it(has_one_too):
    table = in_a_row()
    if has_one_too:
        table.do(do.GiveItem("boris", GUN))
    table.do(
        do.SetRounds("katie", 0), do.Pass("katie", GUN, "boris"), do.Pass("boris", GUN, "katie")
    )
    assert table.objection(shot("katie")) == no.MagazineEmpty(GUN)
