"""The camera's state as a status. A failure is a status that says what to do, never a dialog."""

from typing import TYPE_CHECKING

from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.media import theme
from companion.ui.widgets.skin import skin
from companion.ui.widgets.status import Status

if TYPE_CHECKING:
    from companion.session.cameras.phone import PhoneCamera, TrayPhone
    from vision import Health, VisionError


def no_camera(t: Language) -> Status:
    return Status("camera_off_outline", skin.muted, t("No camera"), is_idle=True)


def no_picture(t: Language, why: "VisionError | None" = None) -> Status:
    advice = t("The camera sends no picture. Check its cable or network.")
    if why:
        advice = t.explain(UserError(why.sentence, **why.values))
    return Status("camera_off", theme.WARNING, t("No picture"), advice)


def camera_status(t: Language, health: "Health | None", error: UserError | None) -> Status:
    from vision import Condition

    def warning(label: str, advice: str) -> Status:
        return Status("camera_off", theme.WARNING, label, advice)

    if error:
        return warning(t("No picture"), t.explain(error))
    if health is None or health.condition is Condition.STARTING:
        return Status("camera_outline", skin.muted, t("Connecting"))
    match health.condition:
        case Condition.WATCHING:
            return Status("camera", theme.ACCENT, t("Camera OK"))
        case Condition.NO_BOARD:
            advice = t(
                "The camera sees {seen} of {all} corner marks. Move it back, or add light.",
                seen=health.anchors_seen,
                all=health.anchors,
            )
            return warning(t("No board"), advice)
        case Condition.NO_PICTURE:
            return no_picture(t, health.trouble)
        case Condition.ENDED:
            return Status("camera_off_outline", skin.muted, t("Film ended"))
        case _:
            return warning(t("No picture"), t("The camera has stopped. Choose it again."))


def phone_status(t: Language, phone: "PhoneCamera", health: "Health | None") -> Status:
    """Give the state of a phone that is the camera."""
    from vision import Condition

    if phone.is_silent or (health and health.condition is Condition.NO_PICTURE):
        advice = t("The phone sends no picture. Wake it, and keep its camera page open.")
        return Status("cellphone_off", theme.WARNING, t("No picture"), advice)
    if health and health.condition is Condition.WATCHING:
        return Status("cellphone_check", theme.ACCENT, t("Phone camera OK"))
    return camera_status(t, health, phone.trouble)


def tray_status(t: Language, phone: "TrayPhone") -> Status:
    """Give the state of a phone over the dice tray."""
    if phone.is_silent:
        advice = t("The phone over the dice tray sends no picture. Wake it.")
        return Status("cellphone_off", theme.WARNING, t("No picture"), advice)
    return Status("dice_multiple", theme.ACCENT, t("Dice camera OK"))
