import pytest
from playwright.sync_api import expect

from companion.engine.rules.protocol import Setup
from tests.web.host import seat

pytestmark = pytest.mark.slow


def test_a_tap_on_one_phone_is_seen_on_another(serve, visit):
    host = serve("squad", Setup(2, story="free-play", with_map=False))
    first, second = (visit(host.link(seat(number))) for number in (1, 2))
    first.get_by_role("button", name="Ready-made squad").tap()
    expect(second.get_by_role("button", name="End turn")).to_be_disabled()
    first.get_by_role("button", name="End turn").tap()
    expect(second.get_by_role("button", name="End turn")).to_be_enabled()
