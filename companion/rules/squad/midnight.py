"""The red triangle's three lines, and the deck of daily events (K10, K11)."""

from dataclasses import replace

from companion.rules.squad.content import SQUAD
from companion.rules.squad.effects import Cause, Effect, Shift
from companion.rules.squad.events import AllHealed, CardDrawn, DeckShuffled, Midnight, ThirdLine
from companion.rules.squad.play import Play
from companion.rules.squad.steps import (
    Apply,
    DrawCard,
    ReadCard,
    ReadChecklist,
    Recruit,
    SecondLine,
    Step,
    ThirdLineDue,
)


def open_checklist(play: Play) -> None:
    play.change(chores=play.state.chores or ())


def strike(play: Play, crossed_by: int) -> None:
    """Line 1, then line 2, then the table's own line, if it has one (K10)."""
    play.change(midnights=play.state.midnights + 1)
    play.tell(Midnight(day=play.state.midnights + 1))
    lines: list[Step] = []
    if play.options.midnight_lines in ("both", "event") and whole_deck(play):
        lines.append(DrawCard(_opener(play, crossed_by)))
    if play.options.midnight_lines in ("both", "reinforce"):
        lines.append(SecondLine())
    play.next(*lines, ThirdLineDue(), ReadChecklist())


def _opener(play: Play, crossed_by: int) -> int:
    if play.options.opener == "crossing":
        return crossed_by
    return play.player_after(play.state.last_opener)


def whole_deck(play: Play) -> list[int]:
    return [card for card in play.pack.events if card not in play.story.events_left_out]


def deck(play: Play) -> tuple[int, ...]:
    """A drawn card stays out until the deck is empty (K11)."""
    return tuple(card for card in whole_deck(play) if card not in play.state.cards_out)


def draw(play: Play, card: int, opener: int) -> None:
    play.change(
        daily_events=(*play.state.daily_events, card),
        cards_out=tuple(sorted({*play.state.cards_out, card})),
        last_opener=opener,
    )
    play.tell(CardDrawn(card, opener))
    if not deck(play):
        play.change(cards_out=())
        play.tell(DeckShuffled())
    play.next(ReadCard(card, opener))


def card_effects(play: Play, card: int, opener: int) -> tuple[tuple[Effect, ...], Cause]:
    """What a card does, given who opened it (K11)."""
    sides = play.sides_of(opener)
    opened_by = "squad" if SQUAD in play.seats[opener - 1] else "faction"
    clauses = play.pack.events[card].clauses
    effects = tuple(clause.effect for clause in clauses if clause.opener in (None, opened_by))
    return effects, Cause("card", str(card), sides)


def resolve(play: Play, card: int, opener: int) -> None:
    """A card's shift waits for the other lines, so that one midnight ends before the next (K9)."""
    if play.options.event_effects == "manual":
        return
    effects, cause = card_effects(play, card, opener)
    now = [Apply(effect, cause) for effect in effects if not isinstance(effect, Shift)]
    last = [Apply(effect, cause) for effect in effects if isinstance(effect, Shift)]
    agenda = play.state.agenda
    end = agenda.index(ReadChecklist())
    play.change(agenda=(*now, *agenda[:end], *last, *agenda[end:]))


def second_line(play: Play) -> None:
    """Every living figure heals, and each faction still in the game gains one more (K10)."""
    healed = (each if each.dead else replace(each, wounds=0) for each in play.state.figures)
    play.change(figures=tuple(healed))
    play.tell(AllHealed())
    on_the_table = play.options.reinforcements == "dice"
    play.next(*(Recruit(side, on_the_table) for side in play.sides() if side != SQUAD))


def third_line(play: Play) -> None:
    if play.options.line_three:
        play.tell(ThirdLine(play.options.line_three))
