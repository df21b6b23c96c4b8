"""A pack as the bytes of its files: what is read from a folder, and what a save keeps."""

import codecs
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from companion.trouble import Trouble

PackFiles = Mapping[str, bytes]

FORMAT = 1
MANIFEST = "pack.toml"
LARGEST_PACK_MB = 20
_SUFFIXES = (".toml", ".csv", ".json")


def config_folder() -> Path:
    """The wheel ships config/ inside the package; a checkout keeps it beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / "config" if (package / "config").is_dir() else package.parent / "config"


def built_in(name: str) -> Path:
    return config_folder() / "packs" / name


def read_folder(folder: Path) -> PackFiles:
    try:
        if not (folder / MANIFEST).is_file():
            raise Trouble("{path} is not a pack: it has no pack.toml.", path=folder)
        paths = [path for path in folder.iterdir() if path.suffix.lower() in _SUFFIXES]
        paths = [path for path in paths if path.is_file() and not path.name.startswith(".")]
        if sum(path.stat().st_size for path in paths) > LARGEST_PACK_MB * 2**20:
            raise Trouble("The pack {path} is over {most} MB.", path=folder, most=LARGEST_PACK_MB)
        return {path.name.lower(): path.read_bytes() for path in sorted(paths)}
    except OSError as error:
        raise Trouble("Cannot read {path}: {why}.", path=folder, why=error.strerror) from None


def read_text(files: PackFiles, name: str) -> str:
    """Decode a file as editors and spreadsheets really save it."""
    if name not in files:
        raise Trouble("The pack has no {file}.", file=name)
    data = files[name]
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text: str | None = data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = _from_windows(data)
    if text is None or "\0" in text:
        raise Trouble("{file} is not text in a known encoding; save it as UTF-8.", file=name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _from_windows(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    guess = from_bytes(data, cp_isolation=["cp1251", "cp1252"]).best()
    return str(guess) if guess else None


def read_toml(files: PackFiles, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(files, name))
    except tomllib.TOMLDecodeError as error:
        raise Trouble("{file} is not valid TOML: {why}.", file=name, why=error) from None


def game_of(files: PackFiles) -> str:
    """Which game the pack is for, once its format is known to be one that we read."""
    manifest = read_toml(files, MANIFEST)
    if manifest.get("format") != FORMAT:
        raise Trouble(
            "pack.toml must say format = {known}; a later format needs a newer Tableside.",
            known=FORMAT,
        )
    return str(manifest.get("game", ""))
