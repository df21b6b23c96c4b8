"""House rules on the seats' pages, with a real session and no browser."""

from contextlib import closing

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Answer, Setup
from companion.games.cyborg.rules.commands import Roll
from companion.games.squad.rules.commands import ShiftClock
from companion.games.squad.rules.setup import READY_MADE
from companion.session.seat_screen import Action
from companion.session.session import Session
from companion.web.pages import Pages
from tests.games.house_rules import with_rules
from tests.sessions import send
from tests.web.host import seat

SQUAD = Setup(2, 1, "free-play", {"midnight_lines": "none"}, with_map=False)
CYBORG = Setup(2, 1, with_map=False)


@pytest.mark.parametrize(
    ("game", "setup", "rule", "commands", "words"),
    [
        (
            "squad", SQUAD, "midnight | | experience +1", [Answer(READY_MADE), ShiftClock(24)],
            "Third line: “Rule 1” — +1 experience.",
        ),
        (
            "cyborg", CYBORG, "rolls | | draw", [*map(Answer, (6, 1, 1, 2)), Roll(3)],
            "Player 1: draw 1 card",
        ),
    ],
)  # fmt: skip
def test_a_phone_shows_a_rule_until_it_is_read(tmp_path, game, setup, rule, commands, words):
    files = with_rules(games.find_pack(game), rule)
    with closing(Session(games.new_game(tmp_path / "it.save", files, setup))) as session:
        for command in commands:
            assert send(session, command).refusal is None
        table, pages = session.table, Pages(session)
        asked = table.question
        page = pages.open(seat(asked.seat), "page", "en")
        assert words in page.html
        done = next(k for k, it in page.offers.items() if type(it) is Action and it.label == "Done")
        pages.tap(seat(asked.seat), "page", "en", table.step, done)
        assert table.question != asked
