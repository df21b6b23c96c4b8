"""Random play, with the table meddling as tables do. Nothing here knows a rule."""

import random
from dataclasses import fields
from typing import get_args, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games import GAMES
from companion.rules.game import Answer, Impossible
from companion.rules.squad.events import ExperienceChanged
from companion.rules.squad.terms import OPTION_VALUES
from companion.table import codec
from companion.text.language import Language
from tests.tabletop import Tabletop

GAME = GAMES["squad"]
OPTIONS = st.fixed_dictionaries(
    {key: st.sampled_from(values) for key, values in OPTION_VALUES.items() if values}
)


def wild_command(table, dice):
    """Any command, with any names that the pack knows and any small numbers."""
    pack, figures = table.pack, [figure.id for figure in table.state.figures]
    names = {
        "hero": [*pack.heroes, "razor"],
        "item": list(pack.items),
        "weapon": list(pack.items),
        "seller": list(pack.sellers),
        "skill": list(pack.skills),
        "task": list(pack.tasks),
        "kind": list(pack.kinds),
        "by": [None, *pack.sides],
    }
    kind = dice.choice([each for each in get_args(GAME.stored.command) if each is not Answer])

    def value(name, hint):
        if name in names:
            return dice.choice(names[name])
        simple = {int: range(-2, 30), bool: [True, False], str: [*figures, "nobody"]}
        return dice.choice(simple.get(hint) or get_args(hint))

    hints = get_type_hints(kind)
    return kind(**{slot.name: value(slot.name, hints[slot.name]) for slot in fields(kind)})


def play_at_random(seed, players, options, steps):
    dice = random.Random(seed)
    table = Tabletop(players, seed=seed, auto=False, **options)
    voices = [GAME.words(table.rules, Language(code)) for code in ("en", "ru")]
    ledger = [0, 0]
    for _ in range(steps):
        offered = [
            c for seat in range(1, players + 1) for c in table.rules.choices(table.state, seat)
        ]
        assert offered, "the game is stuck"
        is_wild = dice.random() < 0.5
        command = wild_command(table, dice) if is_wild else dice.choice(offered)
        refusal = table.objection(command)
        assert is_wild or refusal is None
        for words in voices if refusal else ():
            assert words.refusal(refusal)
            assert refusal.rule is None or words.rule(refusal.rule)
        if isinstance(refusal, Impossible):
            continue
        events = table.do(command, anyway=True)
        for event in events:
            if isinstance(event, ExperienceChanged):
                ledger = [ledger[0] + event.carried, ledger[1] + event.banked]
        assert list(table.balances) == ledger
        assert min(ledger) >= 0
        assert codec.from_json(codec.to_json(table.state), GAME.stored.state) == table.state
        assert codec.from_json(codec.to_json(command), GAME.stored.command) == command
        assert codec.from_json(codec.to_json(tuple(events)), GAME.stored.events) == tuple(events)
        for words in voices:
            assert all(
                [words.command(command), words.status(table.view), *map(words.event, events)]
            )
            if asked := table.question:
                assert set(words.question(asked, table.view).labels) == set(asked.options)


@settings(max_examples=25)
@given(seed=st.integers(0, 2**32), players=st.integers(2, 6), options=OPTIONS)
def test_every_offered_choice_is_accepted_and_every_state_survives_a_save(seed, players, options):
    play_at_random(seed, players, options, steps=120)


@pytest.mark.slow
@settings(max_examples=80)
@given(seed=st.integers(0, 2**32), players=st.integers(2, 6), options=OPTIONS)
def test_the_same_holds_over_long_games(seed, players, options):
    play_at_random(seed, players, options, steps=600)
