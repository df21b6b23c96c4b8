"""Draws the lobby's pages, and does what their forms ask. All of it runs on the host's thread."""

from collections.abc import Mapping
from typing import NamedTuple

import segno

import vision
from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.files import PackFiles
from companion.engine.plugins import DEFAULT_GAME, game_names, no_such_game
from companion.engine.rules.seating import LONGEST_LINE, LONGEST_NAME
from companion.engine.text.language import Language
from companion.session.cameras.opening import without_password
from companion.storage.last_table import last_table
from companion.storage.saves import Save, Saves, SaveSummary, summary_of, summed_up
from companion.storage.user_packs import UserPacks
from companion.web.links import CAMERA_ROLE, TABLE_ROLE, WATCH_ROLE
from companion.web.lobby.card import Card
from companion.web.lobby.host import Host
from companion.web.lobby.hosted_game import HostedGame
from companion.web.lobby.new_game import NewGameForm
from companion.web.rendering import templates

MOST_SAVES_LISTED = 20


class WayIn(NamedTuple):
    """One of the open game's links."""

    title: str
    icon: str
    link: str
    is_taken: bool


class LobbyPages:
    """The pages, for one request: its language, and the fields of its query or its form.

    A page that is given a `refusal` says it on top.
    """

    def __init__(self, host: Host, card: Card, t: Language, fields: Mapping[str, str]) -> None:
        self._host, self._card, self._t, self._fields = host, card, t, fields
        self.refusal: UserError | None = None

    def home(self) -> str:
        host, t, game = self._host, self._t, self._host.game
        self.refusal = self.refusal or host.trouble or (game.trouble if game else None)
        return self.draw(
            "home",
            words=game and game.session.words(t),
            table=game and game.session.table,
            ways_in=self._ways_in(game) if game else [],
            backup=host.backup(t),
        )

    def games(self) -> str:
        titles = {}
        for game in sorted(game_names(), key=lambda game: game != DEFAULT_GAME):
            try:
                titles[game] = games.usual_words(self._pack(game), self._t).title()
            except UserError as error:
                self.refusal = error
        return self.draw("games", titles=titles)

    def new_game(self) -> str:
        return self.draw(
            "new_game",
            form=self._form(),
            game=self._fields["game"],
            has_a_game=bool(self._host.game),
            longest_name=LONGEST_NAME,
            longest_line=LONGEST_LINE,
        )

    def begin(self) -> None:
        form = self._form()
        self._host.begin(form.pack, form.setup())

    def saves(self) -> str:
        newest = Saves(self._host.folder).kept()[:MOST_SAVES_LISTED]
        return self.draw("saves", saves=[(save, self._summary(save)) for save in newest])

    def resume(self) -> None:
        kept = {save.path.name: save.path for save in Saves(self._host.folder).kept()}
        if not (path := kept.get(self._fields.get("save", ""))):
            raise UserError("That game is no longer here.")
        self._host.resume(path)

    def restore(self) -> None:
        self._host.go_on_from_backup(self._t)

    def cameras(self) -> str:
        return self.draw("cameras", cameras=self._cameras(), chosen=self._chosen_camera())

    def choose_camera(self) -> None:
        """Take one of the host's own cameras, or none. A phone can name no file and no address."""
        if (name := self._fields.get("camera", "")) and name not in self._cameras():
            raise UserError("There is no {name}, or another program is using it.", name=name[:40])
        self._host.choose_camera(
            self._host.settings.camera if name == self._chosen_camera() else name
        )

    def card(self) -> str:
        return self.draw("card", links=self._card.links())

    def draw(self, page: str, **context: object) -> str:
        t, template = self._t, templates(DEFAULT_GAME).get_template(f"lobby/{page}.html")
        return template.render(
            context,
            t=t,
            home=f"/{self._card.secret}",
            notice=t.explain(self.refusal) if self.refusal else "",
            code_of=lambda link: segno.make_qr(link).svg_data_uri(light="white"),
        )

    def _ways_in(self, game: HostedGame) -> list[WayIn]:
        if not (server := game.server):
            return []
        t, session = self._t, game.session
        looks = {
            role: (name, "account")
            for role, name in zip(server.roles, session.save.players(t), strict=False)
            if role.seat not in session.table.setup.bots
        } | {
            TABLE_ROLE: (t("The table's screen"), "tablet"),
            WATCH_ROLE: (t("Watchers"), "eye"),
            CAMERA_ROLE: (t("A phone as the camera"), "cellphone"),
        }
        present = {guest.role for guest in server.guests()}
        return [WayIn(*look, server.code_of(it), it in present) for it, look in looks.items()]

    def _pack(self, game: str) -> PackFiles:
        if game not in game_names():
            raise no_such_game(game[:40])
        return UserPacks(self._host.folder, game).in_use(self._host.settings)

    def _form(self) -> NewGameForm:
        pack = self._pack(game := self._fields.get("game", ""))
        return NewGameForm(pack, last_table(self._host.folder, game), self._fields, self._t)

    def _summary(self, save: Save) -> SaveSummary | None:
        if (game := self._host.game) and game.session.table.path == save.path:
            return summed_up(game.session.save, self._t)  # nothing else may open it meanwhile
        try:
            return summary_of(save.path, self._t)
        except UserError:
            return None

    def _chosen_camera(self) -> str:
        return without_password(self._host.settings.camera)

    def _cameras(self) -> dict[str, str]:
        """Give the model of each camera by its name, with the chosen one even if it is away."""
        chosen = {name: "" for name in [self._chosen_camera()] if name}
        return chosen | {camera.name: camera.model for camera in vision.attached_cameras()}
