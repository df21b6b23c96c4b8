"""Real touches on the map, and the most taps that each thing may take."""

import pytest

from companion.games.squad.rules import commands as do
from companion.session.referee.facts import Placed
from tests.games.squad.ui.trader import first_good
from tests.sessions import send


def arrange(tablet, *commands, **cells):
    places = (do.PlaceFigure(name.replace("_", "-"), cell) for name, cell in cells.items())
    for command in (*places, *commands):
        assert not send(tablet.session, command).refusal
    tablet.settle()


def test_a_new_game_is_three_taps_and_any_figure_is_moved_by_a_drag(tablet):
    tablet.tap("New game", "Start", "Ready-made squad")
    tablet.drag(tablet.cell("tengu"), tablet.cell("C12"))
    assert (tablet.view.sheet("tengu").cell, tablet.taps) == ("C12", 3 + 1)
    tablet.drag(tablet.cell("tengu"), tablet.cell("E14"))
    assert tablet.view.sheet("tengu").cell == "E14"
    tablet.drag(tablet.cell("tengu"), tablet.cell("R15"))
    assert tablet.shows("Rule K21")


def test_a_drag_that_slips_ends_on_a_wall_or_becomes_a_pinch_moves_nobody(on_the_map):
    tablet, viewport = on_the_map, on_the_map.board.viewport
    step, whole, (x, y) = tablet.session.table.step, viewport.zoom, tablet.cell("katie")
    for end in ((x, y + 0.6 * whole), tablet.cell("D13"), (x, viewport.y - 20)):
        tablet.drag((x, y), end)
    with tablet.holding((x, y)) as finger:
        finger.touch_move(*tablet.cell("C13"))
        tablet.drag(tablet.cell("G13"), tablet.cell("M13"))
    assert (tablet.session.table.step, tablet.front()) == (step, tablet.shell.screen)
    assert viewport.zoom > whole


def test_a_figure_dropped_on_a_building_is_told_why_it_stays(on_the_map):
    on_the_map.drag(on_the_map.cell("katie"), on_the_map.cell("D13"))
    assert on_the_map.shows("It stops figures and shots.")


def test_with_nobody_chosen_news_lies_away_from_most_figures(on_the_map):
    tablet, notices = on_the_map, on_the_map.board.notices
    arrange(tablet, do.Wound("boris", 1), boris="C2", mira="C3", tengu="C4")
    assert notices.y > tablet.cell("G9")[1]
    tablet.tap("icon:close", within=tablet.board._bar)
    assert notices.top < tablet.cell("G9")[1]


def test_a_shot_shows_its_sum_and_takes_each_die(on_the_map):
    arrange(on_the_map, boris="G15", biker_3="K15")
    on_the_map.touch("boris", "biker-3")
    assert on_the_map.shows("Needs 26 or less: Shotgun 45, intellect +8, halved in the green band.")
    on_the_map.tap("2", "6")
    assert (on_the_map.view.sheet("biker-3"), on_the_map.taps) == (None, 1 + 3)


def test_a_weapon_shows_its_bands_and_each_targets_sum(on_the_map):
    arrange(on_the_map, mira="J11", razor="N12")
    on_the_map.touch("mira")
    on_the_map.tap("Carbine")
    bands = on_the_map.board.marks.bands
    assert (bands["J15"], bands["J16"], "N11" in bands) == ("grey", "green", False)
    assert on_the_map.shows("Razor · Needs 33 or less: Carbine 50")


def test_a_blast_is_previewed_and_can_be_called_off_before_it_is_rolled(on_the_map):
    arrange(on_the_map, do.GiveItem("mira", "firebomb"), mira="H15", razor="K15")
    before = on_the_map.session.table.state
    on_the_map.touch("mira")
    on_the_map.tap("icon:bomb")
    on_the_map.touch("J15")
    assert set(on_the_map.view.covered) == {"I15", "J15", "K15", "J14", "J16"}
    assert on_the_map.shows("If it hits: Razor")
    on_the_map.tap("icon:close")
    assert on_the_map.session.table.state == before


def test_a_throw_and_a_shot_that_was_allowed_anyway_take_hit_too(on_the_map):
    tablet = on_the_map
    arrange(tablet, do.GiveItem("mira", "firebomb"), mira="H15", biker_3="K15")
    tablet.touch("mira")
    tablet.tap("icon:bomb")
    tablet.touch("J15")
    tablet.tap("Hit")
    assert tablet.session.table.to_undo() == do.Throw("mira", "firebomb", "J15", hit=True)
    tablet.touch("boris", "lookout-1")
    tablet.tap("Shoot", "Allow anyway", "Hit")
    assert tablet.view.sheet("lookout-1") is None


def test_handing_in_is_one_tap_and_buying_from_the_trader_two(on_the_map):
    arrange(on_the_map, do.Award(20), do.SummonTrader(), katie="A14")
    arrange(on_the_map, mira=on_the_map.view.trader.cell)
    good, name = first_good(on_the_map)
    on_the_map.tap("Hand in", "Trader", name)
    assert on_the_map.view.banked == 20 - good.price
    assert on_the_map.view.sheet("mira").items[-1] == good.id


def test_a_refused_move_cites_its_rule_and_can_be_allowed(on_the_map):
    arrange(on_the_map, katie="C7")
    on_the_map.touch("C6")
    on_the_map.tap("Move here", "Rule K22")
    assert on_the_map.shows("THE AUTHOR'S RULE")
    on_the_map.tap("Allow anyway")
    assert on_the_map.view.sheet("katie").cell == "C6"


