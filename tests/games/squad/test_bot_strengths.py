"""What the normal and the hard bots do that the easy one does not."""

from dataclasses import replace

import pytest

from companion.engine import games
from companion.games.squad.bots.hard import HardTurn
from companion.games.squad.bots.normal import NormalTurn
from companion.games.squad.bots.plans import way_out
from companion.games.squad.bots.situation import Situation
from companion.games.squad.bots.threats import Threat
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.content import HEADQUARTERS, TRADER
from companion.games.squad.rules.state import Visit
from tests.games.squad.fixtures import Tabletop

GAME = games.game_named("squad")


def table_with(time=0, story="free-play", **figures):
    """The squad is to move. Only these figures stand on the map, each with these fields."""
    table = Tabletop(2, story=story, with_map=True)
    wanted = {name.replace("_", "-"): fields for name, fields in figures.items()}
    kept = tuple(replace(it, **wanted[it.id]) for it in table.state.figures if it.id in wanted)
    assert len(kept) == len(wanted)
    table.state = replace(table.state, figures=kept, time=time, timers=(), tasks=(), banked=0)
    return table


def armed(cell, *items, **more):
    return {"cell": cell, "items": items, **more}


def play_turn(table, strength):
    bot, seat, done = GAME.bot(table.rules, 1, strength), table.view.player, []
    while (
        command := bot.choose(table.view, table.rules.choices(table.state, seat))
    ) != do.EndTurn():
        table.do(command)
        done.append(command)
    return done


def of_kind(commands, kind):
    return [each for each in commands if isinstance(each, kind)]


def situation_at(table):
    return Situation(table.rules.config, table.view)


@pytest.mark.parametrize(
    ("strength", "hour", "fires"), [("easy", 22, True), ("normal", 22, False), ("normal", 2, True)]
)
def test_a_pistol_is_not_fired_at_what_will_heal_before_it_falls(strength, hour, fires):
    table = table_with(hour, katie=armed("H12", "service-pistol"), razor=armed("J12"))
    assert bool(of_kind(play_turn(table, strength), do.Shoot)) == fires


@pytest.mark.parametrize("hurt", ["lookout_1", "lookout_2"])
def test_fire_gathers_on_whoever_is_already_hurt(hurt):
    foes = {"lookout_1": armed("J12", extra_lives=4), "lookout_2": armed("H14", extra_lives=4)}
    foes[hurt]["wounds"] = 2
    table = table_with(katie=armed("H12", "service-pistol"), razor=armed("X1"), **foes)
    (shot,) = of_kind(play_turn(table, "normal"), do.Shoot)
    assert shot.target == hurt.replace("_", "-")


@pytest.mark.parametrize("best", ["katie", "mira"])
def test_the_best_gun_goes_first(best):
    heroes = {"katie": armed("H12", "service-pistol"), "mira": armed("G12", "service-pistol")}
    heroes[best]["items"] = ("long-rifle",)
    table = table_with(razor=armed("M12"), **heroes)
    assert of_kind(play_turn(table, "normal"), do.Shoot)[0].shooter == best


def test_points_at_headquarters_buy_a_class_and_few_are_left():
    table = table_with(boris=armed("A14", "shotgun"), razor=armed("S7"))
    table.do(do.SetAttribute("boris", "strength", 3))
    assert not table.sheet("boris").hero.classes
    table.state = replace(table.state, carried=12, picked_up=tuple(table.view.pickups))
    play_turn(table, "normal")
    assert table.sheet("boris").hero.classes
    assert sum(table.balances) < 6


def test_points_are_kept_for_a_trader_in_reach_and_not_for_one_who_is_not():
    def sellers(place):
        table = table_with(katie=armed("A14", "service-pistol"), razor=armed("S7"))
        table.state = replace(table.state, banked=20, trader=Visit(place, 24))
        return {want.seller for want in NormalTurn(situation_at(table), ()).budget.wants}

    assert TRADER in sellers("docks")
    assert sellers("casino") == {HEADQUARTERS}


@pytest.mark.parametrize("strength", ["normal", "hard"])
def test_constables_leave_headquarters_to_the_heroes(strength):
    table = table_with(katie=armed("X1", "service-pistol"), razor=armed("X6"))
    constable = replace(table.state.figures[1], id="constable-1", side="squad", cell="A14")
    table.state = replace(table.state, figures=(*table.state.figures, constable))
    play_turn(table, strength)
    assert table.cell("constable-1") not in table.pack.map.places[HEADQUARTERS]


def test_a_threat_counts_the_move_the_range_and_the_height():
    table = table_with(katie=armed("A14", "service-pistol"), razor=armed("J15", "service-pistol"))
    threat, katie = Threat(situation_at(table), table.sheet("razor")), table.sheet("katie")
    assert threat.to(katie, "H12") == 0.61
    assert threat.to(katie, "J11") == 0.51  # a level above the best cell that he can reach
    assert threat.to(katie, "T7") == 0  # the sewers


def test_the_hard_bot_takes_a_hero_on_her_last_life_out_of_the_fire():
    def danger_after(strength):
        katie = armed("H12", "service-pistol", wounds=99, has_token=False)
        table = table_with(katie=katie, razor=armed("O12", "hand-cannon"))
        play_turn(table, strength)
        threat = Threat(situation_at(table), table.sheet("razor"))
        return threat.to(table.sheet("katie"), table.cell("katie"))

    assert danger_after("hard") < danger_after("easy")


def test_the_hard_squad_stands_on_the_way_out_when_its_hour_is_near():
    table = table_with(story="catch-the-deserter", katie=armed("J14", "carbine"), shade=armed("S7"))
    way = way_out(situation_at(table), table.sheet("shade"))
    table.state = replace(
        table.state, time=way.opens - 2, told=tuple(table.rules.config.story.cards)
    )
    plan = HardTurn(situation_at(table), ()).plan(table.sheet("katie"))
    assert len(plan.goal) == 1
    assert plan.goal[0] in way.cells


@pytest.mark.parametrize(("hour", "heals"), [(22, False), (6, True)])
def test_the_hard_bot_keeps_a_first_aid_kit_when_midnight_will_heal(hour, heals):
    table = table_with(hour, katie=armed("A14", "medkit", wounds=3), razor=armed("X1"))
    assert HardTurn(situation_at(table), ()).needs_healing(table.sheet("katie")) == heals
