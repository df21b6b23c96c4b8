"""Packs and wiring files refuse a key that is too deep to read quickly."""

import tomllib

import pytest

from companion.engine.errors import UserError
from companion.engine.packs.files import read_toml
from companion.session.boards.wiring_file import load_wiring

each_place = pytest.mark.parametrize(
    "place", ["  KEY = 1", "[KEY]", "[[ KEY ]]", "x = {KEY = 1}", "x = [{y = 1, KEY = 1}]"]
)
each_spelling = pytest.mark.parametrize("part", ["a", " a-1\t", "'a.#'", r'"\"."', '""'])


def with_key(place, part, parts):
    return "format = 1\n" + place.replace("KEY", ".".join([part] * parts))


@each_place
@each_spelling
def test_a_key_in_a_pack_has_up_to_10_parts(place, part):
    assert len(read_toml({"a": with_key(place, part, 10).encode()}, "a")) == 2
    with pytest.raises(UserError, match="over 10 parts"):
        read_toml({"a": with_key(place, part, 11).encode()}, "a")


@each_place
@each_spelling
def test_a_key_in_a_wiring_file_has_up_to_10_parts(place, part, tmp_path):
    for parts, cause in ((10, "cannot have"), (11, "over 10 parts")):
        (path := tmp_path / "wiring.toml").write_text(with_key(place, part, parts), "utf-8")
        with pytest.raises(UserError, match=cause):
            load_wiring(path)


DOTS = "1.2.3.4.5.6.7.8.9.10.11.12"
ORDINARY = [
    f"# {DOTS}",
    f"a = 1  # it's steps, {DOTS}",
    f'a = "[{DOTS}] \\" {DOTS} \\\\"',
    f"'{DOTS}' = 'C:\\'",
    f'a = """\n{DOTS} ""\\\n{DOTS} \\""" {DOTS}""""',
    f"a = '''\n{'o . ' * 50}\n''{DOTS}''''",
    f"a = [{'1.5, ' * 20}07:32:00.5]",
]


@pytest.mark.parametrize("text", ORDINARY)
def test_dots_in_a_comment_or_a_value_are_no_key_and_hide_none(text):
    assert read_toml({"a": text.encode()}, "a") == tomllib.loads(text)
    with pytest.raises(UserError, match="over 10 parts"):
        read_toml({"a": f"{text}\n{DOTS} = 1".encode()}, "a")


def test_a_wiring_file_may_have_a_comment_full_of_dots(tmp_path):
    (path := tmp_path / "wiring.toml").write_text(
        f"format = 1\n# {DOTS}\n[tags]\nAB12 = 'ann'\n", "utf-8"
    )
    assert list(load_wiring(path).tags.values()) == ["ann"]
