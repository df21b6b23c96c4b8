"""The extra actions, and the die that pays for them (K25)."""

from companion.rules.squad import commands as do
from companion.rules.squad import errands, gear, heroes, movement, turns
from companion.rules.squad.events import ActionFailed, PointsRolled
from companion.rules.squad.play import Play
from companion.rules.squad.steps import RollPoints


def attempt(play: Play, extra: do.Extra) -> None:
    figure, action = turns.extra_action(play.pack, extra)
    done = turns.doings(play, figure)
    if turns.needs_die(play, done, action):
        play.next(RollPoints(extra))
    else:
        turns.note(play, figure, spent=done.spent + play.pack.costs[action])
        _run(play, extra)


def roll(play: Play, extra: do.Extra, points: int) -> None:
    """The points last the figure's turn, even if they are too few for what was chosen."""
    figure, action = turns.extra_action(play.pack, extra)
    turns.note(play, figure, points=points)
    play.tell(PointsRolled(figure, points))
    done = turns.doings(play, figure)
    if turns.shortfall(play, done, action):
        play.tell(ActionFailed(figure, play.pack.costs[action], points - done.spent))
    else:
        attempt(play, extra)


def _run(play: Play, extra: do.Extra) -> None:
    match extra:
        case do.Reload(figure):
            gear.load(play, figure, None)
        case do.ChangeAmmo(figure, item):
            gear.load(play, figure, item)
        case do.ChangeWeapon(figure, item):
            gear.take_in_hand(play, figure, item)
        case do.UseItem(figure, item):
            heroes.use_item(play, figure, item)
        case do.Install(hero, item):
            heroes.install(play, hero, item)
        case do.Climb(figure):
            movement.climb(play, figure)
        case do.Buy() | do.Open():
            errands.set_out(play, extra)
