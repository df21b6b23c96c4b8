"""What every command shares: JSON Lines for programs, plain lines for people."""

import json
from collections.abc import Mapping
from typing import Annotated

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]


def print_json(line: Mapping[str, object]) -> None:
    print(json.dumps(line), flush=True)
