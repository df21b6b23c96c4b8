"""A pack as the bytes of its files: what is read from a folder or a zip, and what a save keeps."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from companion.engine.errors import UserError

PackFiles = Mapping[str, bytes]

FORMAT = 1
LARGEST_TOML_MB = 1
MOST_KEY_PARTS = 10
MANIFEST = "pack.toml"
MAP = "map.toml"
PHOTO = "board.jpg"
LAYOUT_SUFFIX = ".layout.json"
BOARD_LAYOUT = f"board{LAYOUT_SUFFIX}"
PICTURES = "pictures"
UNREAD_PICTURES = "pictures.unread"
"""Among a pack's files as read, a JSON list of the pictures left unread. No folder holds it."""
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_SUFFIXES = (".toml", ".csv", ".json", ".jpg")
_LIKELY_ENCODINGS = ["utf_16", "cp1251", "cp1252", "cp866", "mac_cyrillic", "koi8_r"]
"""The choice for charset-normalizer. Left to itself, it misreads most short Russian lists."""
_NO_WESTERN_WORD = re.compile(rb"[\xc0-\xff]{4}")
"""Four accented letters in a row, which is how cp1252 would read a Russian word."""
_RUSSIAN_EXCEL = "cp1251"
_STRING_OR_COMMENT = re.compile(
    r"""
      "{3} (?: \\. | [^"\\] | "(?!"") )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: \\. | [^"\\\n] )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MOST_KEY_PARTS}}}")


class Decoded(NamedTuple):
    """A file's text, and the encoding that was `guessed` for it if it is not Unicode."""

    text: str
    guessed: str | None


def config_folder() -> Path:
    """Find config/, which is inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    return package / "config" if (package / "config").is_dir() else package.parent / "config"


def built_in(name: str) -> Path:
    return config_folder() / "packs" / name


def name_in_pack(path: str) -> str:
    """Give the name of the file at a path inside a pack, however a disk or a zip spells it."""
    return unicodedata.normalize("NFC", path.lower())


def is_content(name: str) -> bool:
    """Whether a file is part of a pack, unlike an editor's lock file or what macOS leaves about."""
    folder, slash, file = name.lower().rpartition("/")
    suffixes = _SUFFIXES if not slash else PICTURE_SUFFIXES if folder == PICTURES else ()
    return file.endswith(suffixes) and not file.startswith((".", "~$"))


def is_picture(name: str) -> bool:
    return "/" in name and is_content(name)


def paths_in(folder: Path) -> dict[str, Path]:
    """Find the files of a pack's folder, by their names in the pack."""
    found = list(folder.iterdir())
    for inner in [it for it in found if it.name.lower() == PICTURES and it.is_dir()]:
        found += inner.iterdir()
    named = ((name_in_pack(path.relative_to(folder).as_posix()), path) for path in sorted(found))
    return {name: path for name, path in named if is_content(name) and path.is_file()}


def read_text(files: PackFiles, name: str) -> str:
    if name not in files:
        raise UserError("The pack has no {file}.", file=name)
    return decoded(files[name], name).text


def decoded(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """Turn a file's bytes into text with plain line ends, in the named or likeliest encoding."""
    taken = _likeliest_encoding(data) if encoding is None else encoding
    unreadable = UserError("{file} is not text in a known encoding; save it as UTF-8.", file=name)
    if encoding is not None:
        unreadable = UserError(
            "{file} is not text in the encoding '{name}'.", file=name, name=taken
        )
    try:
        text = data.decode(taken)
        text.encode()  # a few codecs can give half of a character, which could never be saved
    except LookupError:
        raise UserError(
            "There is no encoding '{name}'; try one such as cp1251 or utf-8.", name=taken
        ) from None
    except ValueError:
        raise unreadable from None
    if "\0" in text:
        raise unreadable
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, None if encoding or taken.startswith("utf") else taken)


def _likeliest_encoding(data: bytes) -> str:
    """Name the encoding of some bytes.

    Valid UTF-8 is not put to charset-normalizer, which mistakes some that is short or has symbols.
    """
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf_8"
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    ruled_out = ["cp1252"] if _NO_WESTERN_WORD.search(data) else []
    guess = from_bytes(data, cp_isolation=_LIKELY_ENCODINGS, cp_exclusion=ruled_out).best()
    return guess.encoding if guess else _RUSSIAN_EXCEL


def refuse_deep_keys(toml: str, name: str) -> None:
    """Refuse a key of too many parts, since tomllib's time and memory grow as their square.

    Strings and comments are passed over. Outside them, no value has more than one dot.
    """
    if _DEEP_KEY.search(_STRING_OR_COMMENT.sub("x", toml)):
        raise UserError("{file} has a key of over {most} parts.", file=name, most=MOST_KEY_PARTS)


def read_toml(files: PackFiles, name: str) -> dict[str, Any]:
    if len(files.get(name, b"")) > LARGEST_TOML_MB * 2**20:
        raise UserError("{file} is over {most} MB.", file=name, most=LARGEST_TOML_MB)
    text = read_text(files, name)
    refuse_deep_keys(text, name)
    try:
        tables = tomllib.loads(text)
        str(tables)  # a vast number in hexadecimal can be read, but never written out
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError("{file} is not valid TOML: {why}.", file=name, why=error) from None
    except ValueError:
        raise UserError("{file} has a number with thousands of digits.", file=name) from None
    return tables


def game_of(files: PackFiles) -> str:
    """Say which game a pack is for. Refuse a pack in a format that we do not read."""
    manifest = read_toml(files, MANIFEST)
    if manifest.get("format") != FORMAT:
        raise UserError(
            "pack.toml must say format = {known}; a later format needs a newer Tableside.",
            known=FORMAT,
        )
    return str(manifest.get("game", ""))
