import contextlib
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.errors import UserError
from companion.engine.packs.reading import Reading
from companion.engine.rules.record import Text
from companion.games.squad.packs import FORMAT
from companion.games.squad.packs.effects import KnownNames, parse_effects
from companion.games.squad.packs.fit import check_fit
from companion.games.squad.packs.forms import RUSSIAN
from companion.games.squad.packs.goals import GoalNames, parse_limited_goal
from companion.games.squad.packs.lists import Lists
from companion.games.squad.packs.verbs import VERBS
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.goals import Goal
from tests.games.squad.fixtures import PACK_FILES

NAMES = KnownNames(
    targets=["jackals"],
    items=["medkit"],
    kinds=["biker"],
    tasks=["witness"],
    sides=["squad", "jackals"],
    districts={"o": Text("Old Town", "Старый город"), "t": Text("Tunnel 7", "Штольня 7")},
)
TRADER, CRUISER = (fx.BringTrader(),), (fx.Cruiser(),)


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
        ("close shops for 2 days", fx.Close("shops", 48)),
        ("suspend implants until midnight", fx.Suspend("all", fx.UNTIL_MIDNIGHT)),
        ("wound ally 2 in the old town", fx.Within("o", fx.Hurt(fx.ALLY, 2))),
        ("heal all in tunnel 7", fx.Within("t", fx.Heal("all"))),
        ("place medkit 2 outdoors", fx.Scatter(2, "medkit", fx.OUTDOORS)),
        ("defect fighter to own", fx.Defect(fx.FIGHTER, "own")),
        ("trader and cruiser or nothing", fx.Choice((TRADER + CRUISER, ()))),
        (
            "roll: 1 trader, 2-6 trader or cruiser",
            fx.Roll((fx.Branch(1, 1, TRADER), fx.Branch(2, 6, (fx.Choice((TRADER, CRUISER)),)))),
        ),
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
        ("give hero medkot", "no 'medkot' here; did you mean 'medkit'"),
        ("wound all -1", "from 1 to 999"),
        ("clock 99999", "from -999 to 999"),
        ("clock __import__('os')", "whole number"),
        ("roll: 1-4 trader, 4-6 cruiser", "4 is in two branches"),
        ("roll: 5-7 trader", "write it like 'roll: 1-3"),
        ("roll: 1 " * 4 + "trader", "3 deep at most"),
        ("(" * 200 + "trader" + ")" * 200, "3 deep at most"),
        ("trader or (cruiser", "bracket is not closed"),
        ("wound all 1 in paris", "'paris' is not one of: Old Town, Tunnel 7"),
        ("trader outdoors", "write it like 'trader'"),
        ("trader; " * 100, "500 letters at most"),
    ],
)
def test_a_bad_cell_is_refused_with_the_cause(cell, cause):
    with pytest.raises(UserError, match=cause):
        parse_effects(cell, NAMES)


@pytest.mark.parametrize(
    ("russian", "english"),
    [
        ("Часы +3 ч; торговец; крейсер", "clock +3; trader; cruiser"),
        ("лечить героев 2; ранить всех 1", "heal heroes 2; wound all 1"),
        ("точность всем −10 на 6 часов", "accuracy all -10 for 6h"),
        ("цены -25 % на 2 часа; закрыть люки на 1ч", "prices -25% for 2h; close hatches for 1h"),
        (
            "если отряд: опыт +2; если фракция: добавить своим 1",
            "if squad: experience 2; if faction: add own 1",
        ),
        ("лечить всех в Старом городе 2", "heal all 2 in old town"),
        ("шаги всем -1 в штольне 7 на сутки", "steps all -1 for 24h in t"),
        ("переманить бойца в Старом городе в отряд", "defect fighter in o to squad"),
        ("ящики 3 под открытым небом; пропустить ход", "chests 3 outdoors; miss own"),
        (
            "Кубик: 1–2 трофей, 6 ничего или разрядить героя",
            "roll 1-2 trophy, 6 nothing or drain hero",
        ),
        ("дать герою medkit; жетон себе", "give hero medkit; token self"),
    ],
)
def test_russian_words_mean_the_same(russian, english):
    assert parse_effects(russian, NAMES) == parse_effects(english, NAMES)


