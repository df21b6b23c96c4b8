"""One pack: what a check finds in it, its lists, and what can be done with it whole."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.packs.files import MAP, PackFiles
from companion.engine.packs.findings import Finding
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.media import theme
from companion.storage.user_packs import LONGEST_NAME, UserPacks
from companion.ui.app.host import Host
from companion.ui.app.written_files import folder_button
from companion.ui.home.printing import Past, offer_kit
from companion.ui.packs.findings import finding_list
from companion.ui.packs.history import HistoryScreen
from companion.ui.packs.job_screen import JobScreen
from companion.ui.packs.labels import label
from companion.ui.packs.numbers import NumbersScreen
from companion.ui.packs.rows import ListScreen
from companion.ui.packs.transfers import Transfers
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.text import Field, Icon, Text, caption
from companion.workshop.packs.open_pack import OpenPack, PackReview
from companion.workshop.packs.operations import ALL


class PackScreen(JobScreen):
    """The screen of one pack, which checks it whenever it is opened or changed."""

    def __init__(self, host: Host, pack: OpenPack) -> None:
        super().__init__(host)
        self._pack, self._review = pack, PackReview([], {})
        self._transfers = Transfers(self, pack, self._check)
        self._check()

    def page(self) -> Widget:
        t, pack = self.host.t, self._pack
        lists = Grid(map(self._list, self._review.rows), 150)
        jobs = (
            Column(caption(title), Grid(buttons, 170, most=2))
            for title, buttons in self._jobs().items()
        )
        halves = [
            Column(caption(t("Check")), *self._verdict(), *jobs),
            Column(caption(t("Lists")), lists),
        ]
        return Page(
            title_of(t, pack),
            Grid(halves, 360, most=2),
            icon="cards" if pack.is_own else "lock",
            note="" if pack.is_own else t("Make a copy to change anything in it."),
            close=self.host.go_to_packs,
            beside=use_button(self, pack),
            foot=self._transfers.undo_button(),
        )

    def _check(self) -> None:
        self.run(self._pack.survey, lambda review: setattr(self, "_review", review))

    def _verdict(self) -> list[Widget]:
        t, findings = self.host.t, self._review.findings
        if faults := sum(each.is_fault for each in findings):
            words = t.plural(
                "{n} fault to mend before play", "{n} faults to mend before play", faults
            )
            verdict = Icon("alert", theme.WARNING), Text(words, colour=theme.WARNING, bold=True)
        else:
            verdict = (
                Icon("check_circle", theme.GRADES["green"]),
                Text(t("The pack has no faults.")),
            )
        head = Row(*verdict, Button("", self._check, "refresh"), least=fit.sizes.touch)
        return [head, finding_list(t, findings, self._way_to)] if findings else [head]

    def _jobs(self) -> dict[str, list[Widget]]:
        """Build the buttons for the pack as a whole, under their headings."""
        t, pack, transfers = self.host.t, self._pack, self._transfers
        copy = partial(offer_copy, self.host, pack.user_packs, pack.name)
        trying: list[Widget] = [
            Button(t("Balance"), self._open_balance, "scale_balance"),
            Button(t("Print"), self._offer_kit, "printer"),
        ]
        keeping: list[Widget] = [
            Button(t("Make a copy"), copy, "content_copy", look="plain" if pack.is_own else "main"),
            Button(t("Save as a zip"), transfers.save_zip, "folder_zip"),
            Button(t("Export a workbook"), partial(transfers.export, ALL, ".xlsx"), "file_export"),
        ]
        if not pack.is_own:
            return {t("The whole pack"): keeping, t("Try it"): trying}
        making: list[Widget] = [
            Button(t("Import"), partial(transfers.take_in, ALL), "file_import"),
            Button(t("Name and numbers"), self._open_numbers, "tune"),
            Button(t("Draw a map"), partial(self._open_board, is_new=True), "map"),
            Button(t("Your own board"), self._open_board, "camera"),
        ]
        keeping += [
            *filter(None, [folder_button(self.host, pack.folder)]),
            Button(t("History"), self._open_history, "history"),
            Button(t("Remove"), self._remove, "delete", colour=theme.WARNING),
        ]
        return {t("Make it yours"): making, t("Try it"): trying, t("The whole pack"): keeping}

    def _list(self, name: str) -> Widget:
        t, pack = self.host.t, self._pack
        is_faulty = any(it.is_fault and it.file == f"{name}.csv" for it in self._review.findings)
        copy = partial(offer_copy, self.host, pack.user_packs, pack.name)
        return Button(
            label(t, pack.format, name),
            partial(self._open_list, name) if pack.is_own else copy,
            note=t.plural("{n} row", "{n} rows", self._review.rows[name]),
            look="chosen" if is_faulty else "plain",
            colour=theme.WARNING,
        )

    def _way_to(self, finding: Finding) -> Action | None:
        name = finding.file.removesuffix(".csv")
        is_editable = self._pack.is_own and name in self._pack.format.forms
        return partial(self._open_list, name, finding) if is_editable else None

    def _open_list(self, name: str, finding: Finding | None = None) -> None:
        self.host.open_screen(screen := ListScreen(self.host, self._pack, name, self._come_back))
        screen.load(finding)

    def _open_history(self) -> None:
        self.host.open_screen(HistoryScreen(self.host, self._pack, self._come_back))

    def _open_numbers(self) -> None:
        with self.host.reporting_errors():
            self.host.open_screen(NumbersScreen(self.host, self._pack, self._come_back))

    def _open_balance(self) -> None:
        from companion.ui.packs.balance import BalanceScreen  # the bots are slow to import
        from companion.workshop.simulation import Simulation

        host, pack = self.host, self._pack

        def prepare() -> Simulation | None:
            return Simulation(files, Setup(None)) if MAP in (files := pack.files()) else None

        def show(usual: Simulation | None) -> None:
            if usual:
                host.open_screen(BalanceScreen(host, pack, usual, self._come_back))
            else:
                self._offer_map()

        self.run(prepare, show)

    def _offer_map(self) -> None:
        t = self.host.t

        def draw() -> None:
            self.host.close_dialog()
            self._open_board(is_new=True)

        self.host.open_dialog(
            t("Balance report"),
            Text(t("Bots play on a map, and this pack has none yet.")),
            Button(t("Draw a map"), draw, "map", look="main"),
            icon="scale_balance",
        )

    def _offer_kit(self) -> None:
        pack = self._pack

        def read() -> tuple[PackFiles, str, Past | None]:
            past = Past(pack.folder, pack.versions()[:-1]) if pack.is_own else None
            return pack.files(), pack.name, past

        self.run(read, lambda found: offer_kit(self.host, *found))

    def _open_board(self, *, is_new: bool = False) -> None:
        from companion.ui.board_editor.screen import BoardScreen  # OpenCV is slow to import

        with self.host.reporting_errors():
            screen = BoardScreen(self.host, self._pack.folder, self._come_back, is_new=is_new)
            self.host.open_screen(screen)

    def _come_back(self) -> None:
        _open(self.host, self._pack)

    def _remove(self) -> None:
        pack = self._pack
        self.run(partial(pack.user_packs.remove, pack.name), lambda _: self.host.go_to_packs())


def title_of(t: Language, pack: OpenPack) -> str:
    return pack.name if pack.is_own else t("The built-in pack")


def use_button(job_screen: JobScreen, pack: OpenPack) -> Widget:
    host, t, game = job_screen.host, job_screen.host.t, pack.user_packs.game

    def use() -> None:
        host.change_settings(packs={**host.settings.packs, game: pack.name})
        job_screen.redraw()

    if pack.user_packs.chosen(host.settings) == pack.name:
        return Button(
            t("In use"), use, "radiobox_marked", look="chosen", width=fit.dp(150 * fit.text)
        )
    return Button(t("Play with it"), use, "radiobox_blank", width=fit.dp(150 * fit.text))


def offer_copy(host: Host, user_packs: UserPacks, original: str) -> None:
    t = host.t
    form = naming_form(host, user_packs, partial(user_packs.copy, original), t("Copy"))
    note = t("What shall the copy be called?")
    host.open_dialog(t("Make a copy"), *form, icon="content_copy", note=note)


def naming_form(
    host: Host, user_packs: UserPacks, make: Callable[[str], object], verb: str
) -> list[Widget]:
    """Build the form that asks for a new pack's name, and then makes the pack and opens it."""
    t = host.t
    field, fault = Field("", t("Our game"), LONGEST_NAME), Text("", "small", theme.WARNING)

    def submit(*_: object) -> None:
        name = field.text.strip() or field.hint_text
        try:
            make(name)
        except UserError as error:
            fault.text = t.explain(error)
        else:
            field.focus = False
            _open(host, OpenPack(user_packs, name))

    field.bind(on_text_validate=submit)
    field.focus = host.has_desktop  # elsewhere a keyboard would cover the form
    return [Row(field, Button(verb, submit, look="main", snug=True)), fault]


def _open(host: Host, pack: OpenPack) -> None:
    host.open_screen(PackScreen(host, pack))
