"""Effects that ask, branch or change the board, and tasks with a time limit."""

from dataclasses import replace
from itertools import islice

import pytest

from companion.engine.rules.protocol import OK, Answer, Setup
from companion.engine.table import codec
from companion.engine.text.language import Language
from companion.games.squad.game import GAME
from companion.games.squad.packs.goals import GoalNames, parse_limited_goal
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import steps
from companion.games.squad.rules.state import State
from companion.games.squad.text import events, questions
from companion.games.squad.text.names import SquadNames
from tests.games.squad.arena import ground, proving_pack
from tests.games.squad.fixtures import (
    by_hand,
    files_with_card,
    of_kind,
    pack_with_cards,
    pinned_pack,
)
from tests.games.squad.test_bots import play_out

DAY = do.ShiftClock(24)
DECK = (
    "wound all 1 outdoors; armour heroes +1 indoors until midnight",
    "suspend implants for a day; drain heroes",
    "discard ally or (roll: 1-2 experience -1 and clock +2, 3-6 trophy or nothing)",
    "defect fighter to squad; defect enemy to own",
    "chests 2 in lower city; place medkit indoors",
    "miss turn; discard all in sewers; trophy heroes",
)


def on_the_map(cell, **more):
    return ground(pack_with_cards(cell, pack=proving_pack(), **more), midnight_lines="event")


def with_no_map(cell, players=2, **more):
    return by_hand(players, pack=pack_with_cards(cell, **more), midnight_lines="event")


def opened(table):
    """Bring midnight, and read its card."""
    table.do(DAY, Answer(OK))
    return table


def hurt(table):
    return {each.figure for each in of_kind(table.events, ev.Wounded)}


@pytest.mark.parametrize(("face", "points"), [(1, 1), (3, 1), (4, 0), (6, 5)])
def test_k12_a_die_picks_a_branch(face, points):
    table = opened(with_no_map("roll: 1-3 experience +1, 5-6 experience +2 and experience +3"))
    table.answer(face)
    assert table.balances == (points, 0)


def test_k9_a_shift_in_a_branch_waits_for_midnights_other_lines():
    table = by_hand(pack=pack_with_cards("roll: 1-6 clock +2"))
    told = [type(each) for each in opened(table).answer(1)]
    assert told.index(ev.AllHealed) < told.index(ev.ClockShifted)


def test_k12_the_player_picks_a_way_then_a_hero_then_an_item():
    table = opened(with_no_map("give boris medkit; discard hero or experience +3"))
    assert of_kind(table.answer(1, "boris", "medkit"), ev.ItemLost, ev.ExperienceChanged) == [
        ev.ItemLost("boris", "medkit")
    ]


def test_a_bot_keeps_its_gun_when_it_must_give_something_up():
    table = opened(on_the_map("give boris medkit; discard boris"))
    choices = table.rules.choices(table.state, 1)
    assert {GAME.bot(table.rules, n).choose(table.view, choices) for n in range(9)} == {
        Answer("medkit")
    }


def test_k12_a_way_that_cannot_be_paid_for_is_not_offered():
    assert hurt(opened(with_no_map("take katie medkit or wound katie 1"))) == {"katie"}


def test_k11_a_faction_cannot_escape_by_a_way_that_is_only_for_the_squad():
    table = opened(with_no_map("wound ally 1 or experience -3", target="opener"))
    table.answer(2, OK)
    assert opened(table).question.options == tuple(table.figures("jackals"))


@pytest.mark.parametrize(
    ("where", "there"),
    [("indoors", {"katie", "boris"}), ("outdoors", {"mira", "tengu"}), ("in drain", {"boris"})],
)
def test_k12_the_map_knows_who_is_in_a_place(where, there):
    table = on_the_map(f"wound heroes 1 {where}").put(katie="A7", boris="M8", mira="M2", tengu="C2")
    assert hurt(opened(table)) == there


@pytest.mark.parametrize(
    ("answers", "count"), [((OK,), 0), (("mira", OK), 1), (("mira", "all"), 4)]
)
def test_k39_without_a_map_the_table_says_who_is_in_a_place(answers, count):
    table = opened(with_no_map("wound heroes 1 outdoors"))
    table.answer(*answers)
    assert len(hurt(table)) == count
    assert isinstance(table.question.about, steps.ReadChecklist)


def test_k35_a_card_draws_a_trophy():
    table = opened(with_no_map("trophy mira"))
    assert ev.TrophyWon("mira", 12) in table.answer(3, 2)


def test_k35_new_loot_lies_in_its_district_and_can_be_taken():
    table = opened(on_the_map("chests 1 in upper; place medkit 99 in upper"))
    chest, *pickups = (each.at for each in of_kind(table.events, ev.LootPlaced))
    assert {chest, *pickups} == {"M2", "N2", "M3", "N3", "M4", "N4", "M5"}
    table.answer(OK)
    table.put(katie=chest, boris="N1" if chest == "M2" else "M1")
    assert ev.PickedUp("boris", "medkit") in table.do(do.Move("boris", pickups[0]), anyway=True)
    table.auto = True
    table.do(do.Open("katie"), anyway=True)
    assert table.view.opened == (chest,)


def test_k7_a_turn_is_missed_once_and_takes_no_hour():
    table = opened(with_no_map("miss turn jackals", players=3))
    table.answer(OK)
    assert [table.view.player for _ in range(4) if table.turns(1)] == [3, 1, 2, 3]
    assert table.clock == (2, 4)