@pytest.mark.parametrize(
    ("cell", "home", "cause"),
    [
        ("roll: 1 trader or trophy self", "trophy", "cannot draw another"),
        ("clock +12; roll: 1 clock +12", "everyone", "less than a day"),
        ("trader or steps all +1 indoors", "everyone", "how long"),
        ("roll: 1 armour self +1", "worn", "only change their wearer"),
    ],
)
def test_what_does_not_fit_is_found_at_any_depth(cell, home, cause):
    with pytest.raises(UserError, match=cause):
        check_fit(parse_effects(cell, NAMES), home)


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_each_verbs_example_is_read_with_each_of_its_spellings(verb):
    names, rest = replace(NAMES, tasks=["lost-courier"]), verb.example.removeprefix(verb.english)
    for spelling in verb.russian.split(", "):
        assert parse_effects(spelling + rest, names) == parse_effects(verb.example, names)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Станция", "станции"),
        ("Трущобы", "трущобах"),
        ("Синий рынок", "синем рынке"),
        ("Дом", "доме"),
    ],
)
def test_a_districts_name_may_be_declined(name, written):
    names = replace(NAMES, districts={**NAMES.districts, "x": Text(ru=name)})
    assert parse_effects(f"ящик в {written}", names) == (fx.Clause(fx.Scatter(where="x")),)


def test_a_pack_with_no_map_keeps_the_designers_words_for_a_place():
    (clause,) = parse_effects("ранить всех в старом порту 2", KnownNames())
    assert clause.effect == fx.Within("в старом порту", fx.Hurt("all", 2))


WORDS = [
    *["or", "и", "(", ")", ",", "roll:", "1-3", "в", "indoors", "на сутки", "за", "by day"] * 20,
    *(word for key, others in RUSSIAN.items() for word in (key, *others.split(", "))),
    *["if", "squad:", "for", ";", ":", "6h", "6ч", "-25%", "+3", "1", "²", "٣", "medkit"] * 20,
]
CELLS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=7).map(" ".join)
SOUND = [
    "heal heroes 2",
    "prices -25% for 6h",
    "if squad: add jackals 1 biker",
    "день 2 06:00",
    "roll: 1 (trophy or miss), 2-6 chests 2 in o",
    "open 2 within 3 days",
    "переманить бойца в штольне 7 в отряд",
]


@st.composite
def nearly_sound(draw):
    cell, at = draw(st.sampled_from(SOUND)), draw(st.integers(0, 30))
    return cell[:at] + draw(CELLS)[: draw(st.integers(0, 8))] + cell[at + draw(st.integers(0, 3)) :]


@settings(max_examples=400, derandomize=True)
@given(CELLS | nearly_sound() | st.text())
def test_no_cell_does_anything_but_parse_or_be_refused(cell):
    with contextlib.suppress(UserError):
        assert all(isinstance(each, fx.Clause) for each in parse_effects(cell, NAMES))
    with contextlib.suppress(UserError):
        assert isinstance(parse_limited_goal(cell, GoalNames())[0], Goal | None)


@pytest.mark.parametrize("page", ["effects.md", "effects.ru.md"])
def test_every_example_on_the_designers_page_is_read(page):
    text = (Path(__file__).parents[4] / "docs" / page).read_text("utf-8")
    table = re.search(r"\| (?:Write|Пишите) \|.*?\n\n", text, re.DOTALL)[0]
    examples = re.findall(
        "`(.+?)`", " ".join(row.split("|")[1] for row in table.strip().split("\n"))
    )
    names = Lists(Reading(FORMAT, PACK_FILES)).names
    read = {type(clause.effect) for cell in examples for clause in parse_effects(cell, names)}
    assert read == set(get_args(fx.Effect))
