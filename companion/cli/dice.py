"""`companion dice`: what the camera makes of the dice in pictures."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from companion.cli.output import JsonFlag, print_json
from companion.engine.errors import UserError

if TYPE_CHECKING:
    from vision.dice.reading import Die


def dice(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Pictures of dice.")],
    kind: Annotated[
        Literal["d6", "d10", "tens"],
        typer.Option(help="A d6 has pips, a d10 is marked 0 to 9, and a tens die 00 to 90."),
    ],
    as_json: JsonFlag = False,
) -> None:
    """Read the dice of one kind in each picture."""
    import vision
    from vision.dice.reading import read_dice

    for name in files:
        try:
            picture = vision.load_picture(Path(name))
        except vision.VisionError as error:
            raise UserError(error.sentence, **error.values) from error
        if picture is None:
            raise UserError("{file} is not a JPEG, PNG, WebP, TIFF or BMP picture.", file=name)
        found = [die for die in read_dice(picture) if die.kind == kind]
        if as_json:
            _print_line(name, found)
        else:
            _print_words(name, found)


def _print_line(name: str, found: list[Die]) -> None:
    certain, likely = (
        [{"face": die.face, "centre": _pixel(die)} for die in found if die.is_certain == wanted]
        for wanted in (True, False)
    )
    line = {"file": name, "dice": certain}
    print_json(line | {"likely": likely} if likely else line)


def _print_words(name: str, found: list[Die]) -> None:
    print(f"{name}:" if found else f"{name}: no such dice were read")
    for die in found:
        x, y = _pixel(die)
        print(f"  {'' if die.is_certain else 'perhaps '}{die.face} at {x}, {y}")


def _pixel(die: Die) -> list[int]:
    return [round(at) for at in die.centre]
