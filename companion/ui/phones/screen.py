"""The screen that shows each phone its code, and who is connected."""

from functools import partial
from typing import NamedTuple

from kivy.uix.widget import Widget

from companion.media import theme
from companion.ui.app.host import Host
from companion.ui.phones.hosting import Hosting
from companion.ui.phones.network_choice import offer_networks
from companion.ui.phones.own_certificate import offer_own_certificate
from companion.ui.phones.qr_code import QrCode
from companion.ui.widgets.boxes import Box, Card, Column, Grid, Row, Slot
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption
from companion.web.guests import Guest
from companion.web.links import CAMERA_ROLE, TABLE_ROLE, WATCH_ROLE, Kind, Role

_MONO = "RobotoMono-Regular"  # a link may be typed, and has I, l and 1 in it


class _Link(NamedTuple):
    """How a link is shown. `purpose` stands under its code."""

    title: str
    icon: str
    purpose: str


class InviteScreen:
    """Lists the links, beside the one that is chosen.

    A code is shown only when it is asked for, one at a time, and goes as soon as a device has come
    in by it. So no phone catches another seat's. Only the watchers' code stays.
    """

    def __init__(self, host: Host, hosting: Hosting, back: Action, *, for_camera: bool) -> None:
        self._host, self._hosting, self._back = host, hosting, back
        self._chosen: Role | None = None
        self._shown_to: set[Guest] | None = None  # who had come already, while a code is shown
        hosting.start()
        if for_camera:
            self._show_code(CAMERA_ROLE)

    def build(self) -> Widget:
        t = self._host.t
        self._detail = Slot(grow=True)
        self._links: dict[Role, Slot] = {}
        self._list = Slot()
        self._controls = Slot()
        for_all = Column(caption(t("For all phones")), self._controls)
        page = Page(
            t("Invite phones"),
            self._list,
            for_all if fit.compact else None,
            icon="qrcode",
            close=self._back,
            foot=None if fit.compact else for_all,
        )
        self.tick()
        way = "vertical" if fit.portrait else "horizontal"
        return Box(page, self._detail, orientation=way, grow=True, padding=fit.sizes.gap)

    def tick(self) -> None:
        hosting, chosen = self._hosting, self._chosen
        guests = self._guests_of(chosen)
        if self._shown_to is not None and chosen != WATCH_ROLE and set(guests) - self._shown_to:
            self._shown_to = None
        self._list.show(roles := self._roles(), partial(self._link_slots, roles))
        for role, slot in self._links.items():
            shown = self._link(role), self._guests_of(role), role == chosen
            slot.show(shown, partial(self._link_button, role))
        self._controls.show(len(hosting.networks) > 1, self._control_buttons)
        is_code = self._shown_to is not None
        code = hosting.server.code_of(chosen) if hosting.server and chosen and is_code else ""
        self._detail.show(
            (str(hosting.trouble), chosen, code, guests), partial(self._details, code)
        )

    def close(self) -> None:
        """Phones go on being served."""

    def _roles(self) -> list[Role]:
        """List the links worth showing. A bot needs no phone."""
        server, bots = self._hosting.server, self._hosting.session.table.setup.bots
        roles = server.roles if server and not self._hosting.trouble else ()
        return [role for role in roles if role.seat not in bots or self._guests_of(role)]

    def _guests_of(self, role: Role | None) -> list[Guest]:
        return [guest for guest in self._hosting.guests if guest.role == role]

    def _link(self, role: Role) -> _Link:
        t = self._host.t
        if role.seat:
            name = self._hosting.session.save.players(t)[role.seat - 1]
            return _Link(name, "account", t("For this player's phone only."))
        return {
            TABLE_ROLE: _Link(
                t("The table's screen"), "tablet", t("It can play for anyone, undo and correct.")
            ),
            WATCH_ROLE: _Link(t("Watchers"), "eye", t("They see the table, and change nothing.")),
            CAMERA_ROLE: _Link(t("Camera"), "camera", t("For a phone that stands over the board.")),
        }[role]

    def _control_buttons(self) -> Widget:
        t, hosting = self._host.t, self._hosting
        certificate = partial(offer_own_certificate, self._host, hosting)
        controls = [
            Button(t("New codes"), self._ask_to_renew, "refresh", size="small"),
            Button(t("Stop sharing"), self._stop, "cellphone_off", size="small"),
            Button(t("Your own certificate"), certificate, "certificate", size="small"),
        ]
        if len(hosting.networks) > 1:
            choose = partial(offer_networks, self._host, hosting)
            controls.append(Button(t("Network"), choose, "wifi", size="small"))
        return Grid(controls, 170 * fit.text, most=3 if len(controls) == 3 else 2)

    def _link_slots(self, roles: list[Role]) -> Widget:
        self._links = {role: Slot() for role in roles}
        return Grid(
            self._links.values(), 170 * fit.text, most=2 if fit.compact or fit.portrait else 1
        )

    def _link_button(self, role: Role) -> Widget:
        t, link, guests = self._host.t, self._link(role), self._guests_of(role)
        note = t("Connected: {count}", count=len(guests)) if guests else t("Not connected")
        return Button(
            link.title,
            partial(self._choose, role),
            "check_circle" if guests else link.icon,
            look="chosen" if role == self._chosen else "plain",
            colour=None if guests or role == self._chosen else skin.muted,
            size="body" if fit.compact else "heading",
            note=guests[0].description if len(guests) == 1 else note,
            about=role,
        )

    def _details(self, code: str) -> Widget:
        t = self._host.t
        if trouble := self._hosting.trouble:
            why = Text(t.explain(trouble), colour=theme.WARNING)
            return Page(t("No phones"), why, icon="wifi_off", colour=theme.WARNING)
        if self._chosen is None:
            return self._introduction()
        return self._code(self._chosen, code) if code else self._devices(self._chosen)

    def _introduction(self) -> Page:
        t = self._host.t
        openness = t(
            "Whoever has a code can use it. Someone who listens in on this Wi-Fi could read the "
            "codes and the cards, so use a network that you trust."
        )
        return Page(
            t("Nothing to install"),
            Text(t("Put the phones on the same Wi-Fi as this device.")),
            Text(t("Tap a name, and let that player scan the code with their phone's camera.")),
            None if self._host.settings.certificate else Text(openness, "small", skin.muted),
            icon="cellphone",
        )

    def _code(self, role: Role, code: str) -> Widget:
        t, link = self._host.t, self._link(role)
        count, heading = len(self._guests_of(role)), Text(link.title, "heading", bold=True)
        devices = Button(t("Who is here"), self._hide_code, snug=True, size="small")
        origin, _, secret = code.rpartition("/")
        return Card(
            Row(Icon(link.icon, skin.accent, 28), heading, devices if count else None),
            QrCode(code),
            Text(link.purpose, "small" if fit.compact else "body", align="center"),
            Text(f"{origin}/\n{secret}", "small", skin.muted, align="center", font_name=_MONO),
            grow=True,
        )

    def _devices(self, role: Role) -> Page:
        t, link = self._host.t, self._link(role)
        rows = [
            Row(
                Column(
                    Text(guest.description, bold=True),
                    Text(guest.address, "small", skin.muted),
                    spacing=0,
                ),
                Button(
                    t("Throw out"),
                    partial(self._throw_out, guest),
                    "account_remove",
                    colour=theme.ROSE,
                    snug=True,
                    about=guest,
                ),
            )
            for guest in self._guests_of(role)
        ]
        return Page(
            link.title,
            *rows or [Text(t("Not connected"), colour=skin.muted)],
            icon="check_circle" if rows else link.icon,
            foot=Button(t("Show the code"), partial(self._show_code, role), "qrcode"),
        )

    def _choose(self, role: Role) -> None:
        if self._guests_of(role) and role.kind is not Kind.WATCH:
            self._chosen, self._shown_to = role, None
        else:
            self._show_code(role)

    def _show_code(self, role: Role) -> None:
        self._chosen, self._shown_to = role, set(self._guests_of(role))

    def _hide_code(self) -> None:
        self._shown_to = None

    def _throw_out(self, guest: Guest) -> None:
        with self._host.reporting_errors():
            self._hosting.throw_out(guest)

    def _ask_to_renew(self) -> None:
        t = self._host.t
        self._host.open_dialog(
            t("New codes"),
            Text(t("The old codes will stop working, and everyone will have to scan again.")),
            Button(t("Make new codes"), self._renew, look="main"),
            icon="refresh",
        )

    def _renew(self) -> None:
        self._host.close_dialog()
        self._chosen = self._shown_to = None
        with self._host.reporting_errors():
            self._hosting.renew()

    def _stop(self) -> None:
        self._back()
        with self._host.reporting_errors():
            self._hosting.stop()
