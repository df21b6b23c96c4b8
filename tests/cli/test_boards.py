"""The real commands, with a pty or the embedded broker between them and a pretend board."""

import json
import os
import signal
import stat
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest

from companion.cli.boards.broker import kept_password
from companion.engine.packs.layouts import find_layout
from companion.session.demo.drawn_table import DrawnTable
from tests.brokers import PATIENCE, Broker, Embedded, Mosquitto, Peer, free_port, until
from tests.cli.terminal import COMPANION, NEW, QUIET, companion, play
from tests.drawing import save_film
from tests.firmware_bridge.wire import Cable, Numbering
from tests.games.squad.fixtures import PACK_FILES

pytestmark = pytest.mark.slow


@contextmanager
def running(*arguments, **variables):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [*COMPANION, *map(str, arguments)]
    with subprocess.Popen(
        command, encoding="utf-8", env=os.environ | variables, **pipes
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def printed(process, count=1):
    return [json.loads(process.stdout.readline()) for _ in range(count)]


def ask(process, do="status", **keys):
    print(json.dumps({"do": do, **keys}), file=process.stdin, flush=True)
    return printed(process)[0]


def reaches(process, day, hour):
    until(lambda: (status := ask(process)["status"])["day"] == day and status["hour"] == hour)


def test_listen_prints_each_settled_change_once_and_ends_quietly_when_interrupted(tmp_path):
    wiring = tmp_path / "wiring.toml"
    wiring.write_text('format = 1\ntags."04:a3" = "clock"\nboards.dial.sensors.s3 = "hour-3"')
    with (
        Cable(tmp_path / "port") as cable,
        running("listen", cable.source, "--wiring", wiring, "--json") as listen,
    ):
        cable.wait_for_sync()
        cable.write(b"\xff\x00ets Jun  8 2016\r\n")
        cable.say("all s3=04A3 C4", "on D4", "off D4")
        assert printed(listen, 3) == [
            {"board": "dial", "online": True},
            {"board": "dial", "at": "hour-3", "token": "clock", "present": True},
            {"board": "dial", "at": "C4", "token": None, "present": True},
        ]
        cable.say("off C4", "press end-turn", "all s3=04A3")
        assert printed(listen, 2) == [
            {"board": "dial", "at": "C4", "token": None, "present": False},
            {"board": "dial", "button": "end-turn"},
        ]
        listen.send_signal(signal.SIGINT)
        assert listen.communicate() == ("", "Lines dropped: 1 noise.\n")
        assert listen.returncode == 0


def test_a_resumed_game_follows_a_dial_on_a_cable_through_midnight(tmp_path):
    save = tmp_path / "game.save"
    play(save, *QUIET, "--auto", lines=[{"do": "shift-clock", "hours": 22}])
    with (
        Cable(tmp_path / "port") as cable,
        running("play", save, "--auto", "--json", "--sensor", cable.source) as game,
    ):
        cable.wait_for_sync()
        cable.say("all hour-22")
        time.sleep(0.2)
        cable.say("off hour-22", "on hour-23")
        reaches(game, 1, 23)
        cable.say("off hour-23", "on hour-0")
        reaches(game, 2, 0)
        assert len(ask(game)["status"]["daily_events"]) == 1


def test_the_terminal_says_why_a_move_is_none_and_asks_what_a_piece_has_raised(tmp_path):
    save = tmp_path / "game.save"
    play(save, *QUIET, "--auto", lines=[{"do": "shift-clock", "hours": 23}])
    with (
        Cable(tmp_path / "port") as cable,
        running("play", save, "--sensor", cable.source) as game,
    ):

        def prints(words):
            return any(words in line for line in game.stdout)

        watchdog = threading.Timer(60, game.kill)
        watchdog.start()
        cable.wait_for_sync()
        cable.say("all hour-2")
        assert prints("but the game has it on 23:00. The clock piece moves one step")
        assert prints("> move-clock 3 anyway")
        cable.say("off hour-2", "on hour-23")
        time.sleep(0.3)
        cable.say("off hour-23", "on hour-0")
        assert prints("> answer ok")
        watchdog.cancel()


def test_a_doubt_is_put_to_a_program_which_can_answer_it(tmp_path):
    save, flags = tmp_path / "game.save", [flag for flag in NEW if flag != "--no-map"]
    play(save, *flags, "--auto", lines=[{"do": "place-figure", "figure": "katie", "at": "C9"}])
    with (
        Cable(tmp_path / "port", "city") as cable,
        running("play", save, "--auto", "--json", "--sensor", cable.source) as game,
    ):
        cable.wait_for_sync()
        cable.say("all D9")
        [claims] = until(lambda: ask(game).get("doubts"))
        assert {"token": "katie", "at": "D9", "by": "city"} in claims
        assert not ask(game, "believe", token="katie", at="E9")["ok"]
        reply = ask(game, "believe", token="katie", at="D9")
        assert (reply["events"][0]["type"], "doubts" in reply) == ("moved", False)


def test_a_table_on_a_broker_hears_its_button_and_tells_of_midnight(tmp_path, broker):
    save, board = tmp_path / "game.save", Numbering()
    play(save, *QUIET, "--auto", lines=[{"do": "shift-clock", "hours": 23}])
    with (
        Peer(broker, "tableside/kitchen/#") as lamp,
        running("play", save, "--auto", "--json", "--sensor", broker.url()) as game,
    ):
        assert json.loads(lamp.next("tableside/kitchen/state").payload)["hour"] == 23
        lamp.publish("tableside/kitchen/dial/status", "online", retain=True)
        lamp.next("tableside/kitchen/dial/in")
        for body in ("all", "press award", "press shift-clock", "press end-turn"):
            lamp.publish("tableside/kitchen/dial/out", board.line(body))
        lamp.publish("tableside/kitchen/state", '{"do": "award", "points": 5}')
        events = (json.loads(lamp.next("tableside/kitchen/event").payload) for _ in range(9))
        assert "midnight" in (event["event_type"] for event in events)
        status = ask(game)["status"]
        assert (status["day"], status["hour"], status["experience"]["carried"]) == (2, 0, 0)
        with Peer(broker, "homeassistant/#") as home:
            hour = home.next("homeassistant/sensor/tableside_kitchen/hour/config")
        assert (hour.retain, json.loads(hour.payload)["state_topic"]) == (
            True,
            "tableside/kitchen/state",
        )
        game.stdin.close()
        assert lamp.next("tableside/kitchen/app").payload == b"offline"


def test_what_is_published_is_the_tables_public_status_and_no_more(tmp_path, broker):
    with (
        Peer(broker, "tableside/kitchen/state") as lamp,
        running("play", tmp_path / "a", *NEW, "--auto", "--json", "--sensor", broker.url()) as game,
    ):
        state = json.loads(lamp.next("tableside/kitchen/state").payload)
        assert state.pop("status").startswith("Day 1, 00:00")
        assert state == ask(game)["status"]
        ask(game, "set-name", player=1, name="Max")
        until(lambda: b"Max" in lamp.next("tableside/kitchen/state").payload)


def test_a_game_goes_on_by_hand_while_its_board_is_missing(tmp_path):
    source = f"serial:{tmp_path}/none"
    with running("play", tmp_path / "a", *NEW, "--auto", "--json", "--sensor", source) as game:
        assert "No board is plugged in" in game.stderr.readline()
        assert ask(game, "end-turn")["status"]["hour"] == 1


def test_the_embedded_broker_hangs_up_on_a_wrong_password():
    broker = Broker()
    with running("broker", "--port", broker.port, TABLESIDE_MQTT_PASSWORD='s3"cret') as served:
        assert "127.0.0.1" in served.stdout.readline()
        with running("listen", broker.url(login="tableside:wrong")) as stranger:
            assert "Check the password" in stranger.stderr.readline()
        with (
            Peer(broker, "tableside/+/+/in", login=("tableside", 's3"cret')) as board,
            running("listen", broker.url(login="tableside:s3%22cret")) as listen,
        ):
            board.publish("tableside/kitchen/dial/status", "online", retain=True)
            board.next("tableside/kitchen/dial/in")
            board.publish("tableside/kitchen/dial/out", Numbering().line("all hour-3=clock"))
            lines = [listen.stdout.readline() for _ in range(2)]
        assert lines == ["dial: online\n", "dial: clock on hour-3\n"]
        served.terminate()
        assert served.wait() == 0


def test_a_password_that_a_broker_refuses_is_bad_input(tmp_path):
    with Mosquitto(tmp_path, "allow_anonymous false") as broker:
        done = companion("listen", broker.url(login="me:hunter2"), timeout=PATIENCE)
    assert (done.returncode, b"password" in done.stderr) == (2, True)
    assert b"hunter2" not in done.stderr


def test_a_relayed_film_of_the_clock_piece_ends_turns_at_a_table_with_no_camera(tmp_path, broker):
    table = DrawnTable(find_layout(PACK_FILES, "dial"), {"clock": "hour-0"}, size=(640, 480))
    frames = [table.read().image for _ in range(15)]
    for hour in (1, 2):
        table.move("clock", f"hour-{hour}")
    film = save_film(tmp_path / "a.avi", frames + [table.read().image for _ in range(70)])
    with (
        Peer(broker, "tableside/kitchen/state") as lamp,
        running("play", tmp_path / "a", *NEW, "--auto", "--json", "--sensor", broker.url()) as game,
    ):
        lamp.next("tableside/kitchen/state")
        done = companion("relay", film, broker.url(), "--layout", "dial", timeout=3 * PATIENCE)
        assert (done.returncode, done.stdout.count(b"clock at")) == (0, 3)
        reaches(game, 1, 2)


def test_the_brokers_own_password_is_made_once_and_kept_from_other_users(tmp_path):
    assert len(password := kept_password()) >= 16
    assert kept_password() == password
    assert stat.S_IMODE((tmp_path / "home" / "broker-password").stat().st_mode) == 0o600


def test_a_port_that_is_taken_is_refused_in_one_sentence():
    with Embedded() as first:
        done = companion("broker", "--port", first.port)
    assert (done.returncode, done.stderr.count(b"\n"), b"taken" in done.stderr) == (2, 1, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["listen", "COM3"], "serial:PORT"),
        (["listen", "mqtt://me:hunter2@127.0.0.1"], "table's name"),
        (["listen", "serial:none", "--wiring", "none.toml"], "Cannot read none.toml"),
        (["play", "a.save", *NEW, "--sensor", "mqtt://me:hunter2/@127.0.0.1/t"], "%2F"),
        (["relay", "camera:0", "serial:none"], "needs a broker"),
        (["relay", "a.mp4", f"mqtt://127.0.0.1:{free_port()}/t", "--board", "a/b"], "a name is"),
        (["listen", "serial:.", "mqtt://me:hunter2@127.0.0.1/t"], "127.0.0.1"),
        (["listen", "serial:."], "no serial port"),
        (["play", "a.save", *NEW, "--sensor", "mqt://me:hunter2@127.0.0.1/t"], "mqtts://"),
        (["broker", "--host", "the moon"], "not an address"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_bad_input_gets_one_sentence_with_no_password(tmp_path, arguments, cause):
    done = companion(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
    assert cause.encode() in done.stderr
    assert b"hunter2" not in done.stderr
    assert not (tmp_path / "a.save").exists()
