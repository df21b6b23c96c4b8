import codecs

import pytest

from companion.engine.errors import UserError
from companion.engine.packs.files import config_folder
from companion.session.boards.wiring_file import load_wiring, own_wiring, teach
from firmware_bridge import BridgeError, MqttAddress, parse_address, parse_wiring
from firmware_bridge.hub import Routine, Unused
from firmware_bridge.third_party import Devices, read_card
from tests.firmware_bridge.bench import Bench

EXAMPLE = config_folder() / "wiring" / "example.toml"
WIRING = load_wiring(EXAMPLE)


class Broker(Bench):
    def __init__(self):
        super().__init__(wiring=WIRING)
        self.devices = Devices(WIRING)

    def publish(self, topic, payload, retained=False):
        for news in self.devices.hear(topic, payload.encode(), retained):
            self.hear(news)
        return self.read().removeprefix("online").strip()


def test_a_wiring_names_a_boards_sensors_tags_and_buttons_and_leaves_the_rest():
    bench = Bench("all", WIRING)
    bench.say("on s1=94:d8:fc:5f", "on C4=katie", "press red")
    assert bench.read() == "+hour-0=clock +C4=katie !end-turn"


def test_tasmota():
    publish, tele, stat = Broker().publish, "tele/tasmota_1A2B3C/", "stat/tasmota_1A2B3C/RESULT"
    tag = '{"Time":"2026-01-01T10:00:00","PN532":{"UID":"74103794","DATA":""}}'
    assert [publish(tele + "SENSOR", tag) for _ in range(2)] == ["+C4=katie", "again"]
    assert publish(tele + "SENSOR", '{"Switch1":"ON","Switch2":"OFF"}') == "+D4 +E4"
    assert publish(stat, '{"Switch1":{"Action":"OFF"}}') == "-D4"
    assert publish(stat, '{"Button1":{"Action":"SINGLE"}}') == "!end-turn"
    assert publish(stat, '{"Button1":{"Action":"SINGLE"}}', retained=True) == ""
    assert publish(stat, '{"POWER":"ON","Button1":{"Action":"CLEAR"},"Wifi":[1]}') == ""
    assert [publish(stat, junk) for junk in ("[]", "{", "[" * 8000)] == [""] * 3
    assert publish(tele + "LWT", "Offline") == "offline"


def test_esphome():
    publish, button = Broker().publish, "docks/binary_sensor/big_button/state"
    assert publish("docks/binary_sensor/reed_1/state", "ON", retained=True) == "+K9?"
    assert publish("docks/binary_sensor/reed_1/state", "OFF") == "-K9"
    assert publish("docks/tag", "74-10-37-94") == "+L9=katie"
    assert publish("docks/tag", "") == "-L9=katie"
    assert publish(button, "ON", retained=True) == ""
    assert [publish(button, state) for state in ("OFF", "ON", "ON")] == ["", "!ok", ""]
    assert publish("docks/status", "offline") == "offline"


