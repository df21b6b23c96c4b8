"""The recap of a game of Cyborg War: the race for parts, and the contests along the way."""

from collections import Counter
from collections.abc import Callable
from typing import cast

from companion.engine.rules.pictures import icon_of
from companion.engine.table.table import Table
from companion.engine.text.language import Language
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import events as ev
from companion.games.cyborg.rules import parts
from companion.games.cyborg.rules.rules import CyborgRules
from companion.games.cyborg.rules.transaction import Transaction
from companion.games.cyborg.rules.view import Sheet, View
from companion.games.cyborg.text.names import CyborgNames
from companion.games.cyborg.text.words import CyborgWords
from companion.media import theme
from companion.workshop.reports.recap import (
    Bar,
    Bars,
    Camp,
    Headline,
    Lines,
    PlotLine,
    Recap,
    worth_showing,
)


class _Tally:
    """Counts the contests and cards of a game, from its events.

    `opened` has the step at which each round began.
    """

    def __init__(self, table: Table[View]) -> None:
        self.opened: dict[int, int] = {}
        self.fought: Counter[int] = Counter()
        self.won: Counter[int | None] = Counter()
        self.taken = self.played = 0
        for step, event in table.events(ev.TurnBegan, ev.ContestEnded, ev.Took, ev.Played):
            match event:
                case ev.TurnBegan(_, number):
                    self.opened.setdefault(number, step)
                case ev.ContestEnded(totals, winner):
                    self.fought.update(total.seat for total in totals)
                    self.won[winner] += 1
                case ev.Took():
                    self.taken += 1
                case ev.Played():
                    self.played += 1


def recap(table: Table[View], t: Language) -> Recap:
    rules, view, tally = cast(CyborgRules, table.rules), table.view(), _Tally(table)
    words = CyborgWords(rules, t)
    camps = {sheet.seat: _camp(words.names, sheet) for sheet in view.sheets}
    steps = [*tally.opened.values(), table.step]
    rounds = [Transaction(rules.config, table.state_after(step)) for step in steps]

    def by_round(title: str, measure: Callable[[Transaction, int], int]) -> Lines:
        lines = (PlotLine(camps[seat], [measure(tx, seat) for tx in rounds]) for seat in camps)
        return Lines(title, t("Rounds played"), range(len(rounds)), tuple(lines))

    contests = (Bar(camp, tally.won[seat], tally.fought[seat]) for seat, camp in camps.items())
    return Recap(
        result=words.event(view.ended) if view.ended else "",
        winners=tuple(camps[seat] for seat in view.ended.winners) if view.ended else (),
        headlines=(
            Headline("sync", str(len(tally.opened)), t("Rounds played")),
            Headline("sword_cross", str(tally.won.total()), t("Fights and races")),
            Headline("hand_back_right", str(tally.taken), t("Cards lost to rivals")),
            Headline("cards", str(tally.played), t("Cards played")),
        ),
        plots=worth_showing(
            by_round(t("Parts installed"), lambda tx, seat: len(tx.player(seat).parts)),
            by_round(t("Strength of the parts"), parts.score),
            Bars(t("Fights and races won"), tuple(contests)),
        ),
    )


def _camp(names: CyborgNames, sheet: Sheet) -> Camp:
    name, pack, character = names.player(sheet.seat), names.pack, sheet.character
    if character is None:
        return Camp(name, theme.MUTED, "account")
    return Camp(
        name, style.colour_of(pack, character), icon_of(style.icon_of_character(pack, character))
    )
