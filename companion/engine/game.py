"""What every game must bring, and a save of one that is open."""

from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cached_property, lru_cache, partial
from typing import Any

from companion.engine.bots.bot import BOTS, Bot, seat_to_act
from companion.engine.bots.strengths import NORMAL, check_strength, strength_at
from companion.engine.packs.files import PackFiles
from companion.engine.packs.reading import Format
from companion.engine.plugins import Part
from companion.engine.rules.protocol import Rules, Setup
from companion.engine.rules.record import Record
from companion.engine.table.setups import GameOptions, Position, Setups
from companion.engine.table.steps import Stored
from companion.engine.table.table import Table
from companion.engine.text.language import Language
from companion.engine.text.table_words import TableWords
from companion.engine.text.words import Words, player_name


class Game(Record):
    """The core of a game: its packs, rules and words. Each of its other parts is a `Part`.

    `bind` gives the rules for a pack's content and a set-up. `status` sums a view up for scripts.
    """

    name: str
    packs: Format[Any]
    bind: Callable[[Any, Setup], Rules[Any, Any]]
    stored: Stored
    words: Callable[[Any, Language], Words]
    status: Callable[[Any], Mapping[str, object]]
    options: GameOptions = field(default_factory=GameOptions)
    old_defaults: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """For a format of save, the options whose defaults changed after it, as they were."""
    strengths: tuple[str, ...] = (NORMAL,)
    """Those at which its bots can play, the weakest first."""
    storylines: Callable[[Any, Language], Mapping[str, str]] = lambda _pack, _t: {}
    """Names a pack's storylines by their ids, in the order in which a table is offered them."""

    def read_pack(self, files: PackFiles) -> Any:
        """Give a pack's content. It is frozen, so that of the last pack is handed out again."""
        return self._content(tuple(sorted(files.items())))

    def setups(self, files: PackFiles) -> Setups:
        return Setups(partial(self._bind_checked, self.read_pack(files)), self.options)

    def bot(self, rules: Rules[Any, Any], seed: int, strength: str = NORMAL) -> Bot:
        check_strength(strength, self.strengths)
        return BOTS[strength].of(self.name)(rules, seed)

    def _bind_checked(self, content: Any, setup: Setup) -> Rules[Any, Any]:
        for strength in setup.strengths.values():
            check_strength(strength, self.strengths)
        return self.bind(content, setup)

    @cached_property
    def _content(self) -> Callable[[tuple[tuple[str, bytes], ...]], Any]:
        return lru_cache(maxsize=1)(lambda files: self.packs.load(dict(files)))


GAME = Part[Game]("game", "GAME")


class OpenSave(Record):
    """An open save, with the game and the pack that it is played with."""

    game: Game
    pack: PackFiles
    table: Table[Any]

    def words(self, t: Language, at: Position | None = None) -> Words:
        """Give the words for the names and options as they are now, or were `at` a position."""
        own = self.game.words((at or self.table).rules, t)
        return TableWords(own, self.game.options.words(t), t)

    def players(self, t: Language, at: Position | None = None) -> tuple[str, ...]:
        """List the name to show for each seat, now or `at` a position."""
        setup, count = (at or self.table).setup, self.table.rules.players
        names = setup.names + ("",) * count
        return tuple(player_name(t, names, setup.bots, seat) for seat in range(1, count + 1))

    def bot(self) -> Bot:
        """Make a bot, of the strength of the seat that is to act."""
        table = self.table
        strength = strength_at(table.setup, seat_to_act(table.rules, table.state))
        return self.game.bot(table.rules, table.setup.seed, strength)
