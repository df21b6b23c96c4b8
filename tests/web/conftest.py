import pytest

from tests.web.host import PHONE, Host, chromium


@pytest.fixture
def serve(tmp_path):
    """Starts games of a pack, or of a game's own by its name, and stops them afterwards."""
    hosts = []

    def serve(pack, setup):
        hosts.append(Host(tmp_path / f"{len(hosts)}.save", pack, setup))
        return hosts[-1]

    yield serve
    for host in hosts:
        host.close()


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. A fault in a page's script fails the test."""
    devices, faults = [], []

    def visit(link, size=PHONE, language="en"):
        viewport = dict(zip(("width", "height"), size, strict=True))
        devices.append(browser.new_context(viewport=viewport, locale=language, has_touch=True))
        page = devices[-1].new_page()
        page.on("pageerror", lambda fault: faults.append(fault))
        page.goto(link)
        return page

    yield visit
    for device in devices:
        device.close()
    assert faults == []
