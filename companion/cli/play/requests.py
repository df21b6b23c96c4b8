"""Parsing a line of `companion play`'s input, and carrying it out."""

import json
import re
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any, BinaryIO, get_args

from companion.engine.errors import UserError
from companion.engine.game import Game
from companion.engine.rules.protocol import NO, YES, outside
from companion.engine.rules.setup_changes import SetName, SetOption
from companion.engine.table import codec
from companion.engine.table.table import Reply
from companion.session.session import TABLE, Session

LONGEST_LINE = 8192
_COMMON_COMMANDS: dict[str, list[str]] = {
    "status": [], "view": ["player"], "choices": ["player"], "undo": [], "redo": [],
    "step-back": [], "believe": ["token", "at"], "misread": ["face", "die"],
}  # fmt: skip


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """Yield the stream's lines. Of an overlong one, only enough is kept to refuse it."""
    while line := stream.readline(LONGEST_LINE + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE)
        yield line


def decoded(line: bytes) -> str:
    if len(line.rstrip(b"\r\n")) > LONGEST_LINE:
        raise UserError("A command can have {most} bytes at most.", most=LONGEST_LINE)
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise UserError("That line is not UTF-8 text.") from None


def from_json(text: str) -> dict[str, Any]:
    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        raise UserError("That line is not valid JSON.") from None
    if not isinstance(request, dict):
        raise UserError('A command needs a "do" key with its name.')
    return request


def from_words(text: str, game: Game) -> dict[str, Any]:
    """Read a typed command: its name, then its values in order, then perhaps `anyway`.

    A last value that is called `text`, or is a name or an option's value, is the rest of the line,
    as it was typed.
    """
    if text.startswith("{"):
        return from_json(text)
    name, *words = text.lower().split() or ["status"]
    request: dict[str, Any] = {"do": name}
    keys = command_keys(game).get(name, [])
    ends_in_text = keys[-1:] == ["text"] or name in (SetName.tag, SetOption.tag)
    if ends_in_text and len(words) >= len(keys):
        request[keys[-1]] = text.split(maxsplit=len(keys))[-1]
        keys, words = keys[:-1], words[: len(keys) - 1]
    elif words[-1:] == ["anyway"]:
        request[words.pop()] = True
    if len(words) > len(keys) and name in command_keys(game):
        raise UserError("Write it as: {usage}", usage=" ".join([name, *map(str.upper, keys)]))
    return request | {key: _value(key, word) for key, word in zip(keys, words, strict=False)}


def _value(key: str, word: str) -> object:
    if key == "caught":
        return [] if word == "nobody" else word.split(",")
    if re.fullmatch(r"[+-]?[0-9]{1,20}", word):
        return int(word)
    if key in ("at", "to") and re.fullmatch(r"[a-z]{1,2}[0-9]{1,3}", word):  # a cell, such as C4
        return word.upper()
    if key == "bot" and word in (YES, NO):
        return word == YES
    return {"true": True, "false": False}.get(word, word)


def command_keys(game: Game) -> dict[str, list[str]]:
    """Give the names of each command's values, in the order that they are typed."""
    kinds = get_args(game.stored.any_command)
    own = {kind.tag: [slot.name for slot in fields(kind)] for kind in kinds}
    return _COMMON_COMMANDS | own


def seat_of(request: dict[str, Any]) -> int | None:
    """Give the seat whose view or choices a checked request asked for, or None for the table."""
    return request.get("player") if request["do"] in ("view", "choices") else None


def carry_out(request: dict[str, Any], game: Game, session: Session) -> Reply:
    """Check a request and do it. After a command, the bots play too."""
    acts = {"undo": session.undo, "redo": session.redo, "step-back": session.step_back}
    name = request.get("do")
    if name in ("status", "view", "choices", *acts):
        for extra in request.keys() - {"do", *_COMMON_COMMANDS[name]}:
            raise UserError("The command {name} takes no '{key}'.", name=name, key=extra[:40])
        if type(seat := request.get("player", 1)) is not int:
            raise UserError("'{key}' must be a whole number.", key="player")
        if refusal := outside(seat, 1, session.table.rules.players):
            return Reply(refusal=refusal)
        return acts.get(name, Reply)()
    if name == "believe":
        return _believe(request, session)
    if name == "misread":
        return _correct_die(request, session)
    anyway = request.get("anyway", False)
    if not isinstance(anyway, bool):
        raise UserError("'{key}' must be true or false.", key="anyway")
    command = {key: value for key, value in request.items() if key != "anyway"}
    wanted = codec.read_command(command, game.stored.any_command)
    overdue = session.play_bots() if session.pending_step else ()
    if (
        session.pending_step and session.bots.has_the_go()
    ):  # or the command would be taken for the bot's own
        raise session.pending_step.error
    reply = session.submit(TABLE, None, wanted, anyway=anyway, asks_all=True)
    return replace(reply, events=overdue + reply.events + session.play_bots())


def _correct_die(request: dict[str, Any], session: Session) -> Reply:
    """Correct the last die that a camera read, or the one that is named. Tens may end in 0."""
    if not (read := session.dice.read):
        raise UserError("There is no die of the camera's to correct.")
    face, nth = request.get("face"), request.get("die", len(read))
    if type(face) is not int or type(nth) is not int:
        raise UserError(
            "'{key}' must be a whole number.", key="die" if type(face) is int else "face"
        )
    if refusal := outside(nth, 1, len(read)):
        return Reply(refusal=refusal)
    die = read[nth - 1]
    face = next((it for it in die.faces if die.label(it) == str(face)), face)
    reply = session.dice.correct(TABLE, die.instead(face))
    return replace(reply, events=reply.events + session.play_bots())


def _believe(request: dict[str, Any], session: Session) -> Reply:
    for claim in (claim for doubt in session.referee.doubts() for claim in doubt.claims):
        if (claim.token, claim.place) == (request.get("token"), request.get("at")):
            reply = session.referee.believe(claim)
            return replace(reply, events=reply.events + session.play_bots())
    raise UserError("That answers no doubt of the sensors.")
