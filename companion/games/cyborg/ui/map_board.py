"""The middle of the screen in an ordinary turn: the map, the die, and where the move can end.

The heading and the tray under the map keep their heights whatever is in them, so the map stays put.
News lies over the edge of the map that is further from the mover's pawn.
"""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Answer, Form
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import D6, LOCATIONS
from companion.games.cyborg.screens.destinations import ASKS_FOR_A_PLACE, Destination
from companion.games.cyborg.screens.sheets import purpose
from companion.games.cyborg.text.events import distance
from companion.games.cyborg.ui.context import Context
from companion.games.cyborg.ui.hand import cards_button
from companion.games.cyborg.ui.opening import open_deal
from companion.games.cyborg.ui.road_map import RoadMap, colour_of_end
from companion.games.cyborg.ui.widget_cache import CachingSlot
from companion.media.theme import Colour
from companion.ui.widgets.boxes import Column, Flow, Grid, Row, Scroll, Slot
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.keypads import die_faces
from companion.ui.widgets.layers import Layers
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text
from companion.ui.widgets.viewport import zoom_buttons

ASKED_HERE = ASKS_FOR_A_PLACE | steps.RollStart | steps.RollMove | steps.Anyone

_MOST_CELL_BUTTONS = 8
_KEYS_TO_A_NAME = 3.5
_MOST_KEYS_IN_A_ROW = 8


