"""Cyborg War behind the protocol that every game's panels meet."""

from kivy.uix.widget import Widget

from companion.rules.cyborg import commands as do
from companion.rules.cyborg import events as ev
from companion.rules.cyborg import steps
from companion.rules.cyborg.content import STORES
from companion.rules.cyborg.turns import ROAD
from companion.rules.game import OK, Answer, Command, Event, Form, Question
from companion.sound.cues import Cue
from companion.text.cyborg.guidance import (
    Control,
    Guidance,
    guidance,
    lessons_in_all,
    of_a_players_page,
)
from companion.text.words import Prompt
from companion.ui.cyborg import cards, opening, players
from companion.ui.cyborg.board import ASKED_HERE, Board
from companion.ui.cyborg.contest import contest_page
from companion.ui.cyborg.context import Context
from companion.ui.cyborg.ending import ending_page
from companion.ui.cyborg.hand import Hand
from companion.ui.cyborg.roster import Roster
from companion.ui.cyborg.visits import visit_page
from companion.ui.desk import Desk, Hint, MainButton
from companion.ui.kit.boxes import Card, Column, Row, Scroll
from companion.ui.kit.buttons import Button
from companion.ui.kit.fit import fit
from companion.ui.kit.pages import Page
from companion.ui.kit.skin import skin
from companion.ui.kit.text import Text


