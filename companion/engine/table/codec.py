"""Records to JSON and back. A member of a union is known by its tag."""

import json
import zlib
from dataclasses import MISSING, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from cattrs import Converter
from cattrs.gen import make_dict_unstructure_fn, override

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Command
from companion.engine.rules.record import Record
from companion.engine.table import formats

_converter = Converter(detailed_validation=False)
_compact = json.JSONEncoder(separators=(",", ":")).encode


def _members(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else ()


def _is_tagged(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record) and bool(kind.tag)


@cache
def _by_tag(union: Any) -> dict[str, type[Record]]:
    found = {member.tag: member for member in _members(union)}
    assert len(found) == len(_members(union)), f"two members of {union} share a tag"
    return found


def _tagging(kind: type[Record]) -> Any:
    optional = kind.optional_keys if issubclass(kind, Command) else ()
    unset: dict[str, Any] = dict.fromkeys(optional, override(omit_if_default=True))
    plain = make_dict_unstructure_fn(kind, _converter, **unset)
    return lambda record: {kind.tag_key: kind.tag, **plain(record)}


def _untag(data: dict[str, Any], union: Any) -> Record:
    return _converter.structure(data, _by_tag(union)[data[get_args(union)[0].tag_key]])


_converter.register_unstructure_hook_factory(_is_tagged, _tagging)
_converter.register_structure_hook_func(
    lambda kind: bool(_members(kind)) and all(map(_is_tagged, _members(kind))), _untag
)
_converter.register_structure_hook_func(
    lambda kind: set(_members(kind)) == {int, str, NoneType}, lambda value, _: value
)


def to_data(record: object) -> Any:
    """Turn a record into plain dicts, lists and values."""
    return _converter.unstructure(record)


def to_json(record: object) -> str:
    return _compact(to_data(record))


def to_stored(data: object) -> str:
    """Give plain data's JSON for a save, and refuse what would be too large to read back."""
    if len(text := _compact(data)) > formats.LARGEST_STEP_MB * formats.MB:
        raise UserError(
            "That was not done: one step can take {most} MB of a save at most.",
            most=formats.LARGEST_STEP_MB,
        )
    return text


def deflated(text: str) -> bytes:
    return zlib.compress(text.encode(), level=1)


def inflated(packed: bytes) -> bytes:
    """Decompress a stored state. Raises ValueError if it is cut short or too large."""
    stream = zlib.decompressobj()
    text = stream.decompress(packed, formats.LARGEST_STEP_MB * formats.MB + 1)
    if not stream.eof:
        raise ValueError("cut short, or larger than any that is written")
    return text


def from_json(text: str | bytes, kind: Any) -> Any:
    """Read JSON that we wrote ourselves. What people write goes through `read_command`."""
    return from_data(json.loads(text), kind)


def from_data(data: object, kind: Any) -> Any:
    """Turn what `to_data` gave back into a record of that kind."""
    return _converter.structure(data, kind)


def read_command(data: dict[str, Any], commands: Any) -> Command:
    """Read one of the union `commands` strictly: nothing is guessed, rounded or dropped."""
    name, known = data.get("do"), _by_tag(commands)
    if not isinstance(name, str):
        raise UserError('A command needs a "do" key with its name.')
    if name not in known:
        raise UserError("There is no command '{name}'.", name=name[:40])
    given = {key: value for key, value in data.items() if key != "do"}
    kinds, slots = get_type_hints(known[name]), fields(known[name])
    for key, value in given.items():
        if key not in (slot.name for slot in slots):
            raise UserError("The command {name} takes no '{key}'.", name=name, key=key[:40])
        if not _fits(value, kinds[key]):
            raise _wrong_type(key, kinds[key])
    for slot in slots:
        if slot.default is MISSING and slot.name not in given:
            raise UserError("The command {name} needs '{key}'.", name=name, key=slot.name)
    command = known[name](**{k: tuple(v) if type(v) is list else v for k, v in given.items()})
    assert isinstance(command, Command)
    return command


def _fits(value: object, kind: Any) -> bool:
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    if get_origin(kind) is tuple:
        return type(value) is list and all(_fits(each, get_args(kind)[0]) for each in value)
    return any(_fits(value, each) for each in _members(kind)) or type(value) is kind


def _wrong_type(key: str, kind: Any) -> UserError:
    if _members(kind)[1:] == (NoneType,):
        kind = _members(kind)[0]
    if get_origin(kind) is tuple:
        return UserError("'{key}' must be a list of names in quotes.", key=key)
    if get_origin(kind) is Literal:
        return UserError(
            "'{key}' must be one of: {known}.", key=key, known=", ".join(get_args(kind))
        )
    if kind is int:
        return UserError("'{key}' must be a whole number.", key=key)
    if kind is bool:
        return UserError("'{key}' must be true or false.", key=key)
    if int in _members(kind):
        return UserError("'{key}' must be a whole number or a name in quotes.", key=key)
    return UserError("'{key}' must be a name in quotes.", key=key)
