"""The lit ends of a move, under a finger that is wider than they are."""

import pytest
from playwright.sync_api import expect

from companion.engine.bots.bot import seat_to_act
from companion.engine.rules.protocol import Answer, Setup
from companion.games.cyborg.rules import commands as do
from tests.games.cyborg.fixtures import PACK_FILES, built_in_pack
from tests.web.host import seat


@pytest.mark.slow
def test_a_tap_that_just_misses_a_light_moves_there(serve, visit):
    def roll_to_move(session):
        table = session.table
        for _ in range(50):
            if table.view().roll:
                return seat_to_act(table.rules, table.state)
            session.submit(None, None, Answer() if table.question else do.Roll())
        return pytest.fail(f"Nobody came to move: {table.view().asking}")

    host = serve(PACK_FILES, Setup(2, 1, options={"tracking": "full"}))
    mover = host.ask(roll_to_move)
    page = visit(host.link(seat(mover)))
    light = min(page.locator(".light.end").all(), key=lambda it: it.bounding_box()["y"])
    box, place = light.bounding_box(), light.get_attribute("data-key").removeprefix("end-")
    assert box["height"] / 2 < 20
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - 20)
    expect(page.locator(".light")).to_have_count(0)
    assert host.ask(lambda it: it.table.view().sheet(mover).place) == place


@pytest.mark.slow
def test_the_zoom_button_covers_no_spot_of_the_whole_map(serve, visit):
    host, roads = serve(PACK_FILES, Setup(2, 1)), built_in_pack().roads
    while host.ask(lambda it: it.table.question):
        host.ask(lambda it: it.submit(None, None, Answer()))
    page = visit(host.link(seat(1)), size=(640, 360))
    expect(page.locator(".mark.piece").first).to_be_visible()
    zoom = page.get_by_role("button", name="Zoom")
    if page.locator(".map.near").count():
        zoom.click()
    expect(page.locator(".map.near")).to_have_count(0)
    button, world = zoom.bounding_box(), page.locator(".world").bounding_box()
    scale, margin = world["width"] / roads.size[0], 7

    def is_covered(x, y):
        across, down = world["x"] + x * scale - button["x"], world["y"] + y * scale - button["y"]
        return all(-margin < it < button["width"] + margin for it in (across, down))

    assert [spot for spot, centre in roads.centres.items() if is_covered(*centre)] == []
