"""Boards in a game, on a real pty and a real broker."""

import json
import subprocess
import sys
from functools import partial

import pytest
import serial

from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.commands import EndTurn
from companion.session.referee.facts import Placed, Sense, Witness
from tests.brokers import Broker, Embedded, Peer
from tests.firmware_bridge.wire import Numbering
from tests.sessions import send


def greet(tablet, cable, snapshot):
    cable.wait_for_sync()
    cable.say(snapshot)
    tablet.wait_to_see("Sensors OK")


def test_a_dial_ends_a_turn_and_an_unplugged_one_is_only_a_status(tablet, play_with, cable):
    play_with(cable.source)
    greet(tablet, cable, "all hour-1")
    tablet.wait_to_see("on 01:00, but the game has it on 00:00")
    cable.say("off hour-1", "on hour-0")
    tablet.wait_for(lambda: not tablet.session.referee.differences())
    cable.say("off hour-0", "on hour-1")
    tablet.wait_for(lambda: tablet.view.hour == 1)
    cable.unplug()
    tablet.wait_to_see("No board is plugged in")
    assert tablet.front() is tablet.shell.screen
    tablet.tap("No link", "icon:camera")
    assert tablet.shows("What it sees".upper())
    tablet.tap("Sensors", "icon:delete_outline", "icon:close")
    assert (tablet.shows("No camera"), tablet.view.hour) == (True, 1)


def test_a_piece_that_nobody_can_name_is_named_with_one_tap(tablet, play_with, cable):
    play_with(cable.source, with_map=True)
    send(tablet.session, do.PlaceFigure("tengu", "C9"))
    greet(tablet, cable, "all D9")
    tablet.wait_to_see("Who is on D9?")
    tablet.tap("END TURN", "Undo")
    tablet.tap("Tengu", within=tablet.shell.screen._banners)
    assert tablet.view.sheet("tengu").cell == "D9"
    assert not tablet.shows("Who is on")

    cable.say("on X1")
    tablet.wait_to_see("Who is on X1?")
    tablet.tap("icon:dots_horizontal", "Razor")
    assert tablet.shows("Razor is on X1, but the game has it on")


@pytest.mark.slow
def test_the_screen_follows_a_clumsy_hand_on_the_dial(tablet, play_with, cable):
    play_with(cable.source)
    greet(tablet, cable, "all hour-23")
    tablet.wait_for(tablet.session.referee.differences)
    cable.say("off hour-23", "on hour-0")
    tablet.wait_for(lambda: not tablet.session.referee.differences())
    cable.say("off hour-0", "on hour-2")
    tablet.wait_to_see("on 02:00, but the game has it on 00:00")
    cable.say("off hour-2", "on hour-1")
    tablet.wait_for(lambda: tablet.view.hour == 1)
    cable.say("off hour-1", "on hour-0")
    tablet.wait_to_see("Taken back (end of turn).")
    assert tablet.view.hour == 0
    cable.say("off hour-0")
    tablet.wait_to_see("Clock piece is missing: put it on 00:00.")
    tablet.tap("icon:close", "icon:close", within=tablet.shell.screen._banners)
    assert not tablet.shows("put it on")


def test_a_piece_that_has_yet_to_rest_is_shown_at_once_and_shifts_nothing(tablet, play_with):
    play_with(with_map=True)
    session, later = (
        tablet.session,
        tablet.session.clock() + 3600,
    )  # so that it never seems to have rested
    session.referee.hear([Placed("clock", "hour-0", 1)])
    tablet.settle()
    board = (*tablet.board.pos, *tablet.board.size)
    session.referee.hear([Placed("clock", "hour-2", later)])
    tablet.settle()
    assert tablet.shows("Clock piece is moving to 02:00")
    assert (*tablet.board.pos, *tablet.board.size) == board


