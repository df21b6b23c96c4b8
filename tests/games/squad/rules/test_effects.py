from dataclasses import replace

import pytest

from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import refusals as no
from companion.games.squad.rules.steps import ReadChecklist
from tests.games.squad.fixtures import (
    Tabletop,
    built_in_pack,
    by_hand,
    of_kind,
    pack_with_cards,
    pinned_pack,
)

DAY = do.ShiftClock(24)


def after(cell, *before, **options):
    table = Tabletop(pack=pack_with_cards(cell), midnight_lines="event", **options)
    table.do(*before, DAY)
    return table


def test_k12_a_card_gives_and_takes_experience_but_never_below_zero():
    assert after("experience +4").balances == (4, 0)
    assert after("experience -3", do.Award(1), do.SetBalance("banked", 5)).balances == (0, 3)
    assert after("experience -9", do.Award(1), do.SetBalance("banked", 5)).balances == (0, 0)


def test_k12_a_card_gives_and_takes_items():
    table = after("give heroes medkit; take boris medkit")
    assert ("medkit" in table.sheet("katie").items, "medkit" in table.sheet("boris").items) == (
        True,
        False,
    )


def test_k19_no_card_takes_an_implant_out():
    table = after("take all titan-spine", do.GiveItem("mira", "titan-spine"))
    assert "titan-spine" in table.sheet("mira").items


def test_k12_a_card_heals_and_wounds_and_earns_nothing_for_a_death():
    table = after("heal heroes 1; wound factions 1", do.Wound("boris", 3))
    assert (table.sheet("boris").lives, table.sheet("razor").lives) == (4, 4)
    assert (table.sheet("lookout-1"), table.view.carried) == (None, 0)


def test_k12_wounding_a_whole_faction_survives_its_leaders_death():
    assert after("wound jackals 9").figures("jackals") == []


def test_k12_a_card_adds_figures_and_offers_a_task():
    table = after("add jackals 2 bruiser; task witness")
    assert table.figures("jackals")[-2:] == ["bruiser-4", "bruiser-5"]
    assert table.view.tasks == ("street-patrol", "witness")


def test_k12_a_timed_effect_shows_its_hours_and_announces_its_end():
    table = after("steps heroes -1 for 3h")
    assert (table.sheet("katie").steps, table.sheet("razor").steps) == (4, 6)
    table.turns(2)
    assert [each.hours_left for each in table.view.countdowns] == [1]
    assert len(of_kind(table.turns(1), ev.EffectEnded)) == 1
    assert (table.view.countdowns, table.sheet("katie").steps) == ((), 5)


def test_k12_a_shift_back_does_not_stretch_an_effect_past_its_length():
    table = after("close hatches for 6h")
    table.do(do.ShiftClock(2), do.ShiftClock(-5))
    assert table.view.countdowns[0].hours_left == 6


def test_k12_prices_change_and_round_up():
    table = after("prices -25% for 6h", do.SetBalance("banked", 10))
    table.do(do.Buy("headquarters", "long-rifle", "mira"))
    assert table.view.banked == 2


def test_k12_closed_shops_refuse_but_headquarters_sells():
    table = after("close shops for 6h", do.SetBalance("banked", 10))
    assert table.objection(do.Buy("pawnshop", "shotgun", "katie")) == no.Closed("shops")
    assert table.objection(do.Buy("headquarters", "shotgun", "katie")) is None


def test_k12_the_table_names_the_one_hero():
    table = by_hand(pack=pack_with_cards("heal hero 1"))
    table.do(do.Wound("tengu", 2), DAY)
    assert ev.Healed("tengu", 1) in table.answer("ok", "tengu")


def test_k12_with_manual_effects_the_card_is_shown_and_nothing_applied():
    table = after("trader; clock +3; experience +4", event_effects="manual")
    assert table.view.daily_events == (1,)
    assert (table.view.trader, table.clock, table.balances) == (None, (2, 0), (0, 0))


@pytest.mark.parametrize("opener", [1, 2])
@pytest.mark.parametrize("card", range(1, 37))
def test_k12_every_built_in_card_changes_the_game_whoever_opens_it(card, opener):
    pack = built_in_pack()
    alone = replace(pack, events={card: pack.events[card]})
    states = []
    for effects in ("auto", "manual"):
        table = Tabletop(pack=alone, event_effects=effects, opener="crossing")
        table.do(
            do.Award(3), do.GiveItem("mira", "medkit"), do.Kill("katie"), do.SetTurn(opener), DAY
        )
        states.append(table.state)
    assert states[0] != states[1]


