"""A board that cannot tell pieces apart. Katie has 4 steps, Tengu 6, and Razor is out of turn."""

import pytest

from companion.games.squad.rules import commands as do
from companion.games.squad.rules import refusals as no
from companion.session.referee.facts import SOMEONE, Lifted, Sense, Witness
from tests.session.referee.city import answer, check_played, commands, notices, questions
from tests.sessions import send


def test_one_lifted_and_one_set_down_is_a_move(felt):
    felt.say("off C9", "on D9")
    check_played(felt, ("katie", "D9"))


@pytest.mark.parametrize(
    "lines",
    [
        ["off C9", "on D9", "off D9", "on E9", "off E9", "on F9"],
        ["on D9", "off C9", "on E9", "off D9", "on F9", "off E9"],
    ],
    ids=["with gaps", "overlapping"],
)
def test_a_slide_is_one_move(felt, lines):
    felt.say(*lines, after=0.11 if lines[0] == "off C9" else 0.07)
    felt.wait(1)
    check_played(felt, ("katie", "F9"))


def test_a_slide_whose_lines_are_lost_is_not_taken_to_have_stopped(felt):
    felt.say("off C9", "on D9", after=0.2)
    board = felt.boards.pop("city")
    felt.wait(0.5)
    felt.boards["city"], board.seq = board, board.seq + 2
    felt.say("all " + " ".join({**felt.places, "katie": "E9"}.values()), after=2)
    check_played(felt, ("katie", "E9"))


def test_a_piece_that_is_lifted_and_put_back_has_not_moved(felt):
    felt.say("off C9", "on C9", after=3)
    check_played(felt)


def test_a_piece_held_long_is_missed_and_then_still_moves(felt):
    felt.say("off C9", after=2)
    assert notices(felt) == []
    felt.wait(2)
    assert notices(felt) == [("katie", None, "C9")]
    felt.wait(20)
    assert notices(felt) == [("katie", None, "C9")]
    felt.say("on D9")
    check_played(felt, ("katie", "D9"))


def test_a_piece_that_rests_on_the_way_is_undone_in_one(felt):
    felt.say("off C9", "on D9", "off D9", "on E9", after=1)
    assert felt.places["katie"] == "E9"
    felt.session.undo()
    assert felt.table.step == felt.start


def test_a_flicker_that_arrives_in_a_bunch_moves_nobody_and_hurries_nothing(felt):
    felt.say("off C9")
    felt.say("off C11", "on C11", after=0)
    felt.say("on K9", after=2)
    assert (commands(felt), notices(felt)) == ([], [("katie", "K9", "C9")])
    felt.say("off K9", "on D9", after=0.11)
    felt.say("off hour-0", "on hour-0", "press nothing", after=0)
    felt.wait(0.2)
    felt.say("off D9")
    assert (commands(felt), felt.session.referee.unknown_names) == ([], ["nothing"])


def test_a_piece_that_has_long_been_missing_is_not_given_anothers_move(felt):
    felt.say("off C9", after=12)
    felt.say("off C11", "on G9")
    assert (commands(felt), questions(felt)) == ([], [{("katie", "G9"), ("mira", "G9")}])


def test_two_figures_moved_within_half_a_second_have_both_moved(felt):
    felt.say("off C9", "on C10", "off C11", "on D11", after=0.12)
    felt.wait(1)
    check_played(felt, ("katie", "C10"), ("mira", "D11"))


def test_two_in_the_air_come_out_right_where_the_rules_allow_one_pairing(felt):
    felt.say("off C9", "off H12", "on I12")
    check_played(felt)
    felt.say("on D9")
    check_played(felt, ("tengu", "I12"), ("katie", "D9"))


def test_two_in_the_air_that_could_each_be_either_are_a_question(felt):
    felt.say("off C9", "off C11", "on C10", "on B9")
    assert (commands(felt), questions(felt)[0]) == ([], {("katie", "C10"), ("mira", "C10")})
    answer(felt, "mira", "C10")
    check_played(felt, ("mira", "C10"), ("katie", "B9"))


