"""What taps come to, on real games and templates, with no network between."""

import random
import re
from contextlib import ExitStack

import pytest

from companion.engine import games
from companion.engine.rules.protocol import OK, Answer, Form, NothingToUndo, OutOfDate, Setup
from companion.engine.text.language import Language
from companion.games.squad.rules import commands as do
from companion.games.squad.screens.actions import MOVE
from companion.session.seat_screen import Action
from companion.session.session import TABLE, Session
from companion.web.links import TABLE_ROLE, WATCH_ROLE
from companion.web.offers import Control
from companion.web.pages import Pages
from tests.file_faults import full_disk
from tests.throws import die, throw
from tests.web.host import seat

EN = Language("en")
SQUAD = Setup(2, 1, "free-play")  # no story card comes between its turns
DEALT = Setup(3, 1, options={"tracking": "full"})


class Tab:
    """An open page, with every drawing that it was sent."""

    def __init__(self, pages, role, name):
        self._pages, self._role, self._name, self.drawings = pages, role, name, []
        pages.listen(role, name, "en", self.drawings.append)

    @property
    def html(self):
        return self.drawings[-1].html

    @property
    def offers(self):
        return list(self.drawings[-1].offers.values())

    def aim(self, wanted):
        """Give a tap on the button with that label, or on that control, to be made later."""
        step, _, offers = self.drawings[-1]
        key = next(key for key, it in offers.items() if getattr(it, "label", it) == wanted)
        return lambda: self._pages.tap(self._role, self._name, "en", step, key)

    def tap(self, wanted):
        self.aim(wanted)()


class Room:
    def __init__(self, session):
        self.session, self.table, self.pages = session, session.table, Pages(session)

    def open(self, role, name="page"):
        return Tab(self.pages, role, name)

    def says(self, tab, refusal):
        return self.session.words(EN).refusal(refusal) in tab.html

    def turns(self):
        return self.table.rules.turns(self.table.state)


@pytest.fixture
def start(tmp_path):
    with ExitStack() as opened:

        def start(game, setup, *, auto=False):
            save = games.new_game(tmp_path / game, games.find_pack(game), setup, auto=auto)
            opened.callback((session := Session(save, bot_pause=1)).close)
            while game == "squad" and session.table.question:
                session.submit(TABLE, None, Answer())
            return Room(session)

        yield start


def test_a_double_tap_counts_once_in_silence_and_another_phones_is_told(start):
    room = start("squad", SQUAD)
    phone, other, table = room.open(seat(1)), room.open(seat(1), "other"), room.open(TABLE_ROLE)
    first, late, tables = (tab.aim("End turn") for tab in (phone, other, table))
    for tap in (first, first, late, tables):
        tap()
    assert room.turns() == 1
    assert [room.says(tab, OutOfDate()) for tab in (phone, other, table)] == [False, True, True]
    table.tap(Control.UNDO)
    room.session.tick()
    assert not room.says(other, OutOfDate())
    phone.tap("End turn")
    assert room.turns() == 1


def test_the_table_undoes_and_redoes_only_what_it_was_shown(start):
    room = start("squad", SQUAD)
    table = room.open(TABLE_ROLE)
    table.tap("End turn")
    stale = table.aim(Control.UNDO)
    table.tap("End turn")
    stale()
    assert (room.turns(), room.says(table, OutOfDate())) == (2, True)
    for control, turns in ((Control.UNDO, 1), (Control.UNDO, 0), (Control.REDO, 1)):
        tap = table.aim(control)
        tap()
        tap()
        assert (room.turns(), room.says(table, OutOfDate())) == (turns, False)


def test_of_two_moves_of_one_figure_at_once_the_first_counts(start):
    room = start("squad", SQUAD)
    phone, table = room.open(seat(1)), room.open(TABLE_ROLE)
    moves = [it for it in phone.offers if isinstance(it, Action) and it.kind == MOVE]
    first, second = phone.aim(moves[0].label), table.aim(moves[1].label)
    first()
    second()
    assert (room.table.to_undo(),) == moves[0].commands
    assert room.says(table, OutOfDate())


def test_a_player_takes_back_their_own_act_until_somebody_else_acts(start):
    room = start("squad", SQUAD)
    first, second = room.open(seat(1)), room.open(seat(2))
    assert Control.TAKE_BACK not in first.offers
    first.tap("End turn")
    room.session.tick()
    assert Control.TAKE_BACK not in second.offers
    assert room.session.take_back(2).refusal == NothingToUndo()
    first.tap(Control.TAKE_BACK)
    assert (room.turns(), room.table.can_redo()) == (0, False)
    first.tap("End turn")
    room.session.tick()
    too_late = first.aim(Control.TAKE_BACK)
    second.tap("End turn")
    too_late()
    assert (room.turns(), Control.TAKE_BACK in first.offers) == (2, False)


