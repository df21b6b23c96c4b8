"""A touch that lands on what has just replaced another control does nothing."""

from dataclasses import replace

import pytest

from companion.engine.rules.protocol import Answer
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.squad.rules.commands import EndTurn, Shoot
from tests.games.cyborg.ui.finger import Finger
from tests.sessions import send

TOO_SOON = 0.2


@pytest.fixture(autouse=True)
def one_clock(tablet, monkeypatch):
    """The screen changes at the time that the finger's own clock shows."""
    monkeypatch.setattr("companion.ui.widgets.strays.time", lambda: type(tablet).touch_time)
    yield
    type(tablet).touch_time += 1


def a_second_later(tablet, *commands):
    """As a piece, a bot or another finger would."""
    type(tablet).touch_time += 1
    for command in commands:
        assert not send(tablet.session, command, anyway=True).refusal
    tablet.settle()


def with_full_hands(tablet, **how):
    finger, table = Finger.seated(tablet, tracking="full", seed=1, **how), tablet.session.table
    cards = table.rules.config.pack.cards
    spare = [card for card in table.state.deck if not cards[card].slot]
    players = []
    for player in table.state.players:
        backpack = (*player.backpack, *(spare.pop() for _ in range(2 - len(player.backpack))))
        trunk = (*player.trunk, *(spare.pop() for _ in range(4 - len(player.trunk))))
        players.append(replace(player, backpack=backpack, trunk=trunk))
    table.state = replace(table.state, players=tuple(players), deck=tuple(spare))
    finger.arrange(do.Roll(1))
    return finger


def end_the_turn(tablet):
    a_second_later(tablet, do.Move(tablet.view.reach.cells[0]))
    assert isinstance(tablet.view.asking, steps.PutAway)


def test_a_finger_on_its_way_to_one_players_cards_does_not_show_the_next_players(tablet):
    finger = with_full_hands(tablet)
    end_the_turn(tablet)
    spot, seat = tablet.reach(tablet.tile("Show my cards")), tablet.session.table.question.seat
    a_second_later(tablet, Answer("new"))
    assert tablet.session.table.question.seat != seat
    tablet.tap_at(spot, after=TOO_SOON)
    assert not finger.cards
    tablet.tap_at(spot)
    assert finger.cards


def test_a_face_up_card_that_has_just_replaced_another_is_not_let_go(tablet):
    with_full_hands(tablet, stored_cards="open")
    end_the_turn(tablet)
    spot = tablet.reach(tablet.tile("Let it go"))
    a_second_later(tablet, Answer("new"))
    tablet.tap_at(spot, after=TOO_SOON)
    assert len(tablet.view.gone) == 1
    tablet.tap_at(spot)
    assert len(tablet.view.gone) == 2


def test_a_tap_meant_for_the_map_is_no_die_that_has_just_covered_it(on_the_map):
    tablet, shot = on_the_map, Shoot("katie", "service-pistol", "razor")
    before = tablet.front()
    tablet.shell.size = 800, 480  # a larger screen has room for the die under the map
    tablet.wait_for(lambda: tablet.front() is not before)
    a_second_later(tablet, shot)
    die = tablet.tile("2", within=tablet.stage)
    spot = die.to_window(die.center_x, die.top - 2)
    tablet.tap("Undo")
    assert tablet.board.viewport.collide_point(*spot)
    a_second_later(tablet, shot)
    step = tablet.session.table.step
    tablet.tap_at(spot, after=TOO_SOON)
    assert tablet.session.table.step == step
    tablet.tap_at(spot)
    assert tablet.session.table.steps_since(step)[0].command == Answer(2)


def test_a_button_that_is_made_anew_in_its_place_answers_at_once(in_game):
    in_game.tap("END TURN")
    a_second_later(in_game, EndTurn())
    in_game.tap("Undo", after=TOO_SOON)
    assert in_game.view.hour == 1


def test_a_tap_meant_for_a_screen_that_has_just_gone_is_not_given_to_the_next(tablet):
    tablet.tap("New game")
    type(tablet).touch_time += 1
    tablet.tile("Start").tap()
    tablet.settle()
    spot = tablet.reach(tablet.tile("Log"))
    tablet.tap_at(spot, after=TOO_SOON)
    assert not tablet.shows("The arrow rewinds")
    tablet.tap_at(spot)
    assert tablet.shows("The arrow rewinds")


def test_a_double_tap_is_one_tap_however_long_the_first_takes(in_game):
    """The second is stamped only when the app is free to read it."""
    button = in_game.tile("END TURN")
    spot, end_turn = in_game.reach(button), button.tap

    def slowly():
        type(in_game).touch_time += 2
        end_turn()

    button.tap = slowly
    in_game.tap_at(spot)
    in_game.tap_at(spot, after=0)
    assert in_game.view.hour == 1
    in_game.tap_at(spot)
    assert in_game.view.hour == 2
