"""Bots play a pack, and the screen sums up their balance report."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.files import check_writable
from companion.engine.rules.protocol import Setup
from companion.media import theme
from companion.storage.file_browser import unused
from companion.ui.app.host import Host
from companion.ui.app.written_files import open_button
from companion.ui.packs.job_screen import JobScreen
from companion.ui.widgets.boxes import Box, Column, Row, Slot
from companion.ui.widgets.buttons import Action, Button, Choice
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.status import Status, status_line
from companion.ui.widgets.text import Text, caption
from companion.workshop.balance_run import Balance, BalanceRun
from companion.workshop.packs.open_pack import OpenPack
from companion.workshop.reports.numerals import percent
from companion.workshop.simulation import Simulation

_COUNTS = 10, 100, 400


class BalanceScreen(JobScreen):
    """Asks what to play, shows the progress, and then what came of it.

    `usual` is a simulation of the pack's usual storyline.
    """

    def __init__(self, host: Host, pack: OpenPack, usual: Simulation, back: Action) -> None:
        super().__init__(host)
        self._pack, self._usual, self._back = pack, usual, back
        self._story, self._count = usual.setup.story, _COUNTS[1]
        self._under_way: BalanceRun | None = None
        self._balance: Balance | None = None

    def page(self) -> Widget:
        t, self._progress = self.host.t, Slot()
        foot: Widget
        if self._under_way:
            self._show_progress(self._under_way)
            content, foot = [self._progress], Button(t("Cancel"), self._ask_again)
        elif self._balance:
            content = list(self._summary(self._balance))
            foot = Row(
                Button(t("Play more games"), self._ask_again),
                open_button(self.host, t("Open the report"), self._balance.path),
            )
        else:
            content = list(self._form())
            foot = Button(t("Let the bots play"), self._start, look="main")
        return Page(
            t("Balance report"),
            *content,
            icon="scale_balance",
            close=self._back,
            foot=foot,
            centred=self._under_way is not None,
        )

    def tick(self) -> None:
        super().tick()
        if (run := self._under_way) is None:
            return
        if not run.outcome.done():
            self._show_progress(run)
            return
        self._under_way = None
        with self.host.reporting_errors():
            self._balance = run.outcome.result()
        self.redraw()

    def close(self) -> None:
        super().close()
        self._ask_again()

    def _form(self) -> Iterator[Widget]:
        t = self.host.t
        if len(stories := self._usual.study.storylines(t)) > 1:
            yield caption(t("Storyline"))
            yield Choice(stories, self._story, partial(setattr, self, "_story"), 220)
        yield caption(t("Number of games"))
        yield Choice(
            {n: str(n) for n in _COUNTS}, self._count, partial(setattr, self, "_count"), 50
        )
        advice = t("Bots are not people: take this as a list of things to try at the table.")
        yield Text(advice, "small", skin.muted)

    def _start(self) -> None:
        host, pack, story = self.host, self._pack, self._story
        path = host.documents / (host.t("{pack} balance", pack=pack.folder.name) + ".html")

        def prepare() -> Simulation:
            check_writable(unused(path))
            return Simulation(pack.files(), Setup(None, story=story))

        def begin(simulation: Simulation) -> None:
            self._under_way = BalanceRun(simulation, self._count, host.t, path, host.folder)

        self.run(prepare, begin)

    def _ask_again(self) -> None:
        if self._under_way:
            self._under_way.cancel()
        self._under_way = self._balance = None
        self.redraw()

    def _show_progress(self, run: BalanceRun) -> None:
        played = run.played
        words = self.host.t("Games played: {n} of {games}", n=played, games=run.games)
        self._progress.show(
            played, lambda: Column(Text(words, "heading", align="center"), _bar(played / run.games))
        )

    def _summary(self, balance: Balance) -> Iterator[Widget]:
        t = self.host.t
        saved = t("The report is in {path}.", path=balance.path)
        for caution in balance.cautions:
            yield status_line(Status("alert", theme.WARNING, caution))
        yield caption(t("Who wins"))
        for camp, share in balance.wins:
            yield Row(Text(f"{camp}: {percent(share)}", bold=True), _bar(share))
        yield from map(Text, balance.findings)
        yield Text(saved, "small", skin.accent)


def _bar(share: float) -> Widget:
    height = fit.dp(14)
    full = Box(fill=skin.accent, least=height, size_hint_x=share) if share else None
    rest = Box(least=height, size_hint_x=1 - share) if share < 1 else None
    return Row(full, rest, fill=skin.raised, spacing=0, pos_hint={"center_y": 0.5})
