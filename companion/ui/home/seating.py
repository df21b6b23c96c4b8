"""What every game's set-up form has: names, bots and the map."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.bots.strengths import NORMAL, strength_name
from companion.engine.rules.protocol import Setup
from companion.engine.rules.seating import LONGEST_NAME
from companion.engine.text.language import Language
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Button, Choice, Look
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Field, Text, caption

_STRENGTH_WIDTH = 76
"""Wide enough for any strength's name, so that the button stays under the finger."""


class Seating:
    """Holds who sits where and whether there is a map, and builds their rows.

    It begins with the names, bots and map of the `last` set-up. `changed` hears of whatever may
    call for other rows: the number, a bot, or the map. Where the game has several `strengths`, a
    bot's row has a button that steps through them.
    """

    def __init__(
        self,
        last: Setup,
        players: int,
        changed: Callable[[], None],
        strengths: Sequence[str] = (NORMAL,),
    ) -> None:
        self.players, self.with_map, self._changed = players, last.with_map, changed
        self._bots = set(last.bots)
        self._strengths = strengths
        self._chosen = {seat: it for seat, it in last.strengths.items() if it in strengths}
        self._names = dict(enumerate(last.names, 1))

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    @property
    def bots(self) -> tuple[int, ...]:
        """The seats that bots play, which are none without the map.

        A bot cannot see a board that the app does not know.
        """
        return tuple(seat for seat in self.seats if seat in self._bots and self.with_map)

    @property
    def strengths(self) -> dict[int, str]:
        """The strength of each bot's seat."""
        return {seat: self._chosen.get(seat, NORMAL) for seat in self.bots}

    def name(self, seat: int) -> str:
        return self._names.get(seat, "").strip()[:LONGEST_NAME]

    def setup(self, seed: int, options: Mapping[str, str], story: str | None = None) -> Setup:
        names = tuple(map(self.name, self.seats))
        unusual = {seat: it for seat, it in self.strengths.items() if it != NORMAL}
        return Setup(
            self.players, seed, story, options, names, self.with_map, self.bots, strengths=unusual
        )

    def count_row(self, t: Language, fewest: int, most: int) -> Widget:
        counts = {n: str(n) for n in range(fewest, most + 1)}
        choice = Choice(counts, self.players, self._set_players, 48)
        return Row(caption(t("Players"), snug=True), choice)

    def seat_row(self, t: Language, seat: int, *more: Widget, may_be_bot: bool = True) -> Widget:
        is_bot = seat in self.bots
        hint = t("Bot {seat}", seat=seat) if is_bot else t("Player {seat}", seat=seat)
        field = Field(self._names.get(seat, ""), hint, LONGEST_NAME)
        field.bind(text=lambda _, name: self._names.update({seat: name}))
        look: Look = "main" if is_bot else "plain"
        bot = Button(t("Bot"), partial(self._toggle_bot, seat), "robot", look=look, snug=True)
        if not (self.with_map and may_be_bot):
            return Row(field, *more)
        has_a_say = is_bot and len(self._strengths) > 1
        named = Row(field, self._strength_button(t, seat)) if has_a_say else field
        return Row(named, bot, *more)

    def map_row(self, t: Language, the_apps: str) -> Widget:
        boards = {True: the_apps, False: t("No map: our own")}
        return titled_row(t("The board"), Choice(boards, self.with_map, self._set_map, least=76))

    def _strength_button(self, t: Language, seat: int) -> Widget:
        strength = self.strengths[seat]
        label, tap = strength_name(t, strength), partial(self._next_strength, seat)
        return Button(
            label,
            tap,
            size="small",
            width=fit.dp(_STRENGTH_WIDTH) * fit.text,
            padding=fit.dp(3),
            repeats=True,
            about=seat,
        )

    def _next_strength(self, seat: int) -> None:
        after = self._strengths.index(self.strengths[seat]) + 1
        self._chosen[seat] = self._strengths[after % len(self._strengths)]
        self._changed()

    def _set_players(self, players: int) -> None:
        self.players = players
        self._changed()

    def _set_map(self, with_map: bool) -> None:
        self.with_map = with_map
        self._changed()

    def _toggle_bot(self, seat: int) -> None:
        self._bots ^= {seat}
        self._changed()


def players_within(last: Setup, fewest: int, usual: int, most: int) -> int:
    """Give the last table's number of players if the pack still allows it, and else the usual."""
    return last.players if last.players and fewest <= last.players <= most else usual


def titled_row(title: str, control: Widget) -> Widget:
    """Put a title beside a control, or on a narrow screen or in larger text, above it."""
    if (fit.compact and fit.portrait) or fit.text > 1:
        return Column(Text(title), control, spacing=fit.dp(2))
    control.size_hint_x = 2.1
    return Row(Text(title), control)


def explained(row: Widget, note: str) -> Widget:
    return Column(row, Text(note, "small", skin.muted), spacing=fit.dp(2))


def form(table: Sequence[Widget | None], rules: Sequence[Widget | None]) -> Widget:
    """Lay a form out: who plays, beside the options or above them."""
    left = Column(*table, padding=(0, 0, fit.sizes.margin, 0))
    return Grid([left, Column(*rules, spacing=fit.sizes.margin)], 440, most=2)
