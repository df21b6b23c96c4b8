"""The listener on real ptys and real brokers."""

import subprocess
import termios
from types import SimpleNamespace

import pytest

from companion.engine.packs.files import config_folder
from firmware_bridge import (
    BridgeError,
    Fault,
    Refused,
    Relay,
    parse_address,
    parse_wiring,
    ports,
    serial_link,
)
from firmware_bridge.broker import embedded_broker
from tests.brokers import HOST, Embedded, Mosquitto, Peer, forbidding, program, until
from tests.firmware_bridge.ear import listening
from tests.firmware_bridge.wire import Cable, Numbering

OUT, IN, STATUS = (f"tableside/kitchen/dial/{end}" for end in ("out", "in", "status"))


def greet(peer):
    """As a board does on connecting. It returns once the host has asked for a snapshot."""
    peer.publish(STATUS, "online", retain=True)
    assert peer.next(IN).payload == b"sync"


def test_boot_noise_half_lines_and_an_overlong_line_cost_no_whole_line(tmp_path):
    with Cable(tmp_path / "port") as cable, listening(cable.source) as ear:
        cable.wait_for_sync()
        cable.write(b"\x00\xfe\xffets\r\n" + b"x" * 100_000 + b"\nTS1 dial 6 9 on ho")
        first = cable.line("all C4")
        cable.write(first[:10])
        until(lambda: len(ear.listener.health().dropped) == 2)
        cable.write(first[10:] + b"\n")
        assert ear.until("+C4?") == "online gap +C4?"
        assert ear.listener.health().dropped == {Fault.NOISE: 1, Fault.TOO_LONG: 1}
        cable.seq += 1
        cable.say("on D4")
        cable.wait_for_sync()


def test_a_search_finds_several_boards_and_one_that_comes_back_under_another_name(tmp_path):
    with listening(f"serial:{tmp_path}/tty*") as ear:
        assert "No board is plugged in" in str(ear.trouble())
        with Cable(tmp_path / "tty0") as dial, Cable(tmp_path / "tty1", "city") as city:
            for cable, body in [(dial, "all hour-1"), (city, "all C4")]:
                cable.wait_for_sync()
                cable.say(body)
            ear.until("+C4?")
            dial.unplug()
            with Cable(tmp_path / "tty2", boot=8) as again:
                again.wait_for_sync()
                again.say("all hour-2")
                assert ear.until("+hour-2?").endswith("-hour-1? +hour-2?")
        assert {board.name for board in ear.listener.health().boards} == {"dial", "city"}


def test_naming_a_port_allows_its_device_under_another_name_and_no_other(tmp_path, monkeypatch):
    def usb(name, serial_number):
        return SimpleNamespace(
            device=str(tmp_path / name), vid=1, pid=2, serial_number=serial_number, location="1-1"
        )

    plugged = [usb("tty0", "ours"), usb("tty1", "a printer")]
    monkeypatch.setattr(ports, "comports", lambda: plugged)
    allowed = ports.AllowedPorts(parse_address(f"serial:{tmp_path}/tty0"))
    assert list(allowed.present()) == [f"{tmp_path}/tty0"]
    plugged[:] = [usb("tty0", "a printer"), usb("tty2", "ours")]
    assert list(allowed.present()) == [f"{tmp_path}/tty2"]


def test_a_port_that_a_search_finds_mute_is_let_go(tmp_path, monkeypatch):
    monkeypatch.setattr(serial_link, "MUTE_SECONDS", 0.2)
    with Cable(tmp_path / "tty0") as modem, listening(f"serial:{tmp_path}/tty*") as search:
        modem.wait_for_sync()
        search.trouble()
        with listening(modem.source):
            modem.wait_for_sync()


def test_a_port_that_another_program_has_is_left_to_it(tmp_path):
    with Cable(tmp_path / "port") as cable, listening(cable.source):
        cable.wait_for_sync()
        with listening(cable.source) as second:
            assert "Another program is using" in str(second.trouble())


def test_a_file_is_no_port_and_is_not_written_to(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with listening(f"serial:{tmp_path}/notes") as ear:
        assert "is no serial port" in str(ear.trouble())
    assert (tmp_path / "notes").read_text("utf-8") == "mine"


def test_the_stock_sketch_is_read_through_a_wiring_file(tmp_path):
    wiring = parse_wiring(
        'format = 1\ntags.04a32b1c = "mira"\n'
        'boards.cards = {firmware = "mfrc522", sensors = {reader = "C9"}}'
    )
    with Cable(tmp_path / "port") as cable, listening(cable.source, wiring) as ear:
        cable.wait_for_sync()
        cable.write(b"Firmware Version: 0x92 = v2.0\r\nCard UID: 04 A3 2B 1C\r\nCard SAK: 08\r\n")
        assert ear.until("+C9=mira") == "online +C9=mira"
        cable.unplug()
        ear.until("offline")


def test_the_stock_sketchs_speed_is_tried_only_where_no_board_of_ours_speaks(tmp_path, monkeypatch):
    monkeypatch.setattr(serial_link, "OURS_SPEAK_WITHIN_SECONDS", 1)
    wiring = parse_wiring('format = 1\nboards.cards.firmware = "mfrc522"')
    with (
        Cable(tmp_path / "tty0") as dial,
        Cable(tmp_path / "tty1") as cards,
        listening(f"serial:{tmp_path}/tty*", wiring) as ear,
    ):
        dial.wait_for_sync()
        dial.say("all")
        until(lambda: len(ear.listener.health().boards) == 2)
        assert (dial.speed, cards.speed) == (termios.B115200, termios.B9600)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["embedded", "mosquitto"])