@pytest.mark.parametrize("on_c9", ["katie", "mira"])
def test_two_figures_that_may_have_changed_places_are_a_question(felt, on_c9):
    felt.say("off C9", "off C11", "on C9", "on C11", after=1)
    assert (commands(felt), len(questions(felt))) == ([], 2)
    answer(felt, on_c9, "C9")
    assert {felt.places["katie"], felt.places["mira"]} == {"C9", "C11"}
    assert (felt.places[on_c9], questions(felt), notices(felt)) == ("C9", [], [])


@pytest.mark.parametrize("pauses", [(5, 5), (1, 12), (12, 1), (30, 30)])
def test_however_slowly_two_figures_change_places_it_is_a_question(felt, pauses):
    felt.say("off C9", after=pauses[0])
    felt.say("off C11", "on C9")
    felt.wait(pauses[1])
    felt.say("on C11", after=2)
    assert (commands(felt), len(questions(felt))) == ([], 2)


def test_a_figure_that_lands_just_after_the_clocks_step_moved_before_it(felt):
    felt.say("off C9", "off hour-0", "on hour-1", "on D9", after=0.3)
    felt.wait(1)
    check_played(felt, ("katie", "D9"), do.EndTurn())


def test_two_that_are_knocked_over_too_far_apart_to_change_places_are_no_question(felt):
    felt.say("off C9", "off S7", "on C9", "on S7", after=1)
    check_played(felt)


def test_a_question_outlasts_the_turn_and_its_answer_comes_before_the_turns_end(felt):
    felt.say("off C9", "off C11", "on C9", "on C11", "off hour-0", "on hour-1")
    felt.wait(30)
    answer(felt, "mira", "C9")
    assert (felt.places["mira"], felt.places["katie"]) == ("C9", "C11")
    assert (commands(felt)[-1], felt.places["clock"], notices(felt)) == (do.EndTurn(), "hour-1", [])


def test_a_doubt_stays_on_show_when_the_game_asks_something(felt):
    felt.say("off C9", "off C11", "on C10", "on B9")
    send(felt.session, do.MoveClock(2), anyway=True)
    assert (felt.table.question is not None, len(questions(felt))) == (True, 2)


@pytest.fixture
def with_a_corpse(bare):
    bare.table.do(do.PlaceFigure("lookout-1", "E9"))
    bare.say("all " + " ".join(bare.places.values()))
    send(bare.session, do.Kill("lookout-1"))
    bare.start = bare.table.step
    return bare


@pytest.mark.parametrize("pause", [0.6, 3])
def test_a_dead_figure_pushed_aside_is_not_taken_for_the_one_in_the_hand(with_a_corpse, pause):
    felt = with_a_corpse
    felt.say("off C9", "off E9", "on F9", "on E9", after=pause)
    assert (commands(felt), questions(felt)) == ([], [{("katie", "F9"), ("katie", "E9")}])
    answer(felt, "katie", "E9")
    felt.wait(1)
    assert (commands(felt), notices(felt)) == ([do.Move("katie", "E9")], [(None, "F9", None)])


def test_a_dead_figure_that_is_pushed_about_by_itself_moves_nobody(with_a_corpse):
    felt = with_a_corpse
    felt.say("off E9", "on F9", "off C9", "on E9", "off F9", after=2)
    check_played(felt, ("katie", "E9"))


def test_a_spare_set_down_while_a_figure_is_in_the_hand_is_not_left_taken_for_it(felt):
    felt.say("off C9", "on D9", "on C9", after=1)
    assert (commands(felt), questions(felt)) == ([], [{("katie", "D9"), ("katie", "C9")}])


@pytest.mark.parametrize("away", [1, 5, 60])
def test_a_figure_that_is_knocked_off_and_put_back_takes_nobodys_move(felt, away):
    felt.say("off S7", after=away)
    felt.say("off C9", "on D9", "on S7", after=1)
    check_played(felt, ("katie", "D9"))


def test_a_lift_that_is_heard_of_late_withdraws_a_name_that_it_puts_in_doubt(felt):
    began, board = felt.now, Witness("other", Sense.CONTACT)
    felt.say("off C11", "on C10")
    felt.session.referee.hear([Lifted(SOMEONE, "C9", began - 1, board)])
    felt.wait(2)
    assert (commands(felt), questions(felt)) == ([], [{("katie", "C10"), ("mira", "C10")}])


