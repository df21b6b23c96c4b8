"""Connecting boards and teaching them, by touch."""

import json
import tomllib

import pytest

from companion.engine.text.language import Language
from companion.session.boards.place_map import place_map_of
from tests.brokers import Embedded, Peer
from tests.games.squad.fixtures import PACK_FILES

DIAL = "Places 00:00 – 23:00"


def wiring(tablet):
    return tomllib.loads((tablet.folder / "wiring.toml").read_text("utf-8"))


def connect(tablet, cable):
    tablet.tap("A broker's address")
    tablet.type(cable.source)
    tablet.tap("Add")
    cable.wait_for_sync()
    cable.say("all")
    tablet.wait_to_see("dial: online")


def lift(tablet, cable, sensor):
    """A press is told only once everything before it has settled."""
    press = f"after-{cable.seq}"
    cable.say(f"off {sensor}", f"press {press}")
    tablet.wait_to_see(press)


def test_a_tag_two_sensors_and_a_button_are_taught_and_the_game_obeys_them(
    tablet, play_with, cable
):
    from companion.ui.sensors.live_map import LitBoard

    play_with()
    tablet.tap("No camera", "Sensors")
    connect(tablet, cable)
    tablet.tap("Teach", "Tags")
    assert tablet.shows("Put Clock piece on the reader")
    cable.say("on s9=04a3")
    tablet.wait_to_see("Put Katie on the reader")
    tablet.tap("icon:close", DIAL)
    cable.say("off s9", "on s0=04a3")
    tablet.wait_to_see("Put a piece on 01:00")
    cable.say("off s0", "on s1=04a3")
    tablet.wait_to_see("Put a piece on 02:00")
    assert tablet.all(LitBoard)[0].lit == {"hour-1": "Clock piece"}
    assert tablet.shows("Wired to no place: s9 (dial).")
    tablet.tap("icon:close", "Buttons")
    cable.say("press red")
    tablet.wait_to_see("Last button: red (dial), End turn.")
    assert wiring(tablet) == {
        "format": 1,
        "tags": {"04A3": "clock"},
        "boards": {
            "dial": {"sensors": {"s0": "hour-0", "s1": "hour-1"}, "buttons": {"red": "end-turn"}}
        },
    }
    assert tablet.view.hour == 0

    tablet.tap("icon:close", "icon:close")
    cable.wait_for_sync()
    cable.say("all s1=04a3")
    tablet.wait_to_see("on 01:00, but the game has it on 00:00")
    cable.say("press red")
    tablet.wait_for(lambda: tablet.view.hour == 1 and not tablet.session.referee.differences())


def test_a_lesson_can_be_skipped_taken_again_and_forgotten(tablet, cable):
    from companion.ui.sensors.live_map import LitBoard

    tablet.shell.change_settings(boards=(cable.source,))
    tablet.tap("Sensors", "Teach")
    cable.wait_for_sync()
    tablet.tap_at(tablet.all(LitBoard)[0].at("C4"))
    cable.say("all found-later")
    tablet.wait_to_see("found-later (dial): occupied")
    cable.say("on a")
    tablet.wait_to_see("a (dial) is now C4.")
    lift(tablet, cable, "a")
    cable.say("on a", "on b")
    tablet.wait_to_see("b (dial) is now D4.")
    assert wiring(tablet)["boards"]["dial"]["sensors"] == {"a": "C4", "b": "D4"}

    tablet.tap("Skip")
    lift(tablet, cable, "a")
    cable.say("on a")
    tablet.wait_to_see("a (dial) is now F4.")
    tablet.tap("Back")
    cable.say("on c")
    tablet.wait_to_see("c (dial) is now F4.")
    tablet.tap("Back", "Back", "Back", "Forget")
    assert wiring(tablet)["boards"]["dial"]["sensors"] == {"c": "F4"}


def test_a_boards_health_counts_what_was_lost_and_dropped(tablet, cable):
    tablet.tap("Sensors")
    connect(tablet, cable)
    cable.write(b"booting\n" + cable.line("on C4").replace(b"C4 ", b"C5 ") + b"\n")
    cable.say("all C4")
    cable.boot += 1
    cable.say("all C4")
    tablet.wait_to_see("Lines heard: 3, lost: 1. Restarts: 1.")
    assert tablet.shows("not from a board: 1; damaged on the way: 1")


def test_a_usb_port_is_added_with_one_tap_and_any_port_takes_its_place(tablet, cable, monkeypatch):
    for module in ("companion.ui.sensors.connections", "companion.session.boards.sources"):
        monkeypatch.setattr(f"{module}.usb_ports", lambda: {str(cable.path): "Arduino Uno"})
    monkeypatch.setattr("firmware_bridge.ports.usb_ports", dict)  # no real port is opened
    tablet.tap("Sensors", "Arduino Uno")
    assert tablet.shell.settings.boards == (cable.source,)
    tablet.tap("Any USB port")
    tablet.restart()
    assert tablet.shell.settings.boards == ("serial:auto",)


