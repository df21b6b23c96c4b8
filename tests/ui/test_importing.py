"""A designer's own sheets come into a pack, by touch."""

import pytest

from companion.engine import games
from companion.engine.packs.spreadsheets import csv_grids
from tests.systems import LINUX_TOOLS

CARDS = "Motto;Blurb;Artist\nFog;Mist;Ann\nRain;Wet;Bo\n"


@pytest.fixture
def ours(tablet):
    tablet.tap("Packs", "Make a copy", "Copy")
    return tablet.folder / "packs" / "Our game"


def events_in(folder):
    events = games.game_named("squad").read_pack(games.find_pack(str(folder))).events
    return [(it.title.say("en"), it.text.say("en")) for it in events.values()]


def test_unknown_columns_are_asked_about_once(tablet, ours):
    (tablet.folder / "v1.csv").write_text(CARDS, "utf-8")
    tablet.tap("Import", "v1.csv", "Events", "Done")
    assert [it for it in ("Motto", "Fog", "Rain", "Which column") if not tablet.shows(it)] == []
    tablet.tap("Motto", "Title", "Blurb", "Text", "Done")
    assert (tablet.shows("Not used: Artist"), len(events_in(ours))) == (True, 36)
    tablet.tap("Import it")
    assert events_in(ours) == [("Fog", "Mist"), ("Rain", "Wet")]

    (tablet.folder / "v2.csv").write_text(CARDS.replace("Wet", "Damp"), "utf-8")
    tablet.tap("Import", "v2.csv")
    assert tablet.shows("To change (1): Rain")
    tablet.tap("Import it")
    assert events_in(ours) == [("Fog", "Mist"), ("Rain", "Damp")]


def test_the_page_shows_what_would_go_and_merging_keeps_it(tablet, ours):
    before = games.find_pack(str(ours))
    (tablet.folder / "events.csv").write_text("Card,Card text\nFog,Nobody sees a thing.\n")
    tablet.tap("Import", "events.csv")
    assert tablet.shows("To remove (36): ")
    tablet.tap("Merge")
    assert (tablet.shows("To add (1): Fog"), tablet.shows("To remove")) == (True, False)
    assert games.find_pack(str(ours)) == before
    tablet.tap("Import it")
    assert len(events_in(ours)) == 37
    tablet.tap("Undo: import events.csv")
    assert games.find_pack(str(ours)) == before


@pytest.mark.slow
def test_another_encoding_can_be_named(tablet, ours):
    (tablet.folder / "events.csv").write_text("title,text\nMgła,Źle widać.\n", "iso8859_2")
    tablet.tap("Import", "events.csv", "events.csv", "icon:translate")
    tablet.type("latin-99")
    tablet.tap("OK")
    assert tablet.shows("There is no encoding 'latin-99'")
    tablet.tap("icon:translate")
    tablet.type("iso-8859-2")
    tablet.tap("OK", "Done", "Import it")
    assert events_in(ours) == [("Mgła", "Źle widać.")]


@pytest.mark.slow
def test_an_export_has_the_headings_of_the_apps_language(switch_on):
    tablet = switch_on(language="ru")
    t = tablet.shell.t
    tablet.tap(t("Packs"), t("Make a copy"), t("Copy"), "События", t("Export"))
    tablet.tap(t("Plain text (CSV)"))
    (saved,) = tablet.folder.glob("*.csv")
    assert "Название (рус.)" in next(iter(csv_grids(saved.read_text("utf-8-sig"), "")[0]))


def test_a_sheet_that_would_break_other_lists_by_replacing_its_own_starts_as_a_merge(tablet, ours):
    (tablet.folder / "guns.csv").write_text(
        "Weapon,Damage,Accuracy,Range\nSling,1,40,2/3/4\n", "utf-8"
    )
    tablet.tap("Import", "guns.csv")
    assert (tablet.shows("To add (1): Sling"), tablet.shows("To remove")) == (True, False)
    tablet.tap("Replace")
    assert tablet.shows("To remove (36)")


@LINUX_TOOLS.mark
def test_a_sheet_is_found_among_the_downloads(tablet, ours, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tablet.folder / "owner"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    (home / "Downloads").mkdir(parents=True)
    (home / "Downloads" / "mailed.csv").touch()
    tablet.tap("Import", "Downloads")
    assert (tablet.shows("mailed.csv"), tablet.shows("Desktop")) == (True, False)
