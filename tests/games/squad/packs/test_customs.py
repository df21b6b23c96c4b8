"""A whole game from a designer's own sheets, whose goals and effects are in plain words."""

import io
import random
from functools import cache

import pytest
from openpyxl import Workbook

from companion.engine import games
from companion.engine.packs.rows import whole_number_in
from companion.games.squad.packs import FORMAT
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules import goals
from companion.workshop.packs import operations
from companion.workshop.packs.guessing import likely_list
from tests.games.squad.fixtures import PACK_FILES

BLANK = games.blank_pack("squad")
SHEETS = {
    "Crew.csv": "Character,Health,Move,STR,AGI,INT,Weapon\nVex,5,6,1,4,2,Needler",
    "guns v3.csv": """Weapon,Class,Rarity,DMG,Hit %,Range,Ammo,Cost,Notes
Needler,Pistol,Common,1,70%,3/5/7,6,"1,200",Silent
Wrench,Melee,Common,2,85%,1,N/A,1E+00,
Longshot,Sniper rifle,Rare,3,80%,8/12/16,4,14,Cannot move and fire
TOTAL,,,6,,,,1215,""",
    "Enemies.csv": """Gang,Enemy,HP,Move,Weapon,Spawn (d6),Boss?
Iron Hounds,Pup,1,5,Needler and Wrench,1 to 4,
,Howler,3,4,none,5+,
,Big Fang,8,4,Longshot,,Yes""",
    "Deck.csv": """Card,Flavor text,Effect,Affects
Find,Something glints.,Gain 3 XP.,You
Ambush,,"If you are outdoors, lose 2 HP.",You""",
    "Quests.csv": """Quest,Objective,Reward,Type,Requires
Cull,Kill three Iron Hounds,5 XP and a Medkit,Repeatable,
Top Dog,Defeat Big Fang,10 XP + Visor + a parade,Main,Cull""",
    "Black market.csv": """Item,Price,Effect
Longshot,12,
Visor,10,"Implant: +10% accuracy"
Stim,5,+2 move for one turn""",
    "Loot.csv": """d6,Result,Qty,What it does
1-2,Nothing,,
3,Medkit,2,Heals 2 HP
4,Longshot,,
5,Booby trap,,Lose 1 life
6,Odd key,,Opens the vault""",
}


def imported(files, file, text, name=None, **flags):
    data = text.encode() if isinstance(text, str) else text
    change = operations.imported(
        FORMAT, files, name or likely_list(FORMAT, file, data), file, data, **flags
    )
    assert [str(fault.as_error()) for fault in change.faults] == []
    return change


def after(*sheets, files=BLANK):
    for file, text in sheets:
        files = {**files, **imported(files, file, text).files}
    return files


@cache
def game():
    return after(*SHEETS.items())


def effects(clauses):
    return [clause.effect for clause in clauses]


def said(findings):
    return " ".join(str(each.as_error()) for each in findings)


def test_a_price_list_and_a_sheet_of_weapons_make_one_list():
    pack = FORMAT.load(game())
    rifle, needler = pack.items["longshot"], pack.items["needler"]
    assert (rifle.price, rifle.weapon.blue, rifle.text.en) == (12, 16, "Cannot move and fire")
    assert (needler.price, pack.items["wrench"].weapon.magazine) == (1200, 0)
    assert {*pack.sellers["trader"].goods} == {"longshot", "visor", "stim"}
    assert effects(pack.items["visor"].clauses) == [fx.Modify("self", "accuracy", 10, None)]
    assert (pack.items["stim"].clauses, pack.items["stim"].text.en) == ((), "+2 move for one turn")


def test_tasks_get_what_is_sure_and_keep_the_rest_as_text():
    cull, top = FORMAT.load(game()).tasks.values()
    assert (cull.goal, cull.repeatable) == (goals.Kills(3, "iron-hounds"), True)
    assert {*effects(cull.reward)} == {
        fx.Experience(5),
        fx.Give("hero", "medkit"),
        fx.OfferTask("top-dog"),
    }
    assert (top.goal, top.text.en) == (goals.Dead("big-fang"), "Defeat Big Fang. Reward: a parade.")
    assert effects(top.reward) == [fx.Experience(10), fx.Give("hero", "visor")]


def test_trophies_give_things_and_spring_traps():
    pack = FORMAT.load(game())
    assert [(it.title.en, effects(it.clauses)) for it in pack.trophies.values()] == [
        *[("Nothing", [])] * 2,
        ("Medkit ×2", [fx.Give("self", "medkit")] * 2),
        ("Longshot", [fx.Give("self", "longshot")]),
        ("Booby trap", [fx.Hurt("self", 1)]),
        ("Odd key (Opens the vault)", []),
    ]
    assert effects(pack.items["medkit"].clauses) == [fx.Heal("self", 2)]


