"""What the chooser offers and writes, judged by the pack's own reader."""

import random
from functools import cache

import pytest

from companion.engine.errors import UserError
from companion.engine.packs.phrases import Phrase
from companion.engine.text.language import LANGUAGES, Language
from companion.games.squad.choosing.phrasebooks import phrasebook
from companion.games.squad.packs import FORMAT
from companion.games.squad.packs.verbs import VERBS, Verb
from companion.games.squad.rules import effects as fx
from companion.workshop.packs.choosing import Chooser
from companion.workshop.packs.row_editing import OpenList
from tests.games.squad.fixtures import PACK_FILES

CELLS = {
    "event": ("events", "effect", {"target": "everyone"}),
    "opener's event": ("events", "effect", {"target": "на открывшего"}),
    "trophy": ("trophies", "effect", {}),
    "supply": ("items", "effect", {"kind": "supply"}),
    "implant": ("items", "effect", {"kind": "implant"}),
    "ammunition": ("items", "effect", {"kind": "ammo"}),
    "skill": ("skills", "effect", {}),
    "reward": ("tasks", "reward", {"repeatable": "no"}),
    "repeated reward": ("tasks", "reward", {"repeatable": "yes", "goal": "kill 2"}),
    "goal": ("tasks", "goal", {"repeatable": "no"}),
    "repeated goal": ("tasks", "goal", {"repeatable": "yes"}),
    "story card": ("story", "effect", {}),
    "trigger": ("story", "when", {}),
    "rule's event": ("house_rules", "when", {"do": "trader"}),
    "rule's conditions": ("house_rules", "if", {}),
    "rule's effects": ("house_rules", "do", {"when": "a hero is killed"}),
}
SAMPLE = ("opener's event", "trophy", "goal", "trigger", "rule's conditions")


@cache
def rows_of(name):
    return OpenList(FORMAT, PACK_FILES, name)


def chooser_for(kind, cell="", language="en", rows=None):
    name, column, others = CELLS[kind]
    rows = rows or rows_of(name)
    book = phrasebook(rows.reading, name, column, rows.draft(0) | others, Language(language))
    return Chooser(book, cell)


def faults_of(kind, cell):
    name, column, others = CELLS[kind]
    rows = rows_of(name)
    return rows.attempt(0, rows.draft(0) | others | {column: cell}).faults


def offered(chooser, branch=()):
    return {it.phrase.verb: it for it in chooser.additions(branch)}


def paths(script, branch=()):
    for at, phrase in enumerate(script):
        yield (*branch, at)
        for n, it in enumerate(phrase.branches):
            yield from paths(it.script, (*branch, at, n))


def change_at_random(chooser, luck):
    phrases = list(paths(chooser.script))
    branches = [(*it, n) for it in phrases for n in range(len(chooser.phrase(it).branches))]
    additions = list(chooser.additions(luck.choice([(), *branches, *branches])))
    forks = [it for it in additions if it.phrase.branches]
    if additions:
        chooser.add(new := luck.choice(forks if forks and luck.random() < 0.3 else additions))
        for blank in chooser.wording(new.path).blanks:
            chooser.fill(new.path, blank, luck.choice(list(chooser.options(new.path, blank))))
    elif phrases:
        chooser.remove(luck.choice(phrases))
    for path in paths(chooser.script):
        if chooser.can_branch(path) and luck.random() < 0.2:
            return chooser.add_branch(path)
        if chooser.wording(path).holds == "die" and luck.random() < 0.3:
            return chooser.set_faces((*path, 0), luck.choice(chooser.face_options((*path, 0))))
    return None


@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        pytest.param(kind, seed, marks=pytest.mark.campaign if seed or kind not in SAMPLE else ())
        for kind in CELLS
        for seed in range(5)
    ],
)
def test_whatever_is_chosen_is_accepted_and_opens_again_whole_in_either_language(kind, seed):
    luck = random.Random(f"{kind} {seed}")
    own, other = luck.sample(list(LANGUAGES), 2)
    chooser = chooser_for(kind, language=own)
    for _ in range(5):
        change_at_random(chooser, luck)
    assert faults_of(kind, chooser.cell) == {}, chooser.cell
    again = chooser_for(kind, chooser.cell, other)
    assert again.script == chooser.script
    assert again.book.read(again.book.write(again.script)) == chooser.script


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_cell_of_the_built_in_pack_opens_whole(language):
    opened = 0
    for name, column in {it[:2] for it in CELLS.values()} | {("endings", "when")}:
        rows = rows_of(name)
        for cells in (it for it in rows.rows if it[column]):
            book = phrasebook(rows.reading, name, column, cells, Language(language))
            chooser = Chooser(book, cells[column])
            assert chooser.script
            assert chooser.fault is None, cells[column]
            assert book.read(book.write(chooser.script)) == chooser.script
            opened += 1
    assert opened > 100


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_verb_of_the_table_is_offered_and_a_new_one_with_it(monkeypatch, language):
    monkeypatch.setitem(VERBS, "zap", Verb("zap", "zap", fx.Hurt, "zap all 1", ("who", "count")))
    chooser = chooser_for("opener's event", language=language)
    assert set(offered(chooser)) == {*VERBS, "roll", "or", "squad", "faction"}
    assert set(offered(chooser_for("goal", language=language))) == set(
        chooser_for("goal").book.verbs
    )


