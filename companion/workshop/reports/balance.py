"""The balance report, from top to bottom."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile

from companion.engine.bots.strengths import strength_at, strength_name
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.workshop.reports import findings, measures, plots
from companion.workshop.reports.comparison import Comparison, details, verdict
from companion.workshop.reports.heat import heat_maps
from companion.workshop.reports.markup import Markup, masthead, page, tag
from companion.workshop.reports.odds import Share, quantile
from companion.workshop.reports.study import Camp, Legend, Roles
from companion.workshop.reports.tally import Tally
from companion.workshop.reports.usage import Usage, figures

_STILL_PLAYING = 0.1
"""The share of games that must still be going for a curve to go on. A few would jerk it about."""


class BalanceReport:
    """Makes the balance report's page from the tally of many games."""

    def __init__(
        self, t: Language, legend: Legend, tally: Tally, cautions: Sequence[str] = ()
    ) -> None:
        self._t, self._legend, self._tally, self._cautions = t, legend, tally, cautions
        self._scores = tally.scores
        self._usage = Usage(t, legend, tally)
        self._readings = measures.read(legend.measures, tally)
        self._even = self._scores.share(*legend.camps).value

    def page(self, setup: Setup, comparison: Comparison | None = None) -> bytes:
        t, legend = self._t, self._legend
        facts = [
            legend.storyline,
            t.plural("{n} game between bots", "{n} games between bots", self._scores.games),
            t("players: {n}", n=setup.players),
            self._strengths(setup),
            t("seed {n}", n=setup.seed),
            *(f"{key}={value}" for key, value in setup.options.items()),
        ]
        caution = t("Bots are not people: take this as a list of things to try at the table.")
        return page(
            t,
            f"{legend.title} · " + t("Balance report"),
            masthead(t("Balance report"), legend.title, facts),
            tag("div.warning", (tag("p", it) for it in self._cautions)) if self._cautions else None,
            tag("section.findings", self._opening(comparison)),
            tag("p.note", caution),
            tag("section.whole", self._comparison(comparison)) if comparison else None,
            tag("section", self._wins()),
            tag("section.whole", measures.section(t, self._readings)) if self._readings else None,
            tag("section.whole", self._length()),
            tag("section.whole", self._course()),
            heat_maps(t, legend.board, self._tally),
            self._usage.sections(),
        )

    def _strengths(self, setup: Setup) -> str:
        """Say how well the bots played: in one word if they were alike, or else seat by seat."""
        t, seats = self._t, range(1, (setup.players or 1) + 1)
        levels = [strength_name(t, strength_at(setup, seat)) for seat in seats]
        if len(set(levels)) == 1:
            return t("bots' strength: {level}", level=levels[0])
        return t("bots' strengths, by seat: {levels}", levels=", ".join(levels))

    def _opening(self, comparison: Comparison | None) -> Iterator[Markup]:
        t = self._t
        if comparison:
            yield tag("p", tag("b", verdict(t, comparison)))
            yield tag("p.note", t("With the pack '{pack}' itself:", pack=comparison.first))
        yield tag("ul", (tag("li", each) for each in self.findings()))

    def findings(self) -> Iterator[str]:
        """Sum the games up in a few plain sentences."""
        t, charts = self._t, self._win_charts()
        named = {
            title: {camp.name: share for camp, share in shares.items()}
            for title, shares in charts.items()
        }
        for title, shares in named.items():
            yield findings.on_wins(t, title, shares, self._even)
        yield " ".join(findings.on_length(t, self._scores))
        yield from measures.weak_spots(t, self._readings)
        unused = [name for names in self._usage.never_used().values() for name in names]
        yield from findings.on_things(t, self._usage.standing_out(), unused)
        yield from findings.on_certainty(t, named[self._legend.camps_title])

    def _win_charts(self) -> dict[str, Mapping[Camp, Share]]:
        legend = self._legend
        camps = {camp: self._scores.share(key) for key, camp in legend.camps.items()}
        return {legend.camps_title: camps, **{it.title: self._wins_as(it) for it in legend.roles}}

    def _wins_as(self, roles: Roles) -> dict[Camp, Share]:
        shares = {
            Camp(name): self._tally.wins_with(roles.topic, role, self._legend.camps)
            for role, name in roles.names.items()
        }
        return {role: share for role, share in shares.items() if share.trials}

    def _wins(self) -> Iterator[Markup]:
        t = self._t
        how = t(
            "The dot is the share of games won. The line through it is where the true share "
            "likely lies (a 95% interval). The dashed mark is an even share."
        )
        yield tag("h2", t("Who wins"))
        yield tag("p.note", how)
        for title, shares in self._win_charts().items():
            head = tag("div.row.head", tag("h3", title), plots.share_scale())
            yield tag("div.whole", head, (self._row(*each) for each in shares.items()))

    def _row(self, camp: Camp, *shares: Share) -> Markup:
        return tag(
            "div.row",
            tag("p", tag("b", camp.name), tag("small", camp.detail)),
            plots.shares(*shares, even=self._even),
            figures(self._t, *shares),
        )

    def _comparison(self, comparison: Comparison) -> Iterator[Markup]:
        t, camps, games = self._t, self._legend.camps, comparison.games
        how = t(
            "Both packs played the same seeds. p is how often luck alone would give so large a "
            "difference: 0.010 is once in a hundred. "
            "The rest of this page is about the pack '{pack}'.",
            pack=comparison.first,
        )
        yield tag("h2", t("What the other pack changes"))
        yield tag("p.note", how)
        yield tag(
            "div.row.head", plots.key(comparison.first, comparison.other), plots.share_scale()
        )
        for camp, change in comparison.wins.items():
            yield self._row(camps[camp], Share(change.first, games), Share(change.other, games))
        names = {key: camp.name for key, camp in camps.items()}
        yield tag("ul", (tag("li", line) for line in details(t, comparison, names)))

    def _length(self) -> Iterator[Markup]:
        t = self._t
        yield tag("h2", t("How long a game takes"))
        yield tag("p.note", t("A turn is one player's go."))
        if lengths := self._scores.lengths:
            yield plots.histogram(lengths, t("Turns played"), t("Number of games"))

    def _course(self) -> Iterator[Markup]:
        t, course, counted = self._t, self._legend.course, self._tally.course
        enough = self._scores.games * _STILL_PLAYING
        turns = list(takewhile(lambda turn: counted[0, turn].total() >= enough, count()))
        lines = [
            [
                plots.Band(*(quantile(counted[line, turn], part) for part in (0.25, 0.5, 0.75)))
                for turn in turns
            ]
            for line in range(len(course.lines))
        ]
        how = t("A line is the typical game still in play, and its band holds half of them.")
        yield tag("h2", course.title)
        yield tag("p.note", how)
        yield plots.key(*course.lines)
        yield plots.curves(lines, t("Turns played"), course.unit)
