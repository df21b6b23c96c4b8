"""The signs of a lively game of Cyborg War: it lasts, players meet, and every location is used."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from companion.engine.rules.protocol import Event
from companion.games.cyborg.rules import events as ev
from companion.games.cyborg.rules.config import USUAL_PLAYERS, Config
from companion.games.cyborg.rules.content import LOCATIONS, Pack
from companion.games.cyborg.text.names import PrintedNames
from companion.workshop.reports.study import Measure


def count_signs(pack: Pack, events: Iterable[Event]) -> Counter[str]:
    """Count each measure, by its id, in all the events of one game."""
    counts: Counter[str] = Counter()
    takers = set()
    for before, event in pairwise([None, *events]):
        match event:
            case ev.TurnBegan(_, number):
                counts["rounds"] = number
            case ev.Challenged(_, _, contested):
                counts.update(["contests", f"{contested}s"])
            case ev.Arrived(_, location):
                counts[f"visited_{location}"] += 1
            case ev.Fitted(seat, card) | ev.Received(seat, card):
                is_prize = isinstance(before, ev.Took) and not before.weapon
                if is_prize and pack.cards[card].slot:
                    takers.add(seat)
            case ev.Ended(winners):
                counts["winner_took_a_part"] = len(takers.intersection(winners))
    return counts


def measures(config: Config, names: PrintedNames) -> Iterator[Measure]:
    """Name the measures.

    Length and contests vary with the size of the table, so they have aims only at the usual one.
    There, most games should use each location. Elsewhere a quarter will do: two players have only
    one card each that works in the Lair.
    """
    t = names.t

    def aim(figure: float) -> float | None:
        return figure if len(config.seats) == USUAL_PLAYERS else None

    yield Measure(
        "rounds",
        t("Rounds played"),
        "median",
        least=aim(7),
        most=aim(15),
        if_low=t("Games are over too soon. The Scrapyard or base may lie too near the zone."),
        if_high=t("Games drag. The roads may be too long, or the weapons too many."),
    )
    yield Measure(
        "contests",
        t("Fights and races"),
        "mean",
        least=aim(4),
        if_low=t("The players seldom meet."),
    )
    yield Measure("fights", t("Fights"), "mean")
    yield Measure(
        "races",
        t("Races"),
        "mean",
        least=aim(1),
        if_low=t("Races are rare. The deck may have too few teleports to the Autodrome."),
    )
    yield Measure("winner_took_a_part", t("The winner took a part in a fight or a race"), "share")
    for location in LOCATIONS:
        place = names.place(location)
        yield Measure(
            f"visited_{location}",
            t("Somebody stops here: {place}", place=place),
            "share",
            least=aim(0.5) or 0.25,
            if_low=t("One location lies idle. It may be too far off, or offer too little."),
        )