def test_nothing_of_the_blank_pack_is_left_in_play():
    pack = FORMAT.load(game())
    assert (list(pack.heroes), list(pack.sides)) == (["vex"], ["squad", "iron-hounds"])
    assert pack.sides["iron-hounds"].recruits == ("pup",) * 4 + ("howler",) * 2
    assert "weapon" not in pack.items
    find, ambush = pack.events.values()
    assert (effects(find.clauses), ambush.clauses) == ([fx.Experience(3)], ())
    assert ambush.text.en == "If you are outdoors, lose 2 HP."


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_order_gives_the_same_game_and_import_agrees_with_check(seed):
    sheets, files = random.Random(seed).sample([*SHEETS.items()], len(SHEETS)), BLANK
    for file, text in sheets + sheets[:seed]:
        files = {**files, **(change := imported(files, file, text)).files}
        faults = [it for it in operations.check(FORMAT, files) if it.is_fault]
        assert sorted(said([it]) for it in change.to_mend) == sorted(said([it]) for it in faults)
    pack, usual = FORMAT.load(files), FORMAT.load(game())
    for part in ("items", "trophies", "heroes", "kinds", "sides", "events"):
        assert getattr(pack, part) == getattr(usual, part)
    for key, task in usual.tasks.items():
        same = pack.tasks[key]
        assert (same.goal, same.text, {*same.reward}) == (task.goal, task.text, {*task.reward})


@pytest.mark.parametrize(
    ("words", "goal"),
    [
        ("Убить двух бойцов Неоновых шакалов", goals.Kills(2, "jackals")),
        ("Убейте Бритву!", goals.Dead("razor")),
        ("Добраться до ночного рынка", goals.Reach("night-market")),
        ("Wipe out the Jackals", goals.Out("jackals")),
        ("Open a chest", goals.Chests(1)),
        ("Kill 2 Jackals without being hit", None),
        ("Не убить 3 врагов", None),
        ("Убить 3 байкеров", None),
    ],
)
def test_a_goal_is_understood_whole_or_not_at_all(words, goal):
    change = imported(PACK_FILES, "a.csv", f"Task;Objective\nJob;{words}", "tasks", merge=True)
    task = FORMAT.load(PACK_FILES | change.files).tasks["job"]
    assert (task.goal, task.text.ru) == (goal, words)


@pytest.mark.parametrize(
    "words", ["2 XP or a Visor", "3 XP per kill", "1,5 очка", "5 XP, armour", "If alone: 2 XP"]
)
def test_a_doubtful_reward_is_left_to_the_players(words):
    (task,) = FORMAT.load(after(("a.csv", f"Task;Reward\nJob;{words}"))).tasks.values()
    assert task.reward == ()
    assert words in task.text.en


def test_a_price_list_adds_to_a_sellers_own_goods_though_it_is_offered_as_sellers():
    change = imported(PACK_FILES, "Торговец.csv", "Товар;Цена\nПлащ;7", "sellers")
    old, new = FORMAT.load(PACK_FILES), FORMAT.load(PACK_FILES | change.files)
    assert new.sellers["trader"].goods == (*old.sellers["trader"].goods, "плащ")
    assert new.items.keys() - {"плащ"} == old.items.keys()


def test_a_workbook_may_have_the_designers_titles_and_several_sheets_of_items():
    book = Workbook()
    for title, rows in {
        "Arsenal": [["Name", "Damage", "Accuracy", "Range"], ["Awl", 1, 60, 4], [None, "=B2"]],
        "Arsenal (old)": [["Name", "Damage", "Accuracy", "Range"], ["Pin", 1, 60, 4]],
        "Gear": [["Item", "Effect", "Price"], ["Каска", "+1 к броне", 4]],
        "Chests": [["Roll", "Find"], [1, "2 каски"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    change = imported(BLANK, "game.xlsx", saved.getvalue())
    pack = FORMAT.load({**BLANK, **change.files})
    assert {*pack.items} == {"awl", "каска"}
    assert effects(pack.trophies[1].clauses) == [fx.Give("self", "каска")] * 2
    assert "Arsenal (old)" in said(change.notes)


def test_whole_numbers_are_read_as_spreadsheets_show_them():
    cells = ("1,200", "1\u00a0200,00", "1E+00", "1,2E+03", "3,0", "1,5", "0,200", "1.200", "1E-01")
    assert list(map(whole_number_in, cells)) == [1200, 1200, 1, 1200, 3, None, None, None, None]


def test_check_notes_an_unknown_key_and_is_silent_about_a_pack_in_one_language():
    manifest = game()["pack.toml"].replace(b"[costs]", b"[costs]\nrelaod = 2") + b"\n[extras]\n"
    told = said(operations.check(FORMAT, {**game(), "pack.toml": manifest}))
    assert "[costs]: 'relaod' means nothing" in told
    assert "'extras' means nothing" in told
    assert "language" not in told