def test_a_figure_that_was_never_put_on_the_board_is_asked_for(bare):
    bare.say("all " + " ".join(at for token, at in bare.places.items() if token != "mira"), after=4)
    assert notices(bare) == [("mira", None, "C11")]


def test_a_turn_that_ends_with_a_piece_still_in_the_air_guesses_nothing(felt):
    felt.say("off C9", "off C11", "on C10", "off hour-0", "on hour-1")
    assert (commands(felt), len(questions(felt))) == ([do.EndTurn()], 1)


def test_an_answer_that_is_no_legal_move_becomes_a_notice_with_the_reason(felt):
    felt.say("off C9", "off C11", "on K9", "on K8")
    answer(felt, "katie", "K9")
    felt.wait(2)
    assert (commands(felt), questions(felt), notices(felt)[0]) == ([], [], ("katie", "K9", "C9"))
    assert isinstance(felt.session.referee.differences()[0].refusal, no.TooFar)


def test_a_move_made_by_hand_answers_the_question(felt):
    felt.say("off C9", "off C11", "on C10", "on C9")
    send(felt.session, do.Move("katie", "C10"))
    send(felt.session, do.Move("mira", "C9"))
    check_played(felt, ("katie", "C10"), ("mira", "C9"))


def test_a_move_that_breaks_a_rule_is_a_notice_until_it_is_put_back(felt):
    felt.say("off C9", "on K9", after=2)
    assert (commands(felt), notices(felt)) == ([], [("katie", "K9", "C9")])
    felt.say("off K9", "on C9")
    check_played(felt)


def test_a_spare_moves_nobody_and_is_asked_about_once_someone_is_missing(felt):
    felt.say("on E9", "off C9", "on D9", "off C11")
    assert (commands(felt), questions(felt)) == ([do.Move("katie", "D9")], [])
    assert notices(felt) == [(None, "E9", None)]
    felt.wait(3)
    assert questions(felt) == [{("mira", "E9")}]


def test_a_tapped_move_and_then_the_piece_count_once(felt):
    send(felt.session, do.Move("katie", "D9"))
    assert notices(felt) == [("katie", "C9", "D9")]
    felt.say("off C9", "on D9")
    check_played(felt, ("katie", "D9"))


def test_a_dead_figure_is_taken_off_and_a_new_one_put_on_with_no_question(felt):
    cell = felt.places["jackals-1"]
    send(felt.session, do.Kill("lookout-1"))
    felt.start = felt.table.step
    felt.say(f"off {cell}", "off C9", "on D9")
    send(felt.session, do.AddFigure("bruiser"))
    felt.wait(10)
    assert notices(felt) == [("jackals-1", None, cell)]
    felt.say(f"on {cell}")
    check_played(felt, ("katie", "D9"), do.AddFigure("bruiser"))


def test_packing_up_is_not_play(felt):
    felt.say(*(f"off {place}" for place in felt.places.values()), "on D9", "on hour-1", after=0.03)
    felt.wait(1)
    assert commands(felt) == []


def test_after_a_restart_the_snapshot_is_compared_with_the_game_and_nothing_is_done(felt):
    moved = {**felt.places, "clock": "hour-1", "katie": "D9"}
    felt.boards["city"].boot += 1
    felt.say("all " + " ".join(moved.values()))
    assert (commands(felt), questions(felt)) == ([], [{("katie", "D9")}])
    assert notices(felt) == [("clock", "hour-1", "hour-0")]


def test_a_piece_that_took_anothers_place_unseen_is_not_moved_under_the_wrong_name(felt):
    moved = {**felt.places, "katie": "C10", "mira": "C9"}
    felt.boards["city"].boot += 1
    felt.say("all " + " ".join(moved.values()), "off C9", "on D9")
    assert commands(felt) == []


def test_where_the_table_says_there_is_no_sensor_a_figure_is_where_the_game_has_it(felt):
    felt.say("off C9")
    send(felt.session, do.Move("katie", "D9"))
    felt.wait(4)
    assert notices(felt) == [("katie", None, "D9")]
    felt.session.referee.dismiss(felt.session.referee.differences())
    felt.wait(7)
    felt.say("off C11", "on C10")
    check_played(felt, ("katie", "D9"), ("mira", "C10"))
