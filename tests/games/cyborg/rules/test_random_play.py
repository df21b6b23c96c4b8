"""What holds of Cyborg War after any command: no card lost, no store too full, no secret told."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine import games
from companion.engine.table import codec
from companion.engine.text.language import Language
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.config import OPTION_VALUES
from companion.games.cyborg.rules.content import KINDS, STORES
from companion.games.cyborg.rules.events import Received
from companion.games.cyborg.rules.transaction import Transaction
from tests.engine.rules.random_play import any_options, play_at_random, wild_command
from tests.games.cyborg.fixtures import Wasteland, built_in_pack

GAME, PACK = games.game_named("cyborg"), built_in_pack()


def wild(table, dice):
    about = [card for it in table.state.players for card in (*it.held, *it.parts.values())]
    names = {
        "card": [*PACK.cards, *KINDS * 3, *about * 5, *table.state.scrap],
        "slot": list(PACK.slots),
        str: [*PACK.roads.links, "nowhere"],
        int: range(-1, 8),
    }
    is_rash = dice.random() < 0.1
    return wild_command(GAME, names, dice, but=() if is_rash else (do.NobodyCanFinish,))


def face_up(state):
    laid = [each.card for each in state.contest.laid if each.card] if state.contest else []
    worn = [part for player in state.players for part in player.parts.values()]
    return [*worn, *laid, *state.scrap, *state.gone]


def check_the_cards(table):
    state, config = table.state, table.rules.config
    found = [*face_up(state), *state.deck, *(card for it in state.players for card in it.held)]
    assert len(found) == len(set(found)), "a card is in two places"
    if config.deals and steps.Deal() not in state.agenda and found:
        assert set(found) == set(Transaction(config, state).cards_in_game()), "a card is lost"
    for player in state.players:
        assert all(len(player.store(store)) <= PACK.room[store] for store in STORES)
        assert all(PACK.cards[part].slot == slot for slot, part in player.parts.items())
        assert state.agenda or state.ended or state.roll or not player.in_hand
    if not state.agenda and not state.ended:
        places = list(table.rules.places(state).values())
        assert len(set(places)) == len(places), "two pawns share a cell"
        assert all(map(PACK.roads.is_cell, places))


def shown_to(seat, table, state, words):
    """The view, the question and the buttons. With no seat, also what goes out over MQTT."""
    rules = table.rules
    view, asked = rules.view(state, seat), rules.question(state)
    prompt = asked and words.question(asked, view)
    offered = list(rules.choices(state, seat)) if seat else []
    return [view, asked, prompt, offered, GAME.status(view), words.status(view)]


def shuffled_behind_the_back_of(seat, state, dice):
    """The same game, but for which hidden card is which."""
    others = [it for number, it in enumerate(state.players, 1) if number != seat]
    hidden = [*state.deck, *(card for player in others for card in player.held)]
    swap = dict(zip(hidden, dice.sample(hidden, len(hidden)), strict=True))

    def swapped(record, *piles):
        return replace(
            record, **{pile: tuple(swap.get(c, c) for c in getattr(record, pile)) for pile in piles}
        )

    players = tuple(swapped(player, *STORES, "in_hand") for player in state.players)
    return replace(swapped(state, "deck"), players=players)


def play_cyborg_war(seed, players, with_map, options, length, pack=PACK):
    table = Wasteland(players, pack=pack, seed=seed, with_map=with_map, **options)
    words, dice = GAME.words(table.rules, Language("en")), random.Random(seed)
    has_secrets = options["tracking"] == "full" and options["stored_cards"] == "hidden"
    known = {seat: set() for seat in (None, *range(1, players + 1))}
    for _, command, events, _ in play_at_random(GAME, table, wild, length):
        check_the_cards(table)
        state = table.state
        for seat in known if has_secrets else ():
            known[seat].update(face_up(state), state.players[seat - 1].held if seat else ())
            # A house rule may deal a card and take it away again in one go.
            known[seat].update(it.card for it in events if type(it) is Received and it.seat == seat)
            log = [command, *(event for event in events if event.is_heard_by(seat))]
            named = set(re.findall(r'"([\w-]+)"', codec.to_json(log))) & set(PACK.cards)
            assert named <= known[seat], "the log or the undo label names a hidden card"
        # Sorted stores show by their nature where a card in hand could go.
        is_sorting = options["stores"] == "sorted" and any(it.in_hand for it in state.players)
        if has_secrets and not is_sorting:
            seat = dice.choice(list(known))
            twin = shuffled_behind_the_back_of(seat, state, dice)
            assert shown_to(seat, table, twin, words) == shown_to(seat, table, state, words)


TABLES = {
    "seed": st.integers(0, 2**32),
    "players": st.integers(2, 6),
    "with_map": st.sampled_from([True, True, False]),
    "options": any_options(
        OPTION_VALUES
        | {"tracking": ("full", "full", "light"), "stored_cards": ("hidden", "hidden", "open")}
    ),
}


@settings(max_examples=20)
@given(**TABLES)
def test_every_offered_choice_is_accepted_and_every_state_is_sound(
    seed, players, with_map, options
):
    play_cyborg_war(seed, players, with_map, options, length=150)


@pytest.mark.campaign
@settings(max_examples=120)
@given(**TABLES)
def test_the_same_holds_over_long_games(seed, players, with_map, options):
    play_cyborg_war(seed, players, with_map, options, length=500)
