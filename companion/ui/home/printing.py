"""Printing the kit from the app."""

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.files import PackFiles
from companion.engine.packs.history import Version
from companion.engine.text.files import kept_notice
from companion.engine.text.history import describe_change
from companion.engine.text.language import capitalised
from companion.ui.app.game_parts import COVER
from companion.ui.app.host import Host
from companion.ui.app.written_files import folder_button
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button, Choice
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text


class Past(NamedTuple):
    """A pack's folder, with its versions before the present one, oldest first."""

    folder: Path
    versions: Sequence[Version]


def offer_kit(host: Host, pack: PackFiles, name: str, past: Past | None = None) -> None:
    """Open the dialog that prints a pack into a folder of that `name`, or else of its game's.

    With its `past`, only what changed can be printed.
    """
    name = name or COVER.of(games.game_of(pack).name).title(host.t)
    _KitDialog(host, pack, host.documents / "Tableside" / name, past).open()


class _KitDialog:
    def __init__(self, host: Host, pack: PackFiles, folder: Path, past: Past | None) -> None:
        self._host, self._pack, self._folder, self._past = host, pack, folder, past
        self._light, self._backs = True, False
        self._since: int | None = None

    def open(self, since: int | None = None) -> None:
        t, self._since = self._host.t, since
        about = t("The board, tokens, cards, sheets and rules, as PDFs for a printer and scissors.")
        inks = {True: t("Light ink"), False: t("Dark ink")}
        backs = {False: t("No card backs"), True: t("With card backs")}
        self._body = Column(
            self._extent(),
            Choice(inks, self._light, partial(setattr, self, "_light")),
            Choice(backs, self._backs, partial(setattr, self, "_backs")),
            Row(
                Button(t("Save for A4"), partial(self._start, "a4"), look="main"),
                Button(t("Save for Letter"), partial(self._start, "letter"), look="main"),
            ),
        )
        self._host.open_dialog(t("Print the game"), self._body, icon="printer", note=about)

    def _extent(self) -> Widget | None:
        if not (self._past and self._past.versions):
            return None
        t, since, versions = self._host.t, self._since, self._past.versions
        changes = t("Since version {n}", n=since) if since else t("Only what changed")
        return Choice(
            {False: t("The whole kit"), True: changes},
            since is not None,
            lambda is_part: self._ask_version(versions) if is_part else self.open(),
        )

    def _ask_version(self, versions: Sequence[Version]) -> None:
        t = self._host.t

        def button(version: Version) -> Widget:
            which = t(
                "Version {n}, {when}", n=version.number, when=f"{version.when:%Y-%m-%d %H:%M}"
            )
            what = capitalised(describe_change(t, version.cause, version.subject))
            return Button(which, partial(self.open, version.number), "history", note=what)

        newest_first = Paged(versions[::-1], button, most=1)
        self._host.open_dialog(t("Which version did you print?"), newest_first, icon="printer")

    def _start(self, paper: str) -> None:
        """Write the kit on a thread, since it takes some seconds."""
        self._body.hold(Text(self._host.t("Writing…")))
        threading.Thread(target=self._write, args=[paper], name="kit", daemon=True).start()

    def _write(self, paper: str) -> None:
        from companion.workshop.printing.kit import Earlier, print_kit  # slow to import
        from companion.workshop.printing.paper import Manner

        host, t, manner = self._host, self._host.t, Manner(self._light, self._backs)
        names: list[str] = []
        notes: list[str] = []
        try:
            since = (
                Earlier.of(self._past.folder, self._since) if self._past and self._since else None
            )
            for written in print_kit(
                self._pack,
                self._folder,
                paper,
                t,
                host.folder,
                manner,
                since=since,
                note=notes.append,
            ):
                names.append(written.path.name)
                notes.append(kept_notice(t, written))
                self._say(t("Writing…"), written.path.name)
        except UserError as error:
            self._say(t.explain(error), *notes)
        except Exception:
            self._say(t("Something went wrong"))
            raise
        else:
            self._say(*self._advice(names), *notes, is_saved=bool(names))

    def _advice(self, names: Sequence[str]) -> list[str]:
        """Say where these files are, and how to print them."""
        if not names:
            return []
        t = self._host.t
        own = t("Print at 100%, on matt paper. For a board of your own, dial.pdf is enough.")
        boards = t("At home print board-tiles.pdf: board.pdf is the same board for a print shop.")
        extras = t("The files anchors, caps, tray and layout are only for a camera.")
        sides = t("Print the cards on both sides, flipping on the long edge.")
        return [
            t("The kit is saved in {path}.", path=self._folder),
            t("What changed: {names}.", names=", ".join(names)) if self._since else "",
            own if "dial.pdf" in names else t("Print at 100%, on matt paper."),
            boards if "board.pdf" in names else "",
            extras if "anchors.pdf" in names else "",
            sides if self._backs and any(name.startswith("cards") for name in names) else "",
        ]

    def _say(self, first: str, *more: str, is_saved: bool = False) -> None:
        def show(_: float) -> None:
            rest = Text(" ".join(filter(None, more)), colour=skin.muted)
            way = folder_button(self._host, self._folder) if is_saved else None
            self._body.hold(Text(first), rest, way)

        Clock.schedule_once(show)
