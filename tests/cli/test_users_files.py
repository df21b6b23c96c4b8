"""No command destroys a file that it is told to write."""

import json

import pytest

from tests.cli.terminal import QUIET, companion, play

WRITERS = {
    "log.csv": lambda file, save: ["export", save, "--out", file],
    "report.html": lambda file, _: ["simulate", "cyborg", "--games", 1, "--report", file],
    "master.xlsx": lambda file, _: ["pack", "export", "cyborg", "all", file],
    "ours.zip": lambda file, _: ["pack", "zip", "cyborg", file],
    "layout.json": lambda file, _: ["print", "cyborg", "--out", file.parent],
}
SLOW = pytest.mark.slow


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=[SLOW] * (it == "layout.json")) for it in WRITERS]
)
def test_the_users_file_is_kept_once_and_they_are_told(tmp_path, name):
    (out := tmp_path / "out").mkdir()
    (file := out / name).write_text("a week's work")
    if name == "log.csv":
        play(tmp_path / "save", *QUIET)
    first, again = (companion(*WRITERS[name](file, tmp_path / "save"), "--json") for _ in "12")
    assert (first.returncode, again.returncode, again.stderr) == (0, 0, b"")
    assert first.stderr.decode() == f"The old {name} is kept as {name}.bak.\n"
    assert [path.read_text("utf-8") for path in out.glob("*.bak")] == ["a week's work"]
    assert file.read_bytes() != b"a week's work"
    if name != "report.html":
        assert json.loads(first.stdout.splitlines()[0])["kept"] == f"{file}.bak"


@pytest.mark.slow
def test_a_kit_of_which_one_file_cannot_be_replaced_is_not_begun(tmp_path):
    (blocked := tmp_path / "out" / "rules.pdf").mkdir(parents=True)
    done = companion("print", "cyborg", "--out", blocked.parent)
    assert (done.returncode, b"rules.pdf" in done.stderr) == (2, True)
    assert list(blocked.parent.iterdir()) == [blocked]


def test_a_pack_is_never_written_over_a_save(tmp_path):
    play(save := tmp_path / "game.zip", *QUIET)
    done = companion("pack", "zip", "cyborg", save)
    assert (done.returncode, b"looks like a saved game" in done.stderr) == (2, True)
