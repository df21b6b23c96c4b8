"""Printing the kit from the app."""

import threading
from collections.abc import Callable
from pathlib import Path

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.packs.files import PackFiles
from companion.engine.text.files import kept_notice
from companion.ui.app.host import Host
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button, Choice
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text


def offer_kit(host: Host, pack: PackFiles) -> None:
    t, folder = host.t, host.documents / "Tableside"
    about = t("The board, tokens, cards, sheets and rules, as PDFs for a printer and scissors.")

    manner = {"light": True, "backs": False}

    def choice(key: str, labels: dict[bool, str]) -> Widget:
        return Choice(labels, manner[key], lambda value: manner.update({key: value}))

    def button(label: str, paper: str) -> Widget:
        return Button(
            label, lambda: _print(host, pack, folder, paper, body.hold, **manner), look="main"
        )

    body = Column(
        choice("light", {True: t("Light ink"), False: t("Dark ink")}),
        choice("backs", {False: t("No card backs"), True: t("With card backs")}),
        Row(button(t("Save for A4"), "a4"), button(t("Save for Letter"), "letter")),
    )
    host.open_dialog(t("Print the game"), Text(about), body, icon="printer")


def _print(
    host: Host,
    pack: PackFiles,
    folder: Path,
    paper: str,
    show: Callable[..., None],
    *,
    light: bool,
    backs: bool,
) -> None:
    """Write the printed game on a thread, since it takes some seconds, and show the progress."""
    from companion.workshop.printing.kit import print_kit  # slow to import
    from companion.workshop.printing.paper import Manner

    t = host.t

    def say(first: str, *more: str) -> None:
        rest = " ".join(filter(None, more))
        Clock.schedule_once(lambda _: show(Text(first), Text(rest, colour=skin.muted)))

    def work() -> None:
        names: list[str] = []
        notes: list[str] = []
        try:
            for written in print_kit(
                pack, folder, paper, t, host.folder, Manner(light, backs), note=notes.append
            ):
                names.append(written.path.name)
                notes.append(kept_notice(t, written))
                say(t("Writing…"), written.path.name)
        except UserError as error:
            say(t.explain(error), *notes)
        except Exception:
            say(t("Something went wrong"))
            raise
        else:
            own = t("Print at 100%, on matt paper. For a board of your own, dial.pdf is enough.")
            advice = own if "dial.pdf" in names else t("Print at 100%, on matt paper.")
            sides = t("Print cards.pdf on both sides, flipping on the long edge.") if backs else ""
            say(t("The kit is saved in {path}.", path=folder), advice, sides, *notes)

    show(Text(t("Writing…")))
    threading.Thread(target=work, name="kit", daemon=True).start()
