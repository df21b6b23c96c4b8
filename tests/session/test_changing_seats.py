"""A session and all that hangs on it follow a change of names, bots or options."""

import pytest

from companion.engine.rules.protocol import Answer, NotOffered, OutOfDate
from companion.engine.rules.setup_changes import SetBot, SetName, SetOption
from companion.engine.text.language import Language
from companion.games.cyborg.rules import commands as cyborg
from companion.games.squad.rules.commands import EndTurn
from companion.session.session import TABLE
from tests.cli.terminal import companion, play
from tests.games.cyborg.fixtures import PACK_FILES as CYBORG
from tests.session.referee.board import Board
from tests.sessions import send, session_at

EN = Language("en")


@pytest.fixture
def session(sit_down):
    return session_at(sit_down(with_map=True), bot_pause=0)


def test_a_new_name_is_on_every_screen_until_it_is_undone(session):
    before = session.screen(2, EN)
    send(session, SetName(1, "Max"))
    assert "Max" in session.screen(TABLE, EN).status
    assert session.screen(2, EN).hint.line == "To play: Max."
    session.undo()
    assert session.screen(2, EN) == before


@pytest.mark.parametrize("change", [SetName(1, "Max"), SetBot(1), SetOption("lives", "no")])
def test_a_change_belongs_to_the_table_and_outdates_older_screens(session, change):
    step = session.table.step
    assert session.submit(1, None, change).refusal == NotOffered()
    assert not send(session, change).refusal
    assert session.submit(TABLE, step, EndTurn()).refusal == OutOfDate()


def test_a_bot_plays_the_movers_turn_and_one_undo_takes_both_back(session):
    before = session.table.state
    send(session, SetBot(1))
    session.tick()
    assert session.table.view().player == 2
    session.undo()
    assert (session.table.state, session.knowledge(1).is_free) == (before, True)


def test_a_seat_is_taken_back_in_the_middle_of_the_bots_turn(session):
    send(session, SetBot(1))
    session.bots.play_step()
    assert not session.knowledge(1).is_free
    send(session, SetBot(1, bot=False))
    assert not session.bots.has_the_go()
    assert not session.submit(1, None, EndTurn()).refusal


def test_a_bot_plays_by_the_options_that_are_in_force(session):
    send(session, SetBot(1))
    session.bots.play_step()
    send(session, SetOption("heights", "no"))
    session.bots.play_step()
    assert (
        session.bots._bot_for(session.table.rules, "normal")._config is session.table.rules.config
    )


def test_c27_a_hand_is_hidden_from_whoever_gave_it_to_a_bot(sit_down):
    def known_cards(viewer):
        sheet = session.knowledge(viewer).view.sheet(2)
        return {*sheet.backpack, *sheet.trunk} - {None}

    session = session_at(sit_down(pack=CYBORG, story=None, with_map=True, tracking="full"))
    hand = known_cards(2)
    assert hand
    send(session, SetBot(2))
    assert not any(map(known_cards, (TABLE, 1, 2, 3)))
    assert not session.knowledge(2).choices
    send(session, SetBot(2, bot=False))
    assert [known_cards(viewer) for viewer in (TABLE, 1, 2)] == [set(), set(), hand]


@pytest.mark.parametrize(("bots", "hides"), [((2, 3), False), ((3,), True)])
def test_c27_the_one_person_left_still_hides_cards_from_one_who_may_come_back(
    sit_down, bots, hides
):
    table = sit_down(pack=CYBORG, story=None, with_map=True, bots=bots)
    table.do(SetBot(2))
    assert table.rules.config.hides_hands == hides


def test_seat_0_is_not_the_table(session):
    assert session.table.choices()
    assert not session.table.choices(0)


def test_the_referee_judges_by_a_new_option_and_still_trusts_the_pieces(sit_down):
    table = sit_down(pack=CYBORG, story=None, with_map=True, auto=False)
    for face in (6, 1, 1, 1, 2, 3, 3, 2, 5):
        table.do(Answer(face))
    board = Board(table)
    board.see(anvil="start-3", spark="start-2", viper="start-5")
    send(board.session, cyborg.Roll(6))
    assert table.rules.objection(table.state, cyborg.Move("road-19", 1))
    send(board.session, SetOption("stop_short", "yes"))
    board.see(anvil="road-19")
    assert table.to_undo() == cyborg.Move("road-19", 1)


def test_a_piece_that_steps_back_takes_no_change_back(sit_down):
    board = Board(sit_down())
    board.clock(1)
    send(board.session, SetName(1, "Max"))
    board.clock(0)
    assert board.table.setup.names[0] == "Max"


@pytest.mark.slow
def test_the_terminal_takes_the_changes_typed_or_as_json(tmp_path):
    save = tmp_path / "a.save"
    typed = b"set-name 1 Mary Ann", b"set-option line_three It rains anyway", b"set-bot 2 yes"
    said = companion("play", save, "--new", "squad", "--auto", lines=typed).stdout.decode()
    assert "Player 1 is now called Mary Ann." in said
    assert "· Mary Ann ·" in said
    assert "Option: Midnight's third line — It rains anyway." in said
    back, fixed = play(
        save,
        lines=[
            {"do": "set-bot", "player": 2, "bot": False},
            {"do": "set-option", "key": "starting_figures", "value": "rolled"},
        ],
    )
    assert [event["text"] for event in back["events"]] == ["Player 2 takes over from the bot."]
    assert (fixed["ok"], "cannot change" in fixed["reason"]) == (False, True)
