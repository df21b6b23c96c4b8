"""Each firmware in its simulator, with a hand to move the pieces and an ear for its lines."""

import os
import queue
import re
import shutil
import subprocess
import threading
import tty
from pathlib import Path

import pytest
import serial

from firmware_bridge.protocol import All, Line, Off, On, Press, parse
from tests.brokers import HOST, PATIENCE
from tests.firmware.building import FIRMWARE, configure

HERE = Path(__file__).parent
BUTTONS = ["end-turn", "undo", "redo", "ok"]
TOPIC = "tableside/kitchen/dial/"


def contact(name):
    """What the simulators' scripts call it."""
    if name in BUTTONS:
        return f"b{BUTTONS.index(name)}"
    if name == "wifi":
        return "n0"
    if name.startswith("hour-"):
        return "d" + name.removeprefix("hour-")
    letters, row = re.fullmatch(r"([A-Z]+)(\d+)", name).groups()
    return f"m{26 * (len(letters) - 1) + ord(letters[-1]) - ord('A')},{int(row) - 1}"


class Rig:
    """A script is words: `+C4` closes a contact, `-C4` opens it, and `w50` waits 50 ms."""

    def __init__(self):
        self.printed = []
        self._process = self._last = self._occupied = None

    def _start(self, command, script, **options):
        self._answers = queue.SimpleQueue()
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", **options
        )
        self.pid = self._process.pid
        self._reader = threading.Thread(target=self._read_output, daemon=True)
        self._reader.start()
        self.do(script + " w100")

    def _read_output(self):
        for line in self._process.stdout:
            keep = self._answers.put if line.startswith("done") else self.printed.append
            keep(line.strip())
        self._answers.put(None)

    def do(self, script):
        words = [
            word[0] + contact(word[1:]) if word[0] in "+-" else word for word in script.split()
        ]
        status = self._process.poll()
        assert status is None, f"the board ended with status {status}: {self.printed}"
        print(*words, file=self._process.stdin, flush=True)
        answer = self._answers.get(timeout=3 * PATIENCE)
        assert answer, f"the board stopped: {self.printed}"
        return [int(figure) for figure in answer.split()[1:]]

    def tap(self, button):
        self.do(f"+{button} w60 -{button} w60")

    def power_off(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._reader.join()
            self._process.stdout.close()
            self._process.stdin.close()
            self._process = None

    def line(self):
        """The next line. Each is checked against those before it, as a host would."""
        line = parse(data := self._receive())
        assert isinstance(line, Line), (line, data)
        if self._last:
            assert (line.boot, line.seq) == (self._last.boot, (self._last.seq + 1) % 2**16)
        match line.body:
            case All(contacts):
                assert not self._last or set(contacts) == self._occupied
                self._occupied = set(contacts)
            case On(sensor):
                assert sensor not in self._occupied
                self._occupied.add(sensor)
            case Off(sensor):
                self._occupied.remove(sensor)
        self._last = line
        return line

    def first_line(self):
        """The `all` that follows a start or a gap."""
        self._last = None
        line = self.line()
        assert isinstance(line.body, All)
        return line

    def changes(self):
        """Every change not yet heard. A tap on `ok` marks their end, so that nothing is timed."""
        self.do("w50")
        self.tap("ok")
        heard = []
        for _ in range(3000):
            if (body := self.line().body) == Press("ok"):
                return heard
            if not isinstance(body, All):
                heard.append(body)
        raise AssertionError("the tap on ok was never reported")


class Uno(Rig):
    def __init__(self, simulator, sketch, wiring):
        super().__init__()
        self._pty, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        self.port = os.ttyname(self._far_end)
        self._serial = serial.Serial(self.port, 115200, timeout=PATIENCE)
        self._command = [simulator, sketch, str(self._pty), *wiring]

    def power_on(self, script=""):
        self._start(self._command, script, pass_fds=[self._pty])

    def restart(self):
        self.do("w10")
        self._serial.reset_input_buffer()
        self.do("r w100")

    def send(self, data):
        self._serial.write(data)

    def _receive(self):
        data = self._serial.readline()
        return self._serial.readline() if data == b"\n" else data

    def lines_so_far(self):
        while self._serial.in_waiting:
            yield self.line()

    def close(self):
        self.power_off()
        self._serial.close()
        os.close(self._pty)
        os.close(self._far_end)


def micropython():
    found = shutil.which("micropython")
    return found or pytest.skip("needs MicroPython's Unix port (`source .ci/simulators` gets it)")


class WifiBoard(Rig):
    """`ear` is a client of the broker that has subscribed to the board's topics."""

    def __init__(self, folder, port, wiring, chip="esp32", **settings):
        super().__init__()
        self.ear = None
        self._command = [micropython(), "main.py"]
        self.flash = shutil.copytree(FIRMWARE / "micropython", folder)
        network = {"WIFI_NAME": "attic", "WIFI_PASSWORD": "open sesame", "BROKER": HOST}
        settings = network | {"PORT": port, "TIME_SERVER": "clock.invalid"} | settings
        config = self.flash / "config.py"
        configure(config, {name: repr(value) for name, value in settings.items()})
        if chip == "pico":
            config.write_text(config.read_text("utf-8").replace("sys.platform", '"rp2"'), "utf-8")
        self._environment = {
            "MICROPYPATH": f"{HERE / 'chip'}:.frozen",
            "BENCH": " ".join([chip, *wiring]),
        }

    def power_on(self, script=""):
        options = {"cwd": self.flash, "env": self._environment, "stderr": subprocess.STDOUT}
        self._start(self._command, script, **options)

    def restart(self):
        self.power_off()
        while self.ear.next(TOPIC + "status").payload != b"offline":
            pass
        self.power_on()

    def send(self, data):
        self.ear.publish(TOPIC + "in", data)

    def _receive(self):
        message = self.ear.next(TOPIC + "out")
        assert message.qos == 1
        return message.payload

    close = Rig.power_off
