"""Discards and passes that are made in any order, while play goes on (C8, C9, C20)."""

import random
from dataclasses import replace

import pytest

from companion.engine.rules.protocol import OK, Answer, AnswerFirst, NotAnOption, NothingAsked
from companion.games.cyborg.bots.bot import CyborgBot
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import refusals as no
from companion.games.cyborg.rules import steps
from tests.games.cyborg.fixtures import Wasteland, built_in_pack, full_set, midgame


def fill(table, seat, owner):
    cards = full_set(owner)
    return table.give(seat, backpack=cards[:2], trunk=cards[2:6])


def owing(deck=("spare-virus", "spare-cancel", "spare-mine"), **options):
    """Anvil is to roll, with room to spare. Spark and Viper have each drawn a card too many."""
    table = fill(fill(midgame(**options), 2, "viper"), 3, "spark").having(turn=3, deck=deck)
    table.do(do.Roll(1), do.Move("start-6"))
    assert table.question.about == steps.PutAway(2)
    return table


def debts(table):
    return [len(player.in_hand) for player in table.state.players]


def test_c9_everyone_draws_before_anyone_discards_and_one_tablet_is_asked_clockwise():
    table = owing()
    assert debts(table) == [0, 1, 1]
    table.answer("new")
    assert table.question.about == steps.PutAway(3)
    table.answer("new")
    assert (table.question, debts(table)) == (None, [0, 0, 0])


def test_c8_discards_give_the_same_game_in_either_order():
    asked, unasked = owing(), owing()
    asked.answer("trunk-2", "new")
    unasked.do(do.PutAway("new", 3), do.PutAway("trunk-2", 2))
    assert unasked.state == asked.state


def test_c8_only_a_debtor_may_put_a_card_away_and_only_in_an_offered_way():
    table = owing()
    assert table.objection(do.PutAway("new", 1)) == NothingAsked()
    assert isinstance(table.objection(do.PutAway("trunk", 3)), NotAnOption)


def test_c8_the_mover_plays_on_and_the_debts_are_asked_for_at_the_next_turn():
    table = owing()
    table.do(do.Roll(1), do.PutAway("new", 3), do.Move("a"))
    assert (table.state.turn, table.question.about) == (2, steps.PutAway(2))
    assert table.objection(do.Roll(1)) == AnswerFirst()


def test_c8_a_debtor_uses_no_card_while_the_others_may():
    table = owing().give(1, trunk=["anvil-head"])
    assert table.objection(do.Scrap("spark-head", 3)) == no.OnlyBeforeTheRoll()
    table.do(do.Fit("anvil-head", 1), do.PutAway("new", 3), do.Scrap("spark-head", 3))
    assert table.question.about == steps.PutAway(2)


@pytest.mark.parametrize(
    ("move", "debtors"),
    [
        (do.Fight(3), [3]),
        (do.Move("scrapyard"), [2, 3]),
        (do.Move("armoury"), [2, 3]),
        (do.Move("lair"), [2, 3]),
        (do.Move("laboratory"), []),
    ],
)
def test_c8_a_debt_is_paid_before_whatever_it_could_change(move, debtors):
    table = owing()
    table.do(do.Roll(6), move)
    for seat in debtors:
        assert table.question.about == steps.PutAway(seat)
        table.answer("new")
    assert isinstance(table.question.about, steps.Visit | steps.RollContest)


def test_c25_the_cyberpolice_wait_for_the_discards_and_a_teleport_does_not():
    table = owing().give(1, trunk=["anvil-police", "spare-teleport"])
    assert table.objection(do.PlayCard("police", 1)) == no.PoliceNotNow()
    table.do(do.PlayCard("teleport", 1))
    assert (table.question.about, debts(table)) == (steps.ChooseLocation(1), [0, 1, 1])


def test_c15_the_loser_respawns_while_the_winner_finds_room_for_the_prize():
    table = fill(midgame(), 1, "viper").give(2, "spark-head")
    table.do(do.Roll(6), do.Fight(2), Answer(6), Answer(2), Answer(OK))
    assert (table.question.about, table.view.roller) == (steps.PutAway(1), 2)
    table.do(do.Roll(4))
    assert (table.sheet(2).place, table.question.about) == ("start-4", steps.PutAway(1))


def test_a_game_that_was_saved_between_two_draws_goes_on():
    table = owing()
    third = replace(table.state.players[2], in_hand=())
    table.having(
        players=(*table.state.players[:2], third),
        deck=table.state.players[2].in_hand,
        agenda=(steps.PutAway(2), steps.Draw(3), steps.LookAhead()),
    )
    assert table.objection(do.Roll()) == AnswerFirst()
    table.do(do.PutAway("new", 2))
    assert (table.question.about, debts(table)) == (steps.PutAway(3), [0, 0, 1])


@pytest.mark.parametrize("tracking", ["full", "light"])
def test_c20_one_contestants_pass_leaves_the_other_their_moment(tracking):
    table = midgame(tracking=tracking).give(2, "spark-head", "spark-torso")
    if tracking == "full":
        table.give(1, trunk=["spare-virus"])
    table.do(do.Roll(6), do.Fight(2), Answer(6), Answer(2), do.Pass(2))
    assert table.objection(do.Pass(2)) == table.objection(do.Pass(3)) == NothingAsked()
    table.do(do.PlayCard("virus", 1), do.Pass(1))
    assert table.question.about == steps.CardMoment((2,))
    table.do(do.Pass(2))
    assert table.question.about == steps.TakeLoot(1, 2, "fight")


@pytest.mark.parametrize("options", [{}, {"storing": "ask", "stores": "sorted"}])
def test_delaying_every_discard_changes_nothing(options):
    """Two tables play the same moves. One discards when asked, the other as late as it may."""
    rolls_past = 0
    for seed in range(3):
        prompt, late = (
            Wasteland(4, pack=built_in_pack(), seed=seed, tracking="full", **options) for _ in "ab"
        )
        bot, dice = CyborgBot(prompt.rules, seed), random.Random(seed)

        def pay(table, seat):
            table.do(do.PutAway(table.rules.view(table.state, seat).ways_to_put_away[-1], seat))

        while not prompt.state.ended and prompt.state.turns < 16:
            asked = prompt.question
            if asked and isinstance(asked.about, steps.PutAway):
                pay(prompt, asked.seat)
                continue
            seat = asked.seat if asked else prompt.state.turn
            command = bot.choose(
                prompt.rules.view(prompt.state, seat), prompt.rules.choices(prompt.state, seat)
            )
            command = Answer(dice.choice(asked.options)) if asked and asked.chance else command
            while isinstance(late.view.asking, steps.PutAway) and (
                isinstance(command, Answer) or late.objection(command)
            ):
                pay(late, late.question.seat)
            rolls_past += command == do.Roll() and any(debts(late))
            prompt.do(command), late.do(command)
        assert late.state.turns == prompt.state.turns
        for table in (prompt, late):
            table.having(ended=None, agenda=(), roll=1)
            while any(debts(table)):
                pay(table, next(seat for seat, n in enumerate(debts(table), 1) if n))
        assert late.state.players == prompt.state.players
        assert {*late.state.scrap, *late.state.gone} == {*prompt.state.scrap, *prompt.state.gone}
    assert rolls_past
