"""What the app says of a ready-made device's messages, on a real broker."""

import tomllib

import pytest

from companion.session.boards import sources
from tests.brokers import Peer

WIRING = 'format = 1\nboards.mill.firmware = "tasmota"\nboards.ford.firmware = "esphome"\n'
TOGGLE = "stat/mill/RESULT", '{"Switch1":{"Action":"TOGGLE"}}'
LONG = "_" * 43 + "1"


@pytest.fixture
def device(tablet, broker):
    (tablet.folder / "wiring.toml").write_text(WIRING, "utf-8")
    with Peer(broker) as peer:
        peer.publish("tele/mill/LWT", "Online", retain=True)
        yield peer


def test_the_sensors_screen_explains_counts_and_names_a_silent_device(
    tablet, broker, device, monkeypatch
):
    monkeypatch.setattr(sources, "PATIENCE_SECONDS", 0)
    tablet.shell.change_settings(boards=(broker.url(),))
    tablet.tap("Sensors")
    tablet.wait_to_see("mill: online")
    tablet.wait_to_see("Nothing has come from it.")
    for message in (TOGGLE, ("tele/mill/STATE", "{}"), ("ford/status", "online"), TOGGLE):
        device.publish(*message)
    tablet.wait_to_see("Such messages: 2.")
    assert sum("SwitchMode1 16" in text for text in tablet.texts()) == 1
    assert tablet.shows("Routine messages, which need nothing: 1.")
    assert not tablet.shows("Nothing has come from it.")
    tablet.tap("Teach", "Buttons")
    assert tablet.shows("SwitchMode1 16")


def test_a_renamed_switch_and_a_long_name_can_be_taught(tablet, broker, device):
    tablet.shell.change_settings(boards=(broker.url(),))
    tablet.tap("Sensors")
    tablet.wait_to_see("mill: online")
    tablet.tap("Teach", "Places 00:00 – 23:00")
    device.publish("tele/mill/SENSOR", '{"Люк":"ON"}')
    tablet.wait_to_see("Put a piece on 01:00")
    device.publish(f"ford/binary_sensor/{LONG}/state", "ON")
    tablet.wait_to_see("Put a piece on 02:00")
    boards = tomllib.loads((tablet.folder / "wiring.toml").read_text("utf-8"))["boards"]
    assert boards["mill"]["sensors"] == {"Люк": "hour-0"}
    assert boards["ford"]["sensors"] == {LONG: "hour-1"}


def test_a_game_shows_each_cause_once(tablet, play_with, broker, device):
    play_with(broker.url())
    tablet.wait_to_see("Sensors OK")
    device.publish(*TOGGLE)
    tablet.wait_to_see("SwitchMode1 16")
    tablet.shell.game.sensor_feed._advice_at -= 3600
    tablet.wait_to_see("Sensors OK")
    device.publish(*TOGGLE)
    device.publish(f"ford/binary_sensor/{LONG}/state", "ON")
    tablet.wait_to_see("Give them Latin names")
    assert not tablet.shows("SwitchMode")
