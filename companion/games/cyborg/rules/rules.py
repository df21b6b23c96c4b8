"""Implements the engine's protocol of rules for Cyborg War."""

from collections.abc import Mapping
from typing import cast

from companion.engine.rules.protocol import ROLL, Command, Outcome, Question, Refusal, Result
from companion.games.cyborg.rules import agenda, choices, objections, performing, spawning, view
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules.config import Config
from companion.games.cyborg.rules.state import Player, State
from companion.games.cyborg.rules.transaction import Transaction


class CyborgRules:
    """The rules of Cyborg War.

    A turn ends with its move, so there is no button for that. A pawn's token is the id of its
    character.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self.players = len(config.seats)
        self.story: str | None = None
        self.camps = tuple(map(str, config.seats))
        self.tokens = tuple(config.pack.characters)
        self.spots = tuple(config.roads.links) if config.roads else ()
        self.counters: Mapping[str, tuple[str, ...]] = {}
        self.buttons: Mapping[str, Command] = {ROLL: do.Roll()}

    def start(self) -> Outcome[State]:
        tx = Transaction(self.config, State((Player(),) * self.players))
        spawning.begin(tx)
        return Outcome(tx.state, ())

    def question(self, state: State) -> Question | None:
        return agenda.question(Transaction(self.config, state))

    def mover(self, state: State) -> int:
        return state.turn

    def turns(self, state: State) -> int:
        return state.turns

    def result(self, state: State) -> Result | None:
        if (ended := state.ended) is None:
            return None
        winner = str(ended.winners[0]) if len(ended.winners) == 1 else None
        return Result(winner, state.turns + (not ended.on_points), ended.on_points)

    def objection(self, state: State, command: Command) -> Refusal | None:
        return objections.objection(
            Transaction(self.config, state), cast(do.CyborgCommand, command)
        )

    def perform(self, state: State, command: Command) -> Outcome[State]:
        tx = Transaction(self.config, state)
        performing.perform(tx, cast(do.CyborgCommand, command))
        return Outcome(tx.state, tuple(tx.events))

    def choices(self, state: State, seat: int) -> tuple[Command, ...]:
        return choices.choices(Transaction(self.config, state), seat)

    def view(self, state: State, seat: int | None) -> view.View:
        return view.view(Transaction(self.config, state), seat)

    def places(self, state: State) -> Mapping[str, str]:
        return {it.character: it.place for it in state.players if it.character and it.place}

    def command_for(self, state: State, token: str, place: str) -> Command | None:
        """Return the command that a pawn set down at a place stands for, if any.

        A pawn that is set down with another has stopped to fight.
        """
        for seat, player in enumerate(state.players, 1):
            if player.character == token and player.place not in (None, place):
                rival = Transaction(self.config, state).standing(but=seat).get(place)
                return do.Fight(rival, seat) if rival else do.Move(place, seat)
        return None

    def may_send(self, state: State, token: str, place: str) -> bool:
        tx = Transaction(self.config, state)
        seats = (seat for seat in self.config.seats if tx.player(seat).character == token)
        return any(spawning.may_respawn_on(tx, seat, place) for seat in seats)
