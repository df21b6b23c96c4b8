"""Cyborg War behind the protocol that every game's panels meet."""

from functools import partial

from kivy.uix.widget import Widget

from companion.rules.cyborg import commands as do
from companion.rules.cyborg import events as ev
from companion.rules.cyborg import steps
from companion.rules.cyborg.content import STORES
from companion.rules.cyborg.turns import ROAD
from companion.rules.game import OK, Answer, Command, Event, Form, Question
from companion.sound.cues import Cue
from companion.text.words import Prompt
from companion.ui.cyborg import cards, opening, players
from companion.ui.cyborg.board import ASKED_HERE, Board
from companion.ui.cyborg.contest import contest_page
from companion.ui.cyborg.context import Context
from companion.ui.cyborg.ending import ending_page
from companion.ui.cyborg.hand import Hand
from companion.ui.cyborg.mat import Mat
from companion.ui.cyborg.visits import visit_page
from companion.ui.desk import Desk, Hint, MainButton
from companion.ui.kit.boxes import Card, Column, Row, Scroll, Slot
from companion.ui.kit.buttons import Button
from companion.ui.kit.fit import fit
from companion.ui.kit.pages import Page
from companion.ui.kit.skin import skin
from companion.ui.kit.text import Text


class CyborgPanels:
    def __init__(self, desk: Desk) -> None:
        self._cx = Context(desk)
        self._mat, self._buttons, self._roster = Slot(), Slot(), players.Roster(self._cx)
        self.board = Board(self._cx)

    def arrange(self, stage: Widget, onlooker: Widget | None, advice: Widget) -> Widget:
        padding = fit.dp(6) if fit.compact else fit.sizes.margin
        if fit.portrait:
            top = Card(self._mat, advice, padding=padding)
            camera = onlooker and Column(onlooker, width=fit.dp(130 if fit.compact else 220))
            return Column(top, Row(self._roster, camera), stage, grow=True)
        left = Card(
            Scroll(onlooker, self._mat, advice),
            self._buttons,
            grow=True,
            width=fit.dp(216 if fit.compact else 292),
            padding=padding,
        )
        return Row(left, stage, self._roster, grow=True)

    def show(self) -> None:
        cx, view = self._cx, self._cx.view
        mover, scrap = view.sheet(view.player), len(view.scrap)
        shown = mover.seat, mover.character, mover.parts, fit.portrait and scrap
        self._mat.show(shown, partial(players.movers_mat, cx))
        if self._buttons.parent:
            self._buttons.show((mover.seat, scrap), partial(players.standing_buttons, cx))
        self._roster.show()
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
        return None

    def cue(self, event: Event) -> Cue | None:
        return None

    def aloud(self, event: Event) -> str:
        return ""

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
            Mat(cx, seat, wide=True).sized(fit.dp(34 if fit.compact else 72)),
            Text(cx.lately(3), "small" if fit.compact else "body", skin.muted),
            icon=cx.icon(seat),
            colour=cx.colour(seat),
            foot=Hand(cx, seat),
            edge=cx.colour(seat),
        )
