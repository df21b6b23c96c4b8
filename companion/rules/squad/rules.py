"""Katie's Squad behind the protocol that every game meets."""

from collections.abc import Iterator, Mapping
from typing import cast

from companion.rules.game import Answer, Command, Outcome, Question, Refusal
from companion.rules.squad import agenda, clock, muster, objections, performing, stats, view
from companion.rules.squad import commands as do
from companion.rules.squad.content import SQUAD
from companion.rules.squad.effects import ATTRIBUTES
from companion.rules.squad.play import Play
from companion.rules.squad.state import DAY, State
from companion.rules.squad.terms import Terms


class SquadRules:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    def start(self) -> Outcome[State]:
        play = Play(self.terms, State())
        muster.begin(play)
        return Outcome(play.state, tuple(play.events))

    def question(self, state: State) -> Question | None:
        return agenda.question(Play(self.terms, state))

    def objection(self, state: State, command: Command) -> Refusal | None:
        return objections.objection(Play(self.terms, state), cast(do.SquadCommand, command))

    def perform(self, state: State, command: Command) -> Outcome[State]:
        play = Play(self.terms, state)
        performing.perform(play, cast(do.SquadCommand, command))
        return Outcome(play.state, tuple(play.events), play.called_off)

    def choices(self, state: State, seat: int) -> tuple[Command, ...]:
        play = Play(self.terms, state)
        if asked := agenda.question(play):
            return tuple(Answer(value) for value in asked.options if asked.seat == seat)
        if seat != state.player:
            return ()
        candidates = dict.fromkeys(_candidates(play))
        return tuple(each for each in candidates if objections.objection(play, each) is None)

    def view(self, state: State, seat: int | None) -> view.View:
        return view.view(Play(self.terms, state))

    def places(self, state: State) -> Mapping[str, str]:
        return {clock.PIECE: clock.SPOTS[state.time % DAY]}

    def command_for(self, state: State, token: str, place: str) -> Command | None:
        return clock.meaning_of(Play(self.terms, state), place) if token == clock.PIECE else None


def _candidates(play: Play) -> Iterator[do.SquadCommand]:
    """Every move that the player to move might try; `objection` sorts them out."""
    yield do.EndTurn()
    sides = play.sides_of(play.state.player)
    for shooter in (figure for side in sides for figure in play.living(side)):
        for item in shooter.items:
            yield from (do.Shoot(shooter.id, item, target.id) for target in play.living())
    if SQUAD not in sides:
        return
    yield do.HandIn()
    yield from (do.FinishTask(task) for task in play.state.tasks)
    for hero in play.heroes():
        yield from (do.RaiseAttribute(hero.id, attribute) for attribute in ATTRIBUTES)
        yield from (do.UseSkill(hero.id, skill) for skill in stats.skills(play, hero))
        yield from (do.Recharge(hero.id, skill) for skill in hero.spent_skills)
        yield from (do.UseItem(hero.id, item) for item in hero.items)
        for seller in play.pack.sellers.values():
            yield from (do.Buy(seller.id, item, hero.id) for item in seller.goods)
