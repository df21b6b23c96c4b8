"""What the pages of Katie's Squad offer, with a real session and no browser."""

import random

import pytest
from markupsafe import escape

from companion.engine import games
from companion.engine.bots.bot import seat_to_act
from companion.engine.rules.protocol import Answer, Setup
from companion.engine.text.language import Language
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import steps
from companion.games.squad.rules.setup import READY_MADE
from companion.session.seat_screen import Action
from companion.session.session import Session
from companion.web.links import TABLE_ROLE, WATCH_ROLE
from companion.web.pages import Pages
from companion.web.rendering import draw
from tests.games.squad.fixtures import PACK_FILES
from tests.sessions import send
from tests.web.host import seat


class Party:
    """A game whose pages are tapped by their keys, as browsers do."""

    def __init__(self, save, setup):
        self.session = Session(games.new_game(save, PACK_FILES, setup), bot_pause=0)
        self.table, self.pages = self.session.table, Pages(self.session)

    def page(self, role):
        return self.pages.open(role, "page", "en")

    def offers(self, role):
        return {key: it for key, it in self.page(role).offers.items() if isinstance(it, Action)}

    def press(self, role, key):
        self.pages.tap(role, "page", "en", self.table.step, key)

    def tap(self, role, *labels):
        for label in labels:
            self.press(role, next(k for k, it in self.offers(role).items() if it.label == label))

    def do(self, *commands):
        """Do commands as the table, taking the first answer to whatever is asked."""
        for command in commands:
            assert send(self.session, command).refusal is None
            while asked := self.table.question:
                send(self.session, Answer(asked.options[0]))

    def reachable(self, role):
        """Gather the first command of every button on a role's page, and on those it leads to."""
        found, seen = set(), set()

        def explore(page):
            offers = [(k, it) for k, it in page.offers.items() if isinstance(it, Action)]
            found.update(it.commands[0] for _, it in offers if it.commands)
            for it in (it for _, it in offers if not it.commands and not it.is_detail):
                focus = it.focus if it.focus.cell is None else (it.focus.cell, it.focus.pick.weapon)
                if focus not in seen:
                    seen.add(focus)
                    explore(self.drawn(role, it.focus))

        explore(self.page(role))
        return found

    def drawn(self, role, focus):
        return draw(self.session, self.pages.game_page("en"), role, Language("en"), focus, "")


@pytest.fixture
def start(tmp_path):
    parties = []

    def start(story="free-play", *, with_map):
        setup = Setup(2, 1, story, with_map=with_map)
        parties.append(Party(tmp_path / f"{len(parties)}.save", setup))
        return parties[-1]

    yield start
    for party in parties:
        party.session.close()


@pytest.mark.parametrize("with_map", [True, False])
@pytest.mark.parametrize(
    "hours_skipped",
    [pytest.param(0, marks=pytest.mark.campaign), pytest.param(46, marks=pytest.mark.slow)],
)
def test_random_taps_on_the_seats_own_pages_reach_an_ending(start, with_map, hours_skipped):
    party, dice = start("betrayal", with_map=with_map), random.Random(1)
    table = party.table
    if hours_skipped:
        party.do(Answer(READY_MADE), do.ShiftClock(hours_skipped))
    while not table.view().ended:
        role, before = seat(seat_to_act(table.rules, table.state)), table.step
        offers = party.offers(role)
        ends = [key for key, it in offers.items() if it.label == "End turn"]
        key = dice.choice(ends if ends and dice.random() < 0.4 else sorted(offers))
        party.press(role, key)
        assert (table.step != before) == bool(offers[key].commands), offers[key]
    assert all("The end" in party.page(it).html for it in (seat(1), seat(2), WATCH_ROLE))


