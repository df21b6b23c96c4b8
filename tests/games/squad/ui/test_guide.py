"""The tablet shows the hints and lessons of Katie's Squad, and rings what they point at."""

import pytest

from companion.games.squad.rules import commands as do
from tests.sessions import send


def ringed(tablet):
    screen = tablet.shell.screen
    return screen._panels.control(screen.screen(screen._panels.focus()).hint.points_at)


def test_a_first_turn_on_the_map_is_taught_step_by_step_and_only_once(switch_on):
    tablet = switch_on(taught=())
    tablet.tap("New game", "Start")
    assert tablet.shows("1 of 5")
    assert ringed(tablet) is tablet.tile("Ready-made squad")
    tablet.tap("Ready-made squad")
    assert (tablet.shows("2 of 5"), ringed(tablet)) == (True, tablet.board.viewport)
    tablet.touch("C13")
    assert (tablet.shows("3 of 5"), tablet.shows("Move Boris")) == (True, True)
    tablet.tap("Undo")
    assert tablet.shows("2 of 5")
    tablet.touch("C13", "C15")
    assert tablet.shows("5 of 5")
    tablet.tap("END TURN")
    tablet.tap("Next")  # the story brings the trader at 01:00
    assert (tablet.shows("Skip"), tablet.shows("is next: tap a lit cell")) == (False, True)


@pytest.mark.slow
def test_a_first_turn_without_a_map_is_taught_too(switch_on):
    tablet = switch_on(taught=())
    tablet.tap("New game", "No map: our own", "Start", "Ready-made squad")
    assert tablet.shows("Tap a hero to take aim.")
    assert ringed(tablet) is tablet.board.of("squad")
    tablet.tap("Katie")
    assert tablet.shows("tap Hit on the target")
    tablet.tap("icon:close")
    assert tablet.shows("3 of 3")


def test_the_line_follows_the_finger(on_the_map):
    tablet = on_the_map
    send(tablet.session, do.PlaceFigure("biker-3", "C12"))
    tablet.settle()
    tablet.touch("razor")
    tablet.tap("Weapon's range")
    assert tablet.shows("This figure is another player's.")
    tablet.tap("icon:close")
    tablet.touch("katie")
    assert tablet.shows("Tap a lit cell to move, or an enemy to shoot.")
    tablet.touch("biker-3")
    assert tablet.shows("Roll two d10, and tap Hit or Miss.")
    tablet.tap("Miss")
    assert tablet.shows("Boris is next")
    tablet.tap("Shops")
    assert tablet.shows("The turn goes on.")
    send(tablet.session, do.ShiftClock(24))
    tablet.settle()
    tablet.tap("Shops")
    assert tablet.shows("A card is waiting.")


@pytest.mark.parametrize(("size", "names_sides"), [((1280, 800), True), ((800, 480), False)])
def test_the_main_button_names_the_side_where_there_is_room(switch_on, size, names_sides):
    tablet = switch_on(size=size)
    tablet.tap("New game", "Start", "Ready-made squad")
    assert tablet.shows("Player 1 · ") == names_sides


@pytest.mark.slow
def test_the_ending_leads_to_the_recap(in_game):
    in_game.tap("icon:clipboard_check", "End the game…", "No winner", "Recap")
    assert in_game.front() is not in_game.shell.screen
    assert in_game.shows("Recap")