def test_k7_the_turn_that_midnight_would_begin_is_the_one_missed():
    table = with_no_map("miss turn", target="opener")
    table.turns(24)
    table.answer(OK, OK)
    assert (table.view.player, table.clock, table.state.missing) == (2, (2, 0), ())


def test_k12_a_figure_changes_sides_where_it_stands_and_takes_a_token_of_theirs():
    table = on_the_map("defect fighter to squad")
    cell = table.cell("biker-3")
    assert "razor" not in opened(table).question.options
    table.answer("biker-3", OK)
    assert "biker-3" not in table.figures("jackals")
    assert table.figures("squad")[-1] == "biker-1@squad"
    assert table.rules.places(table.state)["squad-1"] == cell
    assert table.reach("biker-1@squad")


def test_k18_implants_are_off_for_a_time_and_skills_are_spent():
    implant = next(it for it in pinned_pack().items.values() if it.kind == "implant")
    stat = implant.clauses[0].effect.stat
    table = with_no_map(f"give katie {implant.id}; suspend implants for 2h; drain heroes")
    before = table.sheet("katie").number(stat)
    opened(table).answer(OK)
    assert table.sheet("katie").number(stat) == before
    heroes = [each.hero for each in table.view.figures() if each.hero and each.hero.skills]
    assert heroes
    assert all(set(hero.skills) <= set(hero.spent_skills) for hero in heroes)
    table.turns(2)
    assert table.sheet("katie").number(stat) > before


def test_k12_until_midnight_holds_through_shifts_of_the_clock():
    table = opened(with_no_map("prices +50% until midnight"))
    table.do(Answer(OK), do.ShiftClock(-3))
    assert [each.hours_left for each in table.view.countdowns] == [table.view.midnight_in] == [27]


def with_task(cell):
    pack = pinned_pack()
    goal, limit = parse_limited_goal(cell, GoalNames())
    task = replace(pack.tasks["bounty"], goal=goal, limit=limit, repeatable=False)
    pack = proving_pack(replace(pack, tasks=pack.tasks | {"bounty": task}), tasks=("bounty",))
    table = by_hand(2, pack=pack, midnight_lines="none")
    table.auto = True
    return table


def test_k37_a_task_counts_chests():
    table = with_task("Открыть 2 сундука за сутки")
    table.auto = False
    for finished in ((), ("bounty",)):
        table.do(do.Open("katie"), Answer("yes"))
        while table.question:
            table.answer(table.question.options[0])
        assert table.view.finished_tasks == finished


@pytest.mark.parametrize(
    ("cell", "hours"),
    [("open 2 within 5h", 5), ("убить 3 до полуночи", 24), ("kill 3 by day 2 06:00", 30)],
)
def test_k37_a_task_is_lost_at_its_deadline(cell, hours):
    table = with_task(cell)
    table.do(do.ShiftClock(hours - 1))
    assert [each.due for each in table.view.deadlines if each.task] == [hours]
    assert ev.TaskExpired("bounty") in table.do(do.EndTurn())
    assert table.view.tasks == table.view.finished_tasks == ()


def check_it_is_saved_and_worded(rules, state, told):
    assert codec.from_json(codec.to_json(state), State) == state
    for event in told:
        assert codec.from_json(codec.to_json(event), ev.SquadEvent) == event
    for names in (SquadNames(rules.config, Language(code)) for code in ("en", "ru")):
        assert all(events.event(names, event) for event in told)
        if asked := rules.question(state):
            prompt = questions.question(names, asked, rules.view(state, None))
            assert set(prompt.labels) == set(asked.options)


@pytest.mark.parametrize("cell", DECK)
def test_every_step_of_a_card_is_saved_and_worded_without_a_map(cell):
    table = with_no_map(cell, players=3)
    for _ in range(2):
        table.do(DAY)
        while asked := table.question:
            check_it_is_saved_and_worded(table.rules, table.state, table.events)
            table.answer(asked.options[-1])


def test_a_save_resumes_and_undoes_in_the_middle_of_a_card(sit_down):
    table = sit_down(
        pack=files_with_card("кубик: 1-6 переманить бойца в отряд или ящик в метро"),
        auto=False,
        with_map=True,
    )
    for command in (None, DAY):
        if command:
            table.do(command)
        while (asked := table.question) and not isinstance(asked.about, steps.ChooseWay):
            table.do(Answer(asked.options[0]))
    choosing = table.state
    table.close()
    table = sit_down(auto=False)
    assert table.state == choosing
    table.do(Answer(2))
    assert [table.rules.config.city.tiles[it].district for it in table.state.new_chests] == ["m"]
    table.undo()
    assert (table.state.time, table.state.new_chests) == (0, ())


@pytest.mark.slow
def test_bots_play_on_through_every_card():
    pack = pack_with_cards("; ".join(DECK))
    rules = GAME.bind(pack, Setup(None, 1, "full-force", {}))
    told = set()
    for _, outcome in islice(play_out(rules, GAME.bot(rules, 1), 1), 900):
        told |= set(map(type, outcome.events))
        if outcome.state.chores is not None:
            check_it_is_saved_and_worded(rules, outcome.state, outcome.events)
    assert {ev.Defected, ev.LootPlaced, ev.Branched, ev.TurnMissed, ev.TrophyWon} <= told
