"""The countdowns and each seat's goal, with no window."""

from dataclasses import replace

import pytest

from companion.engine.rules.record import Text
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import goals
from companion.games.squad.rules.content import Ending, StoryCard
from companion.games.squad.rules.rules import SquadRules
from companion.games.squad.screens.countdowns import GOAL
from companion.games.squad.screens.sections import COUNTDOWNS, MAIN_TASKS
from tests.games.squad.fixtures import Tabletop, built_in_pack, pack_with_cards, quiet
from tests.games.squad.screens.seat import screen


def items(table, kind, seat=1):
    found = screen(table, seat=seat).sections
    return [item for section in found if section.kind == kind for item in section.items]


def coming(table):
    return [f"{it.label} {it.detail}".replace("\n", ": ") for it in items(table, COUNTDOWNS)]


def goal(table, seat):
    return [it.label for it in items(table, GOAL, seat)]


def a_story(*endings, cards=(), players=2):
    """Catch the Deserter, which has four days, with other endings and cards."""
    pack = built_in_pack()
    story = replace(
        pack.storylines["catch-the-deserter"],
        endings=(*(Ending(when, who, Text("End")) for when, who in (*endings, ((), "squad"))),),
        cards={
            name: StoryCard(name, Text("Secret"), Text("Secret"), when, (), (), None)
            for name, when in cards
        },
    )
    return quiet(players, pack=replace(pack, storylines={story.id: story}), story=story.id)


def test_what_decides_the_game_is_counted_down_soonest_first():
    table = quiet(2, story="catch-the-deserter")
    assert coming(table) == [
        "Story card 1 h",
        "Next wave 14 h: The Ninja",
        "Midnight 24 h",
        "The barge 54 h: From then on, the game can end. Shade reaches the docks",
        "The last day ends 96 h",
    ]
    table.do(do.ShiftClock(54))
    assert not any(line.startswith(("The barge", "Next wave")) for line in coming(table))
    assert goal(table, 2)[0] == "Shade reaches the docks"


def test_a_wave_that_its_reader_chooses_is_a_wave():
    table = quiet(2, story="betrayal")
    table.do(do.ShiftClock(20))
    assert "Next wave 12 h: City Police" in coming(table)


def test_a_task_at_an_hour_counts_down_to_it_and_then_to_the_next_days():
    table = quiet(story="protect-the-commander")
    assert any(
        line.startswith("Protection money 18 h: Be there at 18:00") for line in coming(table)
    )
    table.do(do.ShiftClock(19))
    assert any(line.startswith("Protection money 23 h") for line in coming(table))


@pytest.mark.parametrize("story", built_in_pack().storylines.values(), ids=lambda it: it.id)
def test_no_story_card_is_named_before_it_is_told(story):
    table = quiet(story.most_players, story=story.id)
    for _ in range(4):
        untold = [card for card in story.cards.values() if card.id not in table.view.told]
        for seat in (1, 2):
            shown = repr([items(table, COUNTDOWNS, seat), items(table, GOAL, seat)])
            assert not [it.id for it in untold if it.id in shown or it.title.en in shown]
        table.do(do.ShiftClock(17))


def test_lasting_effects_share_a_row_with_their_sums_and_the_first_end():
    pack = pack_with_cards(
        "steps heroes +1 for 96h", "steps heroes +1 for 96h; damage heroes +1 for 48h"
    )
    cards = {
        f"boon-{n}": StoryCard(
            f"boon-{n}", it.title, it.text, (goals.Players(3),), it.clauses, (), None
        )
        for n, it in pack.events.items()
    }
    story = replace(pack.storylines["full-force"], cards=cards)
    table = quiet(3, pack=replace(pack, storylines={story.id: story}), story=story.id)
    (row,) = (it for it in items(table, COUNTDOWNS) if it.key.startswith("effect"))
    assert (row.label, len(row.key.split()) - 1) == ("Lasting effects", len(table.view.countdowns))
    assert row.detail.startswith("48 h\nHeroes: steps +2, damage +1")
    table.do(do.UseSkill("boris", "dig-in"))
    assert "Dig in 6 h: Boris: armour +2" in coming(table)


def test_each_seat_sees_its_own_goal_and_the_table_the_movers():
    table = quiet(2, story="catch-the-deserter")
    squad = ["Shade dies", "Hold out until day 4 ends"]
    ninja = ["Shade reaches the docks, from 06:00 on day 3", "Defeat Katie's Squad"]
    assert [goal(table, seat) for seat in (1, 2, None)] == [squad, ninja, squad]
    table.turns(1)
    assert [goal(table, seat) for seat in (1, 2, None)] == [squad, ninja, ninja]


def test_the_tables_goal_stays_a_persons_while_a_bot_plays():
    table = quiet(2, story="catch-the-deserter", with_map=True)
    table.rules = SquadRules(replace(table.rules.config, bots=(2,)))
    before = goal(table, None)
    table.turns(1)
    assert table.view.player == 2
    assert goal(table, None) == before != goal(table, 2)


def test_with_no_squad_every_seat_has_the_same_goal_and_free_play_has_none():
    ways = ["Be the last player left", "Have the most hits left when day 6 ends"]
    assert goal(quiet(story="protect-the-commander"), 3) == ways
    assert goal(quiet(), 1) == []


@pytest.mark.parametrize(
    "never", [goals.Players(3), goals.Out("jackals"), goals.Dead("razor"), goals.Hour(200)]
)
def test_what_cannot_happen_at_this_table_is_no_goal_and_no_countdown(never):
    when = goals.Hour(30), never
    table = a_story((when, "factions"), cards=[("never", when)])
    assert (goal(table, 2), coming(table)) == ([], ["Midnight 24 h", "The last day ends 96 h"])


def test_endings_with_no_title_and_cards_that_wait_for_each_other_keep_their_secrets():
    table = a_story(
        ((goals.Told("dawn"),), "factions"),
        ((goals.Hour(10), goals.Told("loop")), "factions"),
        cards=[("dawn", (goals.Hour(30),)), ("loop", (goals.Told("loop"),))],
    )
    assert goal(table, 2) == [
        "Hold out until 06:00 on day 2",
        "A turn of the story, from 10:00 on day 1",
    ]
    assert coming(table)[:3] == [
        "The decisive hour 10 h: From then on, the game can end. A turn of the story",
        "Midnight 24 h",
        "The game ends 30 h",
    ]


def test_nothing_is_coming_once_the_game_is_over():
    table = Tabletop(2, story="catch-the-deserter", pack=built_in_pack())
    assert coming(table)
    assert items(table, MAIN_TASKS)
    table.do(do.Kill("shade"))
    assert table.view.ended
    assert coming(table) == items(table, MAIN_TASKS) == []
