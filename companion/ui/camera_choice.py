"""Choosing a camera and what it looks at, with a live view to aim it by."""

import threading
from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

import vision
from companion.art import theme
from companion.art.board import save_dial_sheet
from companion.live.cameras import Hookup, find_layout, without_password
from companion.packs.files import PackFiles
from companion.ui.camera_status import camera_status, no_camera
from companion.ui.host import Host
from companion.ui.kit.boxes import Card, Column, Grid, Row, Slot
from companion.ui.kit.buttons import Action, Button, Choice, Look, Tile
from companion.ui.kit.fit import fit
from companion.ui.kit.pages import Page
from companion.ui.kit.pictures import CameraView
from companion.ui.kit.text import Field, Icon, Text, caption

_LONGEST_ADDRESS = 500


class CameraChoice:
    """The search and the live view outlast the widgets. A camera cannot be had by both at once."""

    def __init__(self, host: Host, pack: PackFiles, back: Action) -> None:
        self._host, self._pack, self._back = host, pack, back
        self._found: list[vision.FoundCamera] | None = None
        self._hookup: Hookup | None = None
        self._health: vision.Health | None = None
        self._search()

    def build(self) -> Widget:
        t = self._host.t
        self._cameras, self._status, self._view = Slot(), Slot(), CameraView()
        screen = Card(self._view, fill=theme.GROUND, edge=theme.EDGE, padding=fit.sizes.gap)
        live = Column(caption(t("What it sees")), screen, self._status)
        choices = Column(caption(t("Cameras")), self._cameras, *self._stream(), *self._layouts())
        note = t("With a camera, moving a piece needs no tap. The game works without one.")
        body = Grid([choices, live], 340, most=2)
        page = Page(t("Camera"), body, icon="camera", note=note, close=self._back)
        self.tick()
        return Column(page, grow=True, padding=fit.sizes.gap)

    def tick(self) -> None:
        t, chosen = self._host.t, self._host.settings.camera
        if chosen and self._hookup is None and self._found is not None:
            self._hookup = Hookup(chosen, self._pack, self._host.settings.layout, self._watch)
        status = no_camera(t)
        if hookup := self._hookup:
            hookup.poll()
            status = camera_status(t, self._health, hookup.trouble)
            if hookup.watch and hookup.watch.latest:
                self._view.show(hookup.watch.latest.image)
        self._view.opacity = int(bool(hookup and hookup.watch and hookup.watch.latest))
        line = partial(Text, status.advice or status.label, colour=status.colour)
        self._status.show(status, lambda: Row(Icon(status.icon, status.colour), line()))
        self._cameras.show((chosen, self._found is None), self._list)

    def close(self) -> None:
        if self._hookup:
            self._hookup.close()
        self._hookup, self._health = None, None

    def _search(self) -> None:
        def search() -> None:
            self._found = vision.find_cameras()

        self.close()
        self._found = None
        threading.Thread(target=search, name="camera search", daemon=True).start()

    def _watch(self, source: vision.Source, layout: vision.Layout) -> vision.Watch:
        watch = vision.Watch(source, layout, lambda report: setattr(self, "_health", report.health))
        watch.start()
        return watch

    def _change(self, **changes: str) -> None:
        self.close()
        self._host.change_settings(**changes)

    def _list(self) -> Widget:
        t, chosen = self._host.t, self._host.settings.camera
        by_touch = partial(self._change, camera="")
        look: Look = "plain" if chosen else "chosen"
        none = Button(t("No camera: play by touch"), by_touch, "gesture_tap", look=look)
        if self._found is None:
            return Column(none, Text(t("Looking for cameras…"), colour=theme.MUTED))
        tried = t("No camera answered. Tried: {names}.", names=", ".join(vision.CAMERAS_TRIED))
        is_elsewhere = chosen and chosen not in (camera.name for camera in self._found)
        return Column(
            none,
            Button(without_password(chosen), self.close, "access_point", look="chosen")
            if is_elsewhere
            else None,
            *(self._camera(camera, camera.name == chosen) for camera in self._found),
            None if self._found else Text(tried, "small", theme.MUTED),
            Button(t("Look again"), self._search, "refresh"),
        )

    def _camera(self, camera: vision.FoundCamera, is_chosen: bool) -> Widget:
        preview = CameraView(size_hint_x=None, pos_hint={"center_y": 0.5})
        preview.width = fit.dp(128)
        preview.show(camera.preview)
        choose = partial(self._change, camera=camera.name)
        edge = theme.ACCENT if is_chosen else None
        return Tile(preview, Text(camera.name, bold=True), tap=choose, edge=edge)

    def _stream(self) -> list[Widget]:
        t = self._host.t
        entry = self._entry("http://…  rtsp://…", lambda address: self._change(camera=address))
        return [caption(t("Or a phone's video stream")), entry]

    def _layouts(self) -> list[Widget]:
        t, chosen = self._host.t, self._host.settings.layout
        labels = {"dial": t("The dial sheet"), "board": t("The whole board")}
        own = self._entry(
            t("Or the path of a layout file"), self._use_layout, "" if chosen in labels else chosen
        )
        return [
            caption(t("It looks at")),
            Choice(labels, chosen, self._use_layout),
            own,
            Button(t("Save the dial sheet for printing"), self._save_sheet, "printer"),
        ]

    def _entry(self, hint: str, use: Callable[[str], object], text: str = "") -> Widget:
        field = Field(text, hint, _LONGEST_ADDRESS)
        button = Button(
            self._host.t("Use"), lambda: field.text.strip() and use(field.text.strip()), snug=True
        )
        field.bind(on_text_validate=lambda _: button.tap and button.tap())
        return Row(field, button)

    def _use_layout(self, name: str) -> None:
        with self._host.reporting_trouble():
            find_layout(self._pack, name)
            self._change(layout=name)

    def _save_sheet(self) -> None:
        t, path = self._host.t, self._host.documents / "tableside-dial.pdf"
        notes = [
            t("Print both pages at 100%, and lay the dial beside your own board."),
            t("Cut the marker out along the line, and glue it to the top of your clock piece."),
            t("Aim the camera so that it sees the whole sheet."),
        ]
        with self._host.reporting_trouble():
            save_dial_sheet(
                find_layout(self._pack, "dial"), path, notes, t("This line is 100 mm long.")
            )
            lines = (Text(note, colour=theme.MUTED) for note in notes)
            self._host.open_dialog(
                t("The dial sheet is saved"), Text(str(path)), *lines, icon="printer"
            )
