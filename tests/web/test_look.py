"""The shared page in a real browser: how it holds still, signals, and finds its host again."""

import re
import time

import pytest
from playwright.sync_api import expect

from companion.engine.rules.protocol import Answer, Setup
from companion.engine.rules.setup_changes import SetName
from companion.games.cyborg.rules.commands import Roll
from companion.games.squad.rules.commands import EndTurn, Wound
from companion.session.session import TABLE
from companion.web.connections import LOOPBACK
from companion.web.links import TABLE_ROLE, WATCH_ROLE
from companion.web.server import Server
from tests.web.fit import hurry, misfits
from tests.web.host import TABLET, seat

pytestmark = pytest.mark.slow

NAME = "<i>Max</i> & {{ 7 }}"


def do(host, *commands):
    assert not host.ask(lambda session: session.submit(TABLE, None, *commands)).refusal


def squad(serve, *, with_map=False):
    """Start Katie's Squad, and give the first answer to each question before the first turn."""
    host = serve("squad", Setup(2, story="free-play", names=("Ann", NAME), with_map=with_map))
    while asked := host.ask(lambda session: session.knowledge(TABLE).question):
        do(host, Answer(asked.options[0]))
    return host


def cyborg(serve, *, with_map=True):
    """Start Cyborg War, and play until the first player may roll to move."""
    host = serve("cyborg", Setup(2, names=("Ann", NAME), with_map=with_map))
    do(host, Answer(6), Answer(1))
    while asked := host.ask(lambda session: session.knowledge(TABLE).question):
        do(host, Answer(asked.options[0]))
    return host


def step_of(host):
    return host.ask(lambda session: session.table.step)


def caught_up(page, host):
    expect(page.locator("#screen")).to_have_attribute("data-step", str(step_of(host)))


def button(page, name):
    return page.get_by_role("button", name=name)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def linger(page):
    """Make the moment of a stray touch outlast the test, however slow the machine is."""
    page.evaluate("document.body.style.setProperty('--moment', '600000ms')")


def taps_sent(page):
    """Give a function that counts the taps which the page sends from now on."""
    page.evaluate("""() => {
        const send = fetch;
        window.taps = 0;
        window.fetch = (address, more) => ((taps += more.method === "POST"), send(address, more));
    }""")
    return lambda: page.evaluate("taps")


def test_a_page_keeps_its_tab_scroll_and_focus_and_signals_its_go_and_the_news(serve, visit):
    host = squad(serve)
    page = visit(host.link(seat(2)), (360, 400))
    page.evaluate("""() => {
        window.felt = [];
        navigator.vibrate = () => felt.push("buzz");
        OscillatorNode.prototype.start = () => felt.push("note");
        OscillatorNode.prototype.stop = () => {};
    }""")
    expect(page).to_have_title(f"{NAME} · Tableside")
    expect(page.locator(".who")).to_have_text(NAME)
    tab = page.get_by_role("tab").nth(1)
    tab.tap()
    tab.focus()
    panel = page.locator(".panel.open")
    scrolled = panel.evaluate("it => ((it.scrollTop = 30), it.scrollTop)")
    assert scrolled == 30
    places = [page.locator(it).bounding_box() for it in ("main", "nav", ".bar > .main")]

    do(host, Wound("boris", 1))
    expect(page.locator("#banner")).to_contain_text("Boris")
    assert page.evaluate("felt") == []
    do(host, EndTurn())
    expect(page).to_have_title(f"Your go · {NAME} · Tableside")
    assert page.evaluate("felt") == ["buzz", "note", "note"]
    expect(tab).to_have_attribute("aria-selected", "true")
    expect(tab).to_be_focused()
    assert panel.evaluate("it => it.scrollTop") == scrolled
    assert [page.locator(it).bounding_box() for it in ("main", "nav", ".bar > .main")] == places


def test_a_double_tap_is_one_tap(serve, visit):
    host = squad(serve)
    page = visit(host.link(TABLE_ROLE), TABLET)
    linger(page)
    sent, spot = taps_sent(page), middle(button(page, "End turn"))
    page.touchscreen.tap(*spot)
    expect(button(page, "End turn")).to_have_accessible_description(re.compile(re.escape(NAME)))
    page.touchscreen.tap(*spot)
    assert sent() == 1
    button(page, "End turn").press("Enter")
    expect(button(page, "End turn")).to_have_accessible_description(re.compile("Ann"))


def test_a_button_that_has_just_taken_the_place_of_another_is_not_pressed(serve, visit):
    host = cyborg(serve, with_map=False)
    page = visit(host.link(seat(1)))
    linger(page)
    sent, main = taps_sent(page), page.locator(".bar > .main")
    expect(main).to_have_accessible_name("Roll for me")
    do(host, Roll(3))
    expect(main).to_have_accessible_name("On the road")
    page.touchscreen.tap(*middle(main))
    assert sent() == 0


def test_the_tap_after_a_flick_of_the_map_is_not_lost(serve, visit):
    host = cyborg(serve)
    do(host, Roll(3))
    page = hurry(visit(host.link(seat(1))))
    touch, (x, y) = page.context.new_cdp_session(page), middle(page.locator(".map"))
    began = time.time()
    for frame, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
        fingers = [{"x": x - 100 + 40 * frame, "y": y}] if kind != "touchEnd" else []
        flick = {"type": kind, "touchPoints": fingers, "timestamp": began + frame / 60}
        touch.send("Input.dispatchTouchEvent", flick)
    was_near = page.locator(".map.near").count()
    page.locator(".map .zoom").tap()
    expect(page.locator(".map.near")).to_have_count(1 - was_near)