class CyborgPanels:
    def __init__(self, desk: Desk) -> None:
        self._cx = cx = Context(desk)
        self._mat, self._buttons = players.LargeMat(cx), players.StandingButtons(cx)
        self._roster, self.board = Roster(cx), Board(cx)

    def arrange(self, stage: Widget, onlooker: Widget | None, advice: Widget) -> Widget:
        mat, padding = self._mat, fit.dp(6) if fit.compact else fit.sizes.margin
        if fit.portrait:
            beside = Column(mat.heading, mat.missing, self._buttons)
            self._card = Card(Row(mat.picture, beside), advice, padding=padding)
            camera = onlooker and Column(onlooker, width=fit.dp(130 if fit.compact else 220))
            return Column(self._card, Row(self._roster, camera), stage, grow=True)
        whole = Column(
            mat.heading, mat.picture, mat.missing, spacing=fit.dp(3 if fit.compact else 8)
        )
        self._card = Card(
            Scroll(onlooker, whole, advice),
            self._buttons,
            grow=True,
            width=fit.dp(216 if fit.compact else 292),
            padding=padding,
        )
        return Row(self._card, stage, self._roster, grow=True)

    def show(self) -> None:
        view, asked = self._cx.view, self._cx.desk.question
        is_about_own_mat = view.is_sitting_down or isinstance(view.asking, steps.PutAway)
        self._mat.show(asked.seat if asked and is_about_own_mat else view.player)
        self._buttons.show()
        self._roster.show()
        if not asked or self.is_asked_on_board(asked):
            self.board.show()

    def main_button(self) -> MainButton:
        """The plainest way on, if there is one."""
        cx, t, asked = self._cx, self._cx.t, self._cx.desk.question
        seat = asked.seat if asked else cx.view.player

        def button(title: str, *commands: Command) -> MainButton:
            return MainButton(title, cx.names.player(seat), cx.colour(seat), commands)

        match asked and asked.about:
            case None if cx.desk.is_free and not cx.view.roll:
                return button(t("Roll for me"), do.Roll(), Answer())
            case _ if asked and asked.form is Form.DIE:
                return button(t("Roll for me"), Answer())
            case steps.ChooseEnd() if cx.terms.roads is None:
                return button(t("On the road"), Answer(ROAD))
            case steps.Visit():
                return button(t("Done"), Answer(OK))
            case steps.CardMoment():
                return MainButton(t("Confirm"), t("No more cards"), skin.accent, (Answer(OK),))
            case steps.Anyone():
                return MainButton(t("Go on"), t("No more cards"), skin.accent, (Answer(OK),))
        if cx.view.ended:
            return MainButton(t("The end"), cx.desk.words.moment(cx.view), skin.accent, ())
        return button(cx.desk.words.moment(cx.view))

    def prompt(self, question: Question) -> Page | None:
        cx = self._cx
        prompt = cx.desk.words.question(question, cx.view)
        match question.about:
            case steps.RollForFirst() as step:
                return opening.first_page(cx, step, prompt)
            case steps.RollCharacter():
                return opening.character_page(cx, prompt)
            case steps.PutAway(seat):
                return self._put_away_page(seat, prompt)
            case steps.Visit() as visit:
                return visit_page(cx, visit, prompt)
            case steps.RollContest() | steps.CardMoment() if cx.view.contest:
                return contest_page(cx, cx.view.contest, prompt)
            case steps.TakeLoot() | steps.ChooseTarget():
                targets, note = cards.target_buttons(cx, prompt), " ".join(prompt.lines)
                return Page(prompt.title, targets, icon="target", note=note, edge=skin.accent)
        return None

    def is_asked_on_board(self, question: Question) -> bool:
        return isinstance(question.about, ASKED_HERE)

    def ending(self) -> Page | None:
        ended = self._cx.view.ended
        return ending_page(self._cx, ended) if ended else None

    def is_news(self, event: Event) -> bool:
        """The board retells the rest by itself."""
        return isinstance(event, ev.DeckRanOut | ev.PetsUnlocked)

    def hint(self) -> Hint | None:
        cx, asked = self._cx, self._cx.desk.question
        if cx.view.ended or not (asked or cx.desk.is_free):
            return None
        if seat := cx.seat_on_stage:
            said: Guidance | None = of_a_players_page(cx.names, seat)
        elif self.board.parent is None and (not asked or self.is_asked_on_board(asked)):
            said = Guidance(cx.t("Close this page to go on."))
        else:
            said = guidance(cx.names, cx.view, asked)
        if said is None:
            return None
        controls: dict[Control | None, Widget | None] = {
            "die": self.board.die,
            "ends": self.board.places,
            "mat": self._card,
            "cards": self._buttons.cards,
            "hand": cx.hand,
        }
        steps_in_all = lessons_in_all(cx.names) if said.step else 0
        pointed_at = "main" if said.about == "main" else controls.get(said.about)
        return Hint(said.line, said.lesson, said.step, steps_in_all, pointed_at)

    def cue(self, event: Event) -> Cue | None:
        """A contest is won or lost as its challenger sees it, unless a bot challenged a person."""
        match event:
            case ev.TurnBegan():
                return Cue.TURN
            case ev.ContestEnded(totals, winner):
                side = min((it.seat for it in totals), key=self._cx.terms.bots.__contains__)
                return Cue.HIT if winner == side else Cue.MISS
            case ev.Took() if event.weapon:
                return Cue.HIT
            case ev.Ended():
                return Cue.MIDNIGHT
        return None

    def aloud(self, event: Event) -> str:
        """Only a card that has been played is sure to be face up."""
        if not isinstance(event, ev.Played):
            return ""
        return f"{self._cx.desk.words.event(event)} {self._cx.names.effect(event.kind)}"

    def _put_away_page(self, seat: int, prompt: Prompt) -> Page:
        cx = self._cx
        stores = [
            Button(label, cx.sending(Answer(way)), look="chosen", size="heading")
            for way, label in prompt.labels.items()
            if way in STORES
        ]
        return Page(
            prompt.title,
            Row(*stores) if stores else None,
            Text(
                cx.lately(3 if fit.compact else 8, "\n"),
                "small" if fit.compact else "body",
                skin.muted,
            ),
            icon=cx.icon(seat),
            colour=cx.colour(seat),
            foot=Hand(cx, seat),
            edge=cx.colour(seat),
        )
