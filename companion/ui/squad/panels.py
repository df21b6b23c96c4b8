"""Katie's Squad behind the protocol that every game's panels meet."""

from functools import partial

from companion.art.theme import Colour
from companion.rules.game import Command, Event, Question
from companion.rules.squad import events as ev
from companion.rules.squad.commands import EndTurn
from companion.rules.squad.steps import ChooseSquad, ReadCard, ReadChecklist
from companion.ui.desk import Desk
from companion.ui.kit.boxes import Column, Slot
from companion.ui.kit.fit import fit
from companion.ui.kit.pages import Page
from companion.ui.squad import aside, midnight
from companion.ui.squad.context import Context
from companion.ui.squad.countdowns import correct_clock, countdowns
from companion.ui.squad.dial import Dial
from companion.ui.squad.muster import muster_page
from companion.ui.squad.sheets import Sheets

_NEWS = (
    ev.TraderCame | ev.TraderPacking | ev.TraderLeft | ev.EffectEnded | ev.Hit | ev.Missed
    | ev.Wounded | ev.Died | ev.ClinicalDeath | ev.SideOut | ev.ClassGained | ev.ItemGained
    | ev.FigureEntered | ev.FigureWaits | ev.CruiserReady
)  # fmt: skip


class SquadPanels:
    def __init__(self, desk: Desk) -> None:
        self._cx = cx = Context(desk)
        self._turn_order, self._purse = Slot(), Slot()
        self.dial = Dial(desk.t, partial(correct_clock, cx))
        self.countdowns = Slot()
        self.board = Sheets(cx)
        self.aside = Column(self._purse, self._turn_order)
        self.strip = Slot()
        self.end_turn: Command = EndTurn()

    def show(self) -> None:
        cx, view = self._cx, self._cx.view
        self.dial.show(view)
        self.board.show()
        self.countdowns.show(
            (view.midnight_in, view.trader, view.countdowns), partial(countdowns, cx)
        )
        purse = view.carried, view.banked, view.tasks
        if self.aside.parent:
            self._purse.show(purse, partial(aside.purse, cx))
            order = view.player, [side.is_out for side in view.sides]
            self._turn_order.show(order, partial(aside.turn_order, cx))
        else:
            self.strip.show(purse, partial(aside.strip, cx))

    def mover(self) -> tuple[str, Colour]:
        cx, player = self._cx, self._cx.view.player
        sides = cx.names.terms.seats[player - 1]
        name, colour = cx.names.player(player), cx.colour(sides[0])
        return name if fit.compact or sides[1:] else f"{name} · {cx.names.sides(player)}", colour

    def prompt(self, question: Question) -> Page | None:
        cx = self._cx
        prompt = cx.desk.words.question(question, cx.view)
        match question.about:
            case ChooseSquad():
                return muster_page(cx, prompt)
            case ReadCard() as step:
                return midnight.card_page(cx, step, prompt)
            case ReadChecklist():
                return midnight.checklist_page(cx, prompt)
        return None

    def is_news(self, event: Event) -> bool:
        is_bounty = isinstance(event, ev.ExperienceChanged) and event.cause.kind in ("kill", "task")
        return is_bounty or isinstance(event, _NEWS)

    def chimes(self, event: Event) -> bool:
        return isinstance(event, ev.Midnight)
