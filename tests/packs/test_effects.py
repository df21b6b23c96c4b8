import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.packs.squad.effects import Names, parse_effects
from companion.rules.squad import effects as fx
from companion.trouble import Trouble

NAMES = Names(targets=["jackals"], items=["medkit"], kinds=["biker"], tasks=["witness"])


@pytest.mark.parametrize(
    ("cell", "effect"),
    [
        ("clock +3", fx.Shift(3)),
        ("Clock −2 h", fx.Shift(-2)),
        ("trader", fx.BringTrader()),
        ("experience -2", fx.Experience(-2)),
        ("task witness", fx.OfferTask("witness")),
        ("cruiser", fx.Cruiser()),
        ("prices -25 % for 6h", fx.Prices(-25, 6)),
        ("close hatches for 12h", fx.Close("hatches", 12)),
        ("give hero medkit", fx.Give("hero", "medkit")),
        ("take heroes medkit", fx.Take("heroes", "medkit")),
        ("heal all", fx.Heal("all")),
        ("  HEAL   heroes 2 ;", fx.Heal("heroes", 2)),
        ("wound jackals 1", fx.Hurt("jackals", 1)),
        ("recharge self", fx.Charge("self")),
        ("token hero", fx.ReturnToken("hero")),
        ("add own 2", fx.Add("own", 2)),
        ("add jackals 1 biker", fx.Add("jackals", 1, "biker")),
        ("armour self +1", fx.Modify("self", "armour", 1)),
        ("accuracy all -10 for 6h", fx.Modify("all", "accuracy", -10, 6)),
    ],
)
def test_each_word_of_the_vocabulary_is_read(cell, effect):
    assert parse_effects(cell, NAMES) == (fx.Clause(effect),)


def test_a_cell_holds_several_effects_and_each_may_depend_on_the_opener():
    assert parse_effects("trader; if squad: heal own\nif faction : add own 1", NAMES) == (
        fx.Clause(fx.BringTrader()),
        fx.Clause(fx.Heal("own"), "squad"),
        fx.Clause(fx.Add("own", 1), "faction"),
    )


def test_an_empty_cell_is_text_alone():
    assert parse_effects("  ", NAMES) == ()


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("dance", "'dance' is not one of: clock"),
        ("heal", "write it like 'heal heroes 2'"),
        ("prices -25 for 6h", "write it like 'prices -25% for 6h'"),
        ("heal elves 2", "'elves' is not one of"),
        ("give hero medkot", "'medkot' is not one of: medkit"),
        ("wound all -1", "from 1 to 999"),
        ("clock 99999", "from -999 to 999"),
        ("clock __import__('os')", "whole number"),
        ("trader; " * 100, "500 letters at most"),
    ],
)
def test_a_bad_cell_is_refused_with_the_cause(cell, cause):
    with pytest.raises(Trouble, match=cause):
        parse_effects(cell, NAMES)


WORDS = [
    "clock",
    "heal",
    "add",
    "prices",
    "close",
    "if",
    "squad:",
    "for",
    ";",
    "6h",
    "-25%",
    "+3",
    "²",
    "all",
    "own",
    "medkit",
    "shops",
    "steps",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=7))
def test_no_cell_does_anything_but_parse_or_be_refused(words):
    with contextlib.suppress(Trouble):
        assert all(isinstance(each, fx.Clause) for each in parse_effects(" ".join(words), NAMES))
