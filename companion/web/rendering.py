"""Draws a seat's screen as HTML, from templates that escape by default."""

from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from companion.engine.plugins import game_folder
from companion.engine.text.language import Language
from companion.media.drawing.fonts import glyph
from companion.session.seat_screen import Focus
from companion.session.session import Session
from companion.web.game_page import GamePage, Visit
from companion.web.links import Kind, Role
from companion.web.offers import Control, Offers


class Drawing(NamedTuple):
    """The part of a page that changes, at one step, with the buttons that it offers."""

    step: int
    html: str
    offers: Offers


@cache
def templates(game: str) -> Environment:
    """Give the shared templates, with a game's own."""
    folders = Path(__file__).parent / "templates", game_folder(game) / "web"
    found = Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    found.globals.update(glyph=glyph, Control=Control, Kind=Kind)
    return found


def draw(
    session: Session, game_page: GamePage, role: Role, t: Language, focus: Focus, notice: str
) -> Drawing:
    """Draw what a role sees now. A watcher's buttons are drawn too, but offer nothing."""
    screen_for = cache(partial(session.screen, role.seat, t))
    visit = Visit(role, session.knowledge(role.seat), focus, screen_for(focus), screen_for)
    offers = Offers()
    html = (
        templates(session.save.game.name)
        .get_template("page.html")
        .render(
            t=t,
            role=role,
            screen=visit.screen,
            notice=notice,
            offer=(lambda _: "") if role.kind is Kind.WATCH else offers.add,
            **game_page.context(visit),
        )
    )
    return Drawing(visit.screen.step, html, offers)