class MapBoard(Column):
    """The board: a heading, the map or else the six locations, the ends' buttons and the die."""

    def __init__(self, cx: Context, take_up: Callable[[], None]) -> None:
        """`take_up` goes back to a question that was put off."""
        self._cx, self._take_up = cx, take_up
        self._title, self._beside = Slot(), Slot(snug=True)
        self._buttons, self._lately, self.die = Slot(), Slot(), CachingSlot(2)
        self.map = RoadMap(cx, cx.config.roads) if cx.config.roads else None
        self._layers = Layers(self.map) if self.map else None
        self.notices = self._layers.notices if self._layers else None
        self._locations = None if self.map else CachingSlot(3)
        self._is_low = bool(self.map) and fit.compact and not fit.portrait
        """Whether there is room under the map for only one row of buttons."""
        gap, sizes = fit.dp(0 if self.map else 5), fit.sizes
        self._scroll = Scroll(Column(self._buttons, self._locations, self._lately, spacing=gap))
        top = Row(
            Scroll(self._title, centred=True),
            self._beside,
            *zoom_buttons(self.map) if self.map else (),
            least=max(
                sizes.touch, 1.3 * (sizes.body + (sizes.body if fit.compact else sizes.heading))
            ),
            spacing=fit.dp(4),
        )
        tray = Column(self._scroll, self.die, grow=True, spacing=fit.dp(2))
        if self.map and self._layers:
            self.map.bind(size_hint_max_y=self._layers.setter("size_hint_max_y"))
            tray.size_hint_y = 0.001  # it has whatever the map leaves
            low = sizes.touch + 1.3 * sizes.small + fit.dp(5)
            tray.size_hint_min_y = low if self._is_low else 2.6 * sizes.touch
        super().__init__(top, self._layers, tray, grow=True, spacing=fit.dp(5))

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
        wants_die = wants_die or (cx.awaits_a_phone and bool(cx.view.roller))
        is_dealing = cx.is_dealing
        lately = "" if found or cx.awaits_a_phone else cx.lately(1 if self._is_low else 2)
        heading, back = self._heading(), None if cx.view.ended else cx.play.back_button()
        self._title.show(heading, partial(_two_lines, *heading))
        self._beside.show((back is None, is_dealing), lambda: self._deal() if is_dealing else back)
        offered = (
            found,
            asked,
            cx.view.asking,
            cx.awaits_a_phone and (cx.view.roller, self._owing()),
        )
        self._buttons.show(offered, partial(self._button_rows, found))
        self._lately.show(lately, partial(self._retell, lately))
        self.die.show(wants_die, lambda: die_faces(D6, self._roll, low=True) if wants_die else None)
        if self.map and self._layers:
            self.map.show(found)
            if spot := cx.view.sheet(cx.view.player).place:
                self._layers.keep_clear(self.map.at(spot)[1])
        if self._locations:
            open_now = [end.place for end in found if end.place in LOCATIONS]
            self._locations.show((open_now, cx.view.pets_unlocked), partial(self._signs, open_now))

    def _deal(self) -> Button:
        label, tap = self._cx.t("What to deal"), partial(open_deal, self._cx)
        return Button(label, tap, size="small", snug=True)

    def _retell(self, lately: str) -> Widget | None:
        return Text(lately, _size(), skin.muted) if lately else None

    def _roll(self, face: int) -> None:
        asked = self._cx.play.question
        self._cx.play.do(Answer(face) if asked and asked.form is Form.DIE else do.Roll(face))

    def _owing(self) -> list[int]:
        """List the people with a card to put away and no phone to do it on."""
        cx = self._cx
        return [it for it in cx.people if cx.view.sheet(it).in_hand and not cx.is_on_a_phone(it)]

    def _beside_a_phone(self) -> Widget:
        """Make the buttons of those at the tablet, who need not wait for a phone's discard."""
        cx = self._cx
        rolls = (
            Button(it.label, cx.sending(*it.commands), look="main", size=_size(), snug=True)
            for it in cx.play.screen().actions
            if it.kind == "roll on"
        )
        return Flow([*rolls, *(cards_button(cx, it, cx.names.player(it)) for it in self._owing())])

    def _heading(self) -> tuple[str, str, Colour]:
        cx, t, view, asked = self._cx, self._cx.t, self._cx.view, self._cx.play.question
        seat = asked.seat if asked and not isinstance(asked.about, steps.Anyone) else view.player
        who, note = cx.names.player(seat), cx.play.words.moment(view)
        if cx.config.deals:
            note += " · " + t("Deck: {n}", n=view.deck)
        if isinstance(view.asking, steps.Anyone):
            title = t("{who} is about to roll", who=who)
        elif cx.awaits_a_phone and view.roller:
            seat, who = view.roller, cx.names.player(view.roller)
            again = t("{who}, roll to respawn", who=who)
            title = again if view.is_respawn_next else t("{who}, roll to move", who=who)
        elif cx.awaits_a_phone:
            title = t("{who} has the cards on their phone.", who=who)
        elif prompt := cx.play.screen().prompt:
            title, note = prompt.title, " ".join(prompt.lines)
        elif view.is_sitting_down:
            title, note = cx.play.words.title(), ""
        elif view.ended:
            title = cx.play.words.event(view.ended)
        elif view.roll:
            title, note = f"{who}: {distance(cx.names, view.roll, view.sheet(seat).multiplier)}", ""
        else:
            title = t("{who}, roll to move", who=who)
            if (multiplier := view.sheet(seat).multiplier) > 1:
                note = f"×{multiplier} · {note}"
        return title, note, cx.colour(seat)

    def _button_rows(self, found: Sequence[Destination]) -> Widget | None:
        cx, t, asked = self._cx, self._cx.t, self._cx.play.question
        self._scroll.scroll_y = 1
        if cx.awaits_a_phone:
            return self._beside_a_phone()
        if asked and isinstance(asked.about, steps.PutAway):
            return Button(t("Choose a card"), self._take_up, "cards", look="main")
        if isinstance(cx.view.asking, steps.Anyone) and cx.people[1:]:
            holders = (seat for seat in cx.people if cx.view.sheet(seat).holds_cards)
            here = (seat for seat in holders if not cx.is_on_a_phone(seat))
            return Flow(cards_button(cx, seat, cx.names.player(seat)) for seat in here)
        listed = [end for end in found if self.map or end.place not in LOCATIONS]
        return Flow(self._end_buttons(listed)) if listed else None

    def _end_buttons(self, ends: Sequence[Destination]) -> list[Button]:
        """Make a button for each end, since a light may be smaller than a finger.

        Those that there is no room for share one, which lists them.
        """
        if (
            self._is_low
            and sum(1 if end.number else _KEYS_TO_A_NAME for end in ends) > _MOST_KEYS_IN_A_ROW
        ):
            keys = [self._key(end) for end in ends[: _MOST_KEYS_IN_A_ROW - 1]]
            return [*keys, Button("", partial(self._list, ends), "dots_horizontal")]
        cells = [end for end in ends if end.is_plain]
        if len(cells) <= _MOST_CELL_BUTTONS:
            return [self._end_button(end) for end in ends]
        label, unfold = self._cx.t("Cells: {n}", n=len(cells)), partial(self._list, cells)
        buttons = [self._end_button(end) for end in ends if not end.is_plain]
        return [*buttons, Button(label, unfold, "road_variant", size=_size(), snug=True)]

    def _list(self, ends: Sequence[Destination]) -> None:
        cx = self._cx
        named = [
            Button(
                end.label,
                cx.sending(*end.commands),
                end.icon,
                colour=colour_of_end(cx, end),
                note="" if end.rival else purpose(cx.names, cx.view, str(end.place)),
                size="small",
            )
            for end in ends
            if not end.is_plain
        ]
        cells = Flow(self._end_button(end) for end in ends if end.is_plain)
        title = cx.t("Where does the move end?")
        cx.play.open_dialog(title, cells, *named, icon="road_variant")

    def _end_button(self, end: Destination) -> Button:
        if end.number:
            return self._key(end)
        go, colour = self._cx.sending(*end.commands), colour_of_end(self._cx, end)
        return Button(end.label, go, end.icon, colour=colour, size=_size(), snug=True)

    def _key(self, end: Destination) -> Button:
        """Make a square button that looks like the end's light."""
        go, colour = self._cx.sending(*end.commands), colour_of_end(self._cx, end)
        if end.number:
            return Button(end.number, go, look="chosen", width=fit.sizes.touch, padding=0)
        return Button("", go, end.icon, look="chosen", colour=colour, about=end.label)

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
