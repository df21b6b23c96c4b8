"""The mover's goal, which stands under the dial, and the page of every side's."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Emblem
from companion.games.squad.screens.countdowns import (
    GOAL,
    has_tasks,
    person_at_the_table,
    ways_to_win,
)
from companion.games.squad.screens.sections import MAIN_TASKS
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.tasks import open_tasks
from companion.media import theme
from companion.session.seat_screen import Item
from companion.ui.widgets.boxes import Card, Column, Row, Slot
from companion.ui.widgets.buttons import Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, caption, emblem_of


class Goal(Slot):
    """The mover's ways to win, and their main tasks unless those stand under a map.

    It stays a person's while bots play.
    """

    def __init__(self, cx: Context) -> None:
        super().__init__()
        self._cx = cx

    def follow(self) -> None:
        cx = self._cx
        ways, seat = cx.items(GOAL), person_at_the_table(cx.names, cx.view)
        tasks = cx.items(MAIN_TASKS) if has_tasks(cx.names, seat) and not cx.city else []
        self.show((ways, tasks, seat), partial(self._tile, ways, tasks, seat))

    def _tile(self, ways: list[Item], tasks: list[Item], seat: int) -> Widget | None:
        if not (ways or tasks):
            return None
        cx = self._cx
        colour = cx.colour(cx.names.config.seats[seat - 1][0])
        lines = Column(
            caption(cx.t("To win")) if ways and not fit.compact else None,
            *(_line(way.icon, way.label, "small") for way in ways),
            *(
                _line(task.icon, cx.t("Main task. {goal}.", goal=task.detail), "small")
                for task in tasks
                if all(task.detail != way.label for way in ways)
            ),
            spacing=fit.dp(1),
        )
        return Tile(
            lines,
            tap=partial(open_goals if ways else open_tasks, cx),
            fill=skin.panel.mixed(colour, 0.16),
            padding=(fit.dp(4) if fit.compact else fit.sizes.gap, fit.dp(4)),
        )


def open_goals(cx: Context) -> None:
    cx.play.open_page(partial(_page, cx))


def _page(cx: Context) -> Page:
    """Build the page of every side's ways to win. Sides with the same ways share a card."""
    camps: dict[tuple[Item, ...], list[str]] = {}
    for side in cx.view.sides:
        if not side.is_out and (ways := ways_to_win(cx.names, cx.view, side.player)):
            camps.setdefault(ways, []).append(cx.names.side(side.id))
    cards = (
        Card(
            Text(", ".join(sides), "heading", bold=True),
            *(_line(way.icon, way.label, "body") for way in ways),
            fill=skin.raised,
        )
        for ways, sides in camps.items()
    )
    return Page(
        cx.t("To win"),
        *cards,
        Text(cx.t.of(cx.story.text), colour=skin.muted),
        icon="trophy",
        colour=theme.GOLD,
        note=cx.t("Any one way is enough."),
        close=cx.play.close_page,
    )


def _line(icon: Emblem, words: str, size: str) -> Widget:
    sign = emblem_of(icon, theme.GOLD, 14 if size == "small" else 18)
    sign.pos_hint = {"top": 1}
    return Row(sign, Text(words, size), spacing=fit.dp(4))
