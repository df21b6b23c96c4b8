"""Faults inside the real commands, with a real pty, broker and stream."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from companion.engine.packs.layouts import find_layout
from companion.session.demo.drawn_table import DrawnTable
from tests.brokers import Peer, until
from tests.cli.terminal import QUIET, companion
from tests.faults import secrets_at_the_table as secret
from tests.faults.accident_prone import trip
from tests.firmware_bridge.wire import Cable, Numbering
from tests.games.squad.fixtures import PACK_FILES
from tests.vision.mjpeg import Phone

PARSE = "firmware_bridge.serial_link:parse"
LOOK = "firmware_bridge.ports:AllowedPorts.present"
HEAR, SETTLE = "firmware_bridge.hub:Hub.hear", "firmware_bridge.hub:Hub.settle"
MESSAGE, PAHO = "firmware_bridge.mqtt_link:parse", "paho.mqtt.client:Client.loop_misc"
ANNOUNCE = "firmware_bridge.announcer:Announcer.state"
TRACK, GRAB = "vision.tracker:Tracker.see", "vision.shots:Jpeg.repeats"
JOB = "companion.session.referee.driver:RefereeDriver.hear"
STEP = "companion.engine.table.table:Table.do"
REPLY = "companion.cli.play.consoles:JsonConsole._question"
GOES_ON = "Tableside met a fault of its own, and goes on. The details are in "


@pytest.fixture
def accident_prone(tmp_path):
    @contextmanager
    def run(targets, *arguments):
        command = ["-m", "tests.faults.accident_prone", tmp_path, ",".join(targets), *arguments]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(
            [sys.executable, *map(str, command)], encoding="utf-8", **pipes
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return run


@pytest.fixture
def log(tmp_path):
    return tmp_path / "home" / "faults.log"


def dial_at(hour):
    table = DrawnTable(find_layout(PACK_FILES, "dial"), {"clock": f"hour-{hour}"}, size=(640, 480))
    return table.read().image


def strike(folder, target, provoke=lambda: None, message="boom"):
    wire = trip(folder, target, message)
    until(lambda: provoke() or not wire.exists())


def ask(process, do="status"):
    print(json.dumps({"do": do}), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def test_listen_outlives_a_fault_in_each_thread_and_tells_of_each_once(
    accident_prone, tmp_path, log
):
    targets = [PARSE, HEAR, SETTLE, LOOK]
    with (
        Cable(tmp_path / "port") as cable,
        accident_prone(targets, "listen", cable.source, "--json") as listen,
    ):
        cable.wait_for_sync()
        for target in [*targets, PARSE]:
            strike(tmp_path, target, lambda: cable.say("press ok"))
        cable.say("all", "all C4")
        assert any(json.loads(line).get("at") == "C4" for line in listen.stdout)
        listen.send_signal(signal.SIGINT)
        assert listen.communicate()[1].splitlines() == [f"{GOES_ON}{log}."] * 4
    assert (listen.returncode, log.read_text("utf-8").count("Traceback")) == (0, 4)


def test_a_fault_that_nothing_survives_is_one_sentence_and_status_1(accident_prone, tmp_path, log):
    trip(tmp_path, target := "companion.cli.boards.listen:address_of")
    with accident_prone([target], "listen", "serial:auto") as listen:
        said = f"Tableside met a fault of its own, and had to stop. The details are in {log}.\n"
        assert (listen.communicate(), listen.returncode) == (("", said), 1)
    assert "in print_readings" in log.read_text("utf-8")


@pytest.mark.slow
def test_play_answers_every_line_through_faults_and_no_password_gets_out(
    accident_prone, tmp_path, log
):
    save, board = tmp_path / "game.save", Numbering()
    by_themselves = [TRACK, GRAB, PAHO]
    targets = [*by_themselves, MESSAGE, JOB, ANNOUNCE, STEP, REPLY]
    with (
        secret.locked_broker(tmp_path) as broker,
        Peer(broker, "tableside/kitchen/state", login=("host", secret.BROKERS)) as peer,
        Phone(dial_at(0)) as phone,
    ):
        names = secret.broker_url(broker), secret.camera_url(phone.host)
        message, replies = secret.blurted(*names), []
        flags = [*QUIET, "--auto", "--json", "--sensor", names[0], "--sensor", names[1]]

        def say(body):
            peer.publish("tableside/kitchen/dial/out", board.line(body))

        def hour(do="status"):
            replies.append(ask(play, do))
            return replies[-1].get("status", {}).get("hour")

        with accident_prone(targets, "play", save, *flags) as play:
            assert hour() == 0
            for target, answer in [(STEP, None), (REPLY, 1), (ANNOUNCE, 2)]:
                trip(tmp_path, target, message)
                assert (hour("end-turn"), replies[-1]["ok"]) == (answer, answer is not None)
            for target in [*by_themselves, MESSAGE]:
                strike(tmp_path, target, lambda: say("all"), message)
            strike(tmp_path, JOB, lambda: say("press ok"), message)
            until(lambda: hour() == 2 and "notices" in replies[-1])
            phone.image = dial_at(2)
            until(lambda: hour() == 2 and "notices" not in replies[-1])
            until(lambda: say("press end-turn") or hour() > 2)
            out, err = play.communicate()
    assert (play.returncode, out, err.count(GOES_ON)) == (0, "", len(targets))
    assert log.read_text("utf-8").count("refused") == len(targets)
    for form in ("jsonl", "csv", "html"):
        assert companion("export", save, "--out", tmp_path / f"log.{form}").returncode == 0
    assert secret.leaks(json.dumps(replies), err, folder=tmp_path) == []


@pytest.mark.slow
def test_a_relay_sees_and_speaks_again_after_faults(accident_prone, tmp_path, broker):
    targets = [TRACK, GRAB, PAHO]
    with (
        Phone(dial_at(0)) as phone,
        Peer(broker, topic := "tableside/kitchen/camera/out") as table,
        accident_prone(targets, "relay", phone.url, broker.url(), "--layout", "dial") as relay,
    ):
        table.next(topic)
        for target in targets:
            strike(tmp_path, target)
        phone.image = dial_at(5)
        until(lambda: b"hour-5=clock" in table.next(topic).payload)
        relay.send_signal(signal.SIGINT)
        assert (relay.communicate()[1].count(GOES_ON), relay.returncode) == (3, 0)
