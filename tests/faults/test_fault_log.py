import logging
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from companion.engine.errors import UserError
from companion.storage import passwords
from companion.storage.fault_log import LOG_BYTES, Origin, logging_faults
from tests.faults import secrets_at_the_table as secret


@pytest.fixture(autouse=True)
def nothing_noted(monkeypatch):
    monkeypatch.setattr(passwords, "_noted", frozenset())


def fail(error, logger="companion.anywhere"):
    try:
        raise error
    except Exception:
        logging.getLogger(logger).exception("It failed.")


def test_the_same_fault_is_new_once_and_afterwards_only_counted(tmp_path):
    told = []
    with logging_faults(tmp_path) as log:
        log.tell = told.append
        for n in range(1000):
            fail(KeyError(n))
        fail(OSError(), "vision.watch")
    assert [it.origin for it in told if it.is_new] == [Origin.ELSEWHERE, Origin.SENSOR]
    text = log.path.read_text("utf-8")
    assert (text.count("Traceback"), text.count("times now")) == (2, 3)


def test_any_thread_that_dies_is_logged(tmp_path):
    with logging_faults(tmp_path) as log:
        (thread := threading.Thread(target=lambda: 1 / 0, name="sums")).start()
        thread.join()
    assert "[sums]" in log.path.read_text("utf-8")
    assert "ZeroDivisionError" in log.path.read_text("utf-8")


def test_the_log_is_two_small_files_at_most(tmp_path):
    with logging_faults(tmp_path) as log:
        for n in range(40):
            fail(type(f"Fault{n}", (Exception,), {})("word " * 4000))
    sizes = [file.stat().st_size for file in tmp_path.iterdir()]
    assert (len(sizes), max(sizes) <= LOG_BYTES) == (2, True)
    assert "Fault39" in log.path.read_text("utf-8")


def test_a_log_that_cannot_be_written_is_owned_up_to_and_caught_up_with(tmp_path, capsys):
    (folder := tmp_path / "in the way").touch()
    told = []
    with logging_faults(folder) as log:
        log.tell = told.append
        fail(KeyError())
        folder.unlink()
        fail(KeyError())
    assert [fault.log for fault in told] == [None, folder / "faults.log"]
    assert capsys.readouterr().err == ""


def test_a_crash_is_written_down_though_the_log_has_filled_up_since_the_start(tmp_path):
    program = """
import ctypes, logging, pathlib, sys
from companion.storage.fault_log import LOG_BYTES, logging_faults
def faulty_driver():
    ctypes.string_at(0)
with logging_faults(pathlib.Path(sys.argv[1])) as log, log.catching_crashes():
    log.path.write_bytes(b"." * LOG_BYTES)
    logging.warning("One more.")
    faulty_driver()
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path]).returncode
    text = (tmp_path / "faults.log").read_text("utf-8")
    assert text.index("One more.") < text.index("Segmentation fault") < text.index("faulty_driver")
    assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600, 0o600]


def test_a_log_that_cannot_be_made_for_a_crash_stops_nothing(tmp_path):
    (folder := tmp_path / "in the way").touch()
    with logging_faults(folder) as log, log.catching_crashes():
        fail(KeyError())
    assert log.path is None


def test_a_librarys_own_logging_is_cleaned_too(tmp_path, capsys):
    passwords.note_passwords_in(f"mqtt://host:{secret.BROKERS}@hub/a", secret.camera_url("hub"))
    with logging_faults(tmp_path) as log:
        logging.getLogger("library").warning("Sent %s", secret.blurted())
    assert "Sent () refused" in log.path.read_text("utf-8")
    assert secret.leaks(*capsys.readouterr(), folder=tmp_path) == []


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("at mqtt://me:a@b:c/d%@hub:1883/hall now", "at mqtt://…@hub:1883/hall now"),
        ("rtsp://cam:554/k3yInThePath failed", "rtsp://cam:554/… failed"),
        ("at 192.168.1.5:8080/k3yInThePath now", "at 192.168.1.5:8080/… now"),
        ("'me:pw@phone.local/k3y", "'…@phone.local/…"),
        ("no file http:/cam/video?t=abc", "no file http:/cam/…"),
        ("GET /video?size=2&api_token=abc&x=1", "GET /video?size=2&api_token=…&x=1"),
        ('File "/app/loop.py", line 12', 'File "/app/loop.py", line 12'),
    ],
)
def test_an_address_that_was_never_noted_is_known_by_its_shape(text, clean):
    assert passwords.without_passwords(text) == clean


def test_the_passwords_of_a_bare_address_are_noted():
    passwords.note_passwords_in(" katie:hunter2@phone:8080 ", "192.168.1.5/video?pwd=sphinx")
    assert passwords.without_passwords("sent hunter2 and sphinx") == "sent … and …"


def test_a_short_password_is_taken_out_only_where_it_stands_alone():
    passwords.note_passwords_in("mqtt://me:on@hub/hall")
    assert passwords.without_passwords("connection: 'on'") == "connection: '…'"


def test_a_troubles_values_are_cleaned_and_its_own_example_is_kept():
    error = UserError("Not {it}, but USER:PASSWORD@HOST.", it=Path("http://me:pw@cam"))
    assert str(passwords.fit_to_show(error)) == "Not …@cam, but USER:PASSWORD@HOST."
