"""The board editor's step for taking one picture of the board, from the camera or a file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

import vision
from companion.engine.errors import UserError
from companion.engine.packs.layouts import explained
from companion.session.cameras.aiming import CameraPreview
from companion.session.cameras.opening import CameraOpener
from companion.ui.board_editor.controls import PICTURE_SUFFIXES, aside, sketch
from companion.ui.board_editor.step import EditorContext, EditorStep
from companion.ui.camera.screen import CameraScreen
from companion.ui.camera.status import camera_status, no_picture
from companion.ui.widgets.boxes import Column, Slot
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.pictures import CameraView
from companion.ui.widgets.status import Status, status_line
from companion.ui.widgets.text import Text
from vision.opencv import Image


class PictureStep(EditorStep):
    """The step that takes a picture and finds the board in it.

    `found` is given the board on a worker thread, so it may be slow.
    """

    icon = "camera"

    def __init__(
        self, context: EditorContext, found: Callable[[vision.UnknownBoard], None]
    ) -> None:
        super().__init__(context)
        self._found = found
        self._camera_opener: CameraOpener[CameraPreview] | None = None

    def title(self) -> str:
        return self.t("Photo")

    def shown(self) -> object:
        return self._frame() is None

    def leave(self) -> None:
        if self._camera_opener:
            self._camera_opener.close()
        self._camera_opener = None

    def tick(self) -> None:
        if not self._has_camera:
            return
        opener = self._camera_opener = self._camera_opener or self._open_camera()
        opener.poll()
        if frame := self._frame():
            self._view.show(frame.image)
        status = None if frame else self._status(opener)
        self._line.show(status, lambda: status and status_line(status))

    def stage(self) -> Widget:
        self._view, self._line = CameraView(), Slot()
        if not self._has_camera:
            return sketch(self.context.work.markers)
        return Column(self._line, self._view, Widget(), grow=True)

    def panel(self) -> Sequence[Widget | None]:
        t, host = self.t, self.context.host
        choose = partial(
            host.choose_file, t("A photograph of the board"), PICTURE_SUFFIXES, self._open
        )
        return [
            Text(t("Get the whole board and every anchor in the picture, from above if you can.")),
            Button(t("Take the picture"), self._snap, "camera", look="main")
            if self._frame()
            else None,
            Button(
                t("Choose a file"),
                choose,
                "folder_open",
                look="plain" if self._has_camera else "main",
            ),
            Button(t("Choose a camera"), self._choose_camera, "webcam"),
            aside(t("The picture becomes the map, so clear the pieces away and avoid glare.")),
        ]

    @property
    def _has_camera(self) -> bool:
        return bool(self.context.host.settings.camera)

    def _open_camera(self) -> CameraOpener[CameraPreview]:
        host = self.context.host
        host.call_at_pause(self.leave)
        return CameraOpener(
            replace(host.settings, layout="board"), self.context.work.files, CameraPreview
        )

    def _frame(self) -> vision.Frame | None:
        finder = self._camera_opener.watch if self._camera_opener else None
        return finder.latest if finder and not finder.is_silent else None

    def _status(self, opener: CameraOpener[CameraPreview]) -> Status:
        if opener.watch and opener.watch.is_silent:
            return no_picture(self.t)
        return camera_status(self.t, None, opener.trouble)

    def _choose_camera(self) -> None:
        context = self.context
        self.leave()
        with context.host.reporting_errors():
            choice = CameraScreen(context.host, context.work.files, None, context.come_back)
            context.host.open_screen(choice)
            context.host.call_at_pause(choice.close)

    def _snap(self) -> None:
        if frame := self._frame():
            self._search(lambda: frame.image)

    def _open(self, path: Path) -> None:
        def load() -> Image:
            if (image := vision.load_picture(path)) is None:
                raise UserError("{file} is not a picture.", file=path.name)
            return image

        self._search(load)

    def _search(self, picture: Callable[[], Image]) -> None:
        def search() -> None:
            with explained():
                self._found(vision.UnknownBoard.found_in(picture(), self.context.work.markers))

        self.context.run(search, lambda _: self.context.go_on())
