"""Puts together the parts of a seat's screen in Cyborg War."""

from dataclasses import replace

from companion.engine.rules.protocol import OK, Answer, Command, Event, Form
from companion.engine.text.words import Passage
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import events as ev
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import D6
from companion.games.cyborg.rules.turns import ROAD
from companion.games.cyborg.rules.view import Sheet, Standing, View
from companion.games.cyborg.screens import hints, sheets
from companion.games.cyborg.screens.cards import PlayersCards
from companion.games.cyborg.screens.destinations import destinations
from companion.games.cyborg.screens.focus import (
    HandOver,
    OnTheMap,
    OwnCards,
    PlayersPage,
    PlayingACard,
    TheDeal,
    TheScrap,
)
from companion.games.cyborg.screens.hand_over import hand_over, way_to_cards
from companion.games.cyborg.screens.highlights import highlight
from companion.games.cyborg.text.words import CyborgWords
from companion.media.sound.cues import Cue
from companion.session.seat_screen import (
    Action,
    Focus,
    Highlight,
    Hint,
    MakeScreens,
    SeatKnowledge,
    Section,
)


class _Pass(Action):
    """A contestant's pass. It holds the contest, so that a card played since makes a tap stale."""

    contest: Standing | None = None


class CyborgScreens:
    """Cyborg War's part in making `SeatScreen`s, for one table in one language."""

    def __init__(self, words: CyborgWords) -> None:
        self._words, self._names, self._t = words, words.names, words.t
        self._players: dict[int, tuple[object, Section]] = {}

    def main(self, now: SeatKnowledge, focus: Focus) -> Action:
        """Give the plainest way on, which is greyed out if this seat has none."""
        t, view, asked = self._t, now.view, now.question
        seat = asked.seat if asked else view.player

        def button(title: str, *commands: Command) -> Action:
            return Action(title, commands, note=self._names.player(seat))

        if roller := _roller(now):
            return self._roll_for(roller)
        if now.seat and view.contest and do.Pass(now.seat) in now.choices:
            alone = (do.Pass(now.seat),)
            return _Pass(t("Confirm"), alone, note=t("No more cards"), contest=view.contest)
        match asked and asked.about:
            case _ if asked and asked.form is Form.DIE:
                return button(t("Roll for me"), Answer())
            case steps.ChooseEnd() if self._names.config.roads is None:
                return button(t("On the road"), Answer(ROAD))
            case steps.Visit():
                return button(t("Done"), Answer(OK))
            case steps.CardMoment():
                return Action(t("Confirm"), (Answer(OK),), note=t("No more cards"))
            case steps.Anyone():
                return Action(t("Go on"), (Answer(OK),), note=t("No more cards"))
        if view.ended:
            return Action(t("The end"), (), note=self._words.moment(view))
        return button(self._words.moment(view))

    def hint(self, now: SeatKnowledge, focus: Focus) -> Hint | None:
        return hints.hint(self._names, now, focus)

    def actions(self, now: SeatKnowledge, focus: Focus) -> tuple[Action, ...]:
        names, t, asked = self._names, self._t, now.question
        match focus:
            case PlayingACard(seat) if now.seat in (None, seat):
                return tuple(PlayersCards(names, now, seat).kinds())
            case TheScrap(seat) if now.seat in (None, seat):
                return tuple(PlayersCards(names, now, seat).scrap())
            case None:
                actions: list[Action] = [*destinations(names, now)]
                past_discards = now.view.roller if now.seat is None else None
                if past_discards:
                    actions.append(replace(self._roll_for(past_discards), kind="roll on"))
                if past_discards or _roller(now):
                    actions += (Action(str(face), (do.Roll(face),), kind="face") for face in D6)
                if actor := now.seat or (asked and asked.seat):
                    actions += PlayersCards(names, now, actor).of_the_moment()
                if self._is_dealing(now.view):
                    actions.append(Action(t("What to deal"), (), "cards", focus=TheDeal()))
                return *actions, *self._standing_actions(now)
        return ()

    def sections(self, now: SeatKnowledge, focus: Focus) -> tuple[Section, ...]:
        """Give what a focus is on. With none, give all that a seat needs to play."""
        names, view, deals = self._names, now.view, self._names.config.deals
        match focus:
            case PlayersPage(seat):
                cards = PlayersCards(names, now, seat)
                return (cards.mat(), cards.hand()) if deals else (cards.mat(),)
            case OwnCards(seat):
                return (PlayersCards(names, now, seat).hand(),)
            case HandOver(seat):
                return (hand_over(names, view, seat),)
            case OnTheMap(spot):
                return (sheets.spot(names, view, spot),)
            case TheDeal():
                return (sheets.deal(names, view),)
            case None:
                found = [sheets.contest(names, view.contest)] if view.contest else []
                if now.seat:
                    cards = PlayersCards(names, now, now.seat)
                    found += [cards.hand(in_turn=False)] if deals else []
                    found += cards.mat(), sheets.goal(names, view, view.sheet(now.seat))
                return *found, *(self._player(view, sheet) for sheet in view.sheets)
        return ()

    def is_news(self, event: Event) -> bool:
        """Whether the table should be told. The board retells the other events by itself."""
        by_house_rules = ev.RuleApplied | ev.RuleStopped | ev.TurnMissed
        return isinstance(event, ev.DeckRanOut | ev.PetsUnlocked | by_house_rules)

    def highlight(self, passage: Passage) -> Highlight | None:
        return highlight(self._names, passage)

    def cue(self, event: Event) -> Cue | None:
        """Give an event's sound.

        A contest is won or lost as its challenger sees it, unless a bot challenged a person.
        """
        match event:
            case ev.TurnBegan():
                return Cue.TURN
            case ev.ContestEnded(totals, winner):
                side = min((it.seat for it in totals), key=self._names.config.bots.__contains__)
                return Cue.HIT if winner == side else Cue.MISS
            case ev.Took() if event.weapon:
                return Cue.HIT
            case ev.Ended():
                return Cue.MIDNIGHT
        return None

    def aloud(self, event: Event) -> str:
        """Give the text of a card that has been played. No other is sure to be face up."""
        if not isinstance(event, ev.Played):
            return ""
        return f"{self._words.event(event)} {self._names.effect(event.kind)}"

    def _player(self, view: View, sheet: Sheet) -> Section:
        """Give a player's lines, which every seat is shown alike, and few steps change."""
        stores = len(sheet.backpack), len(sheet.trunk)
        facts = sheet.character, sheet.place, dict(sheet.parts), stores, view.ended
        if (kept := self._players.get(sheet.seat)) is None or kept[0] != facts:
            kept = self._players[sheet.seat] = facts, sheets.player(self._names, view, sheet)
        return kept[1]

    def _roll_for(self, seat: int) -> Action:
        return Action(self._t("Roll for me"), (do.Roll(), Answer()), note=self._names.player(seat))

    def _standing_actions(self, now: SeatKnowledge) -> tuple[Action, Action]:
        """Give the two buttons that are always there: one for cards, and one other.

        The table's "Cards" are the mover's, or on a bot's turn those of the one person there.
        """
        t, view, config = self._t, now.view, self._names.config
        seat, is_dealt = now.seat or view.player, not (view.ended or view.is_sitting_down)
        if not config.deals:
            may_give_up = now.is_free and (now.seat is None or not view.roll)
            kinds = PlayingACard(seat) if is_dealt else None
            return (
                Action(t("Play a card"), focus=kinds, kind="standing"),
                Action(t("Dead end?"), (do.NobodyCanFinish(),) * may_give_up, kind="standing"),
            )
        holder = config.people[0] if len(config.people) == 1 and not now.seat else seat
        page = way_to_cards(self._names, now, holder) if is_dealt else None
        return (
            Action(t("Cards"), focus=page, kind="standing"),
            Action(t("Scrap: {n}", n=len(view.scrap)), focus=TheScrap(seat), kind="standing"),
        )

    def _is_dealing(self, view: View) -> bool:
        """Whether a table with its own deck has sat down, and has yet to roll to move."""
        return not self._names.config.deals and view.is_first_turn and view.is_before_the_roll


def _roller(now: SeatKnowledge) -> int | None:
    """Give the player for whom this screen may roll unasked. A seat need not wait for discards."""
    view: View = now.view
    if now.is_free and not view.roll:
        return view.player
    return view.roller if view.roller == now.seat else None


make_screens: MakeScreens = CyborgScreens
