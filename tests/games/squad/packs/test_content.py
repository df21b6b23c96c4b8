"""Everything in the built-in pack does what it says, and the city can be played on."""

import json
from copy import copy
from dataclasses import astuple, replace

import pytest

from companion.engine.rules.protocol import Answer
from companion.games.squad.bots.distances import distances
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules import events as ev
from companion.games.squad.rules import goals
from companion.games.squad.rules.city import City
from companion.games.squad.rules.task_tree import task_tree
from tests.games.squad.fixtures import PACK_FILES, Tabletop, built_in_pack, of_kind, quiet

PACK = built_in_pack()
STORIES = [story for story in PACK.storylines.values() if story.last_day]


def worn_down(**more):
    """A squad that anything would help."""
    table = Tabletop(pack=PACK, **more)
    table.do(do.SetAttribute("mira", "intellect", PACK.classes["hacker"].needs.intellect))
    table.do(do.UseSkill("mira", "target-link"), do.Wound("mira", 2), do.ShiftClock(1))
    return table


def sums(table):
    """All that the table can see of the game, but for what is held and the record of it."""
    table.do(do.SetLives("razor", table.sheet("razor").lives))
    figures = [replace(sheet, items=()) for sheet in table.view.figures()]
    table.auto = False
    table.do(do.Shoot("mira", table.sheet("mira").in_hand.weapon, "biker-3"), anyway=True)
    return figures, table.view.aim, table.view.countdowns, table.balances, table.view.tasks


@pytest.mark.parametrize(
    "item", [i for i in PACK.items.values() if not i.weapon], ids=lambda i: i.id
)
def test_every_item_changes_the_sums(item):
    table = worn_down()
    table.do(do.GiveItem("mira", item.id))
    if use := {"supply": do.UseItem, "call": do.UseItem, "ammo": do.ChangeAmmo}.get(item.kind):
        table.do(use("mira", item.id))
    assert sums(table) != sums(worn_down())


@pytest.mark.parametrize("item", [i for i in PACK.items.values() if i.weapon], ids=lambda i: i.id)
def test_every_weapon_hits_at_its_accuracy_for_its_damage(item):
    table = quiet(pack=PACK, with_map=True).put(boris="J7", biker_3="J9")
    table.do(do.DropItem("boris", "shotgun"), do.GiveItem("boris", item.id))
    table.auto = False
    is_thrown = item.kind == "grenade"
    table.do(
        do.Throw("boris", item.id, "J9") if is_thrown else do.Shoot("boris", item.id, "biker-3")
    )
    events = table.answer(0)
    assert events[0] == ev.Hit(0, item.weapon.accuracy + 8, is_tens_only=True)
    assert ev.Wounded("biker-3", item.weapon.damage) in events


@pytest.mark.parametrize("skill", PACK.skills)
def test_every_skill_does_something(skill):
    table = worn_down()
    events = table.do(do.UseSkill("katie", skill), anyway=True)
    assert of_kind(events, ev.EffectBegan, ev.Healed, ev.Wounded, ev.FigureEntered)


def every_outcome(table):
    """The events that follow, for each way of answering what the table is being asked."""
    if not table.question:
        yield []
        return
    for option in table.question.options:
        events = (branch := copy(table)).answer(option)
        yield from (events + later for later in every_outcome(branch))


