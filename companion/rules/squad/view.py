"""What the table sees, with every sum already done. Widgets draw this and hold no rule."""

from companion.rules.record import Record
from companion.rules.squad import (
    clock,
    errands,
    experience,
    heroes,
    midnight,
    shooting,
    stats,
    steps,
)
from companion.rules.squad.content import TRADER, Attributes
from companion.rules.squad.effects import ATTRIBUTES, Attribute, Cause, Effect, Timed
from companion.rules.squad.events import SquadEvent
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure, day_and_hour
from companion.rules.squad.trader import WARNING


class Training(Record):
    """`level` is as bought, without implants; `price` is that of the next one."""

    attribute: Attribute
    level: int
    price: int


class HeroSheet(Record):
    attributes: Attributes
    training: tuple[Training, ...]
    has_token: bool
    classes: tuple[str, ...]
    skills: tuple[str, ...]
    spent_skills: tuple[str, ...]


class Sheet(Record):
    id: str
    side: str
    is_leader: bool
    lives: int
    full_lives: int
    steps: int
    armour: int
    worth: int
    items: tuple[str, ...]
    hero: HeroSheet | None


class SideSheet(Record):
    id: str
    player: int
    is_out: bool
    figures: tuple[Sheet, ...]
    reserve: int


class Offer(Record):
    item: str
    price: int
    affordable: bool
    sold_out: bool


class Shelf(Record):
    seller: str
    is_open: bool
    offers: tuple[Offer, ...]


class TraderInTown(Record):
    place: str
    hours_left: int
    is_packing: bool


class Countdown(Record):
    effect: Timed
    cause: Cause
    hours_left: int


class OpenCard(Record):
    """What the card on show does for the player who opened it."""

    effects: tuple[Effect, ...]
    cause: Cause


class View(Record):
    day: int
    hour: int
    player: int
    midnight_in: int
    daily_events: tuple[int, ...]
    trader: TraderInTown | None
    countdowns: tuple[Countdown, ...]
    carried: int
    banked: int
    spendable: int
    tasks: tuple[str, ...]
    finished_tasks: tuple[str, ...]
    sides: tuple[SideSheet, ...]
    shelves: tuple[Shelf, ...]
    chores: tuple[SquadEvent, ...]
    card: OpenCard | None
    odds: shooting.Odds | None

    def sheet(self, figure: str) -> Sheet | None:
        return next(
            (each for side in self.sides for each in side.figures if each.id == figure), None
        )

    def status(self) -> dict[str, object]:
        """The short form that `companion play` prints. Outside programs rely on its shape."""
        return {
            "day": self.day,
            "hour": self.hour,
            "player": self.player,
            "daily_events": list(self.daily_events),
            "trader": self.trader and {"hours_left": self.trader.hours_left},
            "experience": {"carried": self.carried, "banked": self.banked},
        }


def view(play: Play) -> View:
    state = play.state
    day, hour = day_and_hour(state.time)
    card, odds = None, None
    match state.agenda[:1]:
        case [steps.ReadCard(number, opener)]:
            card = OpenCard(*midnight.card_effects(play, number, opener))
        case [steps.ChooseBand(shot) | steps.RollTens(shot) | steps.RollUnits(shot)]:
            odds = shooting.odds(play, shot)
    return View(
        day=day,
        hour=hour,
        player=state.player,
        midnight_in=clock.next_midnight(play) - state.time,
        daily_events=state.daily_events,
        trader=_trader(play),
        countdowns=tuple(Countdown(t.effect, t.cause, t.ends - state.time) for t in state.timers),
        carried=state.carried,
        banked=state.banked,
        spendable=experience.spendable(play),
        tasks=state.tasks,
        finished_tasks=state.finished_tasks,
        sides=tuple(_side(play, side) for seat in play.seats for side in seat),
        shelves=tuple(
            _shelf(play, seller) for seller in play.pack.sellers if seller != TRADER or state.trader
        ),
        chores=state.chores or (),
        card=card,
        odds=odds,
    )


def _trader(play: Play) -> TraderInTown | None:
    if (visit := play.state.trader) is None:
        return None
    hours_left = visit.leaves - play.state.time
    return TraderInTown(visit.place, hours_left, hours_left <= WARNING)


def _shelf(play: Play, seller: str) -> Shelf:
    prices = {item: errands.price(play, item) for item in play.pack.sellers[seller].goods}
    points = experience.spendable(play)
    offers = (
        Offer(item, price, price <= points, errands.is_sold_out(play, seller, item))
        for item, price in prices.items()
    )
    return Shelf(seller, errands.why_not_trading(play, seller) is None, tuple(offers))


def _side(play: Play, side: str) -> SideSheet:
    return SideSheet(
        id=side,
        player=play.seat_of(side),
        is_out=not play.living(side),
        figures=tuple(_sheet(play, each) for each in play.state.figures if each.side == side),
        reserve=sum(n for k, n in play.state.reserve.items() if play.pack.kinds[k].side == side),
    )


def _sheet(play: Play, figure: Figure) -> Sheet:
    return Sheet(
        id=figure.id,
        side=figure.side,
        is_leader=figure.id == play.pack.sides[figure.side].leader,
        lives=stats.lives(play, figure),
        full_lives=stats.full_lives(play, figure),
        steps=stats.steps(play, figure),
        armour=stats.armour(play, figure),
        worth=0 if figure.attributes else stats.kind_of(play, figure).worth,
        items=figure.items,
        hero=_hero_sheet(play, figure),
    )


def _hero_sheet(play: Play, figure: Figure) -> HeroSheet | None:
    if (attributes := stats.attributes(play, figure)) is None:
        return None
    hero = figure.id
    return HeroSheet(
        attributes=attributes,
        training=tuple(
            Training(
                name, heroes.level(play, hero, name), errands.price_of_raising(play, hero, name)
            )
            for name in ATTRIBUTES
        ),
        has_token=figure.has_token,
        classes=tuple(each.id for each in stats.classes(play, figure)),
        skills=tuple(stats.skills(play, figure)),
        spent_skills=figure.spent_skills,
    )
