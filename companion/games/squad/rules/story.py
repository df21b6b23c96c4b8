"""Story cards: their triggers, their effects and their choices (K38)."""

from companion.games.squad.rules import conditions, endings, heroes, midnight, tasks
from companion.games.squad.rules.content import SQUAD, StoryCard
from companion.games.squad.rules.effects import Add, Cause, Defect, Scatter, possible
from companion.games.squad.rules.events import StoryTold
from companion.games.squad.rules.goals import Reach
from companion.games.squad.rules.steps import ReadChecklist, ReadStory, TellChosen
from companion.games.squad.rules.transaction import Transaction


def advance(tx: Transaction) -> bool:
    """Do the one next thing that the state of the game calls for, if there is any."""
    if tasks.review(tx) or endings.review(tx):
        return True
    for card in _untold(tx):
        if conditions.all_hold(tx, card.when):
            tell(tx, card.id)
            return True
    return False


def awaited(tx: Transaction) -> list[StoryCard]:
    """List the cards that wait only for someone to reach a place, which only a map can show."""
    return [
        card
        for card in _untold(tx)
        if any(isinstance(each, Reach) for each in card.when)
        and all(isinstance(each, Reach) or conditions.holds(tx, each) for each in card.when)
    ]


def tell(tx: Transaction, card: str) -> None:
    """Tell a story card.

    It is read by the side that it names, else by the squad, else by the player to move.
    """
    side = next((s for s in (tx.story.cards[card].reader, SQUAD) if s in tx.sides()), None)
    tx.change(told=(*tx.state.told, card))
    tx.tell(StoryTold(card))
    tx.next(ReadStory(card, tx.seat_of(side) if side else tx.state.player))


def cause_of(tx: Transaction, step: ReadStory) -> Cause:
    reader = tx.story.cards[step.card].reader
    sides = (reader,) if reader in tx.sides() else tx.sides_of(step.reader)
    return Cause("story", step.card, tuple(filter(None, sides)))


def resolve(tx: Transaction, step: ReadStory, answer: str) -> None:
    """Set off a story card that has been read.

    Its effects come first, then a checklist if they bring pieces, then the card that was chosen.
    """
    card = tx.story.cards[step.card]
    if card.choices:
        tx.next(TellChosen(answer))
    if any(isinstance(effect, Add | Defect | Scatter) for effect in possible(card.clauses)):
        midnight.open_checklist(tx)
        tx.next(ReadChecklist(is_midnight=False))
    heroes.set_off(tx, card.clauses, cause_of(tx, step))


def _untold(tx: Transaction) -> list[StoryCard]:
    return [card for card in tx.story.cards.values() if card.id not in tx.state.told]
