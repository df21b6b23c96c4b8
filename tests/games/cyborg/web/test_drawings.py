"""What each page is drawn with, and what comes of taps made at once, with no browser."""

import random
from contextlib import closing

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Answer, OutOfDate, Setup
from companion.engine.text.language import Language
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.screens.focus import OnTheMap, PlayersPage, PlayingACard, TheScrap
from companion.games.cyborg.web.page import make_page
from companion.session.seat_screen import Action
from companion.session.session import Session
from companion.web.links import TABLE_ROLE, WATCH_ROLE
from companion.web.rendering import draw
from tests.games.cyborg.fixtures import PACK_FILES
from tests.session.test_seats import with_other_cards
from tests.web.host import seat

DEALT = {"tracking": "full"}


@pytest.fixture
def session(tmp_path, setup):
    with closing(Session(games.new_game(tmp_path / "game", PACK_FILES, setup))) as session:
        yield session


@pytest.fixture
def setup():
    return Setup(3, 1, options=DEALT)


def drawn(session, role, focus=None, language="en"):
    t = Language(language)
    return draw(session, make_page(session.words(t), PACK_FILES, t), role, t, focus, "")


def buttons(session, role, focus=None):
    offers = drawn(session, role, focus).offers.values()
    return [it.commands for it in offers if isinstance(it, Action) and it.commands]


def play_until(session, is_there):
    while not is_there(view := session.table.view()):
        session.submit(None, None, Answer() if view.asking else do.EndTurn())
    return view


def two_owe(view):
    return view.roller and sum(bool(it.in_hand) for it in view.sheets) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup",
    [
        Setup(3, 1, options=DEALT | {"storing": "ask"}),
        Setup(3, 2, options=DEALT | {"stored_cards": "open"}, with_map=False),
        Setup(2, 3),
        Setup(2, 4, with_map=False),
    ],
)
def test_a_seats_page_has_a_button_for_all_that_it_may_do(session):
    """A phone discards and passes for itself, so it has no button to answer for those."""
    table, dice = session.table, random.Random(1)
    for _ in range(45):
        offered = {n: buttons(session, seat(n)) for n in range(1, table.rules.players + 1)}
        is_side_by_side = isinstance(table.view().asking, steps.PutAway | steps.CardMoment)
        for n, found in offered.items():
            due = {it for it in table.choices(n) if not (is_side_by_side and it.tag == "answer")}
            assert {it[0].as_offered() for it in found} - {Answer()} == due
        taps = [(n, it) for n, found in offered.items() for it in found]
        if not taps:
            break
        kind = dice.choice(sorted({it[0].tag for _, it in taps} - {"nobody-can-finish"}))
        n, commands = dice.choice([it for it in taps if it[1][0].tag == kind])
        assert not session.submit(n, table.step, *commands).refusal


def test_a_page_is_the_same_whatever_the_others_hold(session):
    table, dice = session.table, random.Random(1)
    foci = [None, PlayersPage(2), TheScrap(1), OnTheMap("road-1")]

    def pages(role):
        return [drawn(session, role, focus, "ru") for focus in foci]

    def check():
        state = table.state
        for role in (seat(1), seat(2), seat(3), TABLE_ROLE, WATCH_ROLE):
            before = pages(role)
            table.state = with_other_cards(state, role.seat, dice)
            assert pages(role) == before
            if role.seat:
                table.state = with_other_cards(state, None, dice)
                assert pages(role) != before, "a seat's own cards are on its page"
            table.state = state

    view = play_until(session, two_owe)
    check()
    session.submit(None, None, do.Roll(1), do.Fight(view.player % 3 + 1), anyway=True)
    play_until(session, lambda view: isinstance(view.asking, steps.CardMoment))
    check()


def test_two_discards_and_a_roll_from_one_step_all_count(session):
    view = play_until(session, two_owe)
    step, debtors = session.table.step, [it.seat for it in view.sheets if it.in_hand]
    for debtor in debtors:
        assert not session.submit(debtor, step, do.PutAway("new", debtor)).refusal
    assert not session.submit(view.player, step, do.Roll(), Answer()).refusal
    assert session.table.view().roll


def test_a_late_discard_counts_after_the_turn_has_passed_but_not_for_the_next_card(session):
    view = play_until(session, two_owe)
    step, (first, second) = session.table.step, [it.seat for it in view.sheets if it.in_hand]
    session.submit(view.player, step, do.Roll(1))
    session.submit(None, None, do.EndTurn(), Answer())
    assert session.table.view().player != view.player
    assert not session.submit(first, step, do.PutAway("trunk-1", first)).refusal
    session.submit(None, None, do.PutAway("new", second))
    assert session.table.view().sheet(second).in_hand, "it has drawn another meanwhile"
    assert session.submit(second, step, do.PutAway("trunk-1", second)).refusal == OutOfDate()


@pytest.mark.parametrize("setup", [Setup(2, 1)])
def test_passes_at_once_both_count_unless_a_card_has_been_played(session):
    view, table = play_until(session, lambda view: not view.asking), session.table
    session.submit(None, None, do.Fight(3 - view.player), Answer(6), Answer(1), anyway=True)
    step = table.step
    session.submit(1, step, do.PlayCard("virus", 1))
    assert session.submit(2, step, do.Pass(2)).refusal == OutOfDate()
    step = table.step
    assert [session.submit(n, step, do.Pass(n)).refusal for n in (2, 1)] == [None, None]
    assert table.view().contest is None


@pytest.mark.parametrize("setup", [Setup(2, 1)])
def test_the_table_can_act_for_anyone_and_correct_and_a_watcher_can_do_nothing(session):
    view = play_until(session, lambda view: not view.asking)
    other = 3 - view.player
    head = f"{view.sheet(other).character}-head"
    on_a_mat = {do.Fit(head, other), do.SetPart(other, "head", head), do.SetTurn(other)}
    for focus, commands in {
        PlayersPage(other): on_a_mat,
        OnTheMap("road-1"): {do.PlacePawn(other, "road-1")},
        PlayingACard(view.player): {do.PlayCard("laser", view.player)},
    }.items():
        assert commands <= {it[0] for it in buttons(session, TABLE_ROLE, focus)}
        assert not commands & {it[0] for it in buttons(session, seat(view.player), focus)}
    assert not drawn(session, WATCH_ROLE).offers


def test_a_phone_and_the_tables_page_never_ask_to_be_passed_round(session):
    play_until(session, two_owe)
    for role in (seat(1), seat(2), seat(3), TABLE_ROLE):
        assert "Pass to" not in drawn(session, role).html


def test_the_table_keeps_its_map_while_a_seat_needs_the_room(session):
    owing = next(it.seat for it in play_until(session, two_owe).sheets if it.in_hand)
    roles = seat(owing), TABLE_ROLE, WATCH_ROLE
    assert ['id="map"' in drawn(session, it).html for it in roles] == [False, True, True]
