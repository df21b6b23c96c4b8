"""A balance report that is made on a thread of its own, while an app shows how far it has got."""

import threading
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from companion.engine.files import write_users_file
from companion.engine.text.language import Language
from companion.storage.file_browser import unused
from companion.workshop.reports.tally import Tally
from companion.workshop.simulation import Simulation


class Balance(NamedTuple):
    """What a report opens with, and where the whole of it is."""

    cautions: list[str]
    wins: list[tuple[str, float]]
    findings: list[str]
    path: Path


class BalanceRun:
    """Plays games one after another, and writes their report beside any earlier one.

    It starts no processes, since a tablet cannot. They are the same games as the command plays.
    """

    def __init__(
        self, simulation: Simulation, games: int, t: Language, path: Path, data_folder: Path
    ) -> None:
        self.games, self.outcome = games, Future[Balance]()
        self._simulation, self._t, self._path, self._data_folder = simulation, t, path, data_folder
        self._tally, self._cancelled = Tally(), threading.Event()
        threading.Thread(target=self._run, name="balance", daemon=True).start()

    @property
    def played(self) -> int:
        return self._tally.scores.games

    def cancel(self) -> None:
        """Stop after the game that is under way, and write nothing."""
        self._cancelled.set()

    def _run(self) -> None:
        try:
            while self.played < self.games and not self._cancelled.is_set():
                self._tally.add(self._simulation.watch(self.played))
            if self._cancelled.is_set():
                self.outcome.cancel()
            else:
                self.outcome.set_result(self._report())
        except Exception as error:
            self.outcome.set_exception(error)

    def _report(self) -> Balance:
        from companion.workshop.reports.balance import BalanceReport  # slow to import

        simulation, t, tally = self._simulation, self._t, self._tally
        legend, cautions = simulation.legend(t), simulation.cautions(t, tally)
        report = BalanceReport(t, legend, tally, cautions)
        page = report.page(simulation.setup)
        written = write_users_file(unused(self._path), page, self._data_folder)
        wins = [(camp.name, tally.scores.share(key).value) for key, camp in legend.camps.items()]
        return Balance(cautions, wins, list(report.findings()), written.path)
