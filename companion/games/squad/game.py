"""The core of Katie's Squad: its packs, rules and words."""

from companion.engine.bots.strengths import STRENGTHS
from companion.engine.game import Game
from companion.engine.table.setups import GameOptions
from companion.engine.table.steps import Stored
from companion.games.squad.packs import FORMAT
from companion.games.squad.rules.commands import SquadCommand
from companion.games.squad.rules.config import FIXED_OPTIONS, configure
from companion.games.squad.rules.events import SquadEvent
from companion.games.squad.rules.rules import SquadRules
from companion.games.squad.rules.state import State
from companion.games.squad.rules.view import View
from companion.games.squad.text.options import option_words
from companion.games.squad.text.words import SquadWords

GAME = Game(
    name="squad",
    packs=FORMAT,
    bind=lambda pack, setup: SquadRules(configure(pack, setup)),
    stored=Stored(state=State, command=SquadCommand, events=tuple[SquadEvent, ...]),
    words=SquadWords,
    status=View.status,
    options=GameOptions(lambda rules: rules.config.options, option_words, FIXED_OPTIONS),
    strengths=STRENGTHS,
    storylines=lambda pack, t: {
        story.id: t.of(story.name)
        for story in sorted(pack.storylines.values(), key=lambda story: not story.last_day)
    },
)