def test_a_map_pans_pinches_and_keeps_its_place_and_a_drag_is_no_tap(serve, visit):
    host = cyborg(serve)
    do(host, Roll(3))
    page = hurry(visit(host.link(seat(1))))
    sent, world = taps_sent(page), page.locator(".world")
    mark = page.locator(".map").get_by_role("button", name="Start").first
    touch = page.context.new_cdp_session(page)

    def stroke(*steps):
        """Put fingers down at the first step's points, move them through the others, and lift."""
        kinds = ("touchStart", *("touchMove" for _ in steps[1:]), "touchEnd")
        for kind, points in zip(kinds, (*steps, []), strict=True):
            fingers = [{"x": x, "y": y} for x, y in points]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    (x, y), before = middle(page.locator(".map")), world.bounding_box()
    stroke([(x - 30, y), (x + 30, y)], [(x - 60, y), (x + 60, y)])
    assert world.bounding_box()["width"] == pytest.approx(2 * before["width"], rel=0.01)
    stroke([(x - 150, y)], [(x, y)], [(x + 150, y)])
    stroke([(x - 150, y)], [(x, y)], [(x + 150, y)])
    assert world.bounding_box()["x"] == pytest.approx(page.locator(".map").bounding_box()["x"])

    mark.hover()
    x, y = middle(mark)
    page.mouse.down()
    page.mouse.move(x - 40, y, steps=2)
    page.mouse.up()
    assert middle(mark) == pytest.approx((x - 40, y), abs=2)
    assert sent() == 0

    size = mark.bounding_box()["width"]
    page.mouse.wheel(0, -60)
    expect(mark).not_to_have_js_property("offsetWidth", round(size))
    assert middle(mark) == pytest.approx((x - 40, y), abs=3)

    chosen = world.bounding_box()
    do(host, SetName(2, "Maxim"))
    caught_up(page, host)
    assert world.bounding_box() == pytest.approx(chosen, abs=1)

    mark.tap()
    expect(mark).to_have_count(0)
    assert sent() == 1

    x, y = middle(page.locator(".map"))
    stroke([(x + 150, y)], [(x - 150, y)])
    expect(page.locator(".mark.piece").first).not_to_be_in_viewport()
    host.ask(lambda session: session.undo())
    expect(page.locator(".mark.piece").first).to_be_in_viewport()
    for _ in range(2):
        stroke([(x, y - 100)], [(x, y + 150)])
    zoom = button(page, "Zoom").bounding_box()
    assert world.bounding_box()["y"] > zoom["y"] + zoom["height"]
    button(page, "Zoom").click()
    assert world.bounding_box()["width"] <= 360


def test_a_phone_outlives_its_host_and_is_told_when_its_link_is_void(serve, visit, tmp_path):
    host = squad(serve)

    def start(session):
        host.server = Server(session, LOOPBACK, folder=tmp_path)

    host.ask(lambda session: (host.server.stop(), start(session)))
    page = visit(host.link(seat(2)))
    offline = page.get_by_text("No connection to the table")
    expect(offline).to_be_hidden()
    host.ask(lambda _: host.server.stop())
    expect(offline).to_be_visible()
    do(host, EndTurn())
    host.ask(start)
    expect(offline).to_be_hidden(timeout=15_000)
    button(page, "End turn").tap()
    expect(button(page, "End turn")).to_be_disabled()

    host.ask(lambda _: host.server.renew())
    expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()
    assert "Ann" not in page.content()
    assert page.reload().status == 404
    expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_each_phone_remembers_its_language(serve, visit):
    host = squad(serve)
    page, other = (visit(host.link(seat(1))) for _ in range(2))
    button(page, "Menu").tap()
    assert misfits(page) == []
    button(page, "Русский").tap()
    expect(button(page, "Меню")).to_be_visible()
    page.goto(host.link(seat(1)))
    expect(button(page, "Меню")).to_be_visible()
    expect(button(other, "Menu")).to_be_visible()


def test_the_table_undoes_and_a_watcher_sees_it_with_nothing_to_press(serve, visit):
    host = squad(serve)
    table, watcher = (hurry(visit(host.link(it), TABLET)) for it in (TABLE_ROLE, WATCH_ROLE))
    do(host, Wound("razor", 99))
    expect(watcher.locator("#banner .highlight")).to_contain_text("Razor")
    after = step_of(host)
    caught_up(table, host)
    button(table, "Undo").tap()
    expect(watcher.locator("#screen")).not_to_have_attribute("data-step", str(after))
    button(table, "Redo").tap()
    expect(watcher.locator("#screen")).to_have_attribute("data-step", str(after))
    expect(watcher.locator("button[value], button:disabled")).to_have_count(0)
    for size in (TABLET, (820, 1180), (640, 360), (1920, 1080)):
        table.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        assert misfits(table) == []


def test_the_fit_check_finds_each_kind_of_fault(visit):
    page = visit("about:blank")
    page.set_content("""<body style="background: white">
        <button style="width: 60px; height: 30px">Low</button>
        <p style="white-space: nowrap; margin-left: 340px">Too far to the right</p>
        <p style="color: #aaa">Pale</p>
        <p style="height: 6px; overflow: hidden">Sliced</p>
        <p style="height: 6px; overflow: auto">Scrolls</p>
        <p style="margin: 0">Under</p><p style="margin-top: -1em">Over</p>""")
    assert misfits(page) == [
        'small: button "Low"',
        'sticks out: p "Too far to the right"',
        'faint: p "Pale"',
        'cut off: p "Sliced"',
        'overlap: p "Under" and p "Over"',
    ]
