"""The button that sets a bot's strength."""

from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.engine.rules.setup_changes import SetBot
from tests.ui.bots_tour import bots_tour


def test_a_strength_is_chosen_at_set_up_and_changed_in_mid_game(tablet):
    assert list(bots_tour(tablet))
    table = tablet.session.table
    assert (table.setup.bots, table.setup.strengths) == ((2,), {2: "hard"})
    tablet.tap("Hard", "Done")
    assert table.to_undo() == SetBot(2, strength="easy")


def test_a_game_with_one_strength_shows_no_button(tablet):
    tablet.shell.start_game(games.find_pack("cyborg"), Setup(3, bots=(3,)))
    tablet.settle()
    tablet.tap("icon:dots_vertical", "Players and options")
    assert (tablet.shows("Bot"), tablet.shows("Normal")) == (True, False)
