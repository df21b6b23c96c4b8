"""The first screen: choose a game, and go on, start afresh, or watch the demo."""

from contextlib import closing
from pathlib import Path
from typing import Any

from kivy.uix.widget import Widget

from companion import games
from companion.art import theme
from companion.live.shelf import Shelf
from companion.text.language import LANGUAGES
from companion.trouble import Trouble
from companion.ui.games import SCREENS
from companion.ui.host import Host
from companion.ui.kit.boxes import Box, Column, Row, Scroll
from companion.ui.kit.buttons import Button, Choice
from companion.ui.kit.fit import fit
from companion.ui.kit.skin import skin
from companion.ui.kit.text import Text


def home_screen(host: Host) -> Widget:
    t, sizes = host.t, fit.sizes
    tall: dict[str, Any] = {"least": sizes.touch * (1.1 if fit.compact else 1.5), "size": "heading"}
    last, cover = _last_game(host), SCREENS[host.game_name].cover
    titles = {name: screens.cover.title(t) for name, screens in SCREENS.items()}
    shelf = Column(Choice(titles, host.game_name, host.choose_game), padding=sizes.margin)
    menu = Scroll(
        Text("Tableside", "giant", bold=True),
        Text(cover.tagline(t), colour=skin.muted),
        Widget(size_hint_y=None, height=sizes.gap * (0 if fit.compact else 2)),
        Button(t("Continue"), host.continue_game, "play", look="main", note=last, **tall)
        if last
        else None,
        Button(
            t("New game"),
            host.go_to_setup,
            "plus",
            look="plain" if last else "main",
            note=_pack_in_use(host),
            **tall,
        ),
        _pack_trouble(host),
        Row(
            Button(t("Saved games"), host.go_to_saves, "folder_play", **tall),
            Button(t("Rulebook"), host.open_rulebook, "book_open_variant", **tall),
        ),
        Button(t("Settings"), host.open_settings, "cog", **tall),
        Button(
            t("Demo"),
            host.start_demo,
            "movie_open_play",
            note=t("Needs no board and no camera"),
            **tall,
        ),
        Row(
            Button(t("Camera"), host.go_to_camera, "camera", **tall),
            Button(t("Sensors"), host.go_to_sensors, "memory", **tall),
        ),
        Row(
            Button(t("Print"), host.offer_kit, "printer", **tall),
            Button(t("Packs"), host.go_to_packs, "cards", **tall),
        ),
        Choice(LANGUAGES, t.code, lambda code: host.change_settings(language=code)),
        centred=True,
    )
    poster = Column(cover.picture(), shelf, grow=True, spacing=0)
    poster.size_hint_y = 0.7 if fit.portrait else 1
    return Box(
        poster,
        Column(
            menu,
            grow=True,
            padding=(sizes.margin * 4, sizes.margin),
            size_hint_x=0.9 + 0.1 * fit.portrait,
        ),
        orientation="vertical" if fit.portrait else "horizontal",
        grow=True,
        spacing=0,
    )


def _pack_in_use(host: Host) -> str:
    t, name = host.t, host.settings.packs.get(host.game_name)
    return t("With the pack '{name}'", name=name) if name else t("With the built-in pack")


def _pack_trouble(host: Host) -> Widget | None:
    if host.settings.packs.get(host.game_name):
        try:
            Shelf(host.folder, host.game_name).in_use(host.settings)
        except Trouble as trouble:
            return Text(host.t.trouble(trouble), "small", theme.WARNING)
    return None


def _last_game(host: Host) -> str:
    """Where the last game stands, or why it cannot be opened."""
    if not host.settings.last_save:
        return ""
    try:
        sitting = games.open_game(Path(host.settings.last_save))
    except Trouble as trouble:
        return host.t.trouble(trouble)
    with closing(sitting.table) as table:
        words = sitting.words(host.t)
        return f"{words.title()} · {words.moment(table.view())}"
