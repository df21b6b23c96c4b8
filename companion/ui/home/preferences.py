"""The settings that last. Each takes effect as it is tapped."""

from collections.abc import Mapping
from typing import Any

from kivy.uix.widget import Widget
from kivy.utils import platform

from companion.engine.text.language import LANGUAGES
from companion.media.sound.cues import Cue
from companion.storage.settings import TURN_MINUTES, VOLUMES
from companion.ui.app.host import Host
from companion.ui.widgets.boxes import Column, Grid
from companion.ui.widgets.buttons import Button, Choice
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, caption


def settings_sheet(host: Host) -> Page:
    t = host.t

    def setting(title: str, name: str, labels: Mapping[Any, str], note: str = "") -> Widget:
        def choose(value: object) -> None:
            host.change_settings(**{name: value})

        return _group(title, Choice(labels, getattr(host.settings, name), choose, 48), note)

    off_or_on = {False: t("Off"), True: t("On")}
    sizes = {"normal": t("Normal"), "large": t("Large"), "largest": t("Largest")}
    minutes = {n: str(n) if n else t("Off") for n in TURN_MINUTES}
    groups = [
        setting(t("Language"), "language", LANGUAGES),
        setting(t("Text size"), "text_size", sizes),
        setting(t("Theme"), "theme", {"dark": t("Dark"), "light": t("Light")}),
        setting(t("The screen faces"), "flipped", {False: t("This side"), True: t("The other")}),
        _volume(host),
        setting(t("Read cards aloud"), "read_aloud", off_or_on, _speech_note(host)),
        setting(
            t("Turn timer, in minutes"),
            "turn_minutes",
            minutes,
            t("It reminds, and never ends a turn."),
        ),
        setting(t("A camera reads the dice"), "read_dice", off_or_on),
        setting(t("Motion"), "motion", off_or_on),
        _group(t("The first turn is guided"), _guide(host, off_or_on)),
    ]
    body = Grid(groups, 330 * fit.text, most=2)
    return Page(t("Settings"), body, icon="cog", close=host.close_dialog, edge=skin.edge)


def _group(title: str, control: Widget, note: str = "") -> Widget:
    return Column(
        caption(title),
        control,
        Text(note, "small", skin.muted) if note else None,
        spacing=fit.dp(4),
        padding=(fit.sizes.gap / 2, 0),
    )


def _volume(host: Host) -> Widget:
    def choose(volume: int) -> None:
        """Set the volume, and play a cue at it.

        Muting keeps the volume, for the menu's one tap to bring back.
        """
        host.change_settings(muted=not volume, volume=volume or host.settings.volume)
        host.sound(Cue.TRADER)

    labels = {0: host.t("Mute")} | {volume: str(volume) for volume in VOLUMES}
    return _group(host.t("Volume"), Choice(labels, host.settings.loudness, choose, 48))


def _speech_note(host: Host) -> str:
    if host.voice.can_speak(host.t.code):
        return ""
    if platform == "linux":
        return host.t("This device has no voice for this language. Install espeak-ng.")
    return host.t("To have cards read aloud, add a voice in the system's speech settings.")


def _guide(host: Host, labels: Mapping[bool, str]) -> Widget:
    """Build the switch for the guided first turn, which applies to the current game only."""
    game = host.game_name

    def choose(is_guided: bool) -> None:
        host.change_settings(taught=host.settings.taught_after(game, is_taught=not is_guided))

    return Choice(labels, game not in host.settings.taught, choose, 48)


def open_menu(host: Host) -> None:
    """Open the menu of a game in progress: its table, the rulebook, the settings and switches."""
    t, settings = host.t, host.settings

    def switch(**change: bool) -> None:
        host.close_dialog()
        host.change_settings(**change)

    label, icon = (t("Sound on"), "volume_high") if settings.muted else (t("Mute"), "volume_off")
    buttons = [
        Button(t("Rulebook"), host.open_rulebook, "book_open_variant"),
        Button(t("Settings"), host.open_settings, "cog"),
        Button(t("Flip the screen"), lambda: switch(flipped=not settings.flipped), "rotate_right"),
        Button(label, lambda: switch(muted=not settings.muted), icon),
    ]
    at_table = [
        Button(t("Players and options"), host.open_table_sheet, "account_cog"),
        Button(t("Invite phones"), host.go_to_phones, "qrcode"),
    ]
    grid = Grid(buttons, 170 * fit.text, most=2)
    host.open_dialog(t("Menu"), *at_table if host.is_at_table else (), grid, icon="dots_vertical")