def test_a_bots_reply_closes_an_act(start):
    room = start("squad", Setup(2, 1, "free-play", bots=(2,)))
    room.session.submit(1, None, do.EndTurn())
    assert room.session.own_acts.open_to(1)
    room.session.bots.play_step()
    assert room.session.take_back(1).refusal == NothingToUndo()


@pytest.mark.slow
def test_no_act_can_be_taken_back_that_brought_a_card_and_the_table_sees_no_hand(start):
    room, dice, taken_back = start("cyborg", DEALT), random.Random(0), 0
    session, table, seats = room.session, room.table, (1, 2, 3)
    public = [room.open(TABLE_ROLE), room.open(WATCH_ROLE)]
    for _ in range(40):
        actor, command = dice.choice([(it, each) for it in seats for each in table.choices(it)])
        step, deck = table.step, len(table.state.deck)
        assert not session.submit(actor, step, command).refusal
        drew, after = len(table.state.deck) != deck, table.step
        if not session.take_back(actor).refusal:
            taken_back += 1
            assert (table.step, drew) == (step, False)
            session.rewind(after)
        session.tick()
        assert public[1].offers == []
        hidden = {card for it in seats for card in _cards(table.view(it))} - _cards(table.view())
        assert not [card for card in hidden if repr(card) in repr(public[0].offers)]
    assert taken_back > 5
    assert hidden


def _cards(view):
    return set(re.findall(r"'([\w-]+)'", repr(view.sheets)))


def test_any_person_can_put_away_the_card_that_a_bot_drew(start):
    room = start("squad", Setup(3, 1, "betrayal", bots=(2, 3)))
    session, table = room.session, room.table
    for _ in range(200):
        if (asked := table.question) and asked.form is Form.READ and asked.seat != 1:
            break
        session.submit(TABLE, None, Answer() if asked else do.EndTurn())
    assert (asked.form, asked.seat in table.setup.bots) == (Form.READ, True)
    phone, step = room.open(seat(1)), table.step
    assert session.submit(2, step, Answer(OK)).refusal
    phone.tap(next(it.label for it in phone.offers if getattr(it, "commands", ()) == (Answer(OK),)))
    assert table.step > step


def test_what_is_open_outlives_the_acts_of_others_but_not_the_players_own_turn(start):
    room = start("squad", SQUAD)
    phone = room.open(seat(1))

    def labels():
        room.session.tick()
        return {it.label for it in phone.offers if isinstance(it, Action)}

    plain = labels()
    foci = (it for it in phone.offers if isinstance(it, Action) and it.focus)
    phone.tap(next(it.label for it in foci if it.focus.page))
    opened = labels()
    room.session.submit(TABLE, None, do.ShiftClock(1))
    assert labels() == opened != plain
    room.session.undo()
    room.session.submit(1, None, do.EndTurn())
    room.session.undo()
    assert labels() == plain


def test_a_full_disk_is_told_to_the_page_that_tapped(start):
    room = start("squad", SQUAD)
    phone, other = room.open(seat(1)), room.open(seat(2))
    with full_disk():
        phone.tap("End turn")
    room.session.tick()
    assert (room.turns(), "disk" in phone.html, "disk" in other.html) == (0, True, False)
    phone.tap("End turn")
    assert (room.turns(), "disk" in phone.html) == (1, False)


def test_a_page_from_before_a_restart_can_tap_at_once(start):
    room = start("squad", SQUAD)
    step, _, offers = room.open(seat(1)).drawings[-1]
    key = next(key for key, it in offers.items() if getattr(it, "label", "") == "End turn")
    Pages(room.session).tap(seat(1), "page", "en", step, key)
    assert room.turns() == 1


def test_a_read_die_is_shown_to_all_and_its_roller_corrects_it_or_confirms_an_unsure_one(start):
    room = start("cyborg", Setup(3, 1))
    for face in (6, 1, 1, 1, 2, 3, 3, 2, 5):
        room.session.submit(TABLE, None, Answer(face))
    roller, other = room.open(seat(1)), room.open(seat(2))
    throw(room.session, die(4, sure=False))
    room.session.tick()
    assert re.findall(r'class="button marked" aria-label="(\d)"', roller.html) == ["4"]
    assert "Is it 4?" not in other.html
    throw(room.session, die(3))
    room.session.tick()
    misread = room.session.dice.read[0].instead(5)
    assert 'role="img" aria-label="3"' in other.html
    assert misread not in other.offers
    roller.tap(misread)
    assert room.table.view().roll == 5
    assert 'role="img" aria-label="5"' in roller.html
