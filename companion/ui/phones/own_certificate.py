"""Choosing the user's own certificate, with which every page is HTTPS and none is warned of."""

from functools import partial
from pathlib import Path

from companion.engine.errors import cannot_use
from companion.ui.app.host import Host
from companion.ui.phones.hosting import Hosting
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text
from companion.web.server import tls_context

_MOST_BYTES = 1 << 16


def offer_own_certificate(host: Host, hosting: Hosting) -> None:
    """Open the dialog that chooses a certificate and its key, or gives them up."""
    t, in_use = host.t, host.settings.certificate

    def use(certificate: str, key: str) -> None:
        host.close_dialog()
        host.change_settings(certificate=certificate, certificate_key=key)
        hosting.start()

    def take_key(certificate: Path, key: Path) -> None:
        tls_context(certificate, key)
        use(str(certificate), str(key))

    def take_certificate(path: Path) -> None:
        if _holds_a_key(path):
            take_key(path, path)
        else:
            host.choose_file(t("The certificate's key"), (".pem", ".key"), partial(take_key, path))

    choose = partial(
        host.choose_file, t("Your own certificate"), (".pem", ".crt"), take_certificate
    )
    why = t(
        "With a certificate that the phones trust, every page is encrypted and no browser warns. "
        "After a change, everyone scans their code again."
    )
    host.open_dialog(
        t("Your own certificate"),
        Text(why),
        Text(in_use, "small", skin.muted) if in_use else None,
        Button(t("Choose a certificate"), choose, "folder_open"),
        Button(t("Do without it"), partial(use, "", ""), "close") if in_use else None,
        icon="certificate",
    )


def _holds_a_key(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return b"PRIVATE KEY-----" in file.read(_MOST_BYTES)
    except OSError as error:
        raise cannot_use(path, error) from None
