"""Takes the manual's picture of phones' pages: `python -m tests.ui.phone_screenshots [FOLDER]`."""

import sys
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.rules.protocol import Answer, Setup
from companion.games.cyborg.rules.commands import Travel
from companion.games.squad.rules.commands import PlaceFigure
from companion.games.squad.rules.setup import READY_MADE
from tests.sessions import send
from tests.web.host import PHONE, Host, chromium, seat

DOCS = Path(__file__).parents[2] / "docs"
SCALE, GAP = 1.5, 30


def meet_an_enemy(session):
    send(session, Answer(READY_MADE))
    send(session, PlaceFigure("razor", "C12"))


def play_to_a_move(session):
    """Have a bot play every seat, until all hold some cards and the first is to choose a cell."""
    table, bot = session.table, session.save.bot()
    while True:
        holds_cards = all(len(it.held) >= 3 for it in table.state.players)
        if holds_cards and any(isinstance(it, Travel) for it in table.choices(1)):
            return
        mover = seat_to_act(table.rules, table.state)
        assert mover, "the game ended before its moment came"
        send(session, next_command(table.rules, table.state, mover, bot, table.setup.seed))


def photograph(browser, link, language="en", *, target=None, tab=None):
    viewport = dict(zip(("width", "height"), PHONE, strict=True))
    with browser.new_context(
        viewport=viewport, device_scale_factor=SCALE, locale=language
    ) as phone:
        page = phone.new_page()
        page.emulate_media(reduced_motion="reduce")
        page.goto(link)
        if target:
            page.get_by_role("button", name=target, exact=True).first.click()
            page.get_by_role("button", name="Hit", exact=True).wait_for()
        if tab:
            page.get_by_role("tab", name=tab).click()
        page.wait_for_function("() => [...document.images].every((it) => it.complete)")
        return Image.open(BytesIO(page.screenshot(animations="disabled")))


def side_by_side(pictures):
    width, height = pictures[0].size
    sheet = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, ((width + GAP) * place, 0))
    return sheet


def main(album):
    dealt = Setup(3, 3, options={"tracking": "full"})
    with (
        TemporaryDirectory() as folder,
        closing(Host(Path(folder, "squad.save"), "squad", Setup(2, 1, "free-play"))) as squad,
        closing(Host(Path(folder, "cyborg.save"), "cyborg", dealt)) as cyborg,
        chromium() as browser,
    ):
        squad.ask(meet_an_enemy)
        cyborg.ask(play_to_a_move)
        pictures = [
            photograph(browser, squad.link(seat(1)), target="Razor"),
            photograph(browser, cyborg.link(seat(1))),
            photograph(browser, cyborg.link(seat(2)), "ru", tab="Карты"),
        ]
    side_by_side(pictures).save(path := album / "phones.webp", quality=82, method=6)
    print(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS)