def test_k12_a_card_can_mean_the_leaders_alone():
    table = after("wound leaders 1")
    assert [event.figure for event in of_kind(table.events, ev.Wounded)] == [
        "razor",
        "harbourmaster",
    ]


def test_k12_a_card_recharges_only_the_skills_that_are_spent():
    table = after("recharge heroes", do.UseSkill("tengu", "sprint"))
    assert of_kind(table.events, ev.SkillCharged) == [ev.SkillCharged("tengu", "sprint")]
    assert table.sheet("tengu").hero.spent_skills == ()


def test_k12_a_card_for_one_hero_asks_nothing_where_there_is_none():
    table = by_hand(pack=pack_with_cards("give hero medkit"), midnight_lines="event")
    table.do(*(do.SetLives(hero, 0) for hero in table.pack.heroes), DAY)
    assert (table.answer("ok"), table.question.about) == ([], ReadChecklist())


def test_k12_a_card_adds_nobody_to_a_faction_that_is_not_at_the_table():
    assert not of_kind(after("add factions 1 bruiser", do.Kill("razor")).events, ev.FigureEntered)


def test_k6_a_card_brings_no_second_leader():
    assert not of_kind(after("add jackals 1 razor").events, ev.FigureEntered, ev.FigureWaits)


def test_k16_with_no_squad_a_card_gives_no_experience():
    pack = pack_with_cards(*["experience +4"] * 3)
    table = Tabletop(pack=pack, story="protect-the-commander")
    assert of_kind(table.do(DAY), ev.CardDrawn, ev.ExperienceChanged) == [ev.CardDrawn(3, 1)]


def test_k37_a_task_is_not_offered_again_while_it_is_open_or_once_it_is_done():
    table = after("task pump-cache")
    assert not of_kind(table.do(DAY, do.FinishTask("pump-cache"), DAY), ev.TaskOffered)
    assert table.view.tasks == ("street-patrol",)


def test_k39_a_table_that_keeps_its_own_lives_is_told_of_every_healing():
    table = after("heal boris 2", lives="no")
    assert of_kind(table.events, ev.Healed) == [ev.Healed("boris", 2)]


def test_k12_an_effect_changes_a_factions_steps_and_armour_too():
    razor = after("steps jackals -2 for 3h; armour jackals +1 for 3h").sheet("razor")
    assert (razor.steps, razor.armour) == (4, 1)


def test_k12_a_card_closes_only_what_it_names():
    table = after("close hatches for 6h", do.SetBalance("banked", 10))
    assert table.objection(do.Buy("pawnshop", "shotgun", "katie")) is None


def test_k12_an_effect_on_one_figure_dies_with_it_and_spares_the_next_with_its_token():
    table = by_hand(pack=pack_with_cards("steps enemy -2 for 9h"), midnight_lines="event")
    table.do(DAY)
    table.answer("ok", "biker-3", "ok")
    assert table.sheet("biker-3").steps == 5
    table.do(do.Kill("biker-3"), do.AddFigure("biker"))
    assert table.sheet("biker-3").steps == 7


def test_k12_a_heros_own_effect_ends_with_that_hero_and_one_on_others_does_not():
    table = by_hand()
    table.do(do.UseSkill("tengu", "smoke-screen"), do.UseSkill("tengu", "sprint"))
    table.do(do.UseSkill("boris", "dig-in"), do.SetLives("tengu", 0))
    assert [each.cause.id for each in table.view.countdowns] == ["smoke-screen", "dig-in"]


def test_k34_the_token_comes_back_only_to_a_hero_who_has_lost_it():
    pack = pinned_pack()
    (card,) = pack_with_cards("token all").events.values()
    task = replace(pack.tasks["free-bake"], reward=card.clauses)
    table = Tabletop(pack=replace(pack, tasks=pack.tasks | {task.id: task}))
    events = table.do(do.Kill("mira"), do.FinishTask(task.id), anyway=True)
    assert of_kind(events, ev.TokenReturned) == [ev.TokenReturned("mira")]


def test_k34_no_daily_event_gives_the_token_back():
    table = after("token all; experience +1", do.Kill("mira"))
    assert (table.sheet("mira").hero.has_token, table.view.carried) == (False, 1)
