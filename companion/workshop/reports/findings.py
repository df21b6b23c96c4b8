"""The few plain sentences that open the balance report."""

from collections.abc import Iterator, Mapping, Sequence

from companion.engine.text.language import Language
from companion.workshop.reports.numerals import likely_range, percent
from companion.workshop.reports.odds import Share, free_shares, quantile
from companion.workshop.reports.tally import Scores

_NAMED = 4
_ROUGH = 0.07
"""The widest reach of an interval, either way, that hides no lead that players would feel."""


def uneven(shares: Mapping[str, Share], even: float) -> list[str]:
    """List those whose distance from an even share is more than luck, the strongest first."""
    intervals = {name: share.interval(free_shares(len(shares))) for name, share in shares.items()}
    found = (name for name, (low, high) in intervals.items() if not low <= even <= high)
    return sorted(found, key=lambda name: -shares[name].value)


def on_wins(t: Language, title: str, shares: Mapping[str, Share], even: float) -> str:
    """Say whether these shares of wins are uneven by more than luck."""
    if odd := uneven(shares, even):
        return t(
            "{title} are uneven, by more than luck. {who}: {share} of games (likely {range}), "
            "where an even share is {even}.",
            title=title,
            who=odd[0],
            share=percent(shares[odd[0]].value),
            range=likely_range(shares[odd[0]]),
            even=percent(even),
        )
    values = [share.value for share in shares.values()]
    if percent(min(values)) == percent(max(values)):
        return t("{title} are level, at {share} each.", title=title, share=percent(values[0]))
    return t(
        "{title} run from {least} to {most} of games, a gap that luck alone could explain.",
        title=title,
        least=percent(min(values)),
        most=percent(max(values)),
    )


def on_length(t: Language, scores: Scores) -> Iterator[str]:
    """Say how long games take, and how many had no proper ending."""
    if scores.finished:
        low, middle, high = (quantile(scores.lengths, part) for part in (0.1, 0.5, 0.9))
        yield t.plural(
            "A typical game takes {n} turn, and eight in ten take from {low} to {high}.",
            "A typical game takes {n} turns, and eight in ten take from {low} to {high}.",
            middle,
            low=low,
            high=high,
        )
    if scores.out_of_time:
        yield t("Games that ended with no goal reached: {n}.", n=scores.out_of_time)
    if scores.wins[None]:
        yield t("Games with no single winner: {n}.", n=scores.wins[None])
    if stuck := scores.games - scores.finished:
        yield t("Games that the bots could not finish: {n}.", n=stuck)


def on_things(t: Language, standing_out: Sequence[str], unused: Sequence[str]) -> Iterator[str]:
    """Say which things go with winning or losing, and which were never used."""
    if standing_out:
        yield t("Most closely tied to winning or losing: {names}.", names=few(t, standing_out))
    else:
        yield t("No weapon or card is clearly tied to winning in these games.")
    if unused:
        yield t("Never used: {names}.", names=few(t, unused))


def on_certainty(t: Language, shares: Mapping[str, Share]) -> Iterator[str]:
    """Warn if there were too few games for the shares to be trusted."""
    reach = max(high - low for low, high in (share.interval() for share in shares.values())) / 2
    if reach > _ROUGH:
        yield t(
            "With so few games, a share of wins may be off by {n} in a hundred. "
            "Four times as many games would halve that.",
            n=round(reach * 100),
        )


def few(t: Language, names: Sequence[str]) -> str:
    """List the first few names, and count the rest."""
    first = "; ".join(names[:_NAMED])
    if len(names) <= _NAMED:
        return first
    return t("{names} and {n} more", names=first, n=len(names) - _NAMED)
