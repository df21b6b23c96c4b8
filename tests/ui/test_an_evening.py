"""The table changes in mid-game, and the next game remembers it."""

from dataclasses import replace

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Answer, Setup
from companion.engine.rules.setup_changes import SetBot, SetName, SetOption
from companion.games.squad.rules.commands import EndGame
from companion.storage.last_table import last_table, remember_table
from tests.sessions import send

SHEET = "icon:dots_vertical", "Players and options"
SQUAD = Setup(3, 1, "free-play", {"heights": "no"}, ("Anna", "Max", ""), with_map=False)
CYBORG = Setup(3, 1, None, {"tracking": "full", "stop_short": "yes"}, ("Anna", "", ""), bots=(3,))


def start(tablet, game, setup):
    tablet.shell.start_game(games.find_pack(game), setup)
    tablet.settle()
    return tablet.session.table


def table_of(tablet):
    """The open game's set-up, with the sides that each seat was dealt in place of their list."""
    setup = tablet.session.table.full_setup
    seats = tablet.session.table.rules.config.seats
    return replace(setup, seed=0, options={**setup.options, "factions": seats})


def test_the_menu_changes_a_name_and_a_rule_and_undo_takes_each_back(tablet):
    table = start(tablet, "squad", SQUAD)
    tablet.tap("Ready-made squad", *SHEET)
    assert (tablet.shows("Heights count"), tablet.shows("Friendly fire")) == (True, False)
    assert tablet.shows("A bot needs the map.")
    tablet.retype("Anna", "[b]Olga")
    tablet.tap("Options", "From our deck")
    assert tablet.shows("The first figures are chosen at the start.")
    tablet.tap_at((2, 2))  # beside the sheet
    assert "[b]Olga" in tablet.texts()
    assert table.to_undo() == SetOption("event_draw", "table")
    tablet.tap("Undo")
    assert table.to_undo() == SetName(1, "[b]Olga")
    tablet.tap("Undo")
    assert (tablet.shows("Anna"), tablet.shows("Olga")) == (True, False)
    step = table.step
    tablet.tap(*SHEET, "Done")
    assert table.step == step


@pytest.mark.slow
def test_bots_wait_while_their_seat_is_being_taken_back(tablet):
    table = start(tablet, "cyborg", CYBORG)
    tablet.tap(*SHEET)
    for face in 1, 2:
        send(tablet.session, Answer(face))
    tablet.shell.game.tick(5)
    assert table.question.seat == 3
    tablet.tap("Bot", nth=2)
    tablet.tap("Done")
    assert table.to_undo() == SetBot(3, bot=False)
    assert tablet.shows("Player 3, roll to go first")


def test_from_the_ending_another_game_with_the_same_table_is_two_taps(tablet):
    start(tablet, "squad", SQUAD)
    send(tablet.session, SetName(2, "Olga"))
    send(tablet.session, EndGame(None))
    tablet.settle()
    path, last = tablet.session.table.path, table_of(tablet)
    tablet.tap("Play again", "Start")
    assert (tablet.taps, table_of(tablet)) == (2, last)
    assert tablet.session.table.path != path


def test_from_home_another_game_is_two_taps_and_going_on_is_one(tablet):
    start(tablet, "squad", SQUAD)
    path, last = start(tablet, "cyborg", CYBORG).path, table_of(tablet)
    tablet.restart()
    tablet.tap("Continue")
    assert (tablet.taps, tablet.session.table.path) == (1, path)
    tablet.shell.go_home()
    tablet.settle()
    tablet.tap("New game", "Start")
    assert (tablet.taps, table_of(tablet)) == (3, last)
    tablet.tap("icon:home", "Katie's Squad", "New game")
    assert (tablet.field("Max").text, tablet.shows("Heights count")) == ("Max", True)
    tablet.tap("Reset")
    assert (tablet.field("Player 2").text, tablet.shows("All as usual")) == ("", True)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 480), (1280, 800)])
def test_the_options_unfold_and_their_button_stays_under_the_finger(switch_on, size):
    tablet = switch_on(size=size)
    tablet.tap("New game")
    assert not tablet.shows("Friendly fire")
    tablet.tap_at(finger := tablet.reach(tablet.tile("Options")))
    assert tablet.shows("With it, spreads and grenades also hurt the shooter's own side.")
    button = tablet.tile("Options")
    assert button.to_window(*button.center) == pytest.approx(finger, abs=2)


def test_a_last_table_that_the_pack_no_longer_allows_keeps_its_people(tablet):
    options = {"factions": "gone", "luck": "yes", "heights": "maybe", "lives": "no"}
    remember_table(tablet.folder, "squad", Setup(9, 0, "gone", options, ("Anna",), False, (9,)))
    tablet.tap("New game", "Start")
    config = tablet.session.table.rules.config
    assert (config.names[0], config.options.lives, config.options.heights) == ("Anna", "no", "yes")


@pytest.mark.parametrize(
    "text", ["", "[1]", "{}", '{"players": 1e999}', '{"players":2,"options":1}']
)
def test_a_last_table_that_cannot_be_read_is_none(tmp_path, text):
    remember_table(tmp_path, "squad", SQUAD)
    assert last_table(tmp_path, "squad") == replace(SQUAD, seed=0)
    next(tmp_path.glob("*.json")).write_text(text, "utf-8")
    assert last_table(tmp_path, "squad") is None


@pytest.mark.slow
def test_a_replay_shows_each_step_with_the_names_of_its_time(tablet):
    from companion.ui.saves.replay import ReplayScreen

    table = start(tablet, "squad", SQUAD)
    for command in Answer(), SetName(1, "Olga"):
        send(tablet.session, command)
    tablet.shell.go_home()
    tablet.shell.open_screen(ReplayScreen(tablet.shell, table.path, tablet.shell.go_home))
    tablet.settle()
    assert ("Anna" in tablet.texts(), tablet.shows("Olga")) == (True, False)
    tablet.tap("icon:page_last")
    assert ("Olga" in tablet.texts(), "Anna" in tablet.texts()) == (True, False)
