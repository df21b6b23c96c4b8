"""Sorts a screen's buttons and sections by where the browser's page shows them."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cached_property

from companion.engine.rules.pictures import Emblem
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import COMBAT, LOCATIONS
from companion.games.cyborg.rules.hands import NEW
from companion.games.cyborg.rules.view import Sheet, View
from companion.games.cyborg.screens import corrections, hints, sheets
from companion.games.cyborg.screens.cards import CardAction, PlayersCards
from companion.games.cyborg.screens.destinations import Destination
from companion.games.cyborg.screens.focus import (
    HandOver,
    OnTheMap,
    OwnCards,
    PlayersPage,
    PlayingACard,
    TheDeal,
    TheScrap,
)
from companion.games.cyborg.text import events, questions
from companion.games.cyborg.text.words import CyborgWords
from companion.games.cyborg.web.road_map import RoadMap
from companion.media.theme import Colour
from companion.session.seat_screen import BY_CHANCE, Action, Item, Section
from companion.web.game_page import MapView, Visit
from companion.web.links import Kind


class Scene:
    """What one drawing of a page holds. The templates know it as `cy`."""

    def __init__(
        self, words: CyborgWords, road_map: RoadMap | None, visit: Visit, lately: list[str]
    ) -> None:
        self.lately = lately
        self._words, self._names, self._t = words, words.names, words.t
        self._map, self._visit, self._now = road_map, visit, visit.now
        self._screen, self._deals = visit.screen_for(None), words.names.config.deals
        self.view: View = visit.now.view
        self.seat = visit.now.seat if visit.now.seat in words.names.config.people else None
        """The seat whose cards the page shows. One that a bot has taken over sees none."""
        self.may_correct = visit.role.kind is Kind.TABLE and not self.view.is_sitting_down

    # What is going on

    @property
    def is_wanted(self) -> bool:
        """Whether the seat has something to do, whoever is being asked."""
        view, now = self.view, self._now
        has_to_pass = isinstance(view.asking, steps.CardMoment) and self.seat in view.asking.waiting
        has_the_go = now.is_free or now.question or self.die
        return bool(self.seat and (has_the_go or view.ways_to_put_away or has_to_pass))

    @property
    def status(self) -> str:
        t, view = self._t, self.view
        if view.is_sitting_down:
            return self._words.title()
        deck = t("Deck: {n}", n=view.deck) if self._deals else ""
        mover = "" if view.ended else self._names.player(view.player)
        return " · ".join(filter(None, [self._words.moment(view), mover, deck]))

    @property
    def heading(self) -> tuple[str, str] | None:
        """The title over the board, and the line under it, unless a card of its own says it."""
        t, view, prompt = self._t, self.view, self._screen.prompt
        who, multiplier = self._names.player(view.player), view.sheet(view.player).multiplier
        if view.ended or view.contest or self.owed:
            return None
        if self.die and view.roller and view.is_respawn_next:
            return t("{who}, roll to respawn", who=self._names.player(view.roller)), ""
        if self.die and not self.answers and (view.roller or not prompt):
            return t("{who}, roll to move", who=who), f"× {multiplier}" if multiplier > 1 else ""
        if isinstance(view.asking, steps.PutAway) and not (self.answers or self.seat):
            return hints.putting_away(self._names, view.asking.seat), ""
        if prompt:
            return prompt.title, " ".join(prompt.lines)
        if view.roll and isinstance(view.asking, steps.ChooseEnd | None):
            return f"{who}: {events.distance(self._names, view.roll, multiplier)}", ""
        return self.lately[0] if self.lately else "", ""

    @property
    def contest(self) -> tuple[str, str]:
        """Who challenges whom, and the result as it stands."""
        it = self.view.contest
        assert it, "it is asked for only during a contest"
        verdict = questions.verdict(self._names, it) if len(it.totals) == len(it.seats) else ""
        return events.challenge(self._names, *it.seats, it.contested), verdict

    @property
    def ending(self) -> str:
        return self._words.event(self.view.ended) if self.view.ended else ""

    # The turn's buttons

    @cached_property
    def die(self) -> list[Action]:
        """The faces of the die that is to be rolled now, if one is."""
        if (asked := self._now.question) and asked.chance:
            return [it for it in self._screen.answers if it.kind != BY_CHANCE]
        return self._actions("face")

    @property
    def main(self) -> Action:
        """The large button. The table's rolls past discards, which are made on the phones."""
        return next(iter(self._actions("roll on")), self._screen.main)

    @cached_property
    def ends(self) -> list[Destination]:
        return [it for it in self._screen.actions if isinstance(it, Destination)]

    @cached_property
    def answers(self) -> list[Action]:
        """The answers that no other part of the page has a button for."""
        asking, config = self.view.asking, self._names.config
        if isinstance(asking, steps.PutAway):
            is_for_all = self._now.seat is None and config.options.stored_cards == "open"
            return list(self._screen.answers) if is_for_all else []
        if self.die or (self.seat and isinstance(asking, steps.CardMoment)):
            return []
        elsewhere = [self._screen.main.commands, *(end.commands for end in self.ends)]
        return [it for it in self._screen.answers if it.commands not in elsewhere]

    @cached_property
    def cards_to_use(self) -> list[Action]:
        """The buttons of a location or a contest: the scrap's parts, and cards of a real deck."""
        return [] if self.view.contest else self._actions("play", "fit", "fetch")

    def combat_cards(self, seat: int) -> list[Action]:
        """List what a contestant with real cards may play, on their own page or the table's."""
        is_theirs = self._now.seat in (None, seat)
        if self._deals or not is_theirs or not isinstance(self.view.asking, steps.CardMoment):
            return []
        kinds = PlayersCards(self._names, self._now, seat).kinds()
        return [_sent_anyway(it) for it in kinds if it.card in COMBAT and self._is_usable(it)]

    @property
    def deal(self) -> list[Action]:
        return [it for it in self._screen.actions if it.focus == TheDeal()]

    @property
    def standing(self) -> list[Action]:
        """The buttons that are always there, less those for cards that have a tab or are secret."""
        has_no_button = HandOver | OwnCards | PlayingACard if self.seat else HandOver | OwnCards
        found = self._actions("standing")
        return [
            it
            for it in found
            if (it.focus or it.commands) and not isinstance(it.focus, has_no_button)
        ]

    @property
    def road_map(self) -> MapView | None:
        """The map, unless what is going on has no use for it and needs a seat's room."""
        view = self.view
        is_busy = self.owed or self.answers or self.cards_to_use or self.to_use or view.contest
        is_early = isinstance(view.asking, steps.RollForFirst | steps.RollCharacter)
        if self._map is None or (is_busy and self.seat) or is_early or view.ended:
            return None
        return self._map.view(view, self.ends, with_cells=self.may_correct)

    @property
    def signs(self) -> list[tuple[Item, Destination | None]]:
        """With no map, what each location offers, and its button if a move may end there."""
        view, ends = self.view, {end.place: end for end in self.ends}
        is_moving = isinstance(view.asking, steps.ChooseEnd | steps.ChooseLocation | None)
        if self._map or self.owed or view.ended or not (is_moving or self.die) or view.contest:
            return []
        names = self._names
        return [
            (Item(names.place(it), sheets.purpose(names, view, it), key=it), ends.get(it))
            for it in LOCATIONS
            if not view.is_sitting_down
        ]

    # Cards

    def section(self, kind: str) -> Section | None:
        return next((it for it in self._screen.sections if it.kind == kind), None)

    @cached_property
    def hand(self) -> list[Item]:
        """The seat's cards, with the new one first."""
        items = hand.items if self.seat and (hand := self.section("hand")) else ()
        held = (it for it in items if getattr(it, "card", None))
        return sorted(held, key=lambda it: it.key != NEW)

    @cached_property
    def owed(self) -> list[Item]:
        """The cards among which the seat must choose, if it has one to put away."""
        is_full = NEW in self.view.ways_to_put_away
        found = self.hand if is_full else self.hand[:1]
        return [it for it in found if it.actions] if self.view.ways_to_put_away else []

    @cached_property
    def usable(self) -> list[Item]:
        return [it for it in self.hand if any(a.kind == "use" and a.commands for a in it.actions)]

    @property
    def to_use(self) -> list[Item]:
        """The held cards that the visit or the contest calls for."""
        return self.usable if isinstance(self.view.asking, steps.Visit | steps.CardMoment) else []

    @property
    def kinds(self) -> tuple[Action, ...]:
        """With a real deck, the kinds of card that the seat may hold, those for now first."""
        found = PlayersCards(self._names, self._now, self.seat).kinds() if self.seat else ()
        return tuple(sorted(found, key=lambda it: not it.commands))

    def card_look(self, card: str) -> tuple[Emblem, Colour]:
        return style.look_of_card(self._names.pack, card, style.PALETTE.accent)

    # Players, and what has been opened

    @property
    def players(self) -> Iterable[tuple[Sheet, Section]]:
        lines = (it for it in self._screen.sections if it.kind == "sheet")
        return zip(self.view.sheets, lines, strict=True)

    def parts_of(self, sheet: Sheet) -> Hashable:
        return tuple(sheet.parts.items())

    def look_of(self, seat: int) -> tuple[Emblem, Colour]:
        pack, character = self._names.pack, self.view.sheet(seat).character
        if character is None:
            return "account", style.PALETTE.muted
        return style.icon_of_character(pack, character), style.colour_of(pack, character)

    @cached_property
    def opened(self) -> Section | None:
        """What the person has opened over the board, as one list."""
        names, t, screen = self._names, self._t, self._visit.screen
        match self._visit.focus:
            case PlayersPage(seat):
                found = (it for each in screen.sections for it in each.items)
                seen = (it for it in found if getattr(it, "card", True))
                return Section("player", names.player(seat), tuple(map(self._for_role, seen)))
            case OnTheMap(spot) if self.may_correct and self._is_a_cell(spot):
                (it,) = screen.sections
                return replace(it, items=(*it.items, corrections.of_cell(names, spot)))
            case TheScrap():
                parts = tuple(Item(it.label, it.note, it.icon) for it in screen.actions)
                return Section("scrap", t("The scrap"), parts or (Item(t("The scrap is empty.")),))
            case PlayingACard(seat):
                kinds = sorted(screen.actions, key=lambda it: not it.commands)
                items = (
                    Item(it.label, it.note, it.icon, actions=(self._play_it(it),)) for it in kinds
                )
                title = t("{who}: play a card", who=names.player(seat))
                return Section("kinds", title, tuple(map(self._for_role, items)))
        return screen.sections[0] if self._visit.focus and screen.sections else None

    @property
    def opened_player(self) -> int | None:
        return focus.seat if isinstance(focus := self._visit.focus, PlayersPage) else None

    @property
    def correction(self) -> Section | None:
        seat = self.opened_player
        is_open = seat and self.may_correct
        return corrections.of_player(self._names, self.view, seat) if seat and is_open else None

    def _actions(self, *kinds: str) -> list[Action]:
        return [it for it in self._screen.actions if it.kind in kinds]

    def _is_a_cell(self, spot: str) -> bool:
        return bool((roads := self._names.config.roads) and roads.is_cell(spot))

    def _is_usable(self, card: CardAction) -> bool:
        """Whether a combat card works now. The table is told so only for one contestant."""
        return any(isinstance(it, do.PlayCard) and it.card == card.card for it in self._now.choices)

    def _play_it(self, kind: Action) -> Action:
        return replace(kind, label=self._t("Play it"), icon="", note="")

    def _for_role(self, item: Item) -> Item:
        """Let the table try any button of a card, to hear the refusal and perhaps overrule it."""
        if self._now.seat:
            return item
        return replace(item, actions=tuple(map(_sent_anyway, item.actions)))


def _sent_anyway(action: Action) -> Action:
    return replace(action, commands=(action.command,)) if isinstance(action, CardAction) else action
