"""Aiming a camera: what it sees, and what to do about it."""

from collections.abc import Collection

import vision
from companion.engine.errors import UserError
from companion.engine.text.words import Words
from companion.media import theme
from companion.session.cameras.advice import advice, all_is_well, dice_advice
from companion.session.cameras.aiming import CameraPreview
from companion.session.cameras.phone import PhoneCamera
from companion.ui.app.host import Host
from companion.ui.camera.aim_view import SurveyView
from companion.ui.camera.status import (
    camera_status,
    no_camera,
    no_picture,
    phone_status,
    tray_status,
)
from companion.ui.widgets.boxes import Card, Column, Slot
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.status import Status, status_line
from companion.ui.widgets.text import caption


class AimingPanel(Column):
    """Shows what the camera sees, with advice on how to aim it.

    `expected` are the tokens that the game in progress has on the board.
    """

    def __init__(self, host: Host, words: Words, expected: Collection[str]) -> None:
        self._host, self._words, self._expected = host, words, expected
        self.view, self._advice = SurveyView(words.place), Slot()
        screen = Card(self.view, fill=skin.ground, edge=skin.edge, padding=fit.sizes.gap)
        super().__init__(caption(host.t("What it sees")), screen, self._advice)

    def show(self, finder: CameraPreview | None, error: UserError | None) -> None:
        t = self._host.t
        if not self._host.settings.camera:
            statuses = [no_camera(t)]
        elif finder and finder.is_silent:
            statuses = [no_picture(t, finder.trouble)]
        elif finder and finder.survey:
            statuses = self._advised(finder.survey, finder.layout)
        else:
            statuses = [camera_status(t, None, error)]
        self._show(finder, statuses)

    def show_phone(self, phone: PhoneCamera) -> None:
        if phone.survey and phone.layout and not phone.is_silent:
            self._show(phone, self._advised(phone.survey, phone.layout))
        else:
            self._show(phone, [phone_status(self._host.t, phone, None)])

    def _show(self, camera: CameraPreview | PhoneCamera | None, statuses: list[Status]) -> None:
        frame, survey = (camera.latest, camera.survey) if camera else (None, None)
        self.view.opacity = int(frame is not None)
        if frame:
            self.view.show_survey(frame, survey)
        self._advice.show(statuses, lambda: Column(*map(status_line, statuses), spacing=fit.dp(4)))

    def _advised(self, survey: vision.Survey, layout: vision.Layout) -> list[Status]:
        t = self._host.t
        known = [token.name for token in layout.tokens if token.name in self._expected]
        lines = advice(t, self._words, survey, len(layout.anchors), known)
        warnings = [Status("alert", theme.WARNING, line) for line in lines]
        fine = Status("check_circle", theme.ACCENT, all_is_well(t, survey))
        return [*(warnings or [fine]), *self._of_dice(survey)]

    def _of_dice(self, survey: vision.Survey) -> list[Status]:
        """Say how the phone over the tray is, or else whether this camera can read dice."""
        t, phones = self._host.t, self._host.phones
        if not self._host.settings.read_dice:
            return []
        if phones and phones.camera and phones.camera.tray.has_sent:
            return [tray_status(t, phones.camera.tray)]
        colour = theme.ACCENT if all(survey.dice_fit.values()) else skin.muted
        return [Status("dice_multiple", colour, it) for it in dice_advice(t, survey)]
