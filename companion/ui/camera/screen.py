"""Choosing a camera and what it looks at, with a live view to aim it by."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

import vision
from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.game import OpenSave
from companion.engine.packs.files import LAYOUT_SUFFIX, PackFiles
from companion.engine.packs.layouts import find_layout, layout_in_use
from companion.engine.rules.protocol import Setup
from companion.session.cameras.aiming import CameraPreview
from companion.session.cameras.opening import CameraOpener, without_password
from companion.session.cameras.phone import PhoneCamera
from companion.storage.piece_sizes import load_builds
from companion.ui.app.host import Host
from companion.ui.camera.aiming import AimingPanel
from companion.ui.widgets.boxes import Column, Grid, Row, Slot
from companion.ui.widgets.buttons import Action, Button, Choice, Look, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.pictures import CameraView
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Field, Text, caption

_LONGEST_ADDRESS = 500


class CameraScreen:
    """The screen for choosing a camera and its layout.

    The search and the live view outlast the widgets. A camera cannot be had by both at once.
    """

    def __init__(
        self, host: Host, pack: PackFiles, open_save: OpenSave | None, back: Action
    ) -> None:
        self._host, self._pack, self._back = host, pack, back
        self._game = game = games.game_of(pack)
        table = open_save.table if open_save else None
        self._rules = table.rules if table else game.bind(game.read_pack(pack), Setup(None))
        self._expected = table.rules.places(table.state) if table else {}
        self._troubles: list[UserError] = []
        self._is_any_silent = False
        self._found: list[vision.FoundCamera] | None = None
        self._camera_opener: CameraOpener[CameraPreview] | None = None
        self._search()

    def build(self) -> Widget:
        t, self._cameras = self._host.t, Slot()
        words = self._game.words(self._rules, t)
        self.aiming = AimingPanel(self._host, words, self._expected)
        choices = Column(caption(t("Cameras")), self._cameras, *self._stream(), *self._layouts())
        note = t("With a camera, moving a piece needs no tap. The game works without one.")
        self.aiming.size_hint_x = 1.6
        body = Grid([choices, self.aiming], 340, most=1 if fit.portrait else 2)
        other = Button(t("Sensors"), self._host.go_to_sensors, "memory", snug=True)
        page = Page(t("Camera"), body, icon="camera", note=note, close=self._back, beside=other)
        self.tick()
        return Column(page, grow=True, padding=fit.sizes.gap)

    def tick(self) -> None:
        settings = self._host.settings
        if settings.camera and self._camera_opener is None and self._found is not None:
            builds = load_builds(self._host.folder)
            start = partial(CameraPreview, expected=self._expected, builds=builds)
            self._camera_opener = CameraOpener(settings, self._pack, start)
        if opener := self._camera_opener:
            opener.poll()
        if (phone := self._phone()) and not settings.camera:
            self.aiming.show_phone(phone)
        else:
            self.aiming.show(opener.watch if opener else None, opener.trouble if opener else None)
        self._cameras.show((settings.camera, self._found is None, phone), self._list)

    def close(self) -> None:
        if self._camera_opener:
            self._camera_opener.close()
        self._camera_opener = None

    def _phone(self) -> PhoneCamera | None:
        """Give the phone that has been the game's camera, if one has."""
        phone = self._host.phones.camera if self._host.phones else None
        return phone if phone and phone.has_sent else None

    def _do_without(self) -> None:
        self._change(camera="")
        if phones := self._host.phones:
            with self._host.reporting_errors():
                phones.dismiss_camera()

    def _search(self) -> None:
        def search() -> None:
            troubles: list[vision.VisionError] = []
            found = vision.find_cameras(troubles.append)
            self._troubles = [UserError(it.sentence, **it.values) for it in troubles]
            self._is_any_silent = not (found or troubles) and bool(vision.attached_cameras())
            self._found = found

        self.close()
        self._found = None
        threading.Thread(target=search, name="camera search", daemon=True).start()

    def _change(self, **changes: Any) -> None:
        self.close()
        self._host.change_settings(**changes)

    def _list(self) -> Widget:
        t, chosen = self._host.t, self._host.settings.camera
        look: Look = "plain" if chosen or self._phone() else "chosen"
        none = Button(t("No camera: play by touch"), self._do_without, "gesture_tap", look=look)
        invite = partial(self._host.go_to_phones, for_camera=True)
        look = "chosen" if self._phone() else "plain"
        phone = Button(t("A phone"), invite, "cellphone", look=look) if self._host.phones else None
        if self._found is None:
            return Column(none, phone, Text(t("Looking for cameras…"), colour=skin.muted))
        is_elsewhere = chosen and chosen not in (camera.name for camera in self._found)
        return Column(
            none,
            phone,
            Button(without_password(chosen), self.close, "access_point", look="chosen")
            if is_elsewhere
            else None,
            *(self._camera(camera, camera.name == chosen) for camera in self._found),
            *(Text(line, "small", skin.muted) for line in self._why_no_more()),
            Button(t("Look again"), self._search, "refresh"),
        )

    def _why_no_more(self) -> list[str]:
        """Say what is wrong with the cameras that gave no picture, or that there are none."""
        t = self._host.t
        if self._found or self._troubles:
            return list(dict.fromkeys(map(t.explain, self._troubles)))
        if self._is_any_silent:
            advice = t("Check its cable, close other apps, and allow it in the privacy settings.")
            return [t("No camera answered."), advice]
        return [t("No camera is plugged in.")]

    def _camera(self, camera: vision.FoundCamera, is_chosen: bool) -> Widget:
        preview = CameraView(size_hint_x=None, pos_hint={"center_y": 0.5})
        preview.width = fit.dp(128)
        preview.show(camera.preview)
        choose = partial(self._change, camera=camera.name)
        edge = skin.accent if is_chosen else None
        numbered = self._host.t("Camera {number}", number=camera.name.removeprefix("camera:"))
        label = Column(
            Text(camera.model or numbered, bold=True),
            Text(camera.name, "small", skin.muted) if camera.model else None,
            pos_hint={"center_y": 0.5},
        )
        return Tile(preview, label, tap=choose, edge=edge)

    def _stream(self) -> list[Widget]:
        t = self._host.t
        entry = self._entry("192.168.1.5:8080", lambda address: self._change(camera=address))
        return [caption(t("Or a phone's video stream")), entry]

    def _layouts(self) -> list[Widget]:
        t, chosen = self._host.t, layout_in_use(self._pack, self._host.settings.layout)
        if self._host.phones and self._phone() and not self._host.settings.camera:
            chosen = self._host.phones.layout_name
        usual = {"board": t("The whole board"), "dial": t("The dial sheet")}
        labels = {name: it for name, it in usual.items() if name + LAYOUT_SUFFIX in self._pack}
        own = self._entry(t("A layout file"), self._use_layout, "" if chosen in labels else chosen)
        return [
            caption(t("It looks at")),
            Choice(labels, chosen, self._use_layout) if labels else Column(),
            own,
            Button(t("Print the game"), self._host.offer_kit, "printer"),
        ]

    def _entry(self, hint: str, use: Callable[[str], object], text: str = "") -> Widget:
        field = Field(text, hint, _LONGEST_ADDRESS)
        button = Button(
            self._host.t("Use"), lambda: field.text.strip() and use(field.text.strip()), snug=True
        )
        field.bind(on_text_validate=lambda _: button.tap and button.tap())
        return Row(field, button)

    def _use_layout(self, name: str) -> None:
        with self._host.reporting_errors():
            find_layout(self._pack, name)
            self._change(layout=name)
            if self._host.phones:
                self._host.phones.follow_chosen_layout()
