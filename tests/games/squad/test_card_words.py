"""Only a figure has to see the enemy that it picks, and the printed words say so."""

from dataclasses import replace

from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.squad.packs import read_pack
from companion.games.squad.printing import decks
from companion.games.squad.rules.config import configure
from companion.games.squad.text.effects import describe_all
from companion.games.squad.text.names import SquadNames
from tests.games.squad.fixtures import files_with_card


def test_no_card_asks_for_a_line_of_sight():
    pack = read_pack(files_with_card("wound enemy 1"))
    names = SquadNames(configure(pack, Setup(2, 1, "full-force")), Language("en"))
    event = pack.events[1]
    story = replace(next(iter(names.config.story.cards.values())), clauses=event.clauses)
    task = replace(next(iter(pack.tasks.values())), reward=event.clauses)
    cards = decks.event_card(names, event), decks.story_card(names, story)
    for card in (*cards, decks.task_card([names], task)):
        assert "One enemy: 1 wound" in " ".join(card.facts)
    assert describe_all(names, event.clauses) == "One enemy in sight: 1 wound"