def test_only_what_is_valid_in_the_cell_is_offered():
    assert set(offered(chooser_for("ammunition"))) == {"accuracy", "damage"}
    assert not {"squad", "faction"} & set(offered(chooser_for("event")))
    assert "trophy" not in offered(chooser_for("trophy"))
    assert "clock" not in offered(chooser_for("repeated reward"))
    assert not {"kill", "open", "within"} & set(offered(chooser_for("trigger")))
    assert set(offered(chooser_for("goal", "kill 2"))) == {"within", "by day"}
    assert offered(chooser_for("goal", "kill 2 within 3h")) == {}
    assert "self" not in chooser_for("rule's effects", "heal all").options((0,), "who")
    assert offered(chooser_for("rule's event", "midnight")) == {}
    assert "self" not in chooser_for("event", "heal all").options((0,), "who")
    assert not chooser_for("implant", "armour self +1").is_open((0,), "who")
    assert not chooser_for("event", "trader").is_open((0,), "where")
    assert list(chooser_for("event", "clock +20; clock +1").options((1,), "shift")) == [
        *(1, 2, 3, -1, -2, -3)
    ]
    pack = rows_of("items").reading.content
    gifts = chooser_for("trophy", "give self medkit").options((0,), "item")
    assert {pack.items[it].grade for it in gifts} == {"grey", "green", "blue"}
    kinds = chooser_for("event", "add jackals 1").options((0,), "kind")
    assert {pack.kinds[it].side for it in kinds if it} == {"jackals"}


@pytest.mark.parametrize(
    ("kind", "english", "russian"),
    [
        ("event", "wound all 1 outdoors", "ранить всех 1 на улице"),
        ("event", "give heroes carbine", "дать героям карабин"),
        ("event", "close hatches for 2 days", "закрыть люки на 2 суток"),
        ("event", "chests 2 in Sky City", "ящики 2 в районе Небесный город"),
        ("event", "defect fighter indoors to own", "переманить бойца в помещении к своим"),
        (
            "opener's event",
            "if squad: (roll: 1 nothing, 2-6 (trader or miss turn))",
            "если отряд: (кубик: 1 ничего, 2-6 (торговец или пропустить ход))",
        ),
        ("goal", "reach docks by katie by day 2 06:00", "дойти доки кто кэти до дня 2 06:00"),
        ("rule's conditions", "not night; dead katie", "не ночь; убит Кэти"),
        ("goal", "open chests 2 within a day", "открыть ящики 2 за сутки"),
    ],
)
def test_a_cell_is_written_in_the_apps_language(kind, english, russian):
    for language, cell, written in (("ru", english, russian), ("en", russian, english)):
        chooser = chooser_for(kind, cell, language)
        assert chooser.book.write(chooser.script) == written


@pytest.mark.parametrize("name", ["Карабин", "Соль, перец", "Туда (и обратно)", "у"])
def test_a_name_that_would_be_misread_gives_way_to_the_id(name):
    items = PACK_FILES["items.csv"].replace("Самопал".encode(), f'"{name}"'.encode())
    rows = OpenList(FORMAT, {**PACK_FILES, "items.csv": items}, "events")
    chooser = chooser_for("event", "give all medkit", "ru", rows)
    chooser.fill((0,), "item", "zip-gun")
    assert chooser.cell == "дать all zip-gun"


def test_a_branch_takes_its_faces_from_the_others_and_leaves_each_a_run():
    chooser = chooser_for("event", "roll: 1-3 trader, 4-6 cruiser")
    chooser.set_faces((0, 0), range(1, 5))
    chooser.add_branch((0,))
    assert chooser.cell == "roll: 1-4 trader, 5 cruiser, 6 nothing"
    assert range(2, 4) not in chooser.face_options((0, 2))
    assert range(5, 7) not in chooser.face_options((0, 2))
    chooser.remove_branch((0, 1))
    chooser.add_branch((0,))
    assert chooser.cell == "roll: 1-4 trader, 5 nothing, 6 nothing"


def test_a_goal_can_be_added_after_its_time_limit():
    chooser = chooser_for("goal", "within 6h")
    chooser.add(offered(chooser)["kill"])
    assert chooser.cell == "kill 1 within 6h"


def test_a_number_that_does_not_fit_is_refused_and_changes_nothing():
    chooser = chooser_for("event", "Clock 2")
    with pytest.raises(UserError, match="less than a day"):
        chooser.fill((0,), "shift", 24)
    assert (chooser.cell, chooser.script) == ("Clock 2", (Phrase("clock", {"shift": 2}),))


def test_a_cell_that_cannot_be_read_says_why_and_comes_back_with_undo():
    chooser = chooser_for("event", "close shopz")
    assert "write it like" in str(chooser.fault)
    chooser.add(offered(chooser)["trader"])
    assert (chooser.cell, chooser.fault) == ("trader", None)
    chooser.undo()
    assert chooser.cell == "close shopz"


def test_a_pack_with_no_map_keeps_the_designers_own_words_for_a_place():
    files = {name: data for name, data in PACK_FILES.items() if name != "map.toml"}
    chooser = chooser_for("event", "wound all 1 in the fog", rows=OpenList(FORMAT, files, "events"))
    chooser.fill((0,), "count", 2)
    assert chooser.cell == "wound all 2 in the fog"
    assert list(chooser.options((0,), "where")) == [None, "outdoors", "indoors"]
