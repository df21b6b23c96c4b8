import subprocess
import sys

import pytest

from companion.engine import games

PLAY = """
import sys
from pathlib import Path
from companion.engine import games
from companion.engine.rules.protocol import Setup
save = games.new_game(Path(sys.argv[1]), games.find_pack(sys.argv[2]), Setup(None))
save.table.view()
print(*sys.modules)
"""


@pytest.mark.parametrize(("game", "other"), [("squad", "cyborg"), ("cyborg", "squad")])
def test_playing_one_game_loads_no_other_and_no_bot_report_or_art(tmp_path, game, other):
    command = [sys.executable, "-c", PLAY, tmp_path / "a.save", game]
    modules = subprocess.check_output(command, encoding="utf-8").split()
    parts = (name for name in modules if name.startswith("companion.games."))
    rooms = {room for name in parts for room in name.split(".")}
    assert game in rooms
    assert not rooms & {other, "bots", "reports", "art", "printing"}


def test_a_pack_is_read_again_only_once_it_has_changed():
    game, files = games.game_named("squad"), games.find_pack("squad")
    assert game.read_pack(files) is game.read_pack(games.find_pack("squad"))
    renamed = {**files, "heroes.csv": files["heroes.csv"].replace(b"Katie", b"Kathy")}
    assert game.read_pack(renamed).heroes["katie"].name.en == "Kathy"
    assert game.read_pack(files).heroes["katie"].name.en == "Katie"
