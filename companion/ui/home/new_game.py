"""The screen round a game's set-up form."""

import secrets
from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.engine import games
from companion.engine.packs.files import PackFiles
from companion.engine.rules.protocol import Setup
from companion.storage.last_table import last_table
from companion.ui.app.game_parts import SETUP_FORM, SetupForm
from companion.ui.app.host import Host
from companion.ui.widgets.boxes import Column
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page


def new_game_screen(host: Host, pack: PackFiles, *, afresh: bool) -> Callable[[], Widget]:
    """Return the function that builds the screen for a new game.

    The form begins as the last table left it, unless it is to be filled in `afresh`. What has been
    chosen outlives the widgets.
    """
    game = games.game_of(pack)
    last = None if afresh else last_table(host.folder, game.name)
    form = SETUP_FORM.of(game.name)(game.read_pack(pack), last or Setup(players=None))
    return partial(_build, host, pack, form, is_remembered=last is not None)


def _build(host: Host, pack: PackFiles, form: SetupForm, *, is_remembered: bool) -> Widget:
    def start() -> None:
        host.start_game(pack, form.setup(seed=secrets.randbits(32)))

    t, tall = host.t, fit.sizes.touch * (1 if fit.compact else 1.3)
    foot = Button(t("Start"), start, look="main", size="heading", least=tall)
    reset = Button(t("Reset"), partial(host.go_to_setup, afresh=True), "restore", snug=True)
    page = Page(
        t("New game"),
        form.build(t),
        icon="plus_circle",
        note=t("Filled in from the last game") if is_remembered else "",
        close=host.go_home,
        beside=reset if is_remembered else None,
        foot=foot,
    )
    return Column(page, grow=True, padding=fit.sizes.gap)
