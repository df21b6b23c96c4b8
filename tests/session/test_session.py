import pytest

from companion.engine import games
from companion.engine.rules.protocol import Answer, NotOffered, OutOfDate
from companion.engine.text.language import Language
from companion.games.cyborg.rules import commands as cyborg
from companion.games.squad.rules import commands as do
from companion.session.session import TABLE
from tests.sessions import send, session_at

ENGLISH, RUSSIAN = Language("en"), Language("ru")


@pytest.fixture
def session(sit_down):
    return session_at(sit_down())


@pytest.fixture
def on_the_map(sit_down):
    return session_at(sit_down(players=2, story="betrayal", with_map=True, bots=(2,)))


def moves_of(session, figure):
    return [
        it for it in session.knowledge(1).choices if isinstance(it, do.Move) and it.figure == figure
    ]


def test_corrections_and_overruling_belong_to_the_table(session):
    assert session.submit(1, None, do.ShiftClock(1)).refusal == NotOffered()
    assert session.submit(1, None, do.EndTurn(), anyway=True).refusal == NotOffered()
    assert session.submit(2, None, do.EndTurn()).refusal == NotOffered()
    assert session.table.view().time == 0
    assert session.submit(TABLE, None, do.ShiftClock(1)).refusal is None


@pytest.mark.parametrize("seat", [0, -1, 4])
def test_a_seat_that_is_not_at_the_table_can_neither_act_nor_look(session, seat):
    assert session.submit(seat, None, do.EndTurn()).refusal == NotOffered()
    with pytest.raises(ValueError, match="no seat"):
        session.screen(seat, ENGLISH)


@pytest.mark.parametrize("command", [do.EndTurn(), do.Award(3)], ids=lambda it: it.tag)
def test_a_double_tap_is_done_once(session, command):
    step = session.table.step
    replies = [session.submit(TABLE, step, command) for _ in range(2)]
    assert [reply.refusal for reply in replies] == [None, OutOfDate()]
    session.undo()
    assert session.table.step == step


def test_a_tap_on_an_older_screen_holds_if_it_still_means_the_same(on_the_map):
    session, step, move = on_the_map, on_the_map.table.step, moves_of(on_the_map, "katie")[0]
    send(session, do.Award(3))
    assert session.submit(1, step, move).refusal is None


@pytest.mark.parametrize("meanwhile", ["the cell is taken", "the step is undone", "a round passes"])
def test_and_is_refused_if_it_does_not(on_the_map, meanwhile):
    session = on_the_map
    send(session, do.Award(3))
    step, move = session.table.step, moves_of(session, "katie")[0]
    if meanwhile == "the cell is taken":
        send(session, do.PlaceFigure("boris", move.to))
    elif meanwhile == "the step is undone":
        session.undo()
    else:
        send(session, do.EndTurn())
        session.play_bots()
    before = session.table.state
    assert session.submit(1, step, move).refusal == OutOfDate()
    assert session.table.state == before


def test_the_table_can_neither_spend_a_bots_cards_nor_learn_them_by_trying(sit_down):
    table = sit_down(pack=games.find_pack("cyborg"), story=None, with_map=True, bots=(2,))
    session, cards = session_at(table), table.view().cards_in_game
    assert table.state.players[1].held
    tries = (kind(card, 2) for card in cards for kind in (cyborg.Scrap, cyborg.PlayCard))
    assert {send(session, each, anyway=True).refusal for each in tries} == {NotOffered()}


def test_a_listener_that_raises_harms_no_other(session, caplog):
    heard = []
    session.subscribe(lambda _: 1 / 0)
    unsubscribe = session.subscribe(heard.append)
    assert send(session, do.EndTurn()).refusal is None
    assert (len(heard), "ZeroDivisionError" in caplog.text) == (1, True)
    unsubscribe()
    send(session, do.EndTurn())
    assert len(heard) == 1


def test_a_screens_own_fault_is_raised_once_the_others_have_heard(session):
    heard = []
    session.subscribe(lambda _: 1 / 0, reraise=True)
    session.subscribe(heard.append)
    with pytest.raises(ZeroDivisionError):
        send(session, do.EndTurn())
    assert (len(heard), session.table.view().time) == (1, 1)


def test_bots_rest_before_each_step(on_the_map):
    session = on_the_map
    send(session, do.EndTurn())
    step = session.table.step
    for seconds in (5, 0.3, 0.3):  # the first tick may have begun before the turn passed
        session.tick(seconds)
    assert session.table.step == step
    session.tick(0.3)
    assert session.table.step > step


def test_each_seat_has_the_news_in_its_own_language_until_it_dismisses_them(session):
    send(session, do.SummonTrader())
    assert session.screen(1, ENGLISH).news != session.screen(1, RUSSIAN).news != ()
    session.news.dismiss(1)
    assert session.screen(1, ENGLISH).news == ()
    assert session.screen(2, ENGLISH).news != ()


def test_only_the_seat_that_is_asked_has_the_prompt(sit_down):
    session = session_at(sit_down(auto=False))
    asked, other = session.screen(1, ENGLISH), session.screen(2, ENGLISH)
    assert asked.prompt == session.screen(TABLE, ENGLISH).prompt is not None
    assert (other.prompt, other.answers, other.hint.line) == (None, (), "To play: Player 1.")
    assert session.submit(2, other.step, Answer()).refusal == NotOffered()
