"""The page for a stop at a location, with whatever can be done there (C21 to C23)."""

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Answer
from companion.engine.text.words import Prompt
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import steps
from companion.games.cyborg.ui import cards, fitting, hand
from companion.games.cyborg.ui.context import Context
from companion.ui.widgets.boxes import Grid, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text


def visit_page(cx: Context, visit: steps.Visit, prompt: Prompt) -> Page:
    """Make a visit's page. A secret hand waits behind a hand-over, whatever is in it."""
    seat, location = visit.seat, visit.location
    challenges = [
        Button(label, cx.sending(Answer(rival)), cx.icon(rival), colour=cx.colour(rival))
        for rival, label in prompt.labels.items()
        if isinstance(rival, int)
    ]
    if cx.config.deals:
        to_do = [cards.scrap_list(cx, seat)] if location == "scrapyard" else []
    else:
        to_do = _from_a_real_hand(cx, seat)
    needs_cards = cx.config.deals and location not in ("arena", "scrapyard")
    if needs_cards and not cx.is_secret(seat):
        to_do.append(hand.card_list(cx, seat, seen_by=seat))
    return Page(
        prompt.title,
        None if fit.compact else _signboard(cx, visit),
        Grid(challenges, 170 * fit.text, most=3) if challenges else None,
        *to_do,
        icon=style.icon_of_place(location),
        colour=style.colour_of_place(location),
        note=cx.names.offer_of(visit, cx.view.pets_unlocked) if fit.compact else "",
        foot=hand.hand_over_strip(cx, seat) if needs_cards and cx.is_secret(seat) else None,
        edge=skin.tone(style.colour_of_place(location)),
    )


def _signboard(cx: Context, visit: steps.Visit) -> Widget:
    colour = style.colour_of_place(visit.location)
    return Row(
        Icon(style.icon_of_place(visit.location), colour, 84),
        Text(cx.names.offer_of(visit, cx.view.pets_unlocked), "aloud", bold=True),
        fill=skin.ground.mixed(colour, 0.14),
        padding=fit.sizes.margin,
        spacing=fit.sizes.margin,
    )


def _from_a_real_hand(cx: Context, seat: int) -> list[Widget]:
    """Make buttons for the cards that could be played or installed here."""
    actions = cx.card_actions(seat)
    found: list[Widget] = []
    if kinds := [it for it in actions if it.kind == "play"]:
        found.append(cards.kind_buttons(cx, kinds))
    if parts := [it for it in actions if it.kind == "fit"]:
        found += [fitting.how_to_install(cx), fitting.fitting_table(cx, seat, parts)]
    return found
