"""Katie's Squad in a real browser: with the real app beside it, and on every size of screen."""

import pytest
from playwright.sync_api import expect

from companion.engine.rules.protocol import Answer, Setup
from companion.engine.text.language import Language
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.setup import READY_MADE
from companion.web.links import TABLE_ROLE
from companion.web.server import Server
from tests.games.squad.fixtures import PACK_FILES
from tests.sessions import send
from tests.web.fit import hurry, misfits
from tests.web.host import PHONE, TABLET, seat

pytestmark = pytest.mark.slow


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


class Phone:
    """A seat's page of the app's game. The app runs on this thread, so it runs while we wait."""

    def __init__(self, tablet, page, server, number):
        self._tablet, self.page, self.taps = tablet, page, 0
        page.evaluate(
            "it => { setTimeout(() => location.assign(it)) }", server.address_of(seat(number))
        )
        tablet.wait_for(server.guests)
        hurry(page)

    def wait_to_see(self, words):
        self._tablet.wait_for(lambda: words in self.page.inner_text("#screen"))

    def catch_up(self):
        step = str(self._tablet.session.table.step)
        self._tablet.wait_for(lambda: self.page.get_attribute("#screen", "data-step") == step)

    def tap(self, *names):
        for name in names:
            self.catch_up()
            self._tablet.wait_for(button(self.page, name).count)
            button(self.page, name).tap()
            self._tablet.wait_for(lambda: not self.page.locator("[aria-busy]").count())
            self.taps += 1


def test_a_phone_and_the_tablet_play_through_a_midnight(tablet, visit, request):
    tablet.shell.start_game(PACK_FILES, Setup(2, 1, "free-play", with_map=True))
    session = tablet.session
    server = Server(session)
    request.addfinalizer(server.stop)
    phone = Phone(tablet, visit("about:blank"), server, 1)
    phone.tap("Ready-made squad")
    send(session, do.PlaceFigure("razor", "C12"))
    lives, phone.taps = tablet.view.sheet("razor").lives, 0

    phone.tap("C14", "Razor", "Hit", "C15", "B15", "A15", "End turn")
    assert [tablet.view.sheet(it).cell for it in ("katie", "boris", "mira", "tengu")] == [
        *("C14", "C15", "B15", "A15")
    ]
    assert tablet.view.sheet("razor").lives < lives
    phone.catch_up()
    expect(button(phone.page, "End turn")).to_be_disabled()

    send(session, do.ShiftClock(20))
    tablet.settle()
    tablet.tap("END TURN")
    phone.tap("End turn")
    tablet.tap("END TURN")
    card = session.words(Language("en")).question(session.table.question, tablet.view)
    phone.wait_to_see(card.aloud[0])
    assert tablet.shows(card.aloud[0])
    tablet.tap("Next")
    while asked := session.table.question:
        label = session.screen(asked.seat, Language("en")).answers[0].label
        (phone if asked.seat == 1 else tablet).tap(label)
    phone.wait_to_see("Day 2")
    assert tablet.view.day == 2


@pytest.mark.parametrize(
    ("with_map", "role", "size", "language"),
    [(True, seat(1), PHONE, "ru"), (False, seat(1), PHONE, "ru"), (True, TABLE_ROLE, TABLET, "en")],
)
def test_the_pages_fit(serve, visit, with_map, role, size, language):
    host, t = serve(PACK_FILES, Setup(2, 1, "free-play", with_map=with_map)), Language(language)
    page, names = (
        hurry(visit(host.link(role), size, language)),
        host.ask(lambda it: it.words(t).names),
    )

    def check(*commands, tap="", then):
        for command in commands:
            assert host.ask(lambda session, it=command: send(session, it)).refusal is None
        expect(page.locator("#screen")).to_have_attribute(
            "data-step", str(host.ask(lambda it: it.table.step))
        )
        if tap:
            button(page, tap).tap()
        expect(button(page, then)).to_be_visible()
        assert misfits(page) == []

    check(then=t("Ready-made squad"))
    near = [do.PlaceFigure("razor", "C13")] if with_map else []
    check(
        Answer(READY_MADE), do.Award(20), do.GiveItem("katie", "firebomb"), *near, then=t("Sheet")
    )
    check(tap=t("Sheet"), then=t("Close"))
    check(tap=t("Close"), then=t("Sheet"))
    check(tap=names.figure("razor" if with_map else "katie"), then=t("Hit"))
    check(tap=t("Enter the dice"), then=t("Roll for me") if with_map else t("Take back"))


def test_the_map_is_fetched_beforehand_and_the_die_pad_hides_none_of_it(serve, visit):
    host = serve(PACK_FILES, Setup(2, 1, "free-play", with_map=True))
    page = hurry(visit(host.link(seat(1))))
    expect(page.locator("body[style*='map.jpg']")).to_be_attached(timeout=30_000)
    for command in (Answer(READY_MADE), do.PlaceFigure("razor", "C13")):
        host.ask(lambda session, it=command: send(session, it))
    expect(page.locator("#screen")).to_have_attribute(
        "data-step", str(host.ask(lambda it: it.table.step))
    )
    for name in ("Razor", "Enter the dice"):
        button(page, name).tap()
    pad, city = (page.locator(it).bounding_box() for it in (".dock .prompt", ".map"))
    assert city["y"] + city["height"] <= pad["y"]
    expect(button(page, "Roll for me")).to_be_in_viewport(ratio=1)
    for figure in ("Katie", "Razor"):
        expect(page.locator(f".mark[aria-label^={figure}]")).to_be_in_viewport(ratio=0.9)
