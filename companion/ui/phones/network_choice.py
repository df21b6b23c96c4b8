"""The dialog that chooses which of this device's networks the codes lead to."""

from functools import partial

from companion.ui.app.host import Host
from companion.ui.phones.hosting import Hosting
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.text import Text


def offer_networks(host: Host, hosting: Hosting) -> None:
    """Open the dialog. The adapter is remembered, since its address may change."""
    t = host.t

    def use(adapter: str) -> None:
        host.close_dialog()
        host.change_settings(adapter=adapter)
        hosting.start()

    why = t("Choose the one that the phones are on. After a change, everyone scans again.")
    choices = (
        Button(
            it.address,
            partial(use, it.name),
            look="chosen" if it.address == hosting.address else "plain",
            note=it.name,
        )
        for it in hosting.networks
    )
    host.open_dialog(t("Network"), Text(why), *choices, icon="wifi")
