"""The set-up form: who plays, which factions, and the table's options."""

from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.rules.game import Setup
from companion.rules.squad.content import Pack
from companion.rules.squad.terms import LONGEST_LINE, LONGEST_NAME, OPTION_VALUES, agree_terms
from companion.text.language import Language
from companion.text.squad.options import option_words
from companion.ui.kit.boxes import Column, Grid, Row, Slot
from companion.ui.kit.buttons import Button, Choice
from companion.ui.kit.fit import fit
from companion.ui.kit.text import Field, Icon, Text, caption
from companion.ui.squad.context import side_look


class SquadSetup:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._story = next(iter(pack.storylines.values()))
        self._players = self._story.fewest_players
        self._factions = list(self._story.figures)[: self._players - 1]
        self._names: dict[int, str] = {}
        self._options: dict[str, str] = {}

    def setup(self, seed: int) -> Setup:
        names = tuple(self._names.get(seat, "").strip() for seat in range(1, self._players + 1))
        options = self._options | {"factions": ",".join(self._factions)}
        return Setup(self._players, seed, self._story.id, options, names)

    def build(self, t: Language) -> Widget:
        self._t, self._seating, story = t, Slot(), self._story
        counts = {n: str(n) for n in range(story.fewest_players, story.most_players + 1)}
        table = Column(
            Text(
                f"{t.of(self._pack.name)} · {t.of(story.name)}", "heading", theme.ACCENT, bold=True
            ),
            Text(t.of(story.text), colour=theme.MUTED),
            caption(t("Players")),
            Choice(counts, self._players, self._set_players, least=48),
            self._seating,
        )
        self._show_seating()
        columns = Grid([table, self._option_rows()], 440, most=2)
        table.padding = (0, 0, fit.sizes.margin, 0)
        return columns

    def _set_players(self, players: int) -> None:
        """A faction for each rival, keeping those that were chosen."""
        others = [side for side in self._story.figures if side not in self._factions]
        self._players, self._factions = players, [*self._factions, *others][: players - 1]
        self._show_seating()

    def _toggle(self, faction: str) -> None:
        if faction not in self._factions:
            self._factions.append(faction)
        elif len(self._factions) >= self._players:
            self._factions.remove(faction)
        self._show_seating()

    def _show_seating(self) -> None:
        self._seating.show((self._players, list(self._factions)), self._seats)

    def _seats(self) -> Widget:
        t, pack = self._t, self._pack
        rows = []
        for seat, sides in enumerate(agree_terms(pack, self.setup(0)).seats, 1):
            field = Field(self._names.get(seat, ""), t("Player {seat}", seat=seat), LONGEST_NAME)
            field.bind(text=partial(self._name, seat))
            colour, shape = side_look(pack, sides[0])
            names = Text(
                ", ".join(t.of(pack.sides[side].name) for side in sides), colour=colour, bold=True
            )
            rows.append(Row(field, Icon(shape, colour), names))
        factions = []
        for side in self._story.figures:
            colour, shape = side_look(pack, side)
            factions.append(
                Button(
                    t.of(pack.sides[side].name),
                    partial(self._toggle, side),
                    shape,
                    look="chosen" if side in self._factions else "plain",
                    colour=colour,
                    size="small",
                )
            )
        hint = Text(t("A player may run several. Each needs at least one."), "small", theme.MUTED)
        return Column(*rows, caption(t("Factions")), Grid(factions, 170, most=3), hint)

    def _name(self, seat: int, _: object, name: str) -> None:
        self._names[seat] = name

    def _option_rows(self) -> Widget:
        t, rows = self._t, []
        for key, (title, labels) in option_words(t).items():
            chosen = self._options.get(key, OPTION_VALUES[key][0])
            choice = Choice(labels, chosen, partial(self._options.__setitem__, key), least=76)
            choice.size_hint_x = 2.1
            rows.append(Row(Text(title), choice))
        line = Field(self._options.get("line_three", ""), t("Nothing"), LONGEST_LINE)
        line.bind(text=lambda _, text: self._options.update(line_three=text))
        line.size_hint_x = 2.1
        return Column(
            caption(t("House rules")),
            *rows,
            Row(Text(t("Midnight's third line")), line),
            spacing=fit.dp(6),
        )