def test_a_bad_address_is_told_and_what_was_typed_is_kept(tablet):
    from companion.ui.widgets.text import Field

    tablet.tap("Sensors", "A broker's address")
    tablet.type("mqtt://127.0.0.1")
    tablet.tap("Add")
    assert tablet.shows("ends with the table's name")
    assert (tablet.all(Field)[0].text, tablet.shell.settings.boards) == ("mqtt://127.0.0.1", ())


def test_a_broken_wiring_file_is_told_and_left_as_it_is(tablet, play_with, cable):
    file, broken = tablet.folder / "wiring.toml", 'format = 1\n# mine\ntags.AA01 = "katie'
    file.write_text(broken, "utf-8")
    play_with(cable.source)
    assert tablet.shows("is not valid TOML")
    tablet.tap("END TURN", "Wiring fault", "Teach", DIAL)
    cable.wait_for_sync()
    cable.say("all", "on s0")
    tablet.wait_to_see("s0 (dial): occupied")
    tablet.wait_for(lambda: tablet.shell._open_screen._unsaved)
    assert tablet.shows("Nothing is being saved.")
    assert (file.read_text("utf-8"), tablet.shows("Put a piece on 00:00")) == (broken, True)

    file.write_text(broken + '"\n', "utf-8")
    tablet.tap("icon:close", "Read it again", DIAL)
    assert not tablet.shows("Nothing is being saved.")
    cable.say("on s1")
    tablet.wait_to_see("s1 (dial) is now 00:00.")
    assert "# mine" in file.read_text("utf-8")
    assert (wiring(tablet)["tags"], tablet.view.hour) == ({"AA01": "katie"}, 1)


@pytest.mark.slow
def test_an_esphome_switch_behind_a_password_becomes_a_button(tablet):
    from companion.ui.widgets.text import Field

    with Embedded("a/b#c") as broker, Peer(broker, login=("tableside", "a/b#c")) as node:
        node.publish("desk/status", "online", retain=True)
        tablet.tap("Sensors", "A broker's address")
        for nth, text in enumerate([broker.url(), "tableside", "a/b#c"]):
            tablet.type(text, nth)
        assert tablet.all(Field)[2].password
        tablet.tap("Add", "A ready-made device", "ESPHome", "Add")
        assert tablet.shows("A device's topic is")
        tablet.type("desk")
        tablet.tap("Add")
        tablet.wait_to_see("desk: online")
        tablet.tap("Teach", "Buttons")
        node.publish("desk/binary_sensor/big/state", "ON")
        tablet.wait_to_see("big (desk) is now End turn.")
        desk = {"firmware": "esphome", "buttons": {"big": "end-turn"}}
        assert wiring(tablet)["boards"] == {"desk": desk}
        tablet.tap("icon:close", "Boards")
        tablet.tap("icon:delete_outline", nth=1)
        tablet.tap("Remove")
        assert not wiring(tablet).get("boards")


@pytest.mark.slow
def test_the_stock_sketch_is_added_on_its_own_port_and_reads_a_tag(tablet, cable):
    tablet.shell.change_settings(boards=(cable.source,))
    tablet.tap("Sensors", "A ready-made device", "MFRC522", str(cable.path))
    tablet.wait_to_see("rfid-1: online")
    tablet.tap("Teach", "Tags", "icon:format_list_bulleted", "Mira")
    cable.write(b"Card UID: 04 A3 1F 22\r\n")
    tablet.wait_to_see("reader (rfid-1): Mira")
    tablet.wait_to_see("04A31F22 is now Mira.")
    assert wiring(tablet)["boards"] == {"rfid-1": {"port": str(cable.path), "firmware": "mfrc522"}}


def test_a_board_of_spots_alone_has_a_plan_and_a_pack_with_no_layout_has_none():
    layout = json.loads(PACK_FILES["dial.layout.json"])
    layout["spots"] = [
        {"name": name, "centre_mm": [x, 100], "radius_mm": 10}
        for name, x in (("mill", 80), ("ford", 160))
    ]
    bare = {name: data for name, data in PACK_FILES.items() if "layout" not in name}
    roads, t = bare | {"board.layout.json": json.dumps(layout).encode()}, Language("en")
    assert place_map_of(roads, ["mill", "ford", "sea"], t).centres == {
        "mill": (4, 5),
        "ford": (8, 5),
    }
    assert place_map_of(bare, ["mill"], t) is None
