"""The page for a fight or a race: both sums, the combat cards, and the result as it stands."""

from kivy.uix.widget import Widget

from companion.engine.text.words import Prompt
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.events import Played
from companion.games.cyborg.rules.locations import CONTESTED
from companion.games.cyborg.rules.view import Standing
from companion.games.cyborg.text.questions import verdict
from companion.games.cyborg.ui import cards
from companion.games.cyborg.ui.context import Context
from companion.games.cyborg.ui.hand import cards_button
from companion.games.cyborg.ui.mat import Mat
from companion.media import theme
from companion.ui.widgets.boxes import Card, Column, Flow, Grid, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.motion import turn_over
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, one_line


def contest_page(cx: Context, contest: Standing, prompt: Prompt) -> Page:
    t, is_rolled = cx.t, isinstance(cx.view.asking, steps.CardMoment)
    place = next(place for place, held in CONTESTED.items() if held == contest.contested)
    sides = Grid([_side(cx, contest, seat, is_rolled) for seat in contest.seats], 320, most=2)
    prizes: list[Widget] = []
    if is_rolled and len(prompt.labels) > 1:
        hint = t("If the winner takes an installed part, tap it to confirm.")
        prizes = [Text(hint, "small", skin.muted), cards.target_buttons(cx, prompt, with_ok=False)]
    return Page(
        verdict(cx.names, contest) if is_rolled else prompt.title,
        sides,
        *prizes,
        icon=style.icon_of_place(place),
        colour=style.colour_of_place(place),
        note=prompt.title if is_rolled else prompt.lines[0],
        beside=cx.play.back_button(),
        foot=None if is_rolled else cx.die_pad(),
    )


def _side(cx: Context, contest: Standing, seat: int, is_rolled: bool) -> Widget:
    t, colour = cx.t, cx.colour(seat)
    total = next((each for each in contest.totals if each.seat == seat), None)
    words = Column(
        one_line(cx.names.player(seat), colour=colour, bold=True),
        Text(cx.names.total(total), "small" if fit.compact else "body") if total else None,
        spacing=0,
    )
    has_hand = is_rolled and cx.config.deals and seat in cx.people
    has_hand = has_hand and cx.view.sheet(seat).holds_cards and not cx.is_on_a_phone(seat)
    score = Text(str(total.sum) if total else "?", "title", bold=True, snug=True)
    leads = seat == contest.leader
    hand = cards_button(cx, seat, t("Cards")) if has_hand else None
    combat = _combat_cards(cx, seat) if is_rolled and not cx.config.deals else None
    mat = Mat(cx, seat, wide=True, lit=total.counted if total else ())
    if fit.compact:
        summary = Column(Row(words, score), hand, spacing=fit.dp(4))
        rows = [Row(cx.emblem(seat, 28) if combat else mat.sized(fit.dp(32)), summary)]
    else:
        rows = [
            Row(cx.emblem(seat, 36), words, score, least=fit.dp(70)),
            Column(mat.sized(fit.dp(58 if cx.config.deals else 48)), hand),
        ]
    return Card(
        *rows,
        _laid_cards(cx, contest, seat),
        combat,
        fill=skin.ground,
        edge=colour if leads else None,
        padding=(fit.dp(8), fit.dp(4)) if fit.compact else fit.sizes.gap,
        spacing=fit.dp(4 if fit.compact else 8),
    )


def _laid_cards(cx: Context, contest: Standing, seat: int) -> Widget | None:
    """Show the cards that a side has played. One that has only just been played turns over."""
    latest = next(cx.play.history()).events
    chips = []
    for by, kind in contest.laid:
        if by == seat:
            icon = Icon(style.icon_of_kind(kind), theme.WARNING, 18)
            name = Text(cx.names.kind(kind), "small", bold=True, snug=True)
            chips.append(Row(icon, name, fill=skin.raised, padding=fit.dp(5), snug=True))
    if chips and any(isinstance(it, Played) and it.seat == seat for it in latest):
        turn_over(chips[-1])
    return Flow(chips) if chips else None


def _combat_cards(cx: Context, seat: int) -> Widget:
    buttons = (
        Button(
            it.label,
            cx.sending(it.command),
            "" if fit.compact else it.icon,
            size="small",
            padding=fit.dp(2 if fit.compact else 6),
        )
        for it in cx.card_actions(seat)
    )
    return Grid(buttons, (88 if fit.compact else 140) * fit.text, most=4)
