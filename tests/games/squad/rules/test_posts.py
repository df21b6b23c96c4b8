"""Kinds of figure that have entries of their own, so that a faction fights in several tiers."""

import csv
import io

import pytest

from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.games.squad.packs import read_pack
from companion.games.squad.rules import commands as do
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.placing import figures_to_place
from tests.games.squad.fixtures import PACK_FILES, quiet

SPLIT = "squad: southwest; helix: sky; guard: north"


def pack_with(entries):
    rows = list(csv.DictReader(io.StringIO(PACK_FILES["storylines.csv"].decode("utf-8-sig"))))
    rows[0] |= {"figures": "helix: guard marksman", "entries": entries}
    writer = csv.DictWriter(text := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return read_pack({**PACK_FILES, "storylines.csv": text.getvalue().encode()})


@pytest.mark.parametrize("entries", [SPLIT, SPLIT.replace("guard", "Охранник")])
def test_a_kind_comes_in_by_its_own_entry_at_the_start_and_later(entries):
    table = quiet(2, pack=pack_with(entries), with_map=True)
    table.do(do.AddFigure("guard"))
    cells = {figure: table.cell(figure) for figure in table.figures("helix")}
    assert cells == {"director": "X6", "guard-1": "J7", "marksman-2": "X5", "guard-3": "I7"}


def test_a_table_without_the_map_is_told_where_each_part_of_a_side_stands():
    table = quiet(2, pack=pack_with(SPLIT))
    _, sky, street = figures_to_place(SquadNames(table.rules.config, Language("en")), table.view)
    assert "Director" in sky
    assert "Sky City (X6, X5 on" in sky
    assert "Guard" in street
    assert "Lower City (J7 on" in street


@pytest.mark.parametrize(
    ("entries", "why"),
    [("guard: nowhere", "nowhere"), ("guard:", "'guard' needs 1"), ("gourd: north", "gourd")],
)
def test_a_faulty_post_is_named(entries, why):
    with pytest.raises(UserError) as refused:
        pack_with(entries)
    assert why in Language("en").explain(refused.value)
