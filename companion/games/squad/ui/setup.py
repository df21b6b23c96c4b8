"""The set-up form: the storyline, who plays, which factions, and the table's options."""

from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.squad.art.sides import side_look
from companion.games.squad.game import GAME
from companion.games.squad.rules.config import OPTION_VALUES, configure, named_factions
from companion.games.squad.rules.content import Pack
from companion.games.squad.text.options import option_words
from companion.media import theme
from companion.ui.app.game_parts import MakeSetupForm
from companion.ui.home.options import OptionsFold
from companion.ui.home.seating import Seating, form, players_within
from companion.ui.widgets.boxes import Column, Grid, Slot
from companion.ui.widgets.buttons import Button, Choice
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption

_FACTIONS = "factions"


class SquadSetup:
    """The form for a new game of Katie's Squad, with what has been chosen on it."""

    def __init__(self, pack: Pack, last: Setup) -> None:
        self._pack = pack
        self._stories = sorted(pack.storylines.values(), key=lambda story: not story.last_day)
        self._story = story = pack.storylines.get(last.story or "", self._stories[0])
        players = players_within(
            last, story.fewest_players, story.usual_players, story.most_players
        )
        self._seating = Seating(last, players, self._reseat, GAME.strengths)
        self._seating.with_map &= pack.map is not None
        self._options = OptionsFold(OPTION_VALUES, last.options)
        named = [] if story.fewest_factions else named_factions(self._options.value(_FACTIONS))
        self._chosen = [side for side in named if side in story.figures]
        self._seat_factions(len(self._chosen))

    def setup(self, seed: int) -> Setup:
        options = self._options.chosen | {_FACTIONS: ",".join(self._chosen)}
        return self._seating.setup(seed, options, self._story.id)

    def build(self, t: Language) -> Widget:
        self._t, self._seats = t, Slot()
        titles = {story.id: t.of(story.name) for story in self._stories}
        self._show_seats()
        name = Text(t.of(self._pack.name), "heading", theme.ACCENT, bold=True)
        stories = Choice(titles, self._story.id, self._set_story, least=140)
        board = self._seating.map_row(t, t("The app's city")) if self._pack.map else None
        return form([name, stories, self._seats], [board, self._options.build(t, option_words(t))])

    def _seat_factions(self, at_least: int = 0) -> None:
        """Choose as many factions as the table needs, keeping those that were chosen."""
        self._seated = self._seating.players
        others = [side for side in self._story.figures if side not in self._chosen]
        needed = max(at_least, self._story.factions_needed(self._seated))
        self._chosen = [*self._chosen, *others][:needed]

    def _set_story(self, story: str) -> None:
        self._story, self._chosen = self._pack.storylines[story], []
        self._seating.players = self._story.usual_players
        self._seat_factions()
        self._show_seats()

    def _reseat(self) -> None:
        if self._seating.players != self._seated:
            self._seat_factions()
        self._show_seats()

    def _toggle(self, faction: str) -> None:
        if faction not in self._chosen:
            self._chosen.append(faction)
        elif len(self._chosen) > self._story.factions_needed(self._seated):
            self._chosen.remove(faction)
        self._show_seats()

    def _show_seats(self) -> None:
        self._seats.show(replace(self.setup(0), names=()), self._table)

    def _table(self) -> Widget:
        t, story = self._t, self._story
        seats = configure(self._pack, self.setup(0)).seats
        has_a_say = not story.fewest_factions
        return Column(
            Text(t.of(story.text), colour=skin.muted),
            self._seating.count_row(t, story.fewest_players, story.most_players),
            *(self._seat_row(seat, sides) for seat, sides in enumerate(seats, 1)),
            self._faction_buttons() if has_a_say else None,
        )

    def _seat_row(self, seat: int, sides: tuple[str, ...]) -> Widget:
        t, pack = self._t, self._pack
        colour, shape = side_look(pack, sides[0])
        names = Text(", ".join(t.of(pack.sides[it].name) for it in sides), colour=colour, bold=True)
        return self._seating.seat_row(t, seat, Icon(shape, colour), names)

    def _faction_buttons(self) -> Widget:
        t, pack, factions = self._t, self._pack, []
        for side in self._story.figures:
            colour, shape = side_look(pack, side)
            factions.append(
                Button(
                    t.of(pack.sides[side].name),
                    partial(self._toggle, side),
                    shape,
                    look="chosen" if side in self._chosen else "plain",
                    colour=colour,
                    size="small",
                )
            )
        return Column(caption(t("Factions: a player may run several")), Grid(factions, 170, most=3))


make_form: MakeSetupForm = SquadSetup
