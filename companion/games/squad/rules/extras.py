"""The extra actions, and the die that pays for them (K25)."""

from companion.games.squad.rules import commands as do
from companion.games.squad.rules import gear, heroes, movement, place_actions, turns
from companion.games.squad.rules.events import ActionFailed, PointsRolled
from companion.games.squad.rules.steps import RollPoints
from companion.games.squad.rules.transaction import Transaction


def attempt(tx: Transaction, extra: do.Extra) -> None:
    figure, action = turns.extra_action(tx.pack, extra)
    done = turns.doings(tx, figure)
    if turns.needs_die(tx, done, action):
        tx.next(RollPoints(extra))
    else:
        turns.note(tx, figure, spent=done.spent + tx.pack.costs[action])
        _run(tx, extra)


def roll(tx: Transaction, extra: do.Extra, points: int) -> None:
    """Take the die for a figure's extra actions, and try the action that it chose.

    The points last the figure's turn, even if they are too few for what was chosen.
    """
    figure, action = turns.extra_action(tx.pack, extra)
    turns.note(tx, figure, points=points)
    tx.tell(PointsRolled(figure, points))
    done = turns.doings(tx, figure)
    if turns.shortfall(tx, done, action):
        tx.tell(ActionFailed(figure, tx.pack.costs[action], max(0, points - done.spent), action))
    else:
        attempt(tx, extra)


def _run(tx: Transaction, extra: do.Extra) -> None:
    match extra:
        case do.Reload(figure):
            gear.load(tx, figure, None)
        case do.ChangeAmmo(figure, item):
            gear.load(tx, figure, item)
        case do.ChangeWeapon(figure, item):
            gear.take_in_hand(tx, figure, item)
        case do.UseItem(figure, item):
            heroes.use_item(tx, figure, item)
        case do.Install(hero, item):
            heroes.install(tx, hero, item)
        case do.Climb(figure):
            movement.climb(tx, figure)
        case do.Buy() | do.Open():
            place_actions.set_out(tx, extra)
