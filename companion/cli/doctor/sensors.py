"""The checks of cameras, ports, brokers and their devices. Only those named are contacted."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from companion.cli.doctor.child import ask_child
from companion.cli.doctor.finding import Finding, note, ok, problem
from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.session.boards.connection import (
    address_of,
    advice_in_words,
    as_user_error,
    explained,
    unheard_in_words,
)
from companion.session.boards.wiring_file import own_wiring
from firmware_bridge import Health, Listener, MqttAddress, Refused, SerialAddress, Wiring
from firmware_bridge.connection import Connection
from firmware_bridge.ports import AllowedPorts, is_there, usb_ports
from firmware_bridge.wiring import Firmware

BROKER_WAITS_SECONDS = 6
DEVICES_WAIT_SECONDS = 3


def plugged_in_cameras(t: Language, *, is_one_chosen: bool) -> Iterator[Finding]:
    """List the cameras that the system can name, without opening any."""
    from vision import attached_cameras

    yield from (ok(str(each)) for each in attached_cameras() if each.model)
    if not is_one_chosen:
        yield ok(t("No camera is chosen. The game works without one."))


def camera(t: Language, name: str) -> Iterator[Finding]:
    """Check that a camera gives a picture."""
    from companion.session.cameras.opening import without_password
    from vision import permission

    shown = without_password(name)
    seen = ask_child("companion.cli.doctor.camera_probe", [name, t.code]) or {}
    if "width" in seen:
        yield ok(t("{camera} gives a picture of {width} × {height}.", camera=shown, **seen))
        return
    if name.startswith("camera:") and permission.refusal():
        advice = t("Allow it, and try again.")
    elif name.startswith("camera:"):
        advice = t("Check its cable, and close any program that uses it, Tableside too.")
    else:
        advice = t(
            "Check the address and its password, and that the camera is on and on this network."
        )
    yield problem(seen.get("error") or t("No video comes from {address}.", address=shown), advice)


def ports(t: Language, names: Sequence[str]) -> Iterator[Finding]:
    """List the USB ports, and check that those which are named are there and may be used.

    None is opened, since that restarts an Arduino.
    """
    found = usb_ports()
    yield from (ok(f"{port} ({model})") for port, model in found.items())
    if not (found or names):
        yield ok(t("No board is plugged in. The game works without one."))
    for name in names:
        try:
            address = address_of(name)
        except UserError as error:
            yield problem(t.explain(error), t("Remove it, and add it again."))
        else:
            assert isinstance(address, SerialAddress)
            yield from _named_ports(t, address, listed=list(found))


def no_broker(t: Language) -> Iterator[Finding]:
    yield ok(t("No broker is chosen. Only boards on Wi-Fi and lamps need one."))


def broker(t: Language, name: str) -> Iterator[Finding]:
    """Check that a broker answers and accepts the login.

    The check only listens, and leaves no will, so the boards never learn of it.
    """
    try:
        address = address_of(name)
        assert isinstance(address, MqttAddress)
        with explained():
            connection = Connection(address, topics=[address.topic("+", "out")])
    except UserError as bad_address:
        yield problem(t.explain(bad_address), t("Remove it, and add it again."))
        return
    with closing(connection):
        connection.open()
        deadline = time.monotonic() + BROKER_WAITS_SECONDS
        while not (connection.is_up or connection.trouble) and time.monotonic() < deadline:
            time.sleep(0.02)
        is_up, error = connection.is_up, connection.trouble
    if isinstance(error, Refused):
        advice = t("Check its address and login, and add it again.")
    else:
        advice = t("Check the network, and that the broker is running.")
    if error:
        yield problem(t.explain(as_user_error(error)), advice)
    elif is_up:
        yield ok(t("{broker} answers, and lets this table in.", broker=address))
    else:
        yield problem(t("{broker} does not answer.", broker=address), advice)


def ready_made(t: Language, folder: Path, brokers: Sequence[str]) -> Iterator[Finding]:
    """Check that each Tasmota or ESPHome device in the wiring file is online.

    A bad address or wiring file is left to the checks of those.
    """
    with suppress(UserError, OSError):
        devices = own_wiring(folder).running(Firmware.TASMOTA, Firmware.ESPHOME)
        healths = _listen(brokers, Wiring(devices)) if devices and brokers else []
        if all(health.trouble for health in healths):
            return
        boards = [board for health in healths for board in health.boards]
        advice = [each for health in healths for each in health.advice]
        for name in devices:
            if heard := [board for board in boards if board.name == name]:
                yield _presence(t, name, is_online=any(board.online for board in heard))
            elif all(each.board != name for each in advice):
                yield note(t("{board}: not heard from", board=name), unheard_in_words(t))
        yield from (note(advice_in_words(t, each)) for each in advice)


def _named_ports(t: Language, address: SerialAddress, listed: Sequence[str]) -> Iterator[Finding]:
    present = [it for it in AllowedPorts(address).present() if it in listed or is_there(it)]
    if not present:
        advice = t("Plug it in. If it is, try another cable: some carry only power.")
        yield problem(t("No board is plugged in at {at}.", at=address), advice)
    for port in present:
        if os.name == "posix" and not Path(port).is_char_device():
            text = t("{port} is not a serial port.", port=port)
            yield problem(text, t("Remove it, and add it again."))
        elif os.name == "posix" and not os.access(port, os.R_OK | os.W_OK):
            advice = t("Run this, then log out and in: sudo usermod -aG dialout $USER")
            yield problem(t("You are not allowed to use {port}.", port=port), advice)
        else:
            yield ok(t("{port} is there, and you may use it.", port=port))


def _presence(t: Language, name: str, *, is_online: bool) -> Finding:
    if is_online:
        return ok(t("{board}: online", board=name))
    return note(t("Offline: {boards}. Check the power, and the cable or Wi-Fi.", boards=name))


def _listen(brokers: Sequence[str], wiring: Wiring) -> list[Health]:
    with ExitStack() as running, explained():
        listeners = [Listener(address_of(name), wiring, lambda _: None) for name in brokers]
        for listener in listeners:
            listener.start()
            running.callback(listener.stop)
        time.sleep(DEVICES_WAIT_SECONDS)
        return [listener.health() for listener in listeners]
