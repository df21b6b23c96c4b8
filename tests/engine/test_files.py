import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.engine.errors import UserError
from companion.engine.files import locked, write_atomically, write_users_file


@pytest.fixture
def desk(tmp_path):
    (folder := tmp_path / "desk").mkdir()
    return folder


@pytest.fixture
def write(tmp_path):
    return lambda path, content: write_users_file(path, content, tmp_path / "data").kept


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_users_work_is_kept_however_often_we_write(desk, write):
    (file := desk / "cards.csv").write_bytes(b"theirs")
    assert [write(file, ours) for ours in (b"1", b"2", b"3")] == [
        desk / "cards.csv.bak",
        None,
        None,
    ]
    assert contents(desk) == {"cards.csv": b"3", "cards.csv.bak": b"theirs"}


def test_a_file_of_ours_that_they_changed_is_theirs(desk, write):
    write(file := desk / "cards.csv", b"ours")
    for edit in (b"edit", b"more"):
        file.write_bytes(edit)
        write(file, b"ours")
    assert contents(desk) == {
        "cards.csv": b"ours",
        "cards.csv.bak": b"edit",
        "cards.csv.2.bak": b"more",
    }


def test_a_name_is_not_used_again_nor_taken_from_another_file(desk, write):
    (file := desk / "a.pdf").write_bytes(b"first")
    write(file, b"ours").unlink()
    (desk / "a.pdf.2.bak").write_bytes(b"unrelated")
    file.write_bytes(b"second")
    write(file, b"ours")
    assert contents(desk) == {
        "a.pdf": b"ours",
        "a.pdf.2.bak": b"unrelated",
        "a.pdf.3.bak": b"second",
    }


def test_a_copy_that_they_made_of_our_file_is_theirs(desk, write):
    write(desk / "log.csv", b"monday")
    (desk / "best.csv").write_bytes(b"monday")
    assert write(desk / "best.csv", b"tuesday").read_bytes() == b"monday"


def test_with_no_data_folder_everything_is_kept(desk, tmp_path):
    (blocked := tmp_path / "data").write_text("a file")
    for content in (b"1", b"2"):
        write_users_file(desk / "a", content, blocked)
    assert contents(desk) == {"a": b"2", "a.bak": b"1"}


def test_a_link_is_followed_and_a_private_file_stays_private(desk, write):
    (real := desk / "real.csv").write_bytes(b"theirs")
    real.chmod(0o600)
    (link := desk / "link.csv").symlink_to(real)
    kept = write(link, b"ours")
    assert link.is_symlink()
    assert (real.read_bytes(), kept.read_bytes()) == (b"ours", b"theirs")
    assert {stat.S_IMODE(path.stat().st_mode) for path in (real, kept)} == {0o600}


def test_a_failed_write_leaves_the_folder_as_it_was(desk, write, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (file := desk / "a.csv").write_bytes(b"theirs")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        write(file, b"ours")
    assert contents(desk) == {"a.csv": b"theirs"}


def test_a_private_file_is_for_its_owner_alone(desk):
    (file := desk / "settings.json").write_bytes(b"old")
    write_atomically(file, b"new", private=True)
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)


def test_a_lock_lets_one_in_at_a_time(desk):
    (file := desk / "count").write_text("0")

    def add(_):
        with locked(desk / "lock"):
            write_atomically(file, b"%d" % (int(file.read_text("utf-8")) + 1))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add, range(20)))
    assert file.read_text("utf-8") == "20"


def test_a_killed_holder_lets_go_of_its_lock(desk):
    hold = "import sys, companion.engine.files as f\n"
    hold += "with f.locked(sys.argv[1]): print(flush=True); input()"
    command = [sys.executable, "-c", hold, desk / "lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        holder.kill()
    with locked(desk / "lock"):
        assert contents(desk) == {"lock": b""}
