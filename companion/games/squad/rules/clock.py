"""The clock, and whatever runs out by it (K7 to K9)."""

from dataclasses import replace

from companion.engine.rules.protocol import Command, Refusal, outside
from companion.games.squad.rules import endings, forces, midnight, reminders, trader
from companion.games.squad.rules.commands import EndTurn, MoveClock
from companion.games.squad.rules.events import (
    ClockShifted,
    EffectEnded,
    TurnForfeited,
    TurnMissed,
    TurnPassed,
)
from companion.games.squad.rules.refusals import NoHoursToShift
from companion.games.squad.rules.state import DAY
from companion.games.squad.rules.steps import (
    CloseTurn,
    ExplainJump,
    PassHours,
    RingReminders,
    SitOut,
)
from companion.games.squad.rules.transaction import Transaction

PIECE = "clock"
SPOTS = tuple(f"hour-{hour}" for hour in range(DAY))
LONGEST_SHIFT = 100 * DAY
TURNS, SHIFT = "turns", "shift"


def end_turn(tx: Transaction) -> None:
    """End the turn.

    A turn takes one hour (K8), and passes in seat order (K7).
    """
    mover = tx.state.player
    tx.change(turns=tx.state.turns + 1)
    hand_over(tx, _first_to_play(tx, tx.player_after(mover)), tx.state.time + 1)
    tx.next(PassHours(1, mover))


def hand_over(tx: Transaction, player: int, time: int) -> None:
    tx.change(player=player, doings={}, fired=(), acted=())
    tx.tell(TurnPassed(player, time))
    forces.call_up_reserve(tx)


def close_turns(tx: Transaction, count: int = 1) -> None:
    """Put the ends of so many turns on the agenda.

    Every move becomes final first, so that the story sees where each figure stopped.
    """
    tx.change(doings={})
    tx.next(*[CloseTurn()] * count)


def skip_player_with_nothing_left(tx: Transaction) -> bool:
    """Pass the turn on from a player who has no side left, without spending an hour (K7).

    Says whether it did.
    """
    if tx.sides_of(tx.state.player) or not tx.sides():
        return False
    hand_over(tx, _first_to_play(tx, tx.player_after(tx.state.player)), tx.state.time)
    return True


def forfeit_turn(tx: Transaction, player: int, *, at_midnight: bool) -> None:
    """Make a player miss their next turn. At midnight, that may be the one about to begin."""
    state = tx.state
    tx.change(missing=(*state.missing, player))
    tx.tell(TurnForfeited(player))
    if at_midnight and player == state.player and not (state.doings or state.acted or state.fired):
        end = (*state.agenda, CloseTurn()).index(CloseTurn())
        tx.change(agenda=(*state.agenda[:end], SitOut(), *state.agenda[end:]))


def sit_out(tx: Transaction) -> None:
    if tx.state.player in tx.state.missing:
        hand_over(tx, _first_to_play(tx, tx.state.player), tx.state.time)


def _first_to_play(tx: Transaction, player: int) -> int:
    """Pass over those who are to miss a turn, from this player on. A missed turn takes no hour."""
    missing = list(tx.state.missing)
    while player in missing:
        missing.remove(player)
        tx.change(missing=tuple(missing))
        tx.tell(TurnMissed(player))
        player = tx.player_after(player)
    return player


def why_not_shift(hours: int, longest: int) -> Refusal | None:
    return outside(hours, -longest, longest) if hours else NoHoursToShift()


def shift(tx: Transaction, hours: int) -> None:
    """Move the clock by so many hours, forward or back.

    No shift changes whose turn it is, and one back stops at the game's start (K9).
    """
    if not (hours := max(hours, -tx.state.time)):
        return
    tx.tell(ClockShifted(hours))
    if hours > 0:
        tx.next(PassHours(hours, tx.state.player))
        return
    now = tx.state.time + hours
    timers = (
        replace(timer, ends=min(timer.ends, now + timer.effect.hours))
        if timer.effect.hours
        else timer
        for timer in tx.state.timers
    )
    tx.change(time=now, timers=tuple(timers))
    trader.keep_to_one_day(tx)
    reminders.follow_shift_back(tx)


def next_midnight(tx: Transaction) -> int:
    """Return the time of the next midnight.

    No day's midnight fires twice, even after a shift back (K9).
    """
    return (tx.state.midnights + 1) * DAY


def pass_hours(tx: Transaction, step: PassHours) -> None:
    """Move the clock on as far as the next midnight or reminder.

    The other hours wait until that is over (K9).
    """
    before, due, reminder = tx.state.time, next_midnight(tx), reminders.next_due(tx)
    now = min(before + step.hours, due, reminder or due)
    if rest := before + step.hours - now:
        tx.next(replace(step, hours=rest))
    if now == reminder:
        tx.next(RingReminders())
    if now == due:
        midnight.open_checklist(tx)
    tx.change(time=now)
    end_timers(tx)
    trader.keep_time(tx, before)  # he leaves before midnight's card is drawn (K15)
    if now == due and tx.state.midnights + 1 == tx.story.last_day:
        endings.run_out_of_days(tx)
    elif now == due:
        midnight.strike(tx, step.player)


def end_timers(tx: Transaction) -> None:
    """End the timed effects that have run out, and announce each (K12)."""
    timers, now = tx.state.timers, tx.state.time
    tx.change(timers=tuple(timer for timer in timers if timer.ends > now))
    for timer in timers:
        if timer.ends <= now:
            tx.tell(EffectEnded(timer.effect, timer.cause))


def meaning_of(tx: Transaction, spot: str) -> Command | None:
    """Return the command that the clock piece stands for, when it is set down on a spot.

    One step on ends the turn (K8). Any other move went the shorter way round the dial.
    """
    if spot not in SPOTS:
        return None
    ahead = (SPOTS.index(spot) - tx.state.time) % DAY
    if ahead <= 1:
        return EndTurn() if ahead else None
    went_back = ahead > DAY // 2 and DAY - ahead <= tx.state.time
    return MoveClock(ahead - DAY if went_back else ahead)


def follow_piece(tx: Transaction, hours: int) -> None:
    """Follow a jump of the clock piece, asking about one that went forward.

    Only the table knows whether a jump forward was several turns or a shift.
    """
    if hours > 0:
        tx.next(ExplainJump(hours))
    else:
        shift(tx, hours)


def explain_jump(tx: Transaction, hours: int, meaning: str) -> None:
    if meaning == TURNS:
        close_turns(tx, hours)
    else:
        shift(tx, hours)
