"""The middle of the screen in an ordinary turn: the map, the die, and where the move can end."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Answer, Form
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import D6, LOCATIONS
from companion.games.cyborg.screens.destinations import ASKS_FOR_A_PLACE, Destination
from companion.games.cyborg.text.events import distance
from companion.games.cyborg.ui.context import Context
from companion.games.cyborg.ui.players import cards_button
from companion.games.cyborg.ui.road_map import RoadMap, colour_of_end
from companion.games.cyborg.ui.widget_cache import CachingSlot
from companion.media.theme import Colour
from companion.ui.widgets.boxes import Column, Flow, Grid, Row, Scroll, Slot
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.keypads import die_faces
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text
from companion.ui.widgets.viewport import zoom_buttons

ASKED_HERE = ASKS_FOR_A_PLACE | steps.RollStart | steps.RollMove | steps.Anyone

_MOST_CELL_BUTTONS = 8
_MOST_UNDER_THE_MAP = 0.3


class MapBoard(Column):
    """The board: a heading, the map or else the six locations, the ends' buttons and the die."""

    def __init__(self, cx: Context) -> None:
        self._cx, self._back, self._buttons, self._lately = (
            cx,
            Slot(snug=True),
            Slot(),
            Slot(),
        )
        self._title, self.die = Slot(), CachingSlot(2)
        self.map = RoadMap(cx, cx.config.roads) if cx.config.roads else None
        self._locations = None if self.map else CachingSlot(3)
        self._scroll = Scroll(
            Column(
                self._buttons, self._locations, self._lately, spacing=fit.dp(0 if self.map else 5)
            )
        )
        zoom = zoom_buttons(self.map) if self.map else ()
        top = Row(self._title, self._back, *zoom, least=fit.sizes.touch, spacing=fit.dp(4))
        super().__init__(top, self.map, self._scroll, self.die, grow=True, spacing=fit.dp(5))
        if self.map:
            self._scroll.size_hint_y = 0.001  # it has whatever the map leaves
            self._scroll.column.bind(height=self._leave_room)
            self.bind(height=self._leave_room)

    @property
    def places(self) -> Widget:
        """The widget on which a move's end is chosen."""
        return self.map or self._locations

    def on_parent(self, _: object, stage: Widget | None) -> None:
        if self.map:
            self.map.is_seen = stage is not None
        if stage:
            self.show()

    def show(self) -> None:
        """Update the board, unless a page covers it: its pawns move once they can be seen to."""
        if self.parent is None:
            return
        cx, asked = self._cx, self._cx.play.question
        found = [it for it in cx.play.screen().actions if isinstance(it, Destination)]
        wants_die = asked.form is Form.DIE if asked else cx.play.is_free and not cx.view.roll
        waiting = cx.people if isinstance(cx.view.asking, steps.Anyone) and cx.people[1:] else []
        lately = "" if found else cx.lately(2 if fit.compact else 4)
        heading, back = self._heading(), None if cx.view.ended else cx.play.back_button()
        self._title.show(heading, partial(_two_lines, *heading))
        self._back.show(back is None, lambda: back)
        self._buttons.show((found, waiting), partial(self._button_rows, found, waiting))
        size = "small" if fit.compact else "body"
        self._lately.show(lately, lambda: Text(lately, size, skin.muted) if lately else None)
        self.die.show(wants_die, lambda: die_faces(D6, self._roll, low=True) if wants_die else None)
        if self.map:
            self.map.show(found)
        if self._locations:
            open_now = [end.place for end in found if end.place in LOCATIONS]
            self._locations.show((open_now, cx.view.pets_unlocked), partial(self._signs, open_now))

    def _leave_room(self, *_: object) -> None:
        most = max(fit.sizes.touch, self.height * _MOST_UNDER_THE_MAP)
        self._scroll.size_hint_min_y = min(self._scroll.column.height, most)

    def _roll(self, face: int) -> None:
        self._cx.do(Answer(face) if self._cx.play.question else do.Roll(face))

    def _heading(self) -> tuple[str, str, Colour]:
        cx, t, view, asked = self._cx, self._cx.t, self._cx.view, self._cx.play.question
        seat = asked.seat if asked and not isinstance(asked.about, steps.Anyone) else view.player
        who, note = cx.names.player(seat), cx.play.words.moment(view)
        if cx.config.deals:
            note += " · " + t("Deck: {n}", n=view.deck)
        if isinstance(view.asking, steps.Anyone):
            title = t("{who} is about to roll", who=who)
        elif prompt := cx.play.screen().prompt:
            title, note = prompt.title, " ".join(prompt.lines)
        elif view.ended:
            title = cx.play.words.event(view.ended)
        elif view.roll:
            title, note = f"{who}: {distance(cx.names, view.roll, view.sheet(seat).multiplier)}", ""
        else:
            title = t("{who}, roll to move", who=who)
        return title, note, cx.colour(seat)

    def _button_rows(self, found: Sequence[Destination], waiting: Sequence[int]) -> Widget | None:
        """Make a button for each destination, since a light may be smaller than a finger."""
        cx, t = self._cx, self._cx.t
        self._scroll.scroll_y = 1
        listed = [end for end in found if self.map or end.place not in LOCATIONS]
        cells = [end for end in listed if end.is_plain]
        if len(cells) > _MOST_CELL_BUTTONS:
            buttons = [self._end_button(end) for end in listed if not end.is_plain]
            label, unfold = t("Cells: {n}", n=len(cells)), partial(self._list_cells, cells)
            buttons.append(Button(label, unfold, "road_variant", size=_size(), snug=True))
        else:
            buttons = [self._end_button(end) for end in listed]
        for seat in waiting:
            buttons.append(cards_button(cx, seat, t("Cards: {who}", who=cx.names.player(seat))))
        return Flow(buttons) if buttons else None

    def _list_cells(self, cells: Sequence[Destination]) -> None:
        title, buttons = self._cx.t("Where does the move end?"), map(self._end_button, cells)
        self._cx.play.open_dialog(title, Flow(buttons), icon="road_variant")

    def _end_button(self, end: Destination) -> Button:
        go, colour = self._cx.sending(*end.commands), colour_of_end(self._cx, end)
        if end.number:
            return Button(end.number, go, look="chosen", width=fit.sizes.touch, padding=0)
        return Button(end.label, go, end.icon, colour=colour, size=_size(), snug=True)

    def _signs(self, open_now: Sequence[str | None]) -> Widget:
        """Make the locations' buttons. After the roll, a small screen shows only their names."""
        cx, is_brief = self._cx, fit.compact and bool(open_now)
        buttons = [
            Button(
                cx.names.place(location),
                cx.sending(Answer(location)) if location in open_now else None,
                style.icon_of_place(location),
                colour=style.colour_of_place(location),
                note="" if is_brief else cx.names.offer(location, cx.view.pets_unlocked),
                size="body" if fit.compact else "heading",
                least=fit.dp(48 if is_brief else 72 if fit.compact else 120),
                fill=skin.raised if location in open_now else skin.panel,
            )
            for location in LOCATIONS
        ]
        for button in buttons:
            button.opacity = 1  # until the roll they are there to be read
        return Grid(buttons, 200, most=2)


def _two_lines(title: str, note: str, colour: Colour) -> Widget:
    return Column(
        Text(title, "body" if fit.compact else "heading", colour, bold=True),
        Text(note, "small", skin.muted) if note else None,
        spacing=0,
    )


def _size() -> str:
    return "small" if fit.compact else "body"
