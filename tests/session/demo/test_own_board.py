from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from companion.engine import games
from companion.engine.table.steps import Source
from companion.engine.text.language import Language
from companion.session.demo.director import Director
from companion.session.demo.own_board import pack_to_show
from companion.session.demo.script import read_script
from companion.storage import settings
from tests.workshop.test_board_editing import GREEN, photographed

pytestmark = pytest.mark.slow


def in_use(data_folder, game):
    settings.save(data_folder, settings.Settings(packs={game: "Ours"}))
    return photographed(data_folder / "packs" / "Ours", game, keep_map=True)


@pytest.mark.parametrize("game", ["squad", "cyborg"])
def test_the_demo_is_played_on_the_owners_photograph(tmp_path, game):
    in_use(tmp_path, game).save()
    with closing(Director(Language("en"), game, tmp_path)) as director:
        director.hurry(turns=2)
        middle = director.table.read().image[300:420, 500:780, ::-1]
        assert np.median(middle, axis=(0, 1)) == pytest.approx(GREEN, abs=25)
        assert Source.PIECE in {each.source for each in director.session.table.history()}


def test_a_pack_that_will_not_do_leaves_the_demo_on_the_built_in_board(tmp_path):
    script, ours = read_script("squad"), games.find_pack("squad")
    work = in_use(tmp_path, "squad")
    (work.folder / "notes.txt").write_text("It has no photograph yet.")
    assert pack_to_show(script, tmp_path) == ours
    work.save()
    assert pack_to_show(script, tmp_path) != ours
    assert pack_to_show(replace(script, story="one-that-it-lacks"), tmp_path) == ours
    work.change(replace(work.board.draft, dial=None))
    work.save()
    assert pack_to_show(script, tmp_path) == ours
    (work.folder / "items.csv").write_text("torn")
    assert pack_to_show(script, tmp_path) == ours