def test_a_rule_that_the_table_changed_is_marked_as_its_own(tablet):
    tablet.tap("New game", "Options", "One", "Start", "Ready-made squad")
    tablet.touch("katie", "C13", "boris", "C14")
    tablet.tap("Move here", "Rule K20")
    assert tablet.shows("THIS TABLE'S OWN")
    assert tablet.shows("Figures that act in a turn: One.")


def test_the_map_zooms_and_pans_and_neither_is_a_tap(on_the_map):
    viewport, step = on_the_map.board.viewport, on_the_map.session.table.step
    whole, (x, y) = viewport.zoom, viewport.center
    on_the_map.pinch((x, y), (x + 50, y), (x + 100, y))
    assert viewport.zoom == pytest.approx(2 * whole, rel=0.15)
    under = viewport.to_world(x, y)
    on_the_map.drag((x, y), (x - 80, y + 60))
    assert viewport.to_world(x - 80, y + 60) == pytest.approx(under, abs=0.05)
    assert (on_the_map.board.marks.pointed_at, on_the_map.session.table.step) == (None, step)
    on_the_map.tap("icon:magnify")
    assert viewport.zoom == whole


def test_a_figure_can_be_put_elsewhere_as_a_correction(on_the_map):
    on_the_map.tap("Sheets", "Razor", "Put elsewhere")
    on_the_map.touch("J13")
    assert on_the_map.session.table.to_undo() == do.PlaceFigure("razor", "J13")


@pytest.mark.slow
def test_a_bot_takes_its_turn_and_one_undo_takes_all_of_it_back(tablet):
    tablet.tap("New game")
    tablet.tap("Bot", nth=1)
    tablet.tap("Start", "Ready-made squad")
    before = tablet.session.table.state
    tablet.tap("END TURN", "Next", "END TURN")  # a story card is read at 01:00
    assert tablet.view.hour == 1
    tablet.wait_for(lambda: tablet.view.hour == 2)
    after = tablet.session.table.state
    tablet.tap("Log", "icon:backup_restore")
    tablet.shell.game.tick(0)
    assert tablet.shows("The bot waits.")
    tablet.tap("icon:redo")
    assert tablet.session.table.state == after
    tablet.tap("Undo")
    assert tablet.session.table.state == before


def test_a_tap_ends_the_turn_straight_after_a_figure_was_moved_by_hand(on_the_map):
    on_the_map.session.referee.hear([Placed("katie", "C15", 0)])
    on_the_map.session.referee.hear([Placed("katie", "C13", 5)])
    on_the_map.tap("END TURN")
    assert (on_the_map.view.sheet("katie").cell, on_the_map.view.hour) == ("C13", 1)


def test_without_a_map_a_storyline_is_played_to_its_ending(tablet):
    tablet.tap("New game", "No map: our own", "Start", "Ready-made squad", "Tasks: 2", "Done")
    tablet.tap("Where did he sleep? (a long walk)", "Next")
    assert tablet.shows("What he left behind")
    tablet.tap("icon:close", "Shade", "icon:skull")
    assert tablet.shows("Shade sits down and takes off his mask")


def test_the_table_can_stop_and_name_the_result(on_the_map):
    on_the_map.tap("Tasks: 1", "End the game…", "Neon Jackals")
    assert on_the_map.shows("VICTORY")
    on_the_map.restart()
    on_the_map.tap("The last game")
    assert on_the_map.shows("VICTORY")


def test_an_unlit_cell_says_what_it_is_at_a_tap_and_a_lit_one_at_a_long_press(on_the_map):
    tablet = on_the_map
    tablet.touch("J11")
    assert tablet.shows("needs intellect 3")
    tablet.touch("razor")
    assert tablet.shows("Razor. Neon Jackals")
    with tablet.holding(tablet.cell("B12")):
        tablet.wait_to_see("Cruiser pad")
    assert not tablet.view.doings
    tablet.touch("B12")
    assert (tablet.view.sheet("katie").cell, tablet.shows("Cruiser pad")) == ("B12", False)


def test_zoomed_in_the_map_follows_the_next_figure_only_out_of_sight(on_the_map):
    tablet, viewport = on_the_map, on_the_map.board.viewport
    arrange(tablet, mira="X1")
    tablet.tap("icon:magnify")
    corner = viewport.to_screen(0, 0)
    tablet.touch("C14")
    assert (viewport.is_whole, viewport.to_screen(0, 0)) == (False, corner)
    tablet.touch("C15")
    assert viewport.collide_point(*tablet.board.brush.at("X1"))


def test_a_figure_is_still_to_be_put_elsewhere_after_a_refusal(on_the_map):
    on_the_map.tap("Katie", nth=-1)
    on_the_map.tap("Put elsewhere")
    assert on_the_map.board.marks.reach == ()
    on_the_map.touch("G13")
    on_the_map.tap("icon:close")
    on_the_map.touch("L15")
    assert on_the_map.view.sheet("katie").cell == "L15"


def test_a_tap_on_the_trader_shows_his_goods(tablet, play_with):
    play_with(with_map=True)
    arrange(tablet, do.SummonTrader())
    tablet.touch(tablet.view.trader.cell)
    _, name = first_good(tablet)
    assert tablet.shows(name)
