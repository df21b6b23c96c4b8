"""The real command, against real things on loopback."""

import ctypes
import json
import os
import select
import socket
import subprocess
import sys
import threading

import numpy as np
import pytest

from companion.cli.doctor import child, run
from companion.engine.text.language import Language
from companion.storage import settings
from tests.brokers import HOST, Broker, Peer, free_port
from tests.cli.terminal import NEW, companion, play
from tests.faults import secrets_at_the_table as secret
from tests.firmware_bridge.wire import Cable
from tests.vision.mjpeg import Phone

CHECKS = ["versions", "screen", "cameras", "ports", "broker", "speech"]
CHECKS += ["folder", "settings", "saves", "log"]


def doctor(*arguments, driver="none", **more):
    environment = os.environ | {"SDL_VIDEODRIVER": driver}
    done = companion("doctor", "--json", *arguments, env=environment, **more)
    assert (done.stderr, secret.leaks(done.stdout)) == (b"", [])
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert list(dict.fromkeys(each["check"] for each in found)) == CHECKS
    assert all(each["advice"] for each in found if each["verdict"] == "problem")
    assert done.returncode == any(each["verdict"] == "problem" for each in found)
    return found


def said(found, check, verdict="problem"):
    return [it["text"] for it in found if (it["check"], it["verdict"]) == (check, verdict)]


def snapshot(folder):
    return {
        it: (it.stat().st_mtime_ns, it.is_file() and it.read_bytes()) for it in folder.rglob("*")
    }


def bound_by_permissions():
    """Root gives up overriding them, for the program that it is about to start."""
    drop_capability, override = 24, 1
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(drop_capability, override, 0, 0, 0) == 0


@pytest.mark.slow
def test_a_sound_table_has_no_problem_and_is_left_as_it_was(opengl, tmp_path):
    home = tmp_path / "home"
    with (
        secret.locked_broker(tmp_path) as broker,
        Peer(broker, "#", login=("host", secret.BROKERS)) as boards,
        Phone(np.zeros((48, 64, 3), np.uint8)) as phone,
        Cable(tmp_path / "port") as cable,
    ):
        sources = secret.broker_url(broker), cable.source
        settings.save(home, settings.Settings(camera=secret.camera_url(phone.host), boards=sources))
        play(settings.new_save_path(home, "squad"), *NEW)
        before, speed = snapshot(home), cable.speed
        found = doctor(driver="offscreen")
        assert boards.heard.empty()
        assert (cable.speed, select.select([cable._board_end], [], [], 0)[0]) == (speed, [])
    assert [each for each in found if each["verdict"] == "problem"] == []
    assert f"http://{phone.host} gives a picture of 64 × 48." in said(found, "cameras", "ok")
    assert said(found, "broker", "ok") == [f"{broker.url()} answers, and lets this table in."]
    assert said(found, "saves", "ok") == ["Saved games: 1."]
    assert snapshot(home) == before


@pytest.mark.slow
def test_each_problem_is_named(tmp_path):
    home, down, nobody = tmp_path / "home", Broker(), f"{HOST}:{free_port()}"
    (home / "saves").mkdir(parents=True)
    for name in ("settings.json", "saves/torn.save"):
        (home / name).write_text("{ torn")
    home.chmod(0o555)
    with secret.locked_broker(tmp_path) as locked, socket.create_server((HOST, 0)) as mute:
        silent = f"mqtt://{HOST}:{mute.getsockname()[1]}/kitchen"
        sources = [secret.broker_url(locked, secret.CAMERAS), secret.broker_url(down), silent]
        sources += [down.url(login=f"host:{secret.BROKERS}"), secret.camera_url(nobody)]
        flags = [f"--sensor={each}" for each in [*sources, f"serial:{tmp_path}/gone"]]
        found = doctor(*flags, preexec_fn=bound_by_permissions)
    home.chmod(0o755)
    *reached, mistyped = said(found, "broker")
    assert reached == [
        f"The broker at {HOST}:{locked.port} refuses this user name or password.",
        f"No broker answers at {HOST}:{down.port}: Connection refused.",
        f"{silent} does not answer.",
    ]
    assert "write / as %2F" in mistyped
    assert said(found, "screen") == ["The app cannot open its window."]
    (camera,) = said(found, "cameras")
    assert camera.startswith(f"http://{nobody} refuses the connection")
    assert said(found, "ports") == [f"No board is plugged in at serial:{tmp_path}/gone."]
    assert said(found, "folder") == [f"Cannot use {home}: Permission denied."]
    assert said(found, "settings") == [f"{home}/settings.json cannot be read."]
    assert said(found, "saves") == [f"The save {home}/saves/torn.save is damaged."]


def test_it_speaks_russian_makes_no_folder_and_never_imports_kivy(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "companion", "doctor", "--lang", "ru"]
    no_gl = os.environ | {"SDL_VIDEODRIVER": "none"}
    done = subprocess.run(command, env=no_gl, capture_output=True, encoding="utf-8")
    assert "ПРОБЛЕМА  Приложение не может открыть окно." in done.stdout
    assert (done.returncode, "kivy" in done.stderr, list(tmp_path.iterdir())) == (1, False, [])


def test_a_check_or_a_child_that_hangs_is_left_behind(monkeypatch, tmp_path):
    monkeypatch.setattr(run, "TIMEOUT_SECONDS", 0.05)
    monkeypatch.setattr(child, "TIMEOUT_SECONDS", 0.05)
    never = threading.Event()
    (finding,) = run.Check(Language("en"), "saves", lambda: iter(never.wait, True)).findings()
    never.set()
    assert finding.text == "This could not be checked: it took too long."
    (tmp_path / "stuck.py").write_text("import time; time.sleep(999)")
    monkeypatch.chdir(tmp_path)
    assert child.ask_child("stuck") is None
