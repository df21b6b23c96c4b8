"""The form for a new game of any pack, and the set-up that its fields come to."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from companion.engine import games
from companion.engine.bots.strengths import NORMAL, strength_at, strength_name
from companion.engine.errors import UserError
from companion.engine.packs.files import PackFiles
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language

_COUNTS_TRIED = range(1, 25)


class NewGameForm:
    """What may be chosen, and the `fields` as they stand.

    They are `story`, `players`, `map`, each seat's `name-N` and `bot-N`, and each `option-KEY`.
    Those that are not `given` are as the `last` table left them, or else as usual.
    """

    def __init__(
        self, pack: PackFiles, last: Setup | None, given: Mapping[str, str], t: Language
    ) -> None:
        game, last = games.game_of(pack), last or Setup(None)
        self.pack, self._setups = pack, game.setups(pack)
        self.title = games.usual_words(pack, t).title()
        self.stories = game.storylines(game.read_pack(pack), t)
        self.options = game.options.words(t)
        self.bots = {it: " · ".join([t("Bot"), strength_name(t, it)]) for it in game.strengths}
        stories = given.get("story"), last.story, *self.stories
        self.story = next((it for it in stories if it in self.stories), None)
        self._usual = self._setups.in_full(Setup(None, story=self.story, with_map=False))
        self.counts = [str(count) for count in _COUNTS_TRIED if self._seats(count)]
        counts = given.get("players"), str(last.players), str(self._usual.players)
        self.players = int(next(it for it in counts if it in self.counts))
        self.seats = range(1, self.players + 1)
        self.fields = self._fields_of(last) | dict(given)

    def setup(self) -> Setup:
        """Give the set-up. Only unusual options are in it, since a default may depend on bots."""
        fields = {key: " ".join(value.split()) for key, value in self.fields.items()}
        bots = {seat: strength for seat in self.seats if (strength := fields[f"bot-{seat}"])}
        options = {key: fields[f"option-{key}"] for key in self.options}
        return Setup(
            players=self.players,
            seed=secrets.randbits(32),
            story=self.story,
            options={key: it for key, it in options.items() if it != self._usual.options[key]},
            names=tuple(fields[f"name-{seat}"] for seat in self.seats),
            with_map=bool(fields["map"]),
            bots=tuple(bots),
            strengths={seat: it for seat, it in bots.items() if it != NORMAL},
        )

    def _seats(self, players: int) -> bool:
        """Say whether the rules let so many play."""
        with suppress(UserError):
            self._setups.rules(replace(self._usual, players=players))
            return True
        return False

    def _fields_of(self, last: Setup) -> dict[str, str]:
        names, options = dict(enumerate(last.names, 1)), {**self._usual.options, **last.options}
        return {
            "map": "yes" if last.with_map else "",
            **{f"name-{it}": names.get(it, "") for it in self.seats},
            **{f"bot-{it}": strength_at(last, it) if it in last.bots else "" for it in self.seats},
            **{f"option-{key}": options[key] for key in self.options},
        }
