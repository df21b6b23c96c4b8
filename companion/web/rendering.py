"""Draws a seat's screen as HTML, from templates that escape by default."""

from collections.abc import Iterator
from copy import copy
from functools import cache, lru_cache, partial
from itertools import islice, tee
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from companion.engine.plugins import game_folder
from companion.engine.rules.pictures import icon_of
from companion.engine.rules.protocol import Form
from companion.engine.text.language import LANGUAGES, Language
from companion.engine.text.words import Passage
from companion.media import theme
from companion.media.drawing.fonts import glyph
from companion.media.pictures import can_show, picture_in
from companion.media.theme import Colour, Palette
from companion.session.news import lately
from companion.session.seat_screen import BY_CHANCE, Action, Focus
from companion.session.session import Session
from companion.web.fragments import Fragments, Keeper
from companion.web.game_page import GamePage, Visit
from companion.web.links import Kind, Role
from companion.web.offers import Control, Controls, Offers
from companion.web.pictures import address_of

_NO_CONTROLS = Controls()
_LINES_OF_LOG = 4


class Drawing(NamedTuple):
    """The part of a page that changes, at one step, with the buttons that it offers."""

    step: int
    html: str
    offers: Offers


def css(colour: Colour) -> str:
    """Write a colour as a style sheet does."""
    return f"#{bytes(colour.bytes).hex()}"


@cache
def colours(palette: Palette) -> str:
    """Write a game's palette and the theme's other colours as CSS custom properties."""
    named = {
        **palette._asdict(),
        "ink": theme.INK,
        "rose": theme.ROSE,
        "gold": theme.GOLD,
        "effect": theme.EFFECT,
        "warning": theme.WARNING,
        **theme.GRADES,
    }
    return ";".join(f"--{name}:{css(colour)}" for name, colour in named.items())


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
    found.globals.update(
        Action=Action,
        BY_CHANCE=BY_CHANCE,
        Control=Control,
        Form=Form,
        Kind=Kind,
        LANGUAGES=LANGUAGES,
        colours=colours,
        address_of=address_of,
        can_show=can_show,
        glyph=lambda emblem: glyph(icon_of(emblem)),
        picture_in=picture_in,
        palette=Palette(),
    )
    found.filters["css"] = css
    return found


def gone_page(game: str, t: Language) -> str:
    """Draw the page of a link that does not admit. It says nothing of the game."""
    return templates(game).get_template("gone.html").render(t=t)


@lru_cache(len(LANGUAGES))
def _told(session: Session, language: str, _step: int) -> Iterator[Passage]:
    """Read the log once a step. Each page goes through a copy of this."""
    return tee(lately(session.words(Language(language)), session.table), 1)[0]


def draw(
    session: Session,
    game_page: GamePage,
    role: Role,
    t: Language,
    focus: Focus,
    notice: str,
    controls: Controls = _NO_CONTROLS,
    *,
    is_focus_old: bool = False,
    fragments: Fragments | None = None,
) -> Drawing:
    """Draw what a role sees now. A watcher is offered nothing.

    `fragments` are kept between the drawings of this role, in this language, with this set-up.
    """
    screen_for = cache(partial(session.screen, role.seat, t))
    now, step = session.knowledge(role.seat), session.table.step
    keeper = Keeper(Fragments() if fragments is None else fragments)
    told = partial(copy, _told(session, t.code, step))
    visit = Visit(role, now, focus, is_focus_old, screen_for, told)
    own = game_page.context(visit)
    shared = {
        "t": t,
        "role": role,
        "who": session.save.players(t)[role.seat - 1] if role.seat else "",
        "is_my_go": role.kind is Kind.SEAT and bool(now.is_free or now.question),
        "screen": own.get("screen") or visit.screen,
        "log": tuple(passage.sentence for passage in islice(told(), _LINES_OF_LOG)),
        "asked": now.question,
        "focus": focus,
        "scene": type(focus).__name__,
        "notice": notice,
        "controls": controls,
        "offer": (lambda _: "") if role.kind is Kind.WATCH else keeper.offer,
        "kept": keeper.kept,
        "keeping": keeper.keeping,
        "tabs": [],
    }
    template, given = templates(session.save.game.name).get_template, shared | dict(own)
    html = template("page.html").render(given, parts=template("parts.html").make_module(given))
    return Drawing(step, html, keeper.offers)
