"""Sentences about the pieces on the table, for the tablet and the terminal alike."""

from collections.abc import Sequence

from companion.engine.rules.protocol import Command
from companion.engine.text.language import Language
from companion.engine.text.words import Words
from companion.session.referee.differences import Difference, Why
from companion.session.referee.facts import Asks, Doubt


def difference_sentence(t: Language, words: Words, difference: Difference) -> str:
    """Say what differs. Where that only calls for a hand, say what to do instead."""
    token = words.token(difference.token or "")
    seen, expected = (at and words.place(at) for at in (difference.seen, difference.expected))
    match difference.why:
        case Why.MOVING:
            return t("{token} is moving to {place}…", token=token, place=seen)
        case Why.WAITING:
            return t("{token} is on {place}, which waits for the answer.", token=token, place=seen)
        case Why.TRAILING:
            return t("{token} has moved on: move it to {place}.", token=token, place=expected)
        case Why.MISSING:
            return t("{token} is missing: put it on {place}.", token=token, place=expected)
        case Why.OUT_OF_PLAY if difference.token:
            return t("{token} is out of play: take it off {place}.", token=token, place=seen)
        case Why.OUT_OF_PLAY:
            return t("The piece on {place} is out of play: take it off.", place=seen)
    return t(
        "{token} is on {seen}, but the game has it on {expected}.",
        token=token,
        seen=seen,
        expected=expected,
    )


def doubt_question(t: Language, words: Words, doubt: Doubt) -> str:
    """Put a doubt to the table as a question."""
    token, place = words.token(doubt.claims[0].token), words.place(doubt.claims[0].place)
    match doubt.asks:
        case Asks.WHO:
            return t("Who is on {place}?", place=place)
        case Asks.WHERE:
            return t("Where is {token}?", token=token)
        case Asks.WHERE_IT_STOPPED:
            return t(
                "Did {token} stop on {place}, or go to {other} instead?",
                token=token,
                place=place,
                other=words.place(doubt.claims[-1].place),
            )


def taken_back_sentences(t: Language, words: Words, commands: Sequence[Command]) -> list[str]:
    return [t("Taken back ({act}).", act=words.command(command)) for command in commands]


def repeat_sentence(t: Language) -> str:
    """Say that a command was not done because a piece had just done it."""
    return t("The piece has already done that.")
