"""People play from their own screens alone, at random, and try to play for each other."""

import random
from contextlib import closing
from dataclasses import replace

import pytest

from companion.engine import games
from companion.engine.rules.protocol import NO, Answer, Form, NotOffered, Setup
from companion.engine.text.language import Language
from companion.session.seats import knowledge_of
from companion.session.session import TABLE, Session

DEALT = {"tracking": "full"}
TABLES = {
    "squad": ("squad", Setup(3, story="protect-the-commander")),
    "squad with a bot": ("squad", Setup(2, story="betrayal", bots=(2,))),
    "squad with no map": ("squad", Setup(2, story="free-play", with_map=False)),
    "cyborg dealt": ("cyborg", Setup(3, options=DEALT)),
    "cyborg dealt, with a bot": ("cyborg", Setup(3, options=DEALT, bots=(2,))),
    "cyborg with real cards": ("cyborg", Setup(2)),
    "cyborg with no map": ("cyborg", Setup(2, options=DEALT, with_map=False)),
}


def is_accepted(session, seat, action):
    """Saying that a figure is not there is accepted too: it takes the errand back, and says why."""
    asked, step = session.table.question, session.table.step
    refusal = session.submit(seat, step, *action.commands).refusal
    is_not_there = asked and asked.form is Form.WHEREABOUTS and action.commands == (Answer(NO),)
    return session.table.step != step and (refusal is None or is_not_there)


def check_actions(session, seat, actions, dice):
    """Each is within the rules and the seat's rights, and between them they leave nothing out."""
    table, step = session.table, session.table.step
    choices = session.knowledge(seat).choices
    assert {*table.choices(seat), *choices} <= {each.commands[0] for each in actions}
    for action in actions:
        assert action.label
        first = action.commands[0].as_offered()
        assert first in choices or (first == Answer() and table.question.seat == seat)
    for action in dice.sample(actions, min(2, len(actions))):
        assert is_accepted(session, seat, action), action
        session.rewind(step)


def check_nobody_acts_for_another(session, actions, dice):
    table, step = session.table, session.table.step
    if (asked := table.question) and asked.form is Form.READ and asked.seat in table.setup.bots:
        return  # anyone may put a bot's card away
    for seat, own in actions.items():
        theirs = [it for other in actions.keys() - {seat} for it in actions[other]]
        assert all(getattr(c, "player", seat) in (seat, None) for it in own for c in it.commands)
        for action in dice.sample(theirs, min(3, len(theirs))):
            assert session.submit(seat, step, *action.commands).refusal == NotOffered(), action
    assert table.step == step


def with_other_cards(state, seat, dice):
    """The same game of Cyborg War, but for the cards that this seat may not see."""
    stores = ("backpack", "trunk", "in_hand")
    others = [it for number, it in enumerate(state.players, 1) if number != seat]
    hidden = [
        *state.deck,
        *(card for it in others for name in stores for card in getattr(it, name)),
    ]
    dice.shuffle(hidden)

    def redealt(player):
        hands = {name: tuple(hidden.pop() for _ in getattr(player, name)) for name in stores}
        return replace(player, **hands)

    players = tuple(redealt(it) if any(it is o for o in others) else it for it in state.players)
    return replace(state, players=players, deck=tuple(hidden))


def check_secrets(session, t, dice):
    """A screen that is the same whatever the hidden cards are can tell nothing of them."""
    table, maker = session.table, session.maker(t)

    def all_screens(state, seat):
        now = knowledge_of(table, state, seat)
        foci = dict.fromkeys([None, *(it.focus for it in maker.every_action(now))])
        return [maker.make(0, now, focus) for focus in foci]

    for seat in (TABLE, *range(1, table.rules.players + 1)):
        viewer = None if seat in table.setup.bots else seat
        other = with_other_cards(table.state, viewer, dice)
        assert all_screens(table.state, seat) == all_screens(other, seat)


def play(path, game, setup, steps):
    dice = random.Random(setup.seed)
    t = Language(dice.choice(["en", "ru"]))
    with closing(Session(games.new_game(path, games.find_pack(game), setup))) as session:
        table = session.table
        for _ in range(steps):
            session.play_bots()
            if table.rules.result(table.state):
                return
            actions = {
                seat: [
                    it
                    for it in session.maker(t).every_action(session.knowledge(seat))
                    if it.commands
                ]
                for seat in range(1, table.rules.players + 1)
            }
            for seat, own in actions.items():
                check_actions(session, seat, own, dice)
            check_nobody_acts_for_another(session, actions, dice)
            if setup.options == DEALT:
                check_secrets(session, t, dice)
            offers = [(seat, it) for seat, own in actions.items() for it in own]
            kind = dice.choice(sorted({it.commands[0].tag for _, it in offers}))
            seat, action = dice.choice([it for it in offers if it[1].commands[0].tag == kind])
            assert is_accepted(session, seat, action), action


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(
    ("seeds", "steps"), [(1, 50), pytest.param(4, 200, marks=pytest.mark.campaign)]
)
def test_every_action_is_accepted_and_no_seat_sees_or_does_what_is_anothers(
    tmp_path, name, seeds, steps
):
    game, setup = TABLES[name]
    for seed in range(1, seeds + 1):
        play(tmp_path / f"{seed}.save", game, replace(setup, seed=seed), steps)