@pytest.mark.parametrize("number", PACK.trophies)
def test_k35_every_trophy_gives_something_and_none_is_red(number):
    table = worn_down()
    table.auto = False
    table.do(do.Open("mira"))
    won, *at_once = table.answer("yes", (number - 1) // 10 * 2 + 1, number % 10)
    assert won == ev.TrophyWon("mira", number)
    for prizes in (at_once + later for later in every_outcome(table)):
        assert of_kind(prizes, ev.Chore)
        assert "red" not in [PACK.items[it.item].grade for it in of_kind(prizes, ev.ItemGained)]


@pytest.mark.parametrize(
    ("story", "card"),
    [
        pytest.param(s, card, id=card.id)
        for s in STORIES
        for card in s.cards.values()
        if card.clauses
    ],
)
def test_every_story_card_takes_effect(story, card):
    table = Tabletop(story.most_players, pack=PACK, story=story.id, with_map=True)
    events = table.do(do.TellStory(card.id), anyway=True)
    assert of_kind(events, ev.Chore)


def cells_of(story, goal):
    match goal:
        case goals.Reach(place) | goals.Hold(place):
            places = [place]
        case goals.Fetch(start, end):
            places = [start, end]
        case _:
            places = []
    return [PACK.map.places[story.stand_in(place)][0] for place in places]


def tasks_of(story):
    effects = [clause.effect for card in story.cards.values() for clause in card.clauses]
    effects += [
        clause.effect
        for card in PACK.events.values()
        for clause in card.clauses
        if card.number not in story.events_left_out
    ]
    return sorted(
        {*story.tasks, *(each.task for each in effects if isinstance(each, fx.OfferTask))}
    )


@pytest.mark.parametrize(
    ("story", "task"),
    [pytest.param(s, PACK.tasks[t], id=f"{s.id}:{t}") for s in STORIES for t in tasks_of(s)],
)
def test_k37_the_app_sees_every_task_done(story, task):
    alone = replace(story, tasks=(task.id,), cards={})
    table = quiet(None, pack=replace(PACK, storylines={"it": alone}), story="it", with_map=True)
    doer, city, events = table.view.figures()[0], table.rules.config.city, []
    for cell in cells_of(story, task.goal):
        assert city.tier(cell) == city.tier(doer.cell) or not story.goods_left_out
        events += table.do(do.PlaceFigure(doer.id, cell))
    match task.goal:
        case goals.Hold():
            events += table.turns(task.goal.hour)
        case goals.Out(side):
            events += table.do(do.Kill(PACK.sides[side].leader))
        case goals.Kills(count, side):
            side = side or "jackals"
            for _ in range(count):
                events += table.do(do.Kill(table.figures(side)[-1], by="squad"))
                table.do(do.AddFigure(PACK.sides[side].recruits[0]))
    assert ev.TaskFinished(task.id) in events


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.id)
def test_every_storyline_has_a_branching_line_of_tasks_with_side_ones_and_found_ones(story):
    table = quiet(None, pack=PACK, story=story.id)
    depths = [branch.depth for branch in task_tree(table.rules.config, table.view)]
    assert (depths.count(1), max(depths) >= 2) == (2, True)
    assert any(not PACK.tasks[task].is_main for task in story.tasks)
    table.auto = False
    table.do(do.TellStory(table.view.awaited[0]))
    assert of_kind(table.do(Answer("ok")), ev.TaskOffered)


def test_every_street_can_be_reached_from_a_landing_pad():
    city = City(PACK.map)
    assert set(distances(city, PACK.map.pads)) == set(city.neighbours)


def test_the_board_has_a_cell_for_every_cell_and_a_token_for_every_figure():
    layout = json.loads(PACK_FILES["board.layout.json"])
    numbers = range(1, PACK.numbers.pieces_per_side + 1)
    wanted = {"clock", *PACK.heroes, *(f"{side}-{n}" for side in PACK.sides for n in numbers)}
    wanted |= {side.leader for side in PACK.sides.values() if side.leader}
    assert {token["name"] for token in layout["tokens"]} == wanted
    assert (layout["grid"]["columns"], layout["grid"]["rows"]) == (PACK.map.columns, PACK.map.rows)


def test_k18_no_hero_can_be_built_with_a_class():
    for needs in (astuple(hero_class.needs) for hero_class in PACK.classes.values()):
        is_too_high = max(needs) > PACK.numbers.highest_at_start
        assert is_too_high or sum(needs) > PACK.numbers.attribute_budget
    assert not any(quiet(pack=PACK).sheet(hero).hero.classes for hero in PACK.heroes)
