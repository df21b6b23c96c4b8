"""The dial's contacts and a board's buttons, which end turns."""

from companion.games.squad.rules import commands as do
from tests.session.referee.city import answer, check_played, commands, questions
from tests.sessions import send


def test_each_step_of_the_dial_is_a_turn_however_quick_and_moves_come_before_it(felt):
    felt.say("off C9", "on D9", "on hour-1", "off hour-0", after=0.06)
    felt.say("off hour-1", "on hour-2", "off hour-2", "on hour-3", after=0.11)
    felt.wait(1)
    check_played(felt, ("katie", "D9"), *[do.EndTurn()] * 3)


def test_of_one_snapshots_changes_the_dials_comes_last(felt):
    moved = {**felt.places, "clock": "hour-1", "katie": "D9"}
    felt.say("all " + " ".join(reversed(moved.values())))
    check_played(felt, ("katie", "D9"), do.EndTurn())


def test_a_stuck_contact_on_the_dial_is_asked_about_once(felt):
    felt.say("on hour-1", after=3)
    assert (commands(felt), questions(felt)) == ([], [{("clock", "hour-0"), ("clock", "hour-1")}])
    answer(felt, "clock", "hour-1")
    felt.wait(3)
    felt.say("off hour-1", "on hour-2")
    check_played(felt, do.EndTurn(), do.EndTurn())


def test_a_button_and_the_piece_are_one_act_in_either_order(felt):
    felt.say("press end-turn", "off hour-0", "on hour-1")
    felt.say("off hour-1", "on hour-2", "press end-turn")
    check_played(felt, do.EndTurn(), do.EndTurn())
    felt.say("press end-turn", "press end-turn", "press undo")
    assert felt.table.view().hour == 3


def test_the_ok_button_reads_on_but_makes_no_choice(felt):
    send(felt.session, do.MoveClock(5), anyway=True)
    asked = felt.table.question
    felt.say("press ok", "press end-turn")
    assert felt.table.question == asked
    felt.session.undo()
    send(felt.session, do.ShiftClock(24))
    assert felt.table.question
    felt.say(*["press ok"] * 4)
    assert (felt.table.question, felt.table.view().day) == (None, 2)