def test_a_broker_may_start_late_and_restart(tmp_path, kind):
    broker, board = Embedded() if kind == "embedded" else Mosquitto(tmp_path), Numbering()
    with listening(broker.url()) as ear:
        assert "No broker answers" in str(ear.trouble())
        for body, last in [("all C4", "+C4?"), ("press ok", "!ok")]:
            with broker, Peer(broker, IN) as peer:
                greet(peer)
                peer.publish(OUT, board.line(body))
                ear.until(last)
                assert ear.listener.health().trouble is None


def test_retained_repeated_misplaced_and_overlong_messages_press_nothing(broker):
    board = Numbering()
    with Peer(broker, IN) as peer:
        peer.publish(OUT, board.line("press undo"), retain=True)
        with listening(broker.url()) as ear:
            greet(peer)
            peer.publish(OUT, board.line("all"))
            press = board.line("press ok")
            for topic, payload in [
                (OUT, press),
                (OUT, press),
                (OUT, b" " * 9000 + Numbering(seq=3).line("press redo")),
                (OUT, Numbering("city").line("press redo")),
                ("tableside/hall/dial/out", Numbering(seq=3).line("press redo")),
                (OUT, board.line("on C4")),
            ]:
                peer.publish(topic, payload)
            assert ear.until("+C4") == "online gap !ok +C4"
            dropped = ear.listener.health().dropped
            assert dropped == {Fault.STALE: 2, Fault.TOO_LONG: 1, Fault.MALFORMED: 1}


def test_ready_made_devices_are_heard_on_their_own_topics_until_the_broker_goes(broker):
    wiring = parse_wiring((config_folder() / "wiring" / "example.toml").read_text("utf-8"))
    with Peer(broker) as peer:
        peer.publish("docks/binary_sensor/reed_1/state", "ON", retain=True)
        with listening(broker.url(), wiring) as ear:
            ear.until("+K9?")
            peer.publish("tele/tasmota_1A2B3C/SENSOR", '{"PN532":{"UID":"74103794"}}')
            ear.until("+C4=katie")
            broker.stop()
            until(lambda: ear.heard.count("offline") == 2)


def test_a_relay_is_a_board_that_keeps_each_token_where_it_was_last_seen(broker):
    relay = Relay(parse_address(broker.url()), "camera")
    relay.see({"katie": "C4", "mira": "D4"})
    relay.start()
    try:
        with listening(broker.url()) as ear:
            assert ear.until("+D4=mira?") == "online gap +C4=katie? +D4=mira?"
            relay.see({"katie": "C5"})
            assert ear.until("+C5=katie") == "-C4=katie +C5=katie"
            relay.see({"tengu": "E4"})
            assert ear.until("+E4=tengu?") == "gap +E4=tengu?"
            relay.lift("katie")
            assert ear.until("-C5=katie") == "-C5=katie"
            relay.stop()
            assert ear.until("offline") == "offline"
    finally:
        relay.stop()


def test_the_embedded_broker_is_never_open_to_the_network_without_a_password():
    with pytest.raises(BridgeError, match="needs a password"):
        embedded_broker("0.0.0.0", -1).__enter__()


def test_tls_needs_a_certificate_that_is_trusted(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker"
    files = ["-addext", f"subjectAltName=IP:{HOST}", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
    config = f"allow_anonymous true\ncertfile {certificate}\nkeyfile {key}"
    with Mosquitto(tmp_path, config) as broker:
        url = broker.url().replace("mqtt:", "mqtts:")
        with listening(url) as ear:
            assert (type(ear.trouble()), "not trusted" in str(ear.trouble())) == (Refused, True)
        with listening(broker.url()) as ear:
            assert "mqtts://" in str(ear.trouble())
        relay = Relay(parse_address(f"{url}?ca={certificate}"), "camera")
        relay.see({"katie": "C4"})
        relay.start()
        with listening(f"{url}?ca={certificate}") as ear:
            ear.until("+C4=katie?")
        relay.stop()


def test_a_topic_that_the_broker_forbids_is_named(tmp_path):
    topic = "tableside/kitchen/+/out"
    with forbidding(tmp_path, topic) as broker, listening(broker.url()) as ear:
        assert str(ear.trouble()) == f"The broker forbids reading {topic}."


def test_the_sample_access_list_keeps_each_user_to_its_own_part(tmp_path):
    samples, passwords = config_folder() / "mosquitto", tmp_path / "tableside.passwords"
    passwords.write_text("kitchen:a\nkitchen-boards:b\nhome:c\nhall:d\n")
    subprocess.run([program("mosquitto_passwd"), "-U", passwords], check=True)
    acl = (samples / "tableside.acl").read_text("utf-8")
    (tmp_path / "tableside.acl").write_text(
        acl + "user hall\ntopic read tableside/hall/#\n", "utf-8"
    )
    config = (samples / "tableside.conf").read_text("utf-8").replace("\nlistener 1883", "")
    with Mosquitto(tmp_path, config.replace("/etc/mosquitto", str(tmp_path))) as broker:
        with listening(broker.url(login="kitchen:b")) as ear:
            assert type(ear.trouble()) is Refused
        with (
            Peer(broker, IN, login=("kitchen-boards", "b")) as board,
            Peer(broker, login=("home", "c")) as home,
            Peer(broker, "tableside/#", login=("hall", "d")) as hall,
            listening(broker.url(login="kitchen:a")) as ear,
        ):
            greet(board)
            for intruder in (home, hall):
                intruder.publish(OUT, Numbering(boot=1).line("all D4"))
            board.publish(OUT, Numbering().line("all C4"))
            assert (ear.until("+C4?"), hall.heard.empty()) == ("online gap +C4?", True)
