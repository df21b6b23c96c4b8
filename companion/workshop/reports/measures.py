"""Whether games are lively: who takes part, and which parts of the game come into play."""

from collections.abc import Iterable, Iterator, Sequence

from companion.engine.rules.record import Record
from companion.engine.text.language import Language
from companion.workshop.reports.markup import Markup, tag
from companion.workshop.reports.numerals import decimal, percent
from companion.workshop.reports.odds import mean, quantile
from companion.workshop.reports.study import Measure
from companion.workshop.reports.tally import Tally


class Reading(Record):
    """What a measure came to over many games."""

    measure: Measure
    value: float

    @property
    def is_low(self) -> bool:
        return self.measure.least is not None and self.value < self.measure.least

    @property
    def is_high(self) -> bool:
        return self.measure.most is not None and self.value > self.measure.most

    @property
    def is_off(self) -> bool:
        return self.is_low or self.is_high

    def figure(self, t: Language) -> str:
        """Write the value, with what kind of figure it is."""
        number = _number(t, self.measure, self.value)
        match self.measure.kind:
            case "share":
                return t("{share} of games", share=number)
            case "mean":
                return t("{n} on average", n=number)
            case "median":
                return t("{n} in a typical game", n=number)

    def aim(self, t: Language) -> str:
        """Write what a lively game comes to, or nothing if any value will do."""
        measure = self.measure
        least, most = (
            None if it is None else _number(t, measure, it) for it in (measure.least, measure.most)
        )
        if least and most:
            return t("aim: {least} to {most}", least=least, most=most)
        if least:
            return t("aim: {least} or more", least=least)
        return t("aim: {most} or less", most=most) if most else ""

    def line(self, t: Language) -> str:
        aim = self.aim(t)
        return f"{self.measure.title}: {self.figure(t)}" + (f" ({aim})." if aim else ".")


def read(measures: Iterable[Measure], tally: Tally) -> list[Reading]:
    """Work out each measure. A game that noted nothing under it counts as 0."""

    def value(measure: Measure) -> float:
        games = tally.games_by_count(measure.id)
        match measure.kind:
            case "share":
                return (games.total() - games[0]) / games.total()
            case "mean":
                return mean(games)
            case "median":
                return quantile(games, 0.5)

    return [Reading(measure, value(measure)) for measure in measures]


def weak_spots(t: Language, readings: Iterable[Reading]) -> list[str]:
    """Say plainly what is amiss, for each measure that misses its aim."""
    return [
        f"{it.measure.if_low if it.is_low else it.measure.if_high} {it.line(t)}".lstrip()
        for it in readings
        if it.is_off
    ]


def section(t: Language, readings: Sequence[Reading]) -> Iterator[Markup]:
    """Make the report's section that lists every measure."""
    why = t(
        "A fair game can still be dull. These figures show who takes part, and what comes into "
        "play. The aims are those of the built-in pack: yours may differ."
    )
    yield tag("h2", t("How lively the games are"))
    yield tag("p.note", why)
    for it in readings:
        figure = tag("mark" if it.is_off else "b", it.figure(t))
        yield tag(
            "div.measure", tag("p", it.measure.title), tag("p", figure), tag("small", it.aim(t))
        )


def _number(t: Language, measure: Measure, value: float) -> str:
    if measure.kind == "share":
        return percent(value)
    return decimal(t, value, 0 if value == int(value) else 1)
