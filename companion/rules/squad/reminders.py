"""The table's own reminders on the game clock. They stop play to be read, and change nothing."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from companion.rules.game import Refusal, Unknown, outside
from companion.rules.squad import commands as do
from companion.rules.squad import refusals as no
from companion.rules.squad.events import ReminderDropped, ReminderRang, ReminderSet
from companion.rules.squad.play import Play
from companion.rules.squad.state import DAY, Reminder, next_time
from companion.rules.squad.steps import ReadReminders
from companion.rules.squad.terms import Terms

MOST = 20
LONGEST_TEXT = 120
_FURTHEST_DAY = 999


def last_day(terms: Terms) -> int:
    """The last on which one could come due."""
    return terms.story.last_day or _FURTHEST_DAY


def why_not(play: Play, command: do.Reminding) -> Refusal | None:
    held = play.state.reminders
    if isinstance(command, do.DropReminder):
        return None if command.reminder in range(len(held)) else Unknown(str(command.reminder))
    if refusal := outside(command.hour, 0, DAY - 1) or _why_not_text(command.text):
        return refusal
    if isinstance(command, do.Remind):
        if refusal := outside(command.day, 1, last_day(play.terms)):
            return refusal
        if _first_due(play, command) <= play.state.time:
            return no.AlreadyPast()
    return no.TooManyReminders(MOST) if len(held) >= MOST else None


def _why_not_text(text: str) -> Refusal | None:
    """Control codes would drive a terminal, and half a surrogate pair cannot be printed at all."""
    line = _on_one_line(text)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        return no.NotPlainText()
    return no.TextTooLong(LONGEST_TEXT) if len(line) > LONGEST_TEXT else None


def perform(play: Play, command: do.Reminding) -> None:
    held = list(play.state.reminders)
    if isinstance(command, do.DropReminder):
        play.tell(ReminderDropped(held.pop(command.reminder).text))
    else:
        is_daily = isinstance(command, do.RemindDaily)
        held.append(
            new := Reminder(_on_one_line(command.text), _first_due(play, command), is_daily)
        )
        play.tell(ReminderSet(new.text, new.due, is_daily))
    _keep(play, held)


def next_due(play: Play) -> int | None:
    """One for 00:00 waits for midnight's card, and so is still due if that moves the clock on."""
    held = play.state.reminders
    return max(held[0].due, play.state.time) if held else None


def ring(play: Play) -> None:
    """All those of one hour share a prompt."""
    now, held = play.state.time, play.state.reminders
    if due := [each for each in held if each.due <= now]:
        again = [replace(it, due=it.due + DAY, rang=it.due) for it in due if it.is_daily]
        _keep(play, [*held[len(due) :], *again])
        for each in due:
            play.tell(ReminderRang(each.text))
        play.next(ReadReminders(tuple(each.text for each in due)))


def follow_shift_back(play: Play) -> None:
    """A daily one comes at its next hour, though like midnight never twice for one day."""

    def afresh(daily: Reminder) -> Reminder:
        return replace(daily, due=next_time(daily.due % DAY, max(play.state.time, daily.rang)))

    _keep(play, (afresh(each) if each.is_daily else each for each in play.state.reminders))


def _first_due(play: Play, command: do.Remind | do.RemindDaily) -> int:
    if isinstance(command, do.Remind):
        return (command.day - 1) * DAY + command.hour
    return next_time(command.hour, play.state.time)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _keep(play: Play, reminders: Iterable[Reminder]) -> None:
    play.change(reminders=tuple(sorted(reminders, key=lambda each: each.due)))
