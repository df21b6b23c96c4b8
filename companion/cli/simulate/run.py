"""The run of `companion simulate`: play, compare, say what came of it, and write the report."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.progress import track

from companion.cli.output import print_json
from companion.cli.users_files import write_and_tell
from companion.engine import games
from companion.engine.files import check_writable
from companion.engine.rules.protocol import Result, Setup
from companion.engine.text.language import Language
from companion.workshop.reports.comparison import Comparison, compare, details, verdict
from companion.workshop.reports.measures import weak_spots
from companion.workshop.reports.tally import Tally
from companion.workshop.simulation import Simulation, Summary


def run(
    t: Language,
    game: str,
    setup: Setup,
    count: int,
    *,
    report: Path | None,
    other: str | None,
    as_json: bool,
) -> None:
    """Simulate the games, print the summary, and write any report.

    Whatever can be refused is tried before a game is played.
    """
    simulation = Simulation(games.find_pack(game), setup)
    other_simulation = None if other is None else simulation.under(games.find_pack(other), other)
    if report:
        check_writable(report)
    tally, is_watched = Tally(), report or simulation.has_study
    playing = map(tally.add, simulation.notes(count)) if is_watched else simulation.results(count)
    results = _with_progress_bar(playing, count, t("Playing"))
    comparison = None
    if other_simulation and other:
        replayed = _with_progress_bar(
            other_simulation.results(count), count, t("Playing the other pack")
        )
        comparison = compare((game, other), simulation.camps, results, replayed)
    summary = simulation.summary(results)
    cautions = simulation.cautions(t, tally) if is_watched else []
    readings = simulation.readings(t, tally) if is_watched else []
    weak = weak_spots(t, readings)
    if as_json:
        more = {
            "comparison": comparison and asdict(comparison),
            "cautions": cautions,
            "measures": {it.measure.id: it.value for it in readings},
            "weak_spots": weak,
        }
        print_json(asdict(summary) | {key: value for key, value in more.items() if value})
    else:
        print(
            *_lines(t, _camp_names(t, simulation), summary, comparison), *weak, *cautions, sep="\n"
        )
    if report:
        from companion.workshop.reports.balance import BalanceReport  # only a report draws

        balance = BalanceReport(t, simulation.legend(t), tally, cautions)
        write_and_tell(report, balance.page(simulation.setup, comparison), t)
        if not as_json:
            print(t("The report is in {path}.", path=report))


def _with_progress_bar(
    results: Iterable[Result | None], count: int, label: str
) -> list[Result | None]:
    errors = Console(stderr=True)
    is_unseen = not errors.is_terminal
    return list(track(results, label, count, console=errors, transient=True, disable=is_unseen))


def _camp_names(t: Language, simulation: Simulation) -> dict[str, str]:
    if simulation.has_study:
        return {key: camp.name for key, camp in simulation.legend(t).camps.items()}
    return {it: t("seat {n}", n=it) if it.isdigit() else it for it in simulation.camps}


def _lines(
    t: Language, names: dict[str, str], summary: Summary, comparison: Comparison | None
) -> Iterator[str]:
    yield t("{n} of {games} games finished.", n=summary.finished, games=summary.games)
    for camp, wins in summary.wins.items():
        share = f"{wins / summary.games:.0%}"
        yield "  " + t("{who}: {n} won ({share})", who=names[camp], n=wins, share=share)
    yield t("The median game took {n} turns.", n=summary.median_turns)
    yield t("{n} ended with no goal reached.", n=summary.out_of_time)
    if comparison:
        yield verdict(t, comparison)
        yield from (f"  {line}" for line in details(t, comparison, names))
