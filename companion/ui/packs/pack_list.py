"""The chosen game's packs: the built-in one, the owner's own, and those put aside."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.media import theme
from companion.storage.user_packs import BUILT_IN, UserPacks
from companion.ui.app.game_parts import COVER
from companion.ui.app.host import Host
from companion.ui.packs.job_screen import JobScreen
from companion.ui.packs.pack import PackScreen, naming_form, offer_copy, title_of, use_button
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.text import Text, caption
from companion.workshop.packs.open_pack import OpenPack


class PackListScreen(JobScreen):
    """The screen that lists the chosen game's packs."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._user_packs = UserPacks(host.folder, host.game_name)

    def page(self) -> Widget:
        host, t, user_packs = self.host, self.host.t, self._user_packs
        names, removed, chosen = (
            [BUILT_IN, *user_packs.names()],
            user_packs.removed(),
            user_packs.chosen(host.settings),
        )
        gone = t("The pack '{name}' is gone. Choose another to play with.", name=chosen)
        open_zip = partial(host.choose_file, t("Open a zip"), (".zip",), self._unpack)
        copy = partial(offer_copy, host, user_packs, BUILT_IN)
        return Page(
            t("Packs"),
            None if chosen in names else Text(gone, colour=theme.WARNING),
            Paged(names, self._pack, most=1),
            Column(caption(t("Removed")), Paged(removed, self._removed)) if removed else None,
            icon="cards",
            note=t(
                "{game}. A pack holds every card, figure and price. Copy ours to make it yours.",
                game=COVER.of(user_packs.game).title(t),
            ),
            close=host.go_home,
            foot=Row(
                Button(t("Make a copy"), copy, "content_copy", look="main"),
                Button(t("New blank pack"), self._offer_blank, "file_plus"),
                Button(t("Open a zip"), open_zip, "folder_zip"),
            ),
        )

    def _pack(self, name: str) -> Widget:
        t, pack = self.host.t, OpenPack(self._user_packs, name)
        note = t("Change, check or send it") if pack.is_own else t("Copy or export it")
        icon = "cards" if pack.is_own else "lock"
        opener = Button(title_of(t, pack), partial(self._open, pack), icon, note=note)
        return Row(opener, use_button(self, pack))

    def _removed(self, name: str) -> Widget:
        bring_back = partial(self.run, partial(self._user_packs.bring_back, name), lambda _: None)
        return Button(name, bring_back, "restore", note=self.host.t("Bring it back"))

    def _open(self, pack: OpenPack) -> None:
        self.host.open_screen(PackScreen(self.host, pack))

    def _offer_blank(self) -> None:
        host, t, user_packs = self.host, self.host.t, self._user_packs
        form = naming_form(host, user_packs, user_packs.start_blank, t("Create"))
        note = t("It has none of our cards, and is ready for your lists. What shall it be called?")
        host.open_dialog(t("New blank pack"), *form, icon="file_plus", note=note)

    def _unpack(self, path: Path) -> None:
        def unpacked(found: tuple[str, str]) -> None:
            game, name = found
            self.host.change_settings(game=game)
            self._open(OpenPack(UserPacks(self.host.folder, game), name))

        self.run(partial(self._user_packs.unpack, path), unpacked)
