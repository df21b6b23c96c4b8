"""What the commands say of a ready-made device's messages, on a real broker."""

import signal

import pytest

from companion.cli.doctor import sensors
from companion.engine.text.language import Language
from tests.brokers import Peer
from tests.cli.terminal import NEW
from tests.cli.test_boards import running

WIRING = """format = 1
boards.mill = {firmware = "tasmota", sensors = {Hatch = "C4"}}
boards.ford = {firmware = "esphome"}
"""
TOGGLE = "stat/mill/RESULT", '{"Switch1":{"Action":"TOGGLE"}}'


def test_listen_explains_each_cause_once_and_counts_at_the_end(tmp_path, broker):
    (wiring := tmp_path / "wiring.toml").write_text(WIRING, "utf-8")
    with Peer(broker) as device, running("listen", broker.url(), "--wiring", wiring) as listen:
        device.publish("tele/mill/LWT", "Online", retain=True)
        assert listen.stdout.readline() == "mill: online\n"
        for _ in range(3):
            device.publish(*TOGGLE)
        device.publish("tele/mill/STATE", '{"Uptime":"0T00:05:00"}')
        for name in ("________1", "________2"):
            device.publish(f"ford/binary_sensor/{name}/state", "ON")
        device.publish("tele/mill/SENSOR", '{"Hatch":"ON"}')
        assert "mill: a piece on C4\n" in listen.stdout
        listen.send_signal(signal.SIGINT)
        *advice, dropped, routine = listen.stderr.read().splitlines()
    assert [line[:20] for line in sorted(advice)] == [
        "ford: ESPHome turns ",
        "mill: Switch1 sends ",
    ]
    assert (dropped, routine) == (
        "Lines dropped: 3 unused.",
        "Routine messages, which need nothing: 1.",
    )


@pytest.mark.slow
def test_a_game_explains_in_its_own_language_and_counts_at_the_end(tmp_path, broker):
    (wiring := tmp_path / "wiring.toml").write_text(WIRING, "utf-8")
    flags = "--auto", "--json", "--lang", "ru", "--sensor", broker.url(), "--wiring", wiring
    with Peer(broker) as device:
        device.publish(*TOGGLE, retain=True)
        with running("play", tmp_path / "a", *NEW, *flags) as game:
            advice = game.stderr.readline()
            assert ("SwitchMode1 16" in advice, "в консоли" in advice) == (True, True)
            device.publish(*TOGGLE)
            device.publish("ford/binary_sensor/________1/state", "ON")
            unknown = game.stderr.readline()
            assert ("________1" in unknown, "ESPHome" in unknown) == (True, True)
            game.stdin.close()
            assert game.stderr.read() == "Отброшено строк — бесполезных: 2.\n"


@pytest.mark.slow
def test_the_doctor_tells_which_devices_a_broker_knows(tmp_path, broker):
    (tmp_path / "wiring.toml").write_text(
        WIRING + 'boards.barn.firmware = "tasmota"\nboards.well.firmware = "esphome"', "utf-8"
    )
    with Peer(broker) as device:
        device.publish("tele/mill/LWT", "Online", retain=True)
        device.publish("barn/tele/LWT", "Online", retain=True)
        device.publish("well/status", "offline", retain=True)
        mill, ford, well, barn = sensors.ready_made(Language("en"), tmp_path, [broker.url()])
    assert (mill.verdict, mill.text) == ("ok", "mill: online")
    assert (ford.text, "access list" in ford.advice) == ("ford: not heard from", True)
    assert (well.text[:14], "FullTopic" in barn.text) == ("Offline: well.", True)
