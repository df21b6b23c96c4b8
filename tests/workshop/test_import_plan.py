"""Looking an import over, and the answers that a pack keeps."""

import subprocess
import sys

import pytest

from companion.engine.errors import UserError
from companion.engine.packs.spreadsheets import workbook_bytes
from companion.storage.user_packs import UserPacks
from companion.workshop.packs import operations
from companion.workshop.packs.answers import ANSWERS, LEFT_OUT
from companion.workshop.packs.import_plan import ImportPlan
from companion.workshop.packs.open_pack import OpenPack
from companion.workshop.packs.sources import MOST_SHEETS

CARDS = "Our cards\n\nMotto;Blurb;Artist;Year\nFog;Mist;Ann;1\nRain;Wet;Bo;2\n"
READ = [("Fog", "Mist"), ("Rain", "Wet")]


@pytest.fixture
def pack(tmp_path):
    (user_packs := UserPacks(tmp_path / "data", "squad")).start_blank("ours")
    return OpenPack(user_packs, "ours")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sheets").mkdir()
    return tmp_path / "sheets"


@pytest.fixture
def plan_of(pack, folder):
    def plan_of(text, name="events", answers=()):
        (folder / "mine.csv").write_text(text, "utf-8")
        plan = ImportPlan(pack, folder / "mine.csv", name)
        for place, meaning in dict(answers).items():
            plan.set_column(plan.sheets[0], place, meaning)
        return plan

    return plan_of


def content_of(pack):
    return pack.game.read_pack(pack.files())


def events_in(pack):
    return [(it.title.say("en"), it.text.say("en")) for it in content_of(pack).events.values()]


def meanings(plan):
    return [it.meaning for it in plan.sheets[0].columns.each]


@pytest.mark.slow
def test_the_command_needs_no_asking_even_when_columns_have_moved_and_come(pack, plan_of, folder):
    plan_of(CARDS, answers={0: "title", 1: "text"}).carry_out()
    assert events_in(pack) == READ
    (later := folder / "later.csv").write_text("Year,Blurb,Ink,Motto,Artist\n3,Cold,4,Snow,Cy\n")
    command = [sys.executable, "-m", "companion", "pack", "import", pack.folder, "events", later]
    subprocess.run(command, check=True, capture_output=True)
    assert events_in(pack) == [("Snow", "Cold")]


@pytest.mark.parametrize(
    ("sheet", "answers"),
    [
        ("Title,Title\nFog,Mist\nRain,Wet\n", {1: "text"}),
        ("Title,,No\nFog,Mist,1\nRain,Wet,2\n", {1: "text"}),
        ("Text,Title\nFog,Mist\nRain,Wet\n", {0: "title", 1: "text"}),
        ("Motto,Blurb\nFog,Mist\nMotto,Blurb\nRain,Wet\n", {0: "title", 1: "text"}),
        ("Title,Print,,No\n,Front,Copies,\nFog,Mist,1,1\nRain,Wet,1,2\n", {1: "text"}),
        ("Title,Text,Effect\nFog,Mist,ask Ann\nRain,Wet,later\n", {2: LEFT_OUT}),
    ],
    ids=["repeated", "unnamed", "swapped", "said again", "two rows", "left out"],
)
def test_any_column_can_be_answered_for(pack, plan_of, sheet, answers):
    plan_of(sheet, answers=answers).carry_out()
    assert events_in(pack) == READ
    again = plan_of(sheet)
    assert again.is_ready
    assert not any(again.change.differences["events"])


def test_a_column_that_may_be_the_text_holds_the_import_up(plan_of):
    plan = plan_of("No,Title,Blurb,Year\n1,Fog,Mist,1\n")
    assert [it.heading for it in plan.sheets[0].columns.each if it.is_doubtful] == ["Blurb"]
    assert not plan.is_ready
    plan.leave_out_doubtful(plan.sheets[0])
    assert (meanings(plan), plan.is_ready) == (["number", "title", LEFT_OUT, None], True)
    assert "'Blurb' is left out" in " ".join(str(it.problem) for it in plan.change.notes)


