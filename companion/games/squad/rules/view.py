"""What the table sees, with every sum already done. Widgets draw this and hold no rule."""

from collections.abc import Callable, Iterable, Mapping

from companion.engine.rules.protocol import Question
from companion.engine.rules.record import Record
from companion.games.squad.rules import (
    agenda,
    aiming,
    areas,
    choices,
    clock,
    corrections,
    experience,
    midnight,
    objections,
    outlook,
    place_actions,
    shelves,
    steps,
    story,
    trader,
    training,
    turns,
)
from companion.games.squad.rules.aiming import Aim
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.commands import HandIn, Shot
from companion.games.squad.rules.content import SQUAD, TRADER
from companion.games.squad.rules.effects import Cause, Effect, Timed
from companion.games.squad.rules.events import GameEnded, SquadEvent
from companion.games.squad.rules.sheets import Sheet, sheet
from companion.games.squad.rules.state import Doings, Figure, OpenTask, Reminder, day_and_hour
from companion.games.squad.rules.transaction import Transaction

_READ_OUT = (
    steps.ChooseSquad | steps.ReadCard | steps.ReadChecklist | steps.ReadStory | steps.ReadReminders
)


class SideSheet(Record):
    """What the table sees of one side.

    `newcomers` are the kinds of figure that a correction may add.
    """

    id: str
    player: int
    is_out: bool
    figures: tuple[Sheet, ...]
    reserve: int
    newcomers: tuple[str, ...]


class Offer(Record):
    item: str
    price: int
    affordable: bool
    sold_out: bool


class Shelf(Record):
    """A seller's goods, at today's prices.

    `customers` are the living heroes who may be there: without a map, all of them (K39).
    """

    seller: str
    is_open: bool
    offers: tuple[Offer, ...]
    customers: tuple[str, ...]


class TraderInTown(Record):
    place: str
    cell: Cell | None
    hours_left: int
    is_packing: bool


class Countdown(Record):
    """A timed effect, with the hours that it has left."""

    effect: Timed
    cause: Cause
    hours_left: int


class OpenCard(Record):
    """What the card on show does for the player who opened it."""

    effects: tuple[Effect, ...]
    cause: Cause


class View(Record):
    """What the table sees of the game.

    `aims` are the shots that the player to move could take on the map. `aim` is the one being
    rolled for, and `covered` the cells of its spread or blast. `awaited` are the story cards whose
    trigger only the table can see. `gains` are what training would buy each living hero.
    Without a map, `acted` are the figures ticked this turn. The card, checklist or set-up that is
    `being_read` is for everyone to see, whoever answers it.
    """

    time: int
    day: int
    hour: int
    player: int
    midnight_in: int
    prospects: tuple[outlook.Prospect, ...]
    deadlines: tuple[outlook.Deadline, ...]
    daily_events: tuple[int, ...]
    trader: TraderInTown | None
    countdowns: tuple[Countdown, ...]
    reminders: tuple[Reminder, ...]
    can_hand_in: bool
    carried: int
    banked: int
    spendable: int
    tasks: tuple[str, ...]
    finished_tasks: tuple[str, ...]
    sides: tuple[SideSheet, ...]
    gains: Mapping[str, tuple[training.Gain, ...]]
    shelves: tuple[Shelf, ...]
    chores: tuple[SquadEvent, ...]
    card: OpenCard | None
    being_read: Question | None
    being_chosen: Question | None  # between an effect's outcomes
    progress: tuple[OpenTask, ...]
    told: tuple[str, ...]
    awaited: tuple[str, ...]
    doings: Mapping[str, Doings]
    acted: tuple[str, ...]
    yet_to_act: tuple[str, ...]
    chests: Mapping[Cell, int]
    pickups: Mapping[Cell, str]
    opened: tuple[Cell, ...]
    picked_up: tuple[Cell, ...]
    aims: tuple[Aim, ...]
    throws: tuple[Aim, ...]
    aim: Aim | None
    covered: tuple[Cell, ...]
    ended: GameEnded | None

    def figures(self) -> list[Sheet]:
        return [figure for side in self.sides for figure in side.figures]

    def sheet(self, figure: str) -> Sheet | None:
        return next((each for each in self.figures() if each.id == figure), None)

    @property
    def is_squads_turn(self) -> bool:
        return any(side.id == SQUAD and side.player == self.player for side in self.sides)

    @property
    def suspects_the_squad(self) -> bool:
        """Whether the squad is the likely cause of a faction's wound.

        It is if the squad is to move, or if nobody else is that faction's foe.
        """
        rivals = [side for side in self.sides if side.id != SQUAD]
        return self.is_squads_turn or len(rivals) == 1 < len(self.sides)

    def enemies_of(self, figure: Sheet) -> list[Sheet]:
        """List a figure's living enemies."""
        return [each for each in self.figures() if each.side != figure.side and each.lives]

    def status(self) -> dict[str, object]:
        """Sum the game up, as `companion play` prints it. Outside programs rely on the shape."""
        ended = {"ended": {"winner": self.ended.winner}} if self.ended else {}
        return {
            "day": self.day,
            "hour": self.hour,
            "player": self.player,
            "daily_events": list(self.daily_events),
            "trader": self.trader and {"hours_left": self.trader.hours_left},
            "experience": {"carried": self.carried, "banked": self.banked},
            **ended,
        }


