"""The serial link over a model of Android's USB, with the habits of usbserial4a's drivers."""

import importlib
import sys
import time
from types import SimpleNamespace

import pytest

from firmware_bridge import ports
from tests.brokers import until
from tests.firmware_bridge.ear import listening
from tests.firmware_bridge.wire import Numbering

SERIAL, KEYBOARD = 2, 3


class Device:
    """It is its own port too. Once unplugged, it goes on reading as silence."""

    def __init__(self, name, kind=SERIAL, maker=0x2341, allowed=True):
        self.name, self.allowed, self.times_asked = name, allowed, 0
        self.said, self.heard, self.is_open = b"", b"", False
        self.getDeviceName, self.getProductName = lambda: name, lambda: "Uno"
        self.getVendorId, self.getProductId = lambda: maker, lambda: 0x43
        self.getInterfaceCount = lambda: 1
        self.getInterface = lambda _: SimpleNamespace(getInterfaceClass=lambda: kind)

    def ask(self):
        self.times_asked += 1

    def open(self):
        self.is_open = True
        return self

    @property
    def in_waiting(self):
        return len(self.said)

    def read(self, size):
        time.sleep(0.01)
        data, self.said = self.said[:size], self.said[size:]
        return data

    def write(self, data):
        self.heard += data

    def close(self):
        self.is_open = False


@pytest.fixture
def plugged(monkeypatch):
    devices = []

    def named(name):
        return next((device for device in devices if device.name == name), None)

    usb = SimpleNamespace(
        get_usb_device_list=devices.copy,
        get_usb_device=named,
        has_usb_permission=lambda device: device.allowed,
        request_usb_permission=Device.ask,
    )
    serial4a = SimpleNamespace(get_serial_port=lambda name, *_, **__: named(name).open())
    monkeypatch.setitem(sys.modules, "usb4a", SimpleNamespace(usb=usb))
    monkeypatch.setitem(sys.modules, "usbserial4a", SimpleNamespace(serial4a=serial4a))
    android = importlib.import_module("firmware_bridge.android_serial")
    monkeypatch.setattr(ports, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(ports, "Serial", android.Serial)
    monkeypatch.setattr(ports, "comports", android.comports)
    monkeypatch.setattr("firmware_bridge.serial_link.LOOK_EVERY_SECONDS", 0.01)
    yield devices
    del sys.modules[android.__name__]


def test_a_keyboard_is_no_port_and_a_converter_chip_is(plugged):
    plugged += Device("uno"), Device("keys", KEYBOARD), Device("clone", 0xFF, maker=0x1A86)
    assert list(ports.usb_ports()) == ["uno", "clone"]


def test_permission_is_asked_once_and_the_board_is_heard_when_it_is_given(plugged):
    plugged.append(uno := Device("uno", allowed=False))
    with listening("serial:auto") as ear:
        first = ear.trouble()
        assert "Allow Tableside" in str(first)
        until(lambda: ear.trouble() is not first)
        assert (uno.times_asked, uno.is_open) == (1, False)
        uno.said, uno.allowed = Numbering().line("all C4") + b"\n", True
        ear.until("+C4?")
        assert uno.heard.startswith(b"sync\n")
    assert not uno.is_open


def test_an_unplugged_board_is_let_go_and_found_again_under_its_new_name(plugged, tmp_path):
    plugged.append(uno := Device(str(tmp_path / "002")))
    with listening(f"serial:{uno.name}") as ear:
        until(lambda: uno.is_open)
        plugged.clear()
        assert "No board is plugged in" in str(ear.trouble())
        plugged.append(again := Device(str(tmp_path / "003")))
        until(lambda: again.is_open and not uno.is_open)
