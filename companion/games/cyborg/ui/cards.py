"""Buttons for cards that everyone may see, and the dialogs that are lists of them."""

from collections.abc import Iterable
from itertools import takewhile

from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Emblem
from companion.engine.rules.protocol import OK, Answer, Command, Value
from companion.engine.text.words import Prompt
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import events, loot, steps
from companion.games.cyborg.screens.cards import CardAction, own_first
from companion.games.cyborg.screens.focus import PlayingACard, TheScrap
from companion.games.cyborg.text.cards import card_text
from companion.games.cyborg.ui.context import Context
from companion.media.theme import Colour
from companion.ui.widgets.boxes import Grid
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, caption

_CARD_DP = 196


def card_look(cx: Context, card: str) -> tuple[Emblem, Colour]:
    return style.look_of_card(cx.pack, card, skin.accent)


def part_button(cx: Context, seat: int, card: str, command: Command | None) -> Button:
    """Make a part's button, with its printed owner's emblem. This player's own stands out."""
    owner = str(cx.pack.cards[card].owner)
    return Button(
        cx.names.card(card),
        cx.sending(command) if command else None,
        style.icon_of_character(cx.pack, owner),
        colour=style.colour_of(cx.pack, owner),
        note=card_text(cx.names, card),
        look="chosen" if cx.view.sheet(seat).is_own(cx.pack.cards[card]) else "plain",
    )


def card_grid(buttons: Iterable[Widget]) -> Grid:
    return Grid(buttons, _CARD_DP * fit.text, most=3)


def kind_buttons(cx: Context, kinds: Iterable[CardAction]) -> Grid:
    return card_grid(
        Button(it.label, cx.sending(it.command), it.icon, note=it.note) for it in kinds
    )


def target_buttons(cx: Context, prompt: Prompt, *, with_ok: bool = True) -> Widget:
    """Make buttons for the cards that could be taken or knocked off."""

    def button(value: Value) -> Widget:
        name, _, holder = prompt.labels[value].partition("\n")
        if value in cx.pack.cards:
            icon, colour = card_look(cx, str(value))
        elif hidden := loot.blind(str(value)):
            icon, colour = style.SECTION_ICONS[hidden[1]], cx.colour(hidden[0])
        else:
            icon, colour = "cards", skin.accent
        take = cx.sending(Answer(value))
        return Button(name, take, icon, colour=colour, note=holder, size="small")

    targets = [value for value in prompt.labels if with_ok or value != OK]
    return Paged(targets, button, least=_CARD_DP * fit.text)  # a turret can have fifty to aim at


def open_play_a_card(cx: Context, seat: int) -> None:
    """List the kinds of card. Those that the rules refuse come last, and can be allowed anyway."""
    t, kinds = cx.t, cx.card_actions(seat, PlayingACard(seat))
    now, later = [it for it in kinds if it.commands], [it for it in kinds if not it.commands]
    lists = (
        kind_buttons(cx, now) if now else None,
        caption(t("Not for this moment")),
        kind_buttons(cx, later),
    )
    note = t("For a repair kit, tap the slot and install the foreign part.")
    title = t("{who}: play a card", who=cx.names.player(seat))
    cx.play.open_dialog(title, *lists, icon="cards_playing", note=note)


def scrap_list(cx: Context, seat: int) -> Widget:
    """List the parts in the scrap. A tap has this player take one.

    Those taken on this visit stay in their places, greyed out, so that the rest do not move up.
    """
    if not cx.config.deals:
        return Text(cx.t("Parts with no room lie here, face up."))
    offered = {it.card: it.command for it in cx.card_actions(seat, TheScrap(seat))}
    taken = _taken_on_this_visit(cx)
    if not (parts := own_first(cx.names, cx.view.sheet(seat), {*offered, *taken})):
        return Text(cx.t("The scrap is empty."), colour=skin.muted)
    return Paged(
        parts,
        lambda card: part_button(cx, seat, card, offered.get(card)),
        at=parts.index(taken[0]) if taken else 0,
        least=_CARD_DP * fit.text,
    )


def _taken_on_this_visit(cx: Context) -> list[str]:
    """List the parts that the visitor has taken from the scrap, the latest first."""
    if not isinstance(cx.view.asking, steps.Visit):
        return []
    latest_first = (it for entry in cx.play.history() for it in reversed(entry.events))
    visit = takewhile(lambda it: not isinstance(it, events.Arrived), latest_first)
    return [it.card for it in visit if isinstance(it, events.Fetched)]


def open_scrap(cx: Context, seat: int) -> None:
    note, parts = cx.names.offer("scrapyard"), scrap_list(cx, seat)
    cx.play.open_dialog(cx.t("The scrap"), parts, icon=style.icon_of_place("scrapyard"), note=note)