def view(tx: Transaction) -> View:
    state = tx.state
    day, hour = day_and_hour(state.time)
    card, aim = None, None
    match state.agenda[:1]:
        case [steps.ReadCard(number, opener) | steps.ChooseSide(number, opener)]:
            card = OpenCard(*midnight.card_effects(tx, number, opener))
        case [steps.ReadStory() as step]:
            effects = (clause.effect for clause in tx.story.cards[step.card].clauses)
            card = OpenCard(tuple(effects), story.cause_of(tx, step))
        case [steps.ChooseBand() | steps.RollTens() | steps.RollUnits() | steps.RollScatter() as s]:
            aim = aiming.aim(tx, s.shot)
        case [steps.ChooseCaught(shot, caught)]:
            aim = aiming.aim(tx, shot, caught)
    is_reading = any(isinstance(step, _READ_OUT) for step in state.agenda[:1])
    is_choosing = any(isinstance(step, steps.ChooseWay) for step in state.agenda[:1])
    return View(
        time=state.time,
        day=day,
        hour=hour,
        player=state.player,
        midnight_in=clock.next_midnight(tx) - state.time,
        prospects=tuple(outlook.prospects(tx)),
        deadlines=tuple(outlook.deadlines(tx)),
        daily_events=state.daily_events,
        trader=_trader(tx),
        countdowns=tuple(Countdown(t.effect, t.cause, t.ends - state.time) for t in state.timers),
        reminders=state.reminders,
        can_hand_in=objections.objection(tx, HandIn()) is None,
        carried=state.carried,
        banked=state.banked,
        spendable=experience.spendable(tx),
        tasks=tuple(task.id for task in state.tasks),
        finished_tasks=state.finished_tasks,
        sides=tuple(_side(tx, side) for seat in tx.seats for side in seat),
        gains={hero.id: training.gains(tx.config, hero, state.timers) for hero in tx.heroes()},
        shelves=tuple(
            _shelf(tx, seller) for seller in tx.pack.sellers if seller != TRADER or state.trader
        ),
        chores=state.chores or (),
        card=card,
        being_read=agenda.question(tx) if is_reading else None,
        being_chosen=agenda.question(tx) if is_choosing else None,
        progress=state.tasks,
        told=state.told,
        awaited=() if tx.city else tuple(card.id for card in story.awaited(tx)),
        doings=state.doings,
        acted=state.acted,
        yet_to_act=_yet_to_act(tx),
        chests=areas.chests(tx),
        pickups=areas.pickups(tx),
        opened=state.opened,
        picked_up=state.picked_up,
        aims=_aims(tx, choices.shots),
        throws=_aims(tx, choices.throws),
        aim=aim,
        covered=aiming.covered(tx, aim.shot, aim.band) if aim else (),
        ended=state.ended,
    )


def _yet_to_act(tx: Transaction) -> tuple[str, ...]:
    """List the figures of the player to move that have done nothing yet, and still may (K20)."""
    begun = {*tx.state.doings, *tx.state.acted}
    idle = (figure.id for figure in choices.movers(tx) if figure.id not in begun)
    return tuple(figure for figure in idle if not turns.why_not_this_figure(tx, figure))


def _aims(
    tx: Transaction, offered: Callable[[Transaction, Figure], Iterable[Shot]]
) -> tuple[Aim, ...]:
    shooters = choices.movers(tx) if tx.city else []
    shots = (shot for shooter in shooters for shot in offered(tx, shooter))
    return tuple(aiming.aim(tx, shot) for shot in shots if not objections.objection(tx, shot))


def _trader(tx: Transaction) -> TraderInTown | None:
    if (visit := tx.state.trader) is None:
        return None
    hours_left = visit.leaves - tx.state.time
    return TraderInTown(visit.place, trader.cell(tx), hours_left, hours_left <= trader.WARNING)


def _shelf(tx: Transaction, seller: str) -> Shelf:
    prices = {item: shelves.price(tx, item) for item in shelves.goods(tx, seller)}
    points = experience.spendable(tx)
    offers = (
        Offer(item, price, price <= points, place_actions.is_sold_out(tx, seller, item))
        for item, price in prices.items()
    )
    is_open = place_actions.why_not_trading(tx, seller) is None
    customers = (hero.id for hero in tx.heroes() if place_actions.may_be_at(tx, hero, seller))
    return Shelf(seller, is_open, tuple(offers), tuple(customers))


def _side(tx: Transaction, side: str) -> SideSheet:
    figures = (each for each in tx.state.figures if each.side == side)
    return SideSheet(
        id=side,
        player=tx.seat_of(side),
        is_out=side in tx.state.sides_out,
        figures=tuple(sheet(tx.config, each, tx.state.timers) for each in figures),
        reserve=sum(n for k, n in tx.state.reserve.items() if tx.pack.kinds[k].side == side),
        newcomers=corrections.newcomers(tx, side),
    )
