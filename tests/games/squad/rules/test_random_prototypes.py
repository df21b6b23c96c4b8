"""Random play with packs that lack almost everything."""

import pytest

from companion.games.squad.packs import read_pack
from companion.games.squad.rules.commands import EndGame
from tests.engine.rules.random_play import play_at_random, wild_command
from tests.games.squad.fixtures import Tabletop
from tests.games.squad.prototype import STREET, fighters, files_with, trophies
from tests.games.squad.rules.test_random_play import GAME
from tests.games.squad.screens.seat import screen

SEEDS = 3
ODD = {"trophies": trophies(13), "figures": fighters(7)}


def wild(table, dice):
    pack, cells = table.pack, ["A1", "E1", "J1"]
    names = {
        "hero": list(pack.heroes),
        "item": list(pack.items),
        "weapon": list(pack.items),
        "seller": list(pack.sellers),
        "kind": list(pack.kinds),
        "by": [None, *pack.sides],
        "hit": [None, True, False],
        "band": [None, "green"],
        "caught": [None, ()],
        "at": cells,
        "to": cells,
        str: [*(figure.id for figure in table.state.figures), "x"],
    }
    return wild_command(GAME, names, dice, but=(EndGame,))


@pytest.mark.slow
@pytest.mark.parametrize("lists", [{}, ODD], ids=["blank", "odd"])
@pytest.mark.parametrize("with_map", [False, True])
def test_a_prototype_survives_any_commands_and_always_has_a_screen(lists, with_map):
    pack = read_pack({**files_with(**lists), "map.toml": STREET.encode()})
    for seed in range(SEEDS):
        options = {"with_map": with_map, "reinforcements": "dice", "ammunition": "yes"}
        table = Tabletop(2, pack=pack, story="story", seed=seed, auto=False, **options)
        for _ in play_at_random(GAME, table, wild, 150):
            assert not any(figure.magazines for figure in table.state.figures)
            screen(table)
