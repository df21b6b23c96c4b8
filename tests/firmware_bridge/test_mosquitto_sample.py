"""The sample configuration, installed by the commands in its own heading.

A temporary folder stands for /etc/mosquitto, and the listener is put on loopback. Under root,
Mosquitto gives up its rights to the user mosquitto, as it does when it is installed.
"""

import getpass
import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from companion.engine.packs.files import config_folder
from companion.session.boards.wiring_file import load_wiring
from firmware_bridge import Refused
from tests.brokers import HOST, PATIENCE, Mosquitto, Peer, program, until
from tests.firmware_bridge.ear import listening
from tests.firmware_bridge.wire import Numbering

SAMPLES = config_folder() / "mosquitto"
WIRING = load_wiring(config_folder() / "wiring" / "example.toml")
APP, BOARDS, HOME = "kitchen:secret", ("kitchen-boards", "secret"), ("home", "secret")
OUT, IN, STATUS = (f"tableside/kitchen/dial/{end}" for end in ("out", "in", "status"))


@contextmanager
def installed():
    program("mosquitto_passwd")
    with TemporaryDirectory() as name:
        etc, source = Path(name), Path(name, "source")
        for folder in (etc, etc / "conf.d", source):
            folder.mkdir(exist_ok=True)
            folder.chmod(0o755)
        broker = Mosquitto(etc)
        broker.file.write_text(f"include_dir {etc}/conf.d\n", "utf-8")
        for sample in SAMPLES.iterdir():
            text = sample.read_text("utf-8").replace("/etc/mosquitto", name)
            text = text.replace("\nlistener 1883", f"\nlistener {broker.port} {HOST}")
            (source / sample.name).write_text(text, "utf-8")
        heading = (source / "tableside.conf").read_text("utf-8")
        *commands, restart = re.findall(r"^#   sudo (.*)", heading, re.MULTILINE)
        assert restart == "systemctl restart mosquitto"
        owner = "mosquitto" if os.geteuid() == 0 else getpass.getuser()
        for command in commands:
            words = [f"{owner}:" if word == "mosquitto:" else word for word in command.split()]
            typed = b"secret\nsecret\n"
            subprocess.run(
                words, cwd=source, input=typed, umask=0o077, check=True, timeout=PATIENCE
            )
        with broker:
            yield broker


@pytest.fixture(scope="module")
def sample():
    with installed() as broker:
        yield broker


def test_a_stranger_and_a_wrong_password_are_refused(sample):
    for login in ("", "kitchen:wrong"):
        with listening(sample.url(login=login)) as ear:
            assert type(ear.trouble()) is Refused


def test_our_own_board_is_asked_and_heard_and_the_home_cannot_speak_for_it(sample):
    with (
        Peer(sample, IN, login=BOARDS) as board,
        Peer(sample, OUT, login=HOME) as home,
        listening(sample.url(login=APP)) as ear,
    ):
        board.publish(STATUS, "online", retain=True)
        assert board.next(IN).payload == b"sync"
        home.publish(OUT, Numbering(boot=1).line("all D4"))
        board.publish(OUT, Numbering().line("all C4"))
        assert ear.until("+C4?") == "online gap +C4?"


def test_tasmota_and_esphome_are_heard_and_advised_and_the_home_cannot_speak_for_them(sample):
    gate = "tasmota_1A2B3C"
    with Peer(sample, login=BOARDS) as device, Peer(sample, login=HOME) as home:
        device.publish(f"tele/{gate}/LWT", "Online", retain=True)
        device.publish("docks/status", "online", retain=True)
        with listening(sample.url(login=APP), WIRING) as ear:
            until(lambda: ear.heard.count("online") == 2)
            home.publish(f"stat/{gate}/RESULT", '{"Switch1":{"Action":"ON"}}')
            device.publish(f"stat/{gate}/POWER", "ON")
            device.publish(f"tele/{gate}/SENSOR", '{"PN532":{"UID":"74103794"}}')
            device.publish("docks/binary_sensor/reed_1/state", "ON")
            device.publish("docks/tag", "04-A3-2B-1C")
            device.publish(f"stat/{gate}/RESULT", '{"Button1":{"Action":"SINGLE"}}')
            assert ear.until("!end-turn") == "online online +C4=katie +K9 +L9=mira !end-turn"
            assert [advice.board for advice in ear.listener.health().advice] == ["gate"]


def test_the_home_hears_the_game_and_no_board_can_speak_for_either(sample):
    state = "tableside/kitchen/state"
    with (
        Peer(sample, "#", login=HOME) as home,
        Peer(sample, login=BOARDS) as board,
        Peer(sample, login=APP.split(":")) as app,
    ):
        board.publish("homeassistant/status", "offline")
        board.publish(state, "forged")
        app.publish(state, "true")
        first = home.heard.get(timeout=PATIENCE)
        assert (first.topic, first.payload) == (state, b"true")
