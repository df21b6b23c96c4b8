"""The pages of set-up: the rolls, with who has got what so far, and the deal (C3 to C6).

The roll for a start cell is on the map.
"""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.text.words import Prompt
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import events, steps
from companion.games.cyborg.rules.content import D6
from companion.games.cyborg.screens.focus import TheDeal
from companion.games.cyborg.ui.context import Context
from companion.games.cyborg.ui.items import item_row
from companion.media import theme
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, emblem_of, one_line


def first_page(cx: Context, step: steps.RollForFirst, prompt: Prompt) -> Page:
    rolls: dict[int, list[int]] = {seat: [] for seat in cx.config.seats}
    for entry in cx.play.history(events.RolledForFirst):
        for event in entry.events:
            if isinstance(event, events.RolledForFirst):
                rolls[event.seat].insert(0, event.face)
    rows = [
        _row(
            one_line(cx.names.player(seat), bold=seat in step.seats),
            *(Icon(f"dice_{face}", theme.INK, _icon_size()) for face in faces[-2:]),
            None if faces else Icon("help", skin.edge, _icon_size()),
            is_lit=seat == step.seats[len(step.faces)],
        )
        for seat, faces in rolls.items()
    ]
    return _page(cx, prompt, cx.t("The highest starts. A tie is rolled again."), rows)


def character_page(cx: Context, prompt: Prompt) -> Page:
    t, pack, rows = cx.t, cx.pack, []
    holders = {sheet.character: cx.names.player(sheet.seat) for sheet in cx.view.sheets}
    for face, character in zip(D6, pack.characters.values(), strict=False):
        colour, holder = style.colour_of(pack, character.id), holders.get(character.id)
        about = "" if fit.compact else t.of(character.text)
        words = Column(
            one_line(t.of(character.name), colour=colour, bold=True),
            one_line(holder, "small", bold=True) if holder else Text(about, "small", skin.muted),
            spacing=0,
        )
        emblem = emblem_of(style.icon_of_character(pack, character.id), colour, _icon_size())
        die = Icon(f"dice_{face}", skin.muted, _icon_size())
        rows.append(_row(die, emblem, words, is_lit=bool(holder)))
    first = t("{who} goes first.", who=cx.names.player(cx.view.player))
    rule = t("A character that is taken gives the next.")
    return _page(cx, prompt, f"{first} {rule}", rows)


def open_deal(cx: Context) -> None:
    cx.open_page(TheDeal(), partial(_deal_page, cx))


def _deal_page(cx: Context) -> Page:
    deal = cx.section("deal", TheDeal())
    done = Button(cx.t("Done"), cx.play.close_page, look="main", snug=True)
    rows = map(item_row, deal.items)
    return Page(deal.title, *rows, icon="cards", beside=done, edge=skin.accent)


def _page(cx: Context, prompt: Prompt, note: str, rows: list[Widget]) -> Page:
    grid, back = Grid(rows, 190 * fit.text if fit.portrait else 190, most=2), cx.play.back_button()
    return Page(prompt.title, grid, icon="dice_multiple", note=note, beside=back, foot=cx.die_pad())


def _row(*content: Widget | None, is_lit: bool) -> Widget:
    return Row(
        *content,
        fill=skin.raised if is_lit else skin.ground,
        edge=skin.accent if is_lit else None,
        padding=(fit.sizes.margin, fit.dp(4)),
        least=fit.dp(60 if fit.compact else 120),
    )


def _icon_size() -> int:
    return 28 if fit.compact else 48
