import random
from contextlib import closing
from datetime import date, datetime

import pytest

from companion.engine import games
from companion.engine.plugins import game_names
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.squad.rules import commands as do
from companion.storage.saves import Saves, opened
from tests.saved_games import TO_THE_END, played

MORE = "icon:dots_vertical"


def named(tablet, name, game="squad", commands=0):
    Saves(tablet.folder).rename(path := played(tablet.folder, game, commands), name)
    return path


def slider(tablet):
    from companion.ui.saves.scrubber import Scrubber

    return tablet.all(Scrubber)[0]


def test_the_list_says_where_each_game_stands_and_a_tap_goes_on_with_it(tablet):
    squad = named(tablet, "=1+1")
    with closing(games.open_game(played(tablet.folder, "squad")).table) as table:
        table.do(do.EndGame())
    played(tablet.folder, "cyborg")
    (squad.parent / "torn.save").write_text("torn")
    tablet.tap("Saved games")
    for words in "· Finished", "Аня, [b]Max, Bot 3", "Katie's Squad · Full Force · Day 1, 00:00":
        assert tablet.shows(words)
    assert tablet.shows("torn.save is not a Tableside save.")
    tablet.tap("=1+1")
    assert tablet.session.table.path == squad
    assert tablet.shell.settings.last_save == str(squad)


@pytest.mark.slow
def test_continue_follows_a_rename_a_delete_and_a_take_back_after_a_restart(tablet):
    named(tablet, "Older")
    tablet.shell.change_settings(last_save=str(path := named(tablet, "Ours")))
    tablet.tap("Saved games", MORE, "Rename")
    tablet.retype("Ours", "../[b]Вечер")
    tablet.tap("OK", MORE, "Delete")
    assert (tablet.shows("Вечер"), tablet.shell.settings.last_save) == (False, "")
    tablet.restart()
    tablet.tap("Saved games", "Deleted: 1", "../[b]Вечер")
    tablet.tap(MORE, nth=1)
    tablet.tap("Delete", "Bring it back")
    assert tablet.shows("Older")
    tablet.tap("icon:close", "Continue")
    assert tablet.session.table.path == path


def test_copy_export_and_import_each_add_a_game_and_a_letter_is_refused(tablet):
    named(tablet, "Ours")
    (tablet.folder / "letter.save").write_text("Dear Max")
    tablet.tap("Saved games", MORE, "Make a copy", MORE, "Export", "icon:close")
    tablet.tap("Import a game", "letter.save")
    assert tablet.shows("letter.save is not a Tableside save.")
    tablet.tap("icon:close", "Import a game", "Ours.save", "icon:close")
    assert [it for it in tablet.texts() if "Ours" in it] == ["Ours", "Ours (2)", "Ours (3)"]


@pytest.mark.slow
def test_a_long_list_stays_at_its_page(tablet):
    path = named(tablet, "Game")
    for _ in range(11):
        Saves(tablet.folder).copy(path, tablet.shell.t)
    tablet.tap("Saved games", "icon:chevron_right", MORE, "Delete")
    assert tablet.shows("11–11 / 11")


def test_stepping_shows_each_command_and_changes_nothing(tablet):
    path = played(tablet.folder, "squad", setup=Setup(2, story="free-play", with_map=False))
    with closing(games.open_game(path, auto=True).table) as table:
        for command in do.Award(7), do.ShiftClock(5), do.EndTurn(), do.EndTurn():
            table.do(command)
        table.undo()
    before = path.read_bytes()
    tablet.tap("Saved games", MORE, "Step through")
    assert tablet.shows("Step 1 of 4 · Day 1, 00:00")
    assert "7" not in tablet.texts()
    tablet.tap("icon:chevron_right")
    assert tablet.shows("The squad earns 7 experience.")
    assert "7" in tablet.texts()
    tablet.tap("icon:page_last", "icon:chevron_left")
    assert tablet.shows("Step 3 of 4 · Day 1, 05:00")
    tablet.drag(slider(tablet).center, (tablet.size[0] - 1, 300))
    assert tablet.shows("Step 4 of 4 · Day 1, 06:00")
    tablet.tap("Earn", "+3")
    assert tablet.shows("You are only looking back")
    tablet.tap("icon:close", "icon:page_first")
    assert tablet.shows("Step 1 of 4")
    tablet.tap("icon:close")
    assert path.read_bytes() == before
    tablet.tap("Katie's Squad")
    assert tablet.view.hour == 6


def test_stepping_shows_no_hidden_card(tablet):
    from companion.games.cyborg.rules.events import Received
    from companion.games.cyborg.screens.focus import PlayersPage

    with opened(played(tablet.folder, "cyborg", 12)) as open_save:
        events = [event for entry in open_save.table.history() for event in entry.events]
        hidden = [it for it in events if isinstance(it, Received) and not it.is_open]
        secrets, stops = map(open_save.words(tablet.shell.t).event, hidden), open_save.table.stops()
    tablet.tap("Saved games", MORE, "Step through")
    seen = ""
    for _ in stops:
        seen += " ".join(tablet.texts())
        tablet.tap("icon:chevron_right")
    assert hidden
    assert [secret for secret in secrets if secret in seen] == []
    past = tablet.shell._open_screen._play
    hands = [past.screen(PlayersPage(seat), seat).sections[1] for seat in (1, 2, 3)]
    assert {it.card for hand in hands for it in hand.items if it.is_filled} == {None}


@pytest.mark.slow
def test_the_recap_names_the_winner_and_every_line(tablet):
    with opened(played(tablet.folder, "cyborg", TO_THE_END)) as open_save:
        view = open_save.table.view()
        result = open_save.words(tablet.shell.t).event(view.ended)
    tablet.tap("Saved games", MORE, "Recap")
    assert {result, f"[b]Max: {view.sheet(2).score}", "Fights and races won"} <= {*tablet.texts()}
    tablet.shell.change_settings(language="ru")
    tablet.settle()
    assert tablet.shows("Установлено запчастей")


@pytest.mark.parametrize(
    ("day", "language", "said"),
    [
        (9, "en", "Today, 23:59"),
        (8, "en", "Yesterday, 23:59"),
        (7, "ru", "7 марта 2026, 23:59"),
    ],
)
def test_when_a_game_was_played(opengl, day, language, said):
    import tests.ui.tablet  # noqa: F401 - it sets the window up
    from companion.ui.saves.rows import when

    then = datetime(2026, 3, day, 23, 59).timestamp()
    assert when(Language(language), then, today=date(2026, 3, 9)) == said


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_no_touch_on_the_past_changes_a_save(tablet, game):
    path, chance = played(tablet.folder, game, 300), random.Random(1)
    before = path.read_bytes()
    tablet.tap("Saved games", MORE, "Step through")
    (width, height), controls = tablet.size, slider(tablet)
    for touch in range(250):
        if touch % 12 == 0:
            tablet.shell.close_dialog()
            tablet.tap_at((chance.uniform(controls.x, controls.right), controls.center_y))
        tablet.tap_at((chance.uniform(0, width), chance.uniform(controls.top + 1, height)))
    assert path.read_bytes() == before
