"""The most taps that a turn on the map may take, and that nothing moves under a finger."""

import pytest

from companion.games.squad.rules import commands as do
from tests.games.squad.ui.test_map import arrange

MOVES = {"katie": "E14", "boris": "G15", "mira": "C13", "tengu": "B12"}
"""Katie stops beside a chest, and Boris in range of a biker."""

SMALL = (800, 480), (480, 800)


def set_the_scene(tablet):
    arrange(tablet, boris="F15", mira="C14", biker_3="K15")
    tablet.taps = 0


def open_the_chest(tablet):
    tablet.tap("Open a chest", "icon:dice_6", "icon:dice_1", "1")


def assert_the_turn_was_played(tablet):
    view = tablet.view
    assert {figure: view.sheet(figure).cell for figure in MOVES} == MOVES
    assert (view.opened, view.sheet("biker-3"), view.player) == (("E13",), None, 2)


@pytest.mark.parametrize(
    "size", [(1280, 800), *(pytest.param(it, marks=pytest.mark.slow) for it in SMALL)]
)
def test_four_moves_a_chest_a_shot_and_the_end_are_11_taps_on_a_map_that_stays_put(switch_on, size):
    tablet = switch_on(
        size=size, taught=(), text_size="largest" if size == (800, 480) else "normal"
    )
    tablet.tap("New game", "Free play", "Start", "Ready-made squad")
    set_the_scene(tablet)
    viewport, settle, places = tablet.board.viewport, tablet.settle, set()

    def settle_and_look():
        settle()
        places.add((*viewport.pos, *viewport.size, viewport.to_screen(0, 0), viewport.zoom))

    tablet.settle = settle_and_look
    for taps, (figure, cell) in enumerate(MOVES.items(), 1):
        tablet.touch(cell)
        assert (tablet.view.sheet(figure).cell, tablet.taps) == (cell, taps)
    open_the_chest(tablet)
    assert tablet.shell.screen._banners.parent
    tablet.touch("biker-3")
    tablet.tap("Hit", "END TURN")
    assert_the_turn_was_played(tablet)
    assert (tablet.taps, len(places), tablet.shows("Skip")) == (11, 1, False)


@pytest.mark.slow
def test_with_a_sensor_the_same_turn_is_6_taps(tablet, play_with, cable):
    play_with(cable.source, with_map=True)
    set_the_scene(tablet)
    table = tablet.session.table
    starts = table.rules.places(table.state)
    cable.wait_for_sync()
    pieces = (f"{cell}={token}" for token, cell in starts.items() if token != "clock")
    cable.say("all hour-5 " + " ".join(pieces))
    tablet.wait_to_see("on 05:00, but the game has it on 00:00")  # so every piece has been seen
    cable.say("off hour-5", "on hour-0")
    tablet.wait_for(lambda: not tablet.session.referee.differences())
    for figure, cell in MOVES.items():
        cable.say(f"off {starts[figure]}", f"on {cell}={figure}")
        tablet.wait_for(lambda figure=figure: figure in tablet.view.doings)
        if figure == "katie":
            open_the_chest(tablet)
        if figure == "boris":
            assert tablet.board.marks.shots["K15"].shot.shooter == "boris"
            tablet.touch("biker-3")
            tablet.tap("Hit")
    cable.say("off hour-0", "on hour-1")
    tablet.wait_for(lambda: tablet.view.player == 2)
    assert_the_turn_was_played(tablet)
    assert tablet.taps == 6


def test_the_figure_that_has_just_moved_shoots_in_2_taps_and_undo_and_the_end_are_1(on_the_map):
    tablet = on_the_map
    arrange(tablet, katie="F15", boris="J13", biker_3="J15")
    tablet.touch("G15")
    moved, tablet.taps = tablet.session.table.state, 0
    assert tablet.board.marks.chosen.id == "boris"
    tablet.touch("biker-3")
    assert tablet.shows("or less: Service pistol")
    tablet.tap("Miss")
    shot = do.Shoot("katie", "service-pistol", "biker-3", hit=False)
    assert (tablet.session.table.to_undo(), tablet.taps) == (shot, 2)
    tablet.tap("Undo")
    assert (tablet.session.table.state, tablet.taps) == (moved, 3)
    tablet.tap("END TURN")
    assert (tablet.view.player, tablet.taps) == (2, 4)


def test_what_uses_something_up_is_never_where_a_finger_has_just_been(on_the_map):
    tablet = on_the_map
    arrange(tablet, do.GiveItem("katie", "medkit"), do.Wound("katie", 1), biker_3="C12")
    assert not tablet.shows("First-aid kit")
    tablet.tap("icon:dots_horizontal")
    assert tablet.shows("First-aid kit")
    tablet.tap("icon:close")
    tablet.touch("biker-3")
    assert tablet.tile("Hit").top < tablet.board.viewport.y
