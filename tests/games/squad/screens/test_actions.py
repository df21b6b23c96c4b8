"""The buttons and lists of a seat's screen in Katie's Squad, and what a tap on the map sends."""

from dataclasses import replace

import pytest

from companion.games.squad.rules import commands as do
from companion.games.squad.screens import actions, sections
from companion.games.squad.screens.focus import Pick
from companion.games.squad.screens.targets import tap_command
from tests.games.squad.arena import ground
from tests.games.squad.fixtures import Tabletop
from tests.games.squad.screens.seat import maker_of, on, screen, situation


@pytest.fixture
def table():
    """Mira, who has a grenade, faces Razor."""
    table = ground().put(mira="F2", razor="H2", katie="A7", boris="A6")
    table.do(do.GiveItem("mira", "firebomb"))
    return table


def of_kind(shown, kind):
    return [action for action in shown.actions if action.kind == kind]


def items(shown, kind):
    return [item for section in shown.sections if section.kind == kind for item in section.items]


def test_with_no_focus_the_figures_are_offered_and_the_choices_are_not_listed(table):
    table.do(do.Move("mira", "F3"))
    now = replace(situation(table), list_choices=lambda: pytest.fail("they are slow to list"))
    figures = of_kind(maker_of(table).make(0, now, None, waiting=""), actions.FIGURE)
    assert [it.focus for it in figures] == [on(it) for it in table.figures("squad")]
    assert [(it.label, it.place) for it in figures if it.icon == "check"] == [("Mira", "F3")]


def test_a_figure_offers_its_moves_and_shots_each_with_its_cell(table):
    shown = screen(table, on("mira"))
    moves = {it.place: it.commands for it in of_kind(shown, actions.MOVE)}
    assert moves == {cell: (do.Move("mira", cell),) for cell in table.reach("mira")}
    (shot,) = [it for it in of_kind(shown, actions.SHOT) if it.label == "Razor"]
    assert (shot.commands, shot.place) == ((do.Shoot("mira", "carbine", "razor"),), "H2")
    assert shot.note == "67%"


def test_a_chosen_weapon_shows_its_sums_or_its_throws_and_is_put_away_by_a_second_tap(table):
    gun, grenade = (it.focus for it in of_kind(screen(table, on("mira")), actions.WEAPON))
    aiming, throwing = screen(table, gun), screen(table, grenade)
    assert of_kind(aiming, actions.MOVE) == of_kind(aiming, actions.THROW) == []
    assert items(aiming, sections.SUMS)[0].detail.startswith("Needs 66 or less: Carbine 50")
    assert [it.focus for it in of_kind(aiming, actions.WEAPON)] == [on("mira"), grenade]
    throws = {it.place: it.commands for it in of_kind(throwing, actions.THROW)}
    assert throws["H2"] == (do.Throw("mira", "firebomb", "H2"),)


def test_deeds_come_most_pressing_first_and_a_shop_is_a_page_with_prices(table):
    table.do(do.Award(50), do.HandIn(), do.SetRounds("katie", 0), do.GiveItem("katie", "carbine"))
    table.do(do.EndTurn(), do.EndTurn())
    reload, buy, train, *rest = of_kind(screen(table, on("katie")), actions.DEED)
    assert (reload.commands, train.label) == ((do.Reload("katie"),), "Train and recharge")
    assert "Take in hand: Carbine" in [it.label for it in rest]
    *goods, back = screen(table, buy.focus).actions
    shelf = next(it for it in table.view.shelves if it.seller == "headquarters")
    prices = {it.commands[0].item: int(it.note.split()[1]) for it in goods}
    assert prices == {it.item: it.price for it in shelf.offers if it.affordable}
    assert back.focus == on("katie")


@pytest.mark.parametrize("with_map", [True, False])
def test_every_choice_can_be_reached_and_nothing_else(table, with_map):
    table = table if with_map else Tabletop(2, story="catch-the-deserter")
    table.do(do.Award(50), do.HandIn(), do.EndTurn(), do.EndTurn(), do.Award(1))
    offered = {c for it in maker_of(table).every_action(situation(table)) for c in it.commands}
    assert {it.as_offered() for it in offered} == set(table.rules.choices(table.state, 1))
    own = {do.Move, do.Throw} if with_map else {do.FinishTask, do.TellStory}
    assert own | {do.Shoot, do.Buy, do.Pass, do.RaiseAttribute, do.HandIn} <= {*map(type, offered)}


def test_a_seat_without_the_go_is_offered_nothing(table):
    for focus in (None, on("mira"), on("razor")):
        shown = screen(table, focus, seat=2)
        assert [it for it in shown.every_action() if it.commands or it.focus] == []


def test_the_table_sees_a_bots_chances_and_can_send_nothing(table):
    watching = replace(situation(table, None), is_free=False)
    found = maker_of(table).every_action(watching)
    assert "67%" in [it.note for it in found if it.kind == actions.SHOT]
    assert not any(it.commands for it in found)


@pytest.mark.parametrize(
    ("pick", "cell", "command"),
    [
        (Pick("mira"), "F3", do.Move("mira", "F3")),
        (Pick("mira"), "N4", do.Move("mira", "N4")),  # too far, so the rules will say why
        (Pick("mira"), "C5", None),  # a building
        (Pick("mira"), "F2", None),
        (Pick("mira"), "A7", None),  # a friend
        (Pick("mira"), "H2", do.Shoot("mira", "carbine", "razor")),
        (Pick("mira", "firebomb"), "H2", do.Throw("mira", "firebomb", "H2")),
        (Pick("razor"), "H3", None),
        (Pick("razor", is_misplaced=True), "H3", do.PlaceFigure("razor", "H3")),
    ],
)
def test_what_a_tap_on_the_map_sends(table, pick, cell, command):
    config, view = table.rules.config, table.view
    assert tap_command(config, view, pick, cell, is_free=True) == command
    out_of_turn = command if pick.is_misplaced else None
    assert tap_command(config, view, pick, cell, is_free=False) == out_of_turn


def test_countdowns_give_the_time_left_and_then_a_note(table):
    table.do(*(do.Remind(1, hour, "convoy") for hour in (5, 6, 7, 8)))
    midnight, *reminders = items(screen(table), sections.COUNTDOWNS)
    assert (midnight.label, midnight.detail) == ("Midnight", "24 h")
    assert [it.detail for it in reminders] == [f"{n} h\nDay 1, 0{n}:00" for n in (5, 6, 7)]


def test_each_figure_has_a_short_sheet(table):
    table.do(do.Wound("razor", 2))
    sheets = {it.key: it.detail for it in items(screen(table, seat=2), sections.SIDE)}
    assert list(sheets) == [it.id for it in table.view.figures()]
    assert sheets["razor"] == "H2 · Lives 3/5 · Steps 6 · armour 0"
