"""The core of Cyborg War: its packs, rules and words."""

from companion.engine.game import Game
from companion.engine.table.setups import GameOptions
from companion.engine.table.steps import Stored
from companion.games.cyborg.packs import FORMAT
from companion.games.cyborg.rules.commands import CyborgCommand
from companion.games.cyborg.rules.config import FIXED_OPTIONS, configure
from companion.games.cyborg.rules.events import CyborgEvent
from companion.games.cyborg.rules.rules import CyborgRules
from companion.games.cyborg.rules.state import State
from companion.games.cyborg.rules.view import View
from companion.games.cyborg.text.options import option_words
from companion.games.cyborg.text.words import CyborgWords

GAME = Game(
    name="cyborg",
    packs=FORMAT,
    bind=lambda pack, setup: CyborgRules(configure(pack, setup)),
    stored=Stored(state=State, command=CyborgCommand, events=tuple[CyborgEvent, ...]),
    words=CyborgWords,
    status=View.status,
    options=GameOptions(lambda rules: rules.config.options, option_words, FIXED_OPTIONS),
    old_defaults={1: {"police": "stored"}},
)
