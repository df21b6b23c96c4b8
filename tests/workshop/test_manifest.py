import tomllib
from itertools import chain

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.plugins import game_names
from companion.engine.text.language import Language
from companion.workshop.packs.manifest import NAMES, NUMBERS, Key, values_of, with_values

SQUAD, FILES = games.game_named("squad").packs, games.find_pack("squad")
LIVES, RED = Key("numbers", "base_lives"), Key("numbers", "red_band")


def numbers_of(game):
    return list(chain(*NUMBERS.of(game)(Language("en")).values()))


@pytest.mark.parametrize("game", game_names())
def test_every_number_of_a_pack_is_offered_and_none_past_the_readers_limit(game):
    files, it = games.find_pack(game), games.game_named(game).packs
    tables = tomllib.loads(files["pack.toml"].decode())
    written = {Key(table, name) for table in ("numbers", "costs") for name in tables.get(table, ())}
    assert {number.key for number in numbers_of(game)} - {RED} == written - {RED}
    for number in {each.most: each for each in numbers_of(game)}.values():
        with pytest.raises(UserError, match=f"'{number.key.name}' .* to {number.most},"):
            with_values(it, files, {number.key: number.most + 1})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_only_the_number_changes_however_the_file_was_saved(encoding):
    text = FILES["pack.toml"].decode()
    files = {**FILES, "pack.toml": text.replace("\n", "\r\n").encode(encoding)}
    changed = with_values(SQUAD, files, {Key("numbers", "attribute_budget"): 8})
    assert changed == {"pack.toml": text.replace("budget = 7", "budget = 8").encode()}


def test_a_number_at_fault_can_be_mended_and_one_left_out_has_its_default():
    text = FILES["pack.toml"].replace(b"base_lives = 3", b'base_lives = "three"')
    files = {**FILES, "pack.toml": text}
    values = values_of(SQUAD, files, numbers_of("squad"))
    assert (LIVES in values, values[RED]) == (False, 1)
    numbers = SQUAD.load({**files, **with_values(SQUAD, files, {LIVES: 4, RED: 3})}).numbers
    assert (numbers.base_lives, numbers.red_band) == (4, 3)


def test_a_pack_cannot_lose_both_its_names():
    with pytest.raises(UserError, match="'name' is empty"):
        with_values(SQUAD, FILES, dict.fromkeys(NAMES.values(), ""))
