"""Implements the engine's protocol of rules for Katie's Squad."""

from collections.abc import Mapping
from typing import cast

from companion.engine.rules.protocol import (
    END_TURN,
    Answer,
    Command,
    Outcome,
    Question,
    Refusal,
    Result,
)
from companion.games.squad.rules import (
    agenda,
    choices,
    clock,
    house_rules,
    objections,
    performing,
    setup,
    view,
)
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import token_of, tokens_of
from companion.games.squad.rules.state import DAY, State
from companion.games.squad.rules.steps import ChooseSide, DrawCard, ReadCard, ReadStory
from companion.games.squad.rules.transaction import Transaction

_TELLING_OF_A_CARD = DrawCard | ReadCard | ChooseSide | ReadStory


class SquadRules:
    """The rules of Katie's Squad."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.players = len(config.seats)
        self.story = config.story.id
        self.tokens = (clock.PIECE, *tokens_of(config.pack))
        tiles = config.city.map.tiles if config.city else {}
        self.spots = (*clock.SPOTS, *tiles)
        self.counters: Mapping[str, tuple[str, ...]] = {clock.PIECE: clock.SPOTS}
        self.buttons: Mapping[str, Command] = {END_TURN: do.EndTurn()}
        self._viewed: tuple[State, view.View] | None = None

    @property
    def camps(self) -> tuple[str, ...]:
        return tuple(map(str, self.config.camps)) if self.config.story.last_day else ()

    def start(self) -> Outcome[State]:
        tx = Transaction(self.config, State())
        setup.begin(tx)
        house_rules.wait_for_play(tx)
        agenda.work(tx)
        return Outcome(tx.state, tuple(tx.events))

    def question(self, state: State) -> Question | None:
        return agenda.question(Transaction(self.config, state)) if state.agenda else None

    def mover(self, state: State) -> int:
        return state.player

    def turns(self, state: State) -> int:
        return state.turns

    def result(self, state: State) -> Result | None:
        if (ended := state.ended) is None:
            return None
        out_of_time = ended.ending is not None and not self.config.story.endings[ended.ending].when
        winner = None if ended.winner is None else str(ended.winner)
        return Result(winner, state.turns + (not out_of_time), out_of_time)

    def objection(self, state: State, command: Command) -> Refusal | None:
        return objections.objection(Transaction(self.config, state), cast(do.SquadCommand, command))

    def perform(self, state: State, command: Command) -> Outcome[State]:
        tx = Transaction(self.config, state)
        performing.perform(tx, cast(do.SquadCommand, command))
        return Outcome(tx.state, tuple(tx.events), tx.called_off)

    def choices(self, state: State, seat: int) -> tuple[Command, ...]:
        if asked := self.question(state):
            return tuple(Answer(value) for value in asked.options if asked.seat == seat)
        if seat != state.player or state.ended:
            return ()
        return choices.choices(Transaction(self.config, state))

    def view(self, state: State, seat: int | None) -> view.View:
        """Give the view, which is every seat's, and so is made once for a state."""
        if (viewed := self._viewed) is None or viewed[0] is not state:
            viewed = self._viewed = state, view.view(Transaction(self.config, state))
        return viewed[1]

    def places(self, state: State) -> Mapping[str, str]:
        figures = {token_of(each.id, each.side): each.cell for each in state.figures if each.cell}
        return figures | {clock.PIECE: clock.SPOTS[state.time % DAY]}

    def command_for(self, state: State, token: str, place: str) -> Command | None:
        if token == clock.PIECE:
            return clock.meaning_of(Transaction(self.config, state), place)
        for figure in state.figures:
            if token_of(figure.id, figure.side) == token and figure.cell not in (None, place):
                return do.Move(figure.id, place)
        return None

    def may_send(self, state: State, token: str, place: str) -> bool:
        """Say whether the open question may yet send a token to a place.

        A card that shifts the clock may send its piece anywhere, as it is walked there.
        """
        asked = self.question(state) if token == clock.PIECE else None
        if asked is None or not isinstance(asked.about, _TELLING_OF_A_CARD):
            return False
        answered = (self.perform(state, Answer(value)).state for value in asked.options)
        return any(it.time != state.time or self.may_send(it, token, place) for it in answered)
