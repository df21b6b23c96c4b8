"""Sensors that can tell pieces apart: a camera beside a board that cannot, and tags."""

import pytest

from companion.games.squad.rules import commands as do
from companion.session.referee.facts import Placed
from firmware_bridge import On, parse_wiring
from firmware_bridge.hub import Said
from tests.session.referee.city import answer, check_played, commands, laid_out, questions
from tests.sessions import send


def see(felt, **tokens):
    felt.session.referee.hear([Placed(token, place, felt.now) for token, place in tokens.items()])


@pytest.fixture
def both(felt):
    see(felt, **felt.places)
    felt.wait(3)
    return felt


@pytest.mark.parametrize("camera_comes_after", [0, 1, 2])
def test_a_move_that_a_camera_and_a_board_both_see_counts_once(both, camera_comes_after):
    lines = ["off C9", "on D9"]
    both.say(*lines[:camera_comes_after])
    see(both, katie="D9")
    both.say(*lines[camera_comes_after:])
    both.wait(3)
    check_played(both, ("katie", "D9"))


def test_a_camera_that_lags_behind_the_dial_ends_no_turn(both):
    both.say("off hour-0", "on hour-1", "off hour-1", "on hour-2", after=0.2)
    see(both, clock="hour-1")
    both.say("off hour-2", "on hour-3", after=3)
    check_played(both, *[do.EndTurn()] * 3)


@pytest.mark.parametrize(("right", "played"), [("D9", [("katie", "D9")]), ("C9", [])])
def test_where_two_sensors_disagree_the_table_is_asked(both, right, played):
    see(both, katie="D9")
    both.wait(2.5)
    assert (commands(both), questions(both)) == ([], [{("katie", "C9"), ("katie", "D9")}])
    answer(both, "katie", right)
    check_played(both, *played)


def test_two_sensors_that_see_a_move_end_in_different_places_are_asked_about(both):
    both.say("off C9", "on D9")
    see(both, katie="E9")
    both.wait(2.5)
    assert questions(both) == [{("katie", "D9"), ("katie", "E9")}]


def test_a_camera_clears_up_what_the_board_could_not(both):
    both.say("off C9", "off C11", "on C10", "on B9")
    see(both, katie="B9", mira="C10")
    check_played(both, ("katie", "B9"), ("mira", "C10"))


def test_a_board_that_has_gone_holds_up_no_camera(both):
    both.boards.clear()
    both.wait(7)
    see(both, katie="D9")
    check_played(both, ("katie", "D9"))


def test_tags_need_no_working_out_and_a_reader_need_not_tell_of_leaving(sit_down):
    wiring = parse_wiring("format = 1\nboards.a.firmware = 'tasmota'")
    felt = laid_out(sit_down(with_map=True, auto=False), wiring)
    felt.start = felt.table.step
    felt.say("all C11=mira H12=tengu", "off C11", "off H12", "on B9=mira", "on I12=tengu")
    for contact in (On("C9", "katie"), On("C10", "katie")):
        felt.hub.hear(Said("a", contact), felt.now)
        felt.wait(30)
    check_played(felt, ("mira", "B9"), ("tengu", "I12"), ("katie", "C10"))


def test_a_tag_goes_from_reader_to_reader_at_any_speed_and_may_come_back_to_one(sit_down):
    readers = (f"boards.{name}.firmware = 'tasmota'" for name in "abc")
    felt = laid_out(sit_down(with_map=True), parse_wiring("\n".join(["format = 1", *readers])))
    felt.start = felt.table.step

    def read(reader, place):
        felt.hub.hear(Said(reader, On(place, "katie")), felt.now)
        felt.wait(0.5)

    for reader, place in zip("abc", ("C9", "C10", "D9"), strict=True):
        read(reader, place)
    send(felt.session, do.Move("katie", "E9"))
    felt.wait(11)
    read("c", "D9")
    check_played(felt, *(("katie", place) for place in ("D9", "E9", "D9")))
