import json
import subprocess
import sys
from dataclasses import replace
from subprocess import PIPE

import pytest

from companion.storage import piece_sizes, settings


def test_settings_last_and_keep_what_a_later_version_added(tmp_path):
    (tmp_path / "settings.json").write_text('{"format": 1, "applause": 3}')
    chosen = replace(settings.load(tmp_path), language="ru", camera="camera:1", game="cyborg")
    settings.save(tmp_path, chosen)
    assert settings.load(tmp_path) == chosen
    assert json.loads((tmp_path / "settings.json").read_text("utf-8"))["applause"] == 3


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff\x00", b'{"language": "xx", "camera": 5}'])
def test_broken_settings_give_the_defaults_in_the_systems_language(tmp_path, monkeypatch, content):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    (tmp_path / "settings.json").write_bytes(content)
    assert settings.load(tmp_path) == settings.Settings(language="ru")


def test_each_new_game_gets_a_file_of_its_own(tmp_path):
    first = settings.new_save_path(tmp_path, "squad")
    first.touch()
    assert not settings.new_save_path(tmp_path, "squad").exists()


def test_a_value_out_of_its_range_takes_its_default_and_the_rest_are_kept(tmp_path):
    stored = {"language": "en", "text_size": "vast", "volume": 900, "motion": 0, "theme": "light"}
    (tmp_path / "settings.json").write_text(json.dumps(stored), "utf-8")
    assert settings.load(tmp_path) == settings.Settings(theme="light")


@pytest.mark.parametrize(
    "text", ['{"volume": 25,}', "[" * 100_000, '{"volume": 25}' + " " * 2**18], ids=range(3)
)
def test_an_unreadable_file_gives_the_defaults_and_is_kept(tmp_path, text):
    (tmp_path / "settings.json").write_text(text, "utf-8")
    found = settings.load(tmp_path)
    assert found.volume == 75
    settings.save(tmp_path, found)
    assert (tmp_path / "settings.unreadable.json").read_text("utf-8") == text


def test_a_second_unreadable_file_does_not_take_the_place_of_the_first(tmp_path):
    for text in "one,", "two,":
        (tmp_path / "settings.json").write_text(text, "utf-8")
        settings.save(tmp_path, settings.Settings())
    kept = {path.read_text("utf-8") for path in tmp_path.glob("settings.unreadable*")}
    assert kept == {"one,", "two,"}


def test_two_copies_keep_each_others_changes_entry_by_entry(tmp_path):
    start = settings.Settings(last_save="old", boards=("a", "b"), heights={"katie": 1, "mira": 2})
    settings.save(tmp_path, start)
    first = {"last_save": "new", "boards": ("b", "c"), "heights": {"katie": 9, "mira": 2}}
    second = {"last_save": "", "boards": ("a", "b", "d", "c"), "heights": {"katie": 1, "boris": 3}}
    for changes in first | {"volume": 25}, second | {"theme": "light"}:
        settings.save(tmp_path, replace(start, **changes), since=start)
    assert settings.load(tmp_path) == settings.Settings(
        last_save="new",
        boards=("b", "c", "d"),
        heights={"katie": 9, "boris": 3},
        volume=25,
        theme="light",
    )


def test_a_file_that_has_gone_is_written_whole_again(tmp_path):
    before = settings.Settings(camera="camera:1")
    settings.save(tmp_path, after := replace(before, volume=25), since=before)
    assert settings.load(tmp_path) == after


_WRITER = """
import sys
from dataclasses import replace
from pathlib import Path
from companion.storage import piece_sizes, settings
from vision import Build

folder, name, ours = Path(sys.argv[1]), sys.argv[2], settings.Settings()
print(flush=True)
input()
for n in range(20):
    before, ours = ours, replace(ours, boards=(*ours.boards, f"{name}{n}"))
    settings.save(folder, ours, since=before)
    piece_sizes.keep_builds(folder, {f"{name}{n}": Build(n, 1)})
"""


def test_copies_that_write_at_the_same_moment_lose_nothing(tmp_path):
    command = [sys.executable, "-c", _WRITER, tmp_path]
    copies = [subprocess.Popen([*command, name], stdin=PIPE, stdout=PIPE) for name in "abc"]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.flush()
    for copy in copies:
        copy.communicate()
    everything = {f"{name}{n}" for name in "abc" for n in range(20)}
    assert (
        set(settings.load(tmp_path).boards) == set(piece_sizes.load_builds(tmp_path)) == everything
    )
