"""An owner's work on a pack, by touch."""

import shutil
import threading

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.games.squad.rules.commands import ShiftClock
from companion.storage.user_packs import BUILT_IN, UserPacks
from companion.workshop.packs.open_pack import OpenPack
from tests.sessions import send
from tests.ui.packs_tour import CURFEW, judged, label_of

SLOW = pytest.mark.slow


@pytest.fixture
def ours(tablet):
    """The folder of a copy, whose screen is open."""
    tablet.tap("Packs", "Make a copy")
    tablet.type("[b]Ours")
    tablet.tap("Copy")
    return tablet.folder / "packs" / "[b]Ours"


def events_in(folder):
    return games.game_named("squad").read_pack(games.find_pack(str(folder))).events


def test_imported_cards_are_mended_in_the_editor_and_come_up_in_a_game(tablet, ours):
    cards, before = tablet.folder / "cards.csv", (ours / "events.csv").read_bytes()
    cards.write_text("number;title;target;effect\n1;Fog;evryone;\n2;Rain;opener;dance\n")
    tablet.tap("Events", "Import", "cards.csv")
    assert tablet.shows("Nothing has changed")
    assert tablet.shows("row 2: no target 'evryone'; did you mean 'everyone'?")
    assert tablet.shows("row 3: 'dance' is not one of")
    assert (ours / "events.csv").read_bytes() == before

    cards.write_text("number;title;target;effect\n1;Fog;everyone;give heroes medkit\n")
    tablet.tap("icon:refresh", "Import it")
    assert tablet.shows("Undo: import cards.csv")
    (ours / "events.csv").write_text(cards.read_text("utf-8").replace("medkit", "medkti"), "utf-8")
    tablet.tap("icon:close")
    tablet.tap("events.csv, row 2: no 'medkti' here; did you mean 'medkit'?")
    tablet.retype("give heroes medkti", "give heroes medkit")
    tablet.retype("Fog", "=1+1 [b]Max")
    judged(tablet)
    tablet.tap("Save", "icon:close", "Play with it")
    assert tablet.shows("The pack has no faults.")

    tablet.restart()
    assert tablet.shows("With the pack '[b]Ours'")
    tablet.tap("New game", "Free play", "No map: our own", "Start", "Ready-made squad")
    shutil.rmtree(ours)
    tablet.restart()
    tablet.tap("Continue")
    send(tablet.session, ShiftClock(24))
    tablet.settle()
    assert tablet.shows("=1+1 [b]Max")


def test_an_import_says_which_encoding_it_guessed(tablet, ours):
    (tablet.folder / "cards.csv").write_text("Номер;Название;Цель\n1;Указ мэра;opener\n", "cp1251")
    tablet.tap("Events", "Import", "cards.csv")
    assert tablet.shows("Read as 'cp1251'.")
    tablet.tap("Import it")
    assert events_in(ours)[1].title.ru == "Указ мэра"


@SLOW
def test_a_row_at_fault_is_not_saved_and_what_was_typed_is_not_lost(tablet, ours, monkeypatch):
    before = (ours / "events.csv").read_bytes()
    tablet.tap("Events", "Curfew")
    with monkeypatch.context() as hurry:  # the tap comes before the fault has been found
        hurry.setattr("companion.ui.packs.card._PAUSE_SECONDS", 60)
        tablet.retype(CURFEW, "close shopz")
        tablet.tap("Save")
    assert tablet.shows("write it like 'close shops for 6h'")
    beside = tablet.shell._open_screen._fields.first_fault()
    assert tablet.field("close shopz") in beside.walk(restrict=True)
    assert (ours / "events.csv").read_bytes() == before

    tablet.tap("icon:close", "Back to the unsaved card")
    tablet.retype("close shopz", "heal own 2")
    tablet.tap("Opener")
    judged(tablet)
    tablet.tap("Save")
    assert events_in(ours)[1].target == "opener"
    assert not tablet.shows("Back to the unsaved card")


@SLOW
def test_a_card_is_added_and_deleted_and_the_deletion_undone(tablet, ours):
    tablet.tap("Events", "Add")
    tablet.retype("Русский", "Туман")
    tablet.tap("Choose…", "Free play")
    judged(tablet)
    tablet.tap("Save", "Туман", "Delete")
    assert 37 not in events_in(ours)
    tablet.tap("Undo: delete Туман")
    assert events_in(ours)[37].title.ru == "Туман"
    assert tablet.shows("37 · everyone · free-play")