def test_a_column_that_may_be_a_weapon_holds_the_import_up(plan_of):
    plan = plan_of("Name,Faction,Hits,Steps,XP,Packs\nGrunt,Moths,1,4,1,Zapper\n", "figures")
    assert [it.heading for it in plan.sheets[0].columns.each if it.is_doubtful] == ["Packs"]
    assert not plan.is_ready


def test_a_fault_calls_an_answered_column_what_its_owner_does(plan_of):
    (fault,) = plan_of("Title,Order\nFog,first one\n", answers={1: "number"}).change.faults
    assert "'Order' must be a whole number" in str(fault.problem)


def test_answers_about_a_sheet_like_ours_do_not_touch_the_packs_own_list(pack, plan_of):
    header = "number,title,text,target,effect,left_out_of\n"
    plan_of(f"{header}1,Fog,Mist,everyone,later,\n", answers={4: LEFT_OUT}).carry_out()
    table = [header.strip().split(","), [1, "Fog", "Mist", "everyone", "heal heroes 1", ""]]
    change = operations.edited(pack.format, pack.files(), "events", table)
    assert b"heal heroes 1" in change.files["events.csv"]


def test_a_folder_is_one_change_and_two_sheets_for_a_list_both_count(pack, folder):
    (folder / "events by day.csv").write_text("Card,Card text,Copies\nFog,Mist,1\n")
    book = {"Events": [["Card", "Card text"], ["Rain", "Wet"]], "Budget": [["Ink", 4], ["Glue", 2]]}
    (folder / "more.xlsx").write_bytes(workbook_bytes(book))
    (folder / "torn.xlsx").write_bytes(b"PK\x03\x04")
    plan, versions = ImportPlan(pack, folder), len(pack.versions())
    assert [it.list for it in plan.sheets] == ["events", "events", LEFT_OUT, LEFT_OUT]
    assert "damaged" in str(plan.sheets[-1].source.problem)
    assert plan.change.differences["events"].added == ["Fog", "Rain"]
    plan.carry_out()
    assert (events_in(pack), len(pack.versions())) == (READ, versions + 1)


def test_two_sheets_that_both_count_from_one_lose_no_card(pack, folder):
    (folder / "day events.csv").write_text("No,Card,Card text\n1,Fog,Mist\n")
    (folder / "night events.csv").write_text("No,Card,Card text\n1,Rain,Wet\n")
    plan = ImportPlan(pack, folder)
    assert not plan.is_ready
    assert "night events.csv gives the number of 'Fog'" in str(plan.change.faults[0].problem)
    plan.set_column(plan.sheets[1], 0, LEFT_OUT)
    plan.carry_out()
    assert events_in(pack) == READ


def test_a_sheet_that_was_left_out_of_a_folder_stays_out(pack, folder):
    for name in "events", "old events":
        (folder / f"{name}.csv").write_text(f"Card,Card text\n{name},Mist\n", "utf-8")
    plan = ImportPlan(pack, folder)
    plan.set_list(plan.sheets[1], LEFT_OUT)
    plan.carry_out()
    assert [it.list for it in ImportPlan(pack, folder).sheets] == ["events", LEFT_OUT]
    assert events_in(pack) == [("events", "Mist")]


def test_a_sheet_named_for_another_list_is_not_taken_for_its_like(pack, plan_of, folder):
    plan_of(sheet := "Title,Text,Year\nFog,Mist,1\n", answers={2: LEFT_OUT}).carry_out()
    (folder / "tasks.csv").write_text(sheet, "utf-8")
    (folder / "untitled.csv").write_text(sheet, "utf-8")
    assert [it.list for it in ImportPlan(pack, folder).sheets] == ["events", "tasks", "events"]


def test_a_folder_of_too_many_sheets_is_refused(pack, folder):
    for n in range(MOST_SHEETS + 1):
        (folder / f"{n}.csv").touch()
    with pytest.raises(UserError, match="sheets has over 50 sheets"):
        ImportPlan(pack, folder)


@pytest.mark.parametrize("text", ["", "[1]", "null", '{"lists": 1, "layouts": [{}]}'])
def test_damaged_answers_are_named(pack, plan_of, text):
    (pack.folder / ANSWERS).write_text(text, "utf-8")
    with pytest.raises(UserError, match=r"imports\.json is damaged"):
        plan_of(CARDS)