def test_where_a_camera_and_a_board_disagree_the_table_says_which_is_right(tablet, play_with):
    play_with(with_map=True)
    session, board = tablet.session, Witness("city", Sense.CONTACT)
    send(session, do.PlaceFigure("katie", "C9"))
    session.referee.hear([Placed("katie", "C9", 1, board), Placed("katie", "D9", 5)])
    tablet.wait_to_see("Where is Katie?")
    assert tablet.shows("says city")
    tablet.tap("says the camera")
    assert (tablet.view.sheet("katie").cell, session.referee.doubts()) == ("D9", [])


def test_a_board_on_a_broker_is_obeyed_and_the_table_is_announced(tablet, play_with, broker):
    board = Numbering()
    with Peer(broker, "tableside/kitchen/#") as peer:
        peer.publish("tableside/kitchen/dial/status", "online", retain=True)
        play_with(broker.url())
        tablet.wait_for(lambda: tablet.shell.game.sensor_feed._boards.sources[0].health().boards)
        for body in ("all", "press end-turn"):
            peer.publish("tableside/kitchen/dial/out", board.line(body))
        tablet.wait_for(lambda: tablet.view.hour == 1)
        while json.loads(peer.next("tableside/kitchen/state").payload)["hour"] != 1:
            pass
        peer.publish("tableside/kitchen/dial/status", "offline")
        tablet.wait_to_see("Offline: dial.")
        tablet.tap("icon:home")
        while peer.next("tableside/kitchen/app").payload != b"offline":
            pass


def test_the_table_is_announced_through_a_change_of_language_and_of_screen(
    tablet, play_with, broker
):
    with Peer(broker, "tableside/kitchen/state") as peer:
        play_with(broker.url())
        peer.next("tableside/kitchen/state")
        changes = partial(tablet.shell.change_settings, language="ru"), tablet.shell.go_to_camera
        for hour, change in enumerate(changes, 1):
            change()
            tablet.session.post(partial(send, tablet.session, EndTurn()))
            tablet.wait_for(lambda hour=hour: tablet.view.hour == hour)
            while json.loads(peer.next("tableside/kitchen/state").payload)["hour"] != hour:
                pass


@pytest.mark.slow
def test_a_bot_waits_while_another_screen_hides_the_game(tablet):
    tablet.shell.start_game(games.find_pack("squad"), Setup(2, story="betrayal", bots=(2,)))
    tablet.settle()
    tablet.tap("Ready-made squad")
    send(tablet.session, EndTurn())
    tablet.shell.go_to_camera()
    step = tablet.session.table.step
    for _ in range(3):
        tablet.shell.game.tick(1)
    assert tablet.session.bots.has_the_go()
    assert tablet.session.table.step == step


@pytest.mark.slow
def test_each_source_in_trouble_says_what_to_do_and_shows_no_password(tablet, play_with, cable):
    with Embedded("right") as locked, serial.Serial(str(cable.path), exclusive=True):
        wrong = locked.url(login="tableside:hunter2")
        play_with(wrong, Broker().url(), cable.source, "mqtt://me:hunter2@127.0.0.1")
        for screen in ("the bar", "the sensors screen"):
            for cause in (
                "Check the password",
                "No broker answers",
                "Another program",
                "/kitchen:",
            ):
                tablet.wait_to_see(cause)
            assert not tablet.shows("hunter2"), screen
            tablet.tap("No broker" if screen == "the bar" else "icon:close")
        tablet.tap("END TURN")
        assert tablet.view.hour == 1


@pytest.mark.slow
def test_with_a_camera_and_a_board_the_bar_shows_the_worse_and_leads_there(
    tablet, play_with, cable
):
    play_with(cable.source, camera="camera:97")
    cable.wait_for_sync()
    cable.say("all hour-0")
    tablet.wait_to_see("No picture")
    tablet.tap("No picture")
    tablet.wait_to_see("Look again")
    tablet.tap("No camera: play by touch", "icon:close")
    greet(tablet, cable, "all hour-0")


@pytest.mark.slow
def test_the_app_starts_without_the_libraries_of_boards(opengl):
    check = "import sys, tests.ui.tablet; sys.exit(bool({'paho', 'serial'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
