"""The red triangle's three lines, and the deck of daily events (K10, K11)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.effects import Cause, Effect, Shift
from companion.games.squad.rules.events import (
    AllHealed,
    CardDrawn,
    DeckShuffled,
    Midnight,
    ThirdLine,
)
from companion.games.squad.rules.steps import (
    Apply,
    ChooseSide,
    DrawCard,
    ReadCard,
    ReadChecklist,
    Recruit,
    SecondLine,
    Step,
    ThirdLineDue,
)
from companion.games.squad.rules.transaction import Transaction


def open_checklist(tx: Transaction) -> None:
    tx.change(chores=tx.state.chores or ())


def strike(tx: Transaction, crossed_by: int) -> None:
    """Strike midnight: line 1, then line 2, then the table's own line, if it has one (K10)."""
    tx.change(midnights=tx.state.midnights + 1)
    tx.tell(Midnight(day=tx.state.midnights + 1))
    lines: list[Step] = []
    if tx.options.midnight_lines in ("both", "event") and whole_deck(tx):
        lines.append(DrawCard(_opener(tx, crossed_by)))
    if tx.options.midnight_lines in ("both", "reinforce"):
        lines.append(SecondLine())
    tx.next(*lines, ThirdLineDue(), ReadChecklist())


def _opener(tx: Transaction, crossed_by: int) -> int:
    if tx.options.opener == "crossing":
        return crossed_by
    return tx.player_after(tx.state.last_opener)


def whole_deck(tx: Transaction) -> list[int]:
    return [card for card in tx.pack.events if card not in tx.story.events_left_out]


def deck(tx: Transaction) -> tuple[int, ...]:
    """List the daily events that can still be drawn.

    A drawn card stays out until the deck is empty (K11).
    """
    return tuple(card for card in whole_deck(tx) if card not in tx.state.cards_out)


def draw(tx: Transaction, card: int, opener: int) -> None:
    tx.change(
        daily_events=(*tx.state.daily_events, card),
        cards_out=tuple(sorted({*tx.state.cards_out, card})),
        last_opener=opener,
    )
    tx.tell(CardDrawn(card, opener))
    if not deck(tx):
        tx.change(cards_out=())
        tx.tell(DeckShuffled())
    tx.next(ReadCard(card, opener))


def card_effects(
    tx: Transaction, card: int, opener: int, side: str | None = None
) -> tuple[tuple[Effect, ...], Cause]:
    """List what a card does, given who opened it (K11).

    It names no side while several could be meant.

    No daily event gives the clinical-death token back (K34).
    """
    opened_by = "squad" if SQUAD in tx.seats[opener - 1] else "faction"
    event = tx.pack.events[card]
    is_a_factions_own = event.target == "opener" and opened_by == "faction"

    def is_void(effect: Effect, is_for_a_faction: bool) -> bool:
        is_the_squads = is_a_factions_own and _is_only_for_the_squad(tx, effect, is_for_a_faction)
        return is_the_squads or isinstance(effect, fx.ReturnToken)

    effects = tuple(
        effect
        for clause in event.clauses
        if clause.opener in (None, opened_by)
        for effect in pruned(
            (clause.effect,), partial(is_void, is_for_a_faction=bool(clause.opener))
        )
    )
    sides = (side,) if side else tx.sides_of(opener)
    return effects, Cause("card", str(card), sides if len(sides) == 1 else ())


def pruned(effects: fx.Outcome, is_void: Callable[[Effect], bool]) -> fx.Outcome:
    """Leave out the void effects, however deep. A way that they empty is no way out of a choice."""
    kept: list[Effect] = []
    for effect in effects:
        match effect:
            case fx.Roll(branches):
                left = tuple(replace(it, effects=pruned(it.effects, is_void)) for it in branches)
                kept += [fx.Roll(left)] if any(it.effects for it in left) else []
            case fx.Choice(ways):
                rest = tuple(now for way in ways if (now := pruned(way, is_void)) or not way)
                kept += [fx.Choice(rest)] if len(rest) > 1 else [it for way in rest for it in way]
            case _ if not is_void(effect.effect if isinstance(effect, fx.Within) else effect):
                kept.append(effect)
    return tuple(kept)


def _is_only_for_the_squad(tx: Transaction, effect: Effect, is_for_a_faction: bool) -> bool:
    """Say whether a faction that opens the card has no use for this effect (K11).

    One that is written for a faction may still strike at the heroes, or at their shops.
    """
    match effect:
        case fx.Experience() | fx.Cruiser():
            return True
        case fx.OfferTask():
            return tx.story.has_squad
        case _ if is_for_a_faction:
            return False
        case fx.Prices() | fx.Close("shops") | fx.Charge() | fx.Drain() | fx.DrawTrophy():
            return True
        case fx.Modify(stat=stat) if stat in fx.ATTRIBUTES:
            return True
        case fx.Add(kind=str(kind)) if tx.pack.kinds[kind].side == SQUAD:
            return True
        case fx.Targeted(who):
            return who in ("hero", "heroes", SQUAD, *tx.pack.heroes)
    return False


def resolve(tx: Transaction, card: int, opener: int, side: str | None = None) -> None:
    """Set a card's effects off, for one side of the opener's, which is asked for if it matters."""
    if tx.options.event_effects == "manual":
        return
    effects, cause = card_effects(tx, card, opener, side)
    if any(map(_needs_side, fx.unfolded(effects))) and not cause.sides and tx.sides_of(opener):
        tx.next(ChooseSide(card, opener))
    else:
        set_off(tx, effects, cause)


def _needs_side(effect: Effect) -> bool:
    match effect:
        case fx.MissTurn("own"):  # it is the player who misses a turn, with all their sides
            return False
        case fx.Defect(side="own"):
            return True
    return isinstance(effect, fx.Targeted) and effect.who in fx.BY_SIDE


def is_its_line(tx: Transaction, cause: Cause) -> bool:
    """Say whether effects come from one of midnight's lines: its card, or a house rule for it."""
    if cause.kind == "rule":
        return tx.pack.house_rules[cause.id].when.word == "midnight"
    return cause.kind == "card"


def set_off(tx: Transaction, effects: fx.Outcome, cause: Cause) -> None:
    """Put the effects of a daily event, or of a third line, on the agenda.

    Its shift waits for the other lines, so that one midnight ends before the next (K9).
    """
    now = [Apply(effect, cause) for effect in effects if not isinstance(effect, Shift)]
    last = [Apply(effect, cause) for effect in effects if isinstance(effect, Shift)]
    agenda = tx.state.agenda
    end = agenda.index(ReadChecklist())
    tx.change(agenda=(*now, *agenda[:end], *last, *agenda[end:]))


def second_line(tx: Transaction) -> None:
    """Heal every living figure, and recruit one more for each faction still in the game (K10)."""
    healed = (each if each.dead else replace(each, wounds=0) for each in tx.state.figures)
    tx.change(figures=tuple(healed))
    tx.tell(AllHealed())
    on_the_table = tx.options.reinforcements == "dice"
    tx.next(*(Recruit(side, on_the_table) for side in tx.sides() if side != SQUAD))


def third_line(tx: Transaction) -> None:
    if tx.options.line_three:
        tx.tell(ThirdLine(tx.options.line_three))
