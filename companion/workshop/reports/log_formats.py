"""A log for a program, for a spreadsheet, or for a reader."""

import json
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby

from companion.engine.packs.spreadsheets import csv_bytes
from companion.engine.rules.protocol import Answer
from companion.engine.table.codec import to_data
from companion.engine.table.steps import Source
from companion.engine.text.language import Language
from companion.workshop.reports.log import Log, LogStep
from companion.workshop.reports.markup import Markup, masthead, page, tag

FORMAT = 1
"""The version of the JSON Lines. Keys may be added; it goes up only when one changes or goes."""


def as_json_lines(t: Language, log: Log) -> bytes:
    head = {
        "format": FORMAT,
        "game": log.game,
        "title": log.title,
        "language": t.code,
        "players": log.players,
        "steps": len(log.steps),
    }
    steps = (
        {
            "step": step.number,
            "moment": step.moment,
            "player": step.player,
            "source": step.source,
            "command": to_data(step.command),
            "command_text": step.command_text,
            "overruled": step.overruled,
            "correction": step.is_correction,
            "events": [to_data(event) for event, _ in step.events],
            "sentences": step.sentences,
        }
        for step in log.steps
    )
    return "".join(map(_json_line, [head, *steps])).encode()


def as_csv(t: Language, log: Log) -> bytes:
    sources, yes = _sources(t), t("yes")
    head = [t("Step"), t("Moment"), t("Whose turn"), t("Source"), t("Command")]
    head += [t("Allowed anyway"), t("Correction"), t("What happened")]
    rows: list[list[str | int]] = [[*head]]
    for step in log.steps:
        texts = [step.moment, step.player, sources[step.source], step.command_text]
        texts += [yes * step.overruled, yes * step.is_correction, " ".join(step.sentences)]
        rows.append([step.number, *(text.encode(errors="replace").decode() for text in texts)])
    return csv_bytes(rows)


def as_page(t: Language, log: Log) -> bytes:
    """Write the log as an HTML page.

    An answer that nothing came of is left out: a later sentence tells what it led to.
    """
    told = (s for s in log.steps if s.events or s.overruled or not isinstance(s.command, Answer))
    moments = (
        tag("section.moment", tag("h2", moment), (tag("div.step", _step(t, it)) for it in steps))
        for moment, steps in groupby(told, key=lambda step: step.moment)
    )
    return page(
        t,
        f"{log.title} · " + t("Game log"),
        masthead(t("Game log"), log.title, log.players),
        tag("section.findings", tag("p", log.status)),
        moments,
    )


WRITERS: Mapping[str, Callable[[Language, Log], bytes]] = {
    "jsonl": as_json_lines,
    "csv": as_csv,
    "html": as_page,
}


def _json_line(data: Mapping[str, object]) -> str:
    """Write one line of JSON.

    Letters stay as they are, unless one might be taken for the end of the line.
    """
    legible = json.dumps(data, ensure_ascii=False)
    return (legible if legible.isprintable() else json.dumps(data)) + "\n"


def _step(t: Language, step: LogStep) -> Iterator[Markup]:
    marks = [t("Allowed anyway")] * step.overruled + [t("Correction")] * step.is_correction
    sentences = step.sentences or [step.command_text or t("The game begins.")]
    cause = _sources(t)[step.source]
    if step.command and step.events and not isinstance(step.command, Answer):
        cause = f"{cause} · {step.command_text}"
    yield tag("span.number", step.number)
    yield tag("div", (tag("mark", it) for it in marks), (tag("p", it) for it in sentences))
    yield tag("small", cause)


def _sources(t: Language) -> dict[Source, str]:
    return {
        Source.PERSON: t("person"),
        Source.PIECE: t("piece"),
        Source.BOT: t("bot"),
        Source.APP: t("app"),
    }
