"""Telling where a file was written, and opening it on a computer's desktop."""

from functools import partial
from pathlib import Path

import click

from companion.engine.errors import UserError
from companion.ui.app.host import Host
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text


def tell_saved(host: Host, path: Path) -> None:
    """Open the dialog that names a file that has just been written."""
    where = Text(str(path.parent), "small", skin.muted, shorten=True, shorten_from="left")
    show = folder_button(host, path.parent)
    host.open_dialog(host.t("Saved"), Text(path.name), where, show, icon="check")


def folder_button(host: Host, folder: Path) -> Button | None:
    return open_button(host, host.t("Open the folder"), folder)


def open_button(host: Host, label: str, path: Path) -> Button | None:
    """Make a button that opens a file or a folder as a double click would, on a desktop."""
    return Button(label, partial(_open, host, path), "open_in_new") if host.has_desktop else None


def _open(host: Host, path: Path) -> None:
    with host.reporting_errors():
        if click.launch(str(path.absolute())):
            raise UserError("This computer has no program that opens {path}.", path=path)
