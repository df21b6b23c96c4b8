import json
from dataclasses import replace

import pytest

from companion.live import settings


def test_settings_last_and_keep_what_a_later_version_added(tmp_path):
    (tmp_path / "settings.json").write_text('{"format": 1, "applause": 3}')
    chosen = replace(settings.load(tmp_path), language="ru", camera="camera:1", game="cyborg")
    settings.save(tmp_path, chosen)
    assert settings.load(tmp_path) == chosen
    assert json.loads((tmp_path / "settings.json").read_text())["applause"] == 3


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
    (tmp_path / "settings.json").write_text(json.dumps(stored))
    assert settings.load(tmp_path) == settings.Settings(theme="light")


@pytest.mark.parametrize(
    "text", ['{"volume": 25,}', "[" * 100_000, '{"volume": 25}' + " " * 2**18], ids=range(3)
)
def test_an_unreadable_file_gives_the_defaults_and_is_kept(tmp_path, text):
    (tmp_path / "settings.json").write_text(text)
    found = settings.load(tmp_path)
    assert found.volume == 75
    settings.save(tmp_path, found)
    assert (tmp_path / "settings.unreadable.json").read_text() == text