def test_an_earlier_version_is_restored_from_the_history(tablet, ours):
    (ours / "events.csv").write_text("number,title,target\n1,Fog,everyone\n")
    tablet.tap("History")
    assert tablet.shows("Changes made in another program")
    tablet.tap("Restore")
    assert tablet.shows("The pack is again as it was at version 1.")
    assert len(events_in(ours)) == 36


@SLOW
def test_a_pack_goes_out_as_a_zip_and_comes_back_beside_itself(tablet, ours):
    tablet.tap("Save as a zip", "icon:close", "Save as a zip")
    assert tablet.shows("[b]Ours (2).zip")
    tablet.tap("icon:close", "icon:close", "Open a zip", "[b]Ours.zip")
    assert tablet.shows("[b]Ours 2")
    assert games.find_pack(f"{ours} 2") == games.find_pack(str(ours))


@SLOW
def test_a_workbook_goes_out_and_comes_back(tablet, ours):
    tablet.tap("Export a workbook", "icon:close")
    (ours / "events.csv").write_text("spoilt")
    tablet.tap("Events")
    assert tablet.shows("has no header row")
    tablet.tap("icon:close", "Import", "[b]Ours.xlsx", "Import it")
    assert len(events_in(ours)) == 36


@SLOW
def test_a_removed_pack_is_missed_aloud_and_can_be_brought_back(tablet, ours):
    tablet.tap("Play with it", "Remove", "icon:close")
    assert tablet.shows("The pack '[b]Ours' is gone.")
    tablet.tap("New game")
    assert tablet.shows("That did not work")
    tablet.tap("icon:close", "Packs", "Bring it back", "icon:close", "New game")
    assert tablet.shows("Start")


@SLOW
def test_the_screen_goes_on_while_a_slow_job_runs(tablet, monkeypatch):
    from companion.ui.packs.pack import PackScreen

    may_finish, survey = threading.Event(), OpenPack.survey
    monkeypatch.setattr(OpenPack, "survey", lambda pack: may_finish.wait(30) and survey(pack))
    pack = OpenPack(UserPacks(tablet.folder, "squad"), BUILT_IN)
    tablet.shell.open_screen(PackScreen(tablet.shell, pack))
    tablet.wait_to_see("Working…")
    may_finish.set()
    tablet.wait_to_see("The pack has no faults.")


def test_the_chooser_pages_a_long_folder_and_explains_one_that_it_cannot_read(tablet):
    (folder := tablet.folder / "many").mkdir()
    (folder / "gone").mkdir()
    for name in (*(f"{n:02}.CSV" for n in range(25)), "photo.jpg", ".hidden.csv"):
        (folder / name).touch()
    chosen = []
    tablet.shell.choose_file("Choose", (".csv",), chosen.append)
    tablet.settle()
    tablet.tap("many")
    assert tablet.shows("1–10 / 26")
    (folder / "gone").rmdir()
    tablet.tap("gone")
    assert tablet.shows("Cannot read")
    tablet.tap("icon:arrow_up", "icon:chevron_right", "icon:chevron_right", "24.CSV")
    assert chosen == [folder / "24.CSV"]


@SLOW
def test_a_fault_calls_its_column_what_the_caption_does(switch_on):
    tablet = switch_on(language="ru")
    t = tablet.shell.t
    tablet.tap(t("Packs"), t("Make a copy"), t("Copy"), label_of(tablet, "items"))
    tablet.tap(next(text for text in tablet.texts()[2:] if " / " not in text))
    tablet.retype(tablet.shell._open_screen._draft.cells["price"] or "?", "дорого")
    judged(tablet)
    (fault,) = [text for text in tablet.texts() if "«дорого»" in text]
    assert "«цена»" in fault


def test_going_back_while_a_job_runs_does_not_hide_its_failure(tablet):
    def fail():
        may_end.wait(30)
        raise UserError("The pack has no {file}.", file="map.toml")

    from companion.ui.packs.pack_list import PackListScreen

    may_end, screen = threading.Event(), PackListScreen(tablet.shell)
    tablet.shell.open_screen(screen)
    screen.run(fail, print)
    tablet.shell.go_back()
    may_end.set()
    tablet.wait_to_see("The pack has no map.toml.")
