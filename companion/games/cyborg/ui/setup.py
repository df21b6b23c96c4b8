"""The set-up form: who plays, with whose deck, and the table's options."""

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.cyborg.rules.config import FEWEST_PLAYERS, OPTION_VALUES, USUAL_PLAYERS
from companion.games.cyborg.rules.content import Pack
from companion.games.cyborg.text.options import option_words
from companion.ui.app.game_parts import MakeSetupForm
from companion.ui.home.options import OptionsFold
from companion.ui.home.seating import Seating, form, players_within, titled_row
from companion.ui.widgets.boxes import Column, Slot
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text

_TRACKING = "tracking"


class CyborgSetup:
    """The form for a new game of Cyborg War."""

    def __init__(self, pack: Pack, last: Setup) -> None:
        self._pack, self._most = pack, len(pack.characters)
        players = players_within(last, FEWEST_PLAYERS, min(USUAL_PLAYERS, self._most), self._most)
        self._seating = Seating(last, players, self._show_seats)
        self._seating.with_map &= pack.roads is not None
        self._options = OptionsFold(OPTION_VALUES, last.options)

    def setup(self, seed: int) -> Setup:
        """Give the set-up that was chosen. A bot holds no real cards, so with one the app deals."""
        implied = {_TRACKING: "full"} if self._seating.bots else {}
        return self._seating.setup(seed, self._options.chosen | implied)

    def build(self, t: Language) -> Widget:
        self._t, self._seats, self._tracking = t, Slot(), Slot()
        seating = self._seating
        self._show_seats()
        table = [
            Text(t.of(self._pack.name), "heading", skin.accent, bold=True),
            seating.count_row(t, FEWEST_PLAYERS, self._most),
            self._seats,
            self._tracking,
            seating.map_row(t, t("The app's wasteland")) if self._pack.roads else None,
        ]
        others = {key: words for key, words in option_words(t).items() if key != _TRACKING}
        return form(table, [self._options.build(t, others)])

    def _show_seats(self) -> None:
        seating = self._seating
        self._seats.show(
            (seating.players, seating.bots, seating.with_map),
            lambda: Column(*(seating.seat_row(self._t, seat) for seat in seating.seats)),
        )
        self._tracking.show(bool(seating.bots), self._tracking_row)

    def _tracking_row(self) -> Widget:
        t, words = self._t, option_words(self._t)[_TRACKING]
        if self._seating.bots:
            dealt = Text(t("Dealt by the app, since a bot plays"), bold=True)
            return titled_row(words.title, dealt)
        return self._options.row(t, _TRACKING, words)


make_form: MakeSetupForm = CyborgSetup
