"""Story cards: their triggers, their effects and their choices (K38)."""

from companion.rules.squad import conditions, endings, heroes, midnight, tasks
from companion.rules.squad.content import SQUAD, StoryCard
from companion.rules.squad.effects import Add, Cause
from companion.rules.squad.events import StoryTold
from companion.rules.squad.goals import Reach
from companion.rules.squad.play import Play
from companion.rules.squad.steps import ReadChecklist, ReadStory, TellChosen


def advance(play: Play) -> bool:
    """Do the one next thing that the state of the game calls for, if there is any."""
    if tasks.review(play) or endings.review(play):
        return True
    for card in _untold(play):
        if conditions.all_hold(play, card.when):
            tell(play, card.id)
            return True
    return False


def awaited(play: Play) -> list[StoryCard]:
    """The cards that wait only for someone to reach a place, which needs a map to be seen."""
    return [
        card
        for card in _untold(play)
        if any(isinstance(each, Reach) for each in card.when)
        and all(isinstance(each, Reach) or conditions.holds(play, each) for each in card.when)
    ]


def tell(play: Play, card: str) -> None:
    """It is read by the side that it names, else by the squad, else by the player to move."""
    side = next((s for s in (play.story.cards[card].reader, SQUAD) if s in play.sides()), None)
    play.change(told=(*play.state.told, card))
    play.tell(StoryTold(card))
    play.next(ReadStory(card, play.seat_of(side) if side else play.state.player))


def cause_of(play: Play, step: ReadStory) -> Cause:
    reader = play.story.cards[step.card].reader
    sides = (reader,) if reader in play.sides() else play.sides_of(step.reader)
    return Cause("story", step.card, tuple(filter(None, sides)))


def resolve(play: Play, step: ReadStory, answer: str) -> None:
    """Its effects, then a checklist if they bring figures, then the card that was chosen."""
    card = play.story.cards[step.card]
    if card.choices:
        play.next(TellChosen(answer))
    if any(isinstance(clause.effect, Add) for clause in card.clauses):
        midnight.open_checklist(play)
        play.next(ReadChecklist(is_midnight=False))
    heroes.set_off(play, card.clauses, cause_of(play, step))


def _untold(play: Play) -> list[StoryCard]:
    return [card for card in play.story.cards.values() if card.id not in play.state.told]
