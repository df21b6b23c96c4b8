from companion.engine import games
from companion.engine.text.language import Language
from companion.games.squad.rules.commands import ShiftClock
from companion.storage.last_game import standing

ENGLISH = Language("en")


def test_an_untouched_save_is_not_opened_again(sit_down, tmp_path, monkeypatch):
    (table := sit_down()).close()
    line = standing(tmp_path, table.path, ENGLISH).line
    monkeypatch.delattr(games, "open_game")
    assert (
        standing(tmp_path, table.path, ENGLISH).line
        == line
        == "Katie's Squad · Free play · Day 1, 00:00"
    )


def test_the_line_follows_the_save_and_the_language(sit_down, tmp_path):
    (table := sit_down()).close()
    standing(tmp_path, table.path, ENGLISH)
    (table := sit_down()).do(ShiftClock(5))
    table.close()
    assert standing(tmp_path, table.path, ENGLISH).line.endswith("Day 1, 05:00")
    assert standing(tmp_path, table.path, Language("ru")).line.endswith("День 1, 05:00")
    table.path.unlink()
    assert standing(tmp_path, table.path, ENGLISH).line.startswith("There is no save")