def test_a_tag_that_is_read_once_stays_until_another_reader_has_it():
    broker = Broker()
    broker.publish("docks/tag", "04-A3-2B-1C")
    assert broker.read(60) == ""
    broker.hear(read_card("cards", b"Reader 1: Card UID: 04 A3 2B 1C\r"))
    assert broker.read() == "online -L9=mira +D9=mira"
    assert read_card("cards", b"Card UID: 04 A3 2B 1C").body.sensor == "reader"
    others = [read_card("cards", line) for line in (b"Card SAK: 08", b"Card UID: 0")]
    assert list(map(type, others)) == [Routine, Unused]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: ("# Датчики кухонного стола\n" + text).encode("cp1251"),
    ],
)
def test_a_file_as_an_editor_saves_it_reads_like_a_clean_one(tmp_path, saved):
    (tmp_path / "w.toml").write_bytes(saved(EXAMPLE.read_text("utf-8")))
    assert load_wiring(tmp_path / "w.toml") == WIRING


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2", "newer Tableside"),
        ("format = ", "not valid TOML"),
        ("format = 1\nsensors = {}", "cannot have 'sensors'"),
        ("format = 1\nboards.a.sensor.s1 = 'C4'", "[boards.a] cannot have 'sensor'"),
        ("format = 1\nboards.a.topic = 'gate'", "cannot have 'topic'"),
        ("format = 1\nboards.a = 5", "boards.a must be a table"),
        ("format = 1\nboards.a.firmware = 'wled'", "tasmota, esphome"),
        ("format = 1\nboards.a.sensors.s1 = 4", "boards.a.sensors.s1 must be text"),
        ("format = 1\nboards.a.sensors.s1 = 'С4'", "Latin letters"),
        ("format = 1\nboards.a = {firmware = 'tasmota', topic = 'tele/#'}", "no + or #"),
        ("format = 1\nboards.a = {firmware = 'mfrc522', baud = true}", "must be a speed"),
        ("format = 1\ntags = {'04:A3' = 'katie', '04a3' = 'mira'}", "two tokens"),
        ("format = 1\n" + "#" * 300_000, "over 256 KB"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_fault_in_a_wiring_file_names_its_cause(text, cause):
    with pytest.raises(BridgeError) as refused:
        parse_wiring(text)
    assert cause in str(refused.value)


def test_teaching_keeps_the_rest_of_the_file_and_its_comments(tmp_path):
    (tmp_path / "wiring.toml").write_text(EXAMPLE.read_text("utf-8"), "utf-8")
    teach(tmp_path, {("tags", "74103794"): "boris"})
    teach(tmp_path, {("boards", "dial", "sensors", "r.3"): "hour-2"})
    teach(tmp_path, {("boards", "dial", "sensors", "s1"): None})
    teach(tmp_path, {("boards", "new:one", "buttons", "b"): "ok"})
    wiring = own_wiring(tmp_path)
    assert (wiring.token("74-10-37-94"), wiring.button("new:one", "b")) == ("boris", "ok")
    assert wiring.boards["dial"].sensors == {"s2": "hour-1", "r.3": "hour-2"}
    assert wiring.boards["gate"] == WIRING.boards["gate"]
    assert "# it says OFF when a piece is on it" in (tmp_path / "wiring.toml").read_text("utf-8")


def test_teaching_adds_to_a_file_of_dotted_keys(tmp_path):
    lines = ["format = 1", "boards.a.sensors.s3 = 'C3'  # mine", "boards.a.sensors.s4 = 'C4'"]
    (tmp_path / "wiring.toml").write_text("\n".join([*lines, "tags.AA01 = 'katie'"]), "utf-8")
    wiring = teach(tmp_path, {("boards", "a", "buttons", "r"): "ok"})
    assert (wiring.button("a", "r"), wiring.place("a", "s4"), wiring.token("AA01")) == (
        "ok",
        "C4",
        "katie",
    )
    assert "# mine" in (tmp_path / "wiring.toml").read_text("utf-8")


def test_teaching_leaves_a_file_with_a_fault_as_it_is(tmp_path):
    (tmp_path / "wiring.toml").write_text("format = 1\n[tags")
    with pytest.raises(UserError, match="not valid TOML"):
        teach(tmp_path, {("tags", "04A3"): "katie"})
    assert (tmp_path / "wiring.toml").read_text("utf-8") == "format = 1\n[tags"


def test_a_brokers_address_takes_a_password_and_never_shows_it(monkeypatch):
    address = parse_address("mqtts://me:p%2Fw@d@Pi.local/kitchen/?ca=a+b.pem")
    assert address == MqttAddress("pi.local", 8883, "kitchen", "me", "p/w@d", True, "a+b.pem")
    assert (str(address), "p/w" in repr(address)) == ("mqtts://pi.local:8883/kitchen", False)
    monkeypatch.setenv("TABLESIDE_MQTT_PASSWORD", "kept")
    assert parse_address("mqtt://me@[::1]:1/t").password == "kept"


@pytest.mark.parametrize(
    "name", ["serial:", "mqtt:///t", "mqtt://h:99999/t", "mqtt://h/a/b", "mqtt://h/+", "mqtt://[/t"]
)
def test_an_address_that_cannot_be_meant_is_refused(name):
    with pytest.raises(BridgeError):
        parse_address(name)