@pytest.mark.parametrize("with_map", [True, False])
def test_a_seats_pages_offer_every_choice_and_nothing_else(start, with_map):
    party = start("catch-the-deserter", with_map=with_map)
    party.do(Answer(READY_MADE), do.Award(60), do.SummonTrader(), do.SetRounds("katie", 1))
    party.do(*(do.GiveItem("mira", it) for it in ("firebomb", "shotgun", "second-mind")))
    if with_map:
        party.do(do.PlaceFigure("boris", "A15"), do.Move("mira", "D14"))
        party.do(do.PlaceFigure("shade", "C13"), do.Move("tengu", "A16"))
    party.do(do.HandIn(), do.Award(1))
    offered = {it.as_offered() for it in party.reachable(seat(1))}
    assert offered == set(party.table.choices(1))
    assert {do.Shoot, do.Buy, do.RaiseAttribute, do.Throw if with_map else do.Award} <= {
        *map(type, offered)
    }


def test_a_waiting_seat_may_read_everything_and_its_choices_are_never_listed(start, monkeypatch):
    party = start(with_map=True)
    party.do(Answer(READY_MADE), do.EndTurn())
    monkeypatch.setattr(party.table, "choices", lambda *_: pytest.fail("they are slow to list"))
    party.tap(seat(1), "Sheet: Mira")
    assert "Target link" in party.page(seat(1)).html
    party.tap(seat(1), "Shops")
    assert not any(it.commands for it in party.offers(seat(1)).values())
    assert party.page(WATCH_ROLE).offers == {}


def test_without_a_map_the_tablets_tap_budgets_hold(start):
    party, me = start(with_map=False), seat(1)
    party.do(Answer(READY_MADE), do.SummonTrader())
    lives = party.table.view().sheet("razor").lives
    party.tap(me, "Boris", "Hit")
    party.tap(me, "Earn", "+10", "+5", "Close")
    party.tap(me, "Hand in")
    cheapest = party.table.rules.config.pack.items["combat-stim"]  # he brings it to the penniless
    party.tap(me, "Shops", "Mira", f"Buy for {cheapest.price}")
    view = party.table.view()
    assert view.sheet("razor").lives < lives
    assert (view.banked, view.sheet("mira").items[-1]) == (15 - cheapest.price, cheapest.id)
    assert party.table.question is None


def test_every_page_shows_midnights_card_and_only_its_reader_can_go_on(start):
    party = start(with_map=False)
    party.do(Answer(READY_MADE), do.ShiftClock(23))
    send(party.session, do.EndTurn())
    asked = party.table.question
    assert isinstance(asked.about, steps.ReadCard)
    title = party.table.rules.config.pack.events[asked.about.card].title.en
    for role in (seat(1), seat(2), TABLE_ROLE, WATCH_ROLE):
        can_go_on = any(it.commands for it in party.offers(role).values())
        assert escape(title) in party.page(role).html
        assert can_go_on == (role in (seat(asked.seat), TABLE_ROLE))


def test_nothing_offers_to_open_a_page_while_a_card_keeps_the_stage(start):
    party = start(with_map=True)

    def openers(role):
        return {it.label for it in party.offers(role).values() if not it.commands}

    assert [openers(role) for role in (seat(1), seat(2), TABLE_ROLE)] == [set()] * 3
    party.do(Answer(READY_MADE))
    assert {"Shops", "Experience", "Sheet: Mira"} <= openers(seat(2))
    assert "Corrections" in openers(TABLE_ROLE)


def test_a_page_that_is_open_when_the_game_ends_says_so(start):
    party = start(with_map=True)
    party.do(Answer(READY_MADE))
    party.tap(seat(2), "Shops")
    party.do(do.EndGame("squad"))
    party.session.tick()
    assert all(it in party.page(seat(2)).html for it in ("open-page", 'aria-label="The end"'))


def test_the_table_corrects_lives_a_place_the_clock_and_experience(start):
    party = start(with_map=True)
    party.do(Answer(READY_MADE))
    party.tap(TABLE_ROLE, "Sheet: Mira", "−1", "−1", "Put elsewhere", "I10")
    party.tap(TABLE_ROLE, "Experience", "+5", "Corrections", "+2")
    view = party.table.view()
    mira = view.sheet("mira")
    assert (mira.full_lives - mira.lives, mira.cell, view.carried, view.hour) == (2, "I10", 5, 2)
