"""Dice that a camera reads, and the touches that are left."""

import pytest

from companion.games.squad.rules import events
from tests.throws import die, tens
from tests.ui.dice_tour import begin_a_fight, begin_a_race, throw_at


def test_a_shot_by_the_figure_that_has_just_moved_is_1_tap_and_so_is_correcting_it(tablet):
    begin_a_fight(tablet)
    tablet.taps = 0
    tablet.touch("biker-3")
    throw_at(tablet, tens(0), die(3))
    assert (tablet.view.sheet("biker-3"), tablet.taps) == (None, 1)
    assert "00" in tablet.texts()
    tablet.tap("90")
    assert (tablet.view.sheet("biker-3").cell, tablet.taps) == ("K15", 2)
    assert [miss.roll for _, miss in tablet.session.table.events(events.Missed)] == [90]


@pytest.mark.parametrize("size", [(800, 480), (1280, 800)])
def test_a_roll_to_move_is_corrected_beside_the_map_whose_lights_it_leaves_clear(switch_on, size):
    tablet = switch_on(size=size)
    begin_a_race(tablet)
    throw_at(tablet, die(3))
    assert not tablet.board.notices.children
    tablet.tap("5", within=tablet.shell.screen._panels.control("mat"))
    assert tablet.view.roll == 5
    assert tablet.misfits() == []
    tablet.tap("icon:dice_5")
    assert not tablet.shows("The camera read this")


def test_an_unsure_face_is_ringed_for_one_tap_and_a_setting_ends_the_reading(tablet):
    begin_a_race(tablet)
    throw_at(tablet, die(4, sure=False))
    assert (tablet.view.roll, tablet.shows("Is it 4?")) == (None, True)
    ringed = tablet.shell.screen._turn_guide.line._mark.widget
    tablet.tap_at(tablet.reach(ringed))
    assert (tablet.view.roll, tablet.shows("Is it 4?")) == (4, False)
    tablet.session.undo()
    tablet.shell.change_settings(read_dice=False)
    tablet.wait_for(lambda: tablet.session.dice.want is None)
    throw_at(tablet, die(2))
    assert tablet.view.roll is None
