import random
from contextlib import closing

import pytest
from PIL import Image

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.table.backups import Backups
from companion.engine.table.journal import Journal
from companion.engine.text.language import Language
from companion.storage.saves import Saves
from companion.storage.settings import new_save_path
from tests.pictures import bare, file_of, plain

MB = 2**20
PACK = bare("cyborg") | {"pictures/anvil.png": plain("red"), "pictures/spark.png": plain("blue")}


def saved(home, pack=PACK):
    path = new_save_path(home, "cyborg")
    games.new_game(path, pack, Setup(2), backups=Backups(home, path)).table.close()
    return path


def pack_of(path, home):
    with closing((save := games.open_game(path, read_only=True, data_folder=home)).table):
        return save.pack


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@pytest.mark.slow
def test_fifty_megabytes_of_pictures_add_under_one_to_each_save_and_travel_with_it(tmp_path):
    luck, home, other = random.Random(1), tmp_path / "home", tmp_path / "other"
    noise = (Image.frombytes("RGB", (1400, 1300), luck.randbytes(5_460_000)) for _ in range(10))
    pictures = {f"pictures/{n}.png": file_of(it, compress_level=0) for n, it in enumerate(noise)}
    assert (weight := sum(map(len, pictures.values()))) > 50 * MB
    pack, usual = bare("cyborg") | pictures, saved(home, bare("cyborg")).stat().st_size
    first, second = saved(home, pack), saved(home, pack)
    taken_in = Saves(other).take_in(Saves(home).export(first, tmp_path / "out", Language("en")))
    for path in (first, second, Saves(home).copy(first, Language("en")), taken_in):
        assert path.stat().st_size - usual < MB
    assert size_of(home / "pictures") == size_of(other / "pictures") == weight
    assert pack_of(second, home) == pack_of(taken_in, other) == pack


def test_a_save_holds_its_pictures_only_while_it_travels(tmp_path):
    path, other = saved(home := tmp_path / "home"), tmp_path / "other"
    assert (pack_of(path, home), pack_of(path, other)) == (PACK, bare("cyborg"))
    exported = Saves(home).export(path, tmp_path / "out", Language("en"))
    assert pack_of(exported, other) == PACK
    taken_in = Saves(other).take_in(exported)
    assert (pack_of(taken_in, other), pack_of(taken_in, None)) == (PACK, bare("cyborg"))


def test_a_spoilt_picture_is_left_out_until_a_new_game_stores_it_again(tmp_path):
    path = saved(tmp_path)
    next((tmp_path / "pictures").iterdir()).write_bytes(b"spoilt")
    assert len(found := pack_of(path, tmp_path)) == len(PACK) - 1
    assert found.items() < PACK.items()
    saved(tmp_path)
    assert pack_of(path, tmp_path) == PACK


def test_a_game_starts_even_if_its_pictures_cannot_be_stored(tmp_path):
    (tmp_path / "pictures").write_text("in the way")
    assert pack_of(saved(tmp_path), tmp_path) == bare("cyborg")


def test_an_index_that_names_any_other_file_is_damage(tmp_path):
    index = {"pictures.index": b'{"pictures/anvil.png": "../settings.json"}'}
    with closing(Journal(saved(tmp_path), read_only=True)) as journal:
        journal.copy_to(odd := tmp_path / "odd.save", "", bare("cyborg") | index)
    with pytest.raises(UserError, match="damaged"):
        pack_of(odd, tmp_path)
