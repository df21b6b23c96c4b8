import html
import re
from urllib.parse import urljoin

import pytest

from companion.engine.rules.pictures import Picture
from companion.engine.rules.protocol import Answer, Setup
from companion.games.cyborg.rules import commands as do
from companion.web.links import WATCH_ROLE
from tests.pictures import bare, illustrated, plain
from tests.sessions import send
from tests.web.fit import misfits
from tests.web.host import seat
from tests.web.wire import ask


def addresses_on(link):
    return [html.unescape(it) for it in re.findall(r'<img [^>]*src="([^"]+)"', ask(link).text)]


def test_a_picture_is_served_only_behind_a_links_secret(serve):
    host = serve(bare("squad") | {"pictures/katie.png": plain("red")}, Setup(2, story="free-play"))
    (address,) = set(addresses_on(link := host.link(seat(1))))
    found = ask(urljoin(link, address))
    assert (found.status, found.getheader("Content-Type")) == (200, "image/jpeg")
    assert ask(urljoin(link + "x", address)).status == 404
    assert ask(urljoin(link, address.replace("picture=", "picture=0"))).status == 404
    assert ask(urljoin(link, address + "s")).status == 404


def test_no_page_has_the_picture_of_a_card_that_is_hidden_from_it(serve):
    pack = illustrated("cyborg")
    host = serve(pack, Setup(2, 3, options={"tracking": "full"}))
    while host.ask(lambda session: session.table.question):
        host.ask(lambda session: send(session, Answer()))
    host.ask(lambda session: send(session, do.EndTurn()))
    sheet = host.ask(lambda session: session.knowledge(1).view.sheet(1))
    held = {re.sub(r"-\d+$", "", it) for it in (*sheet.store("backpack"), *sheet.store("trunk"))}
    assert held
    digests = {Picture(pack[f"pictures/deck-{card}.png"]).digest for card in held}
    assert all(it in ask(host.link(seat(1))).text for it in digests)
    public = ask(host.link(WATCH_ROLE)).text
    assert "?picture=" in public
    assert not any(it in public for it in digests)
    parts = {Picture(pack[f"pictures/deck-{it}.png"]).digest for it in held if "-" in it}
    assert parts
    assert not any(it in ask(host.link(seat(2))).text for it in parts)


@pytest.mark.slow
def test_a_browser_shows_the_pictures_and_they_fit(serve, visit):
    host = serve(illustrated("squad"), Setup(2, story="free-play"))
    page = visit(host.link(seat(1)))
    assert page.locator(".big-card img").count() == 4
    assert page.evaluate("[...document.images].every(it => it.naturalWidth === 128)")
    assert misfits(page) == []
