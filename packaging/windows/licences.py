"""Gathers the licences of everything in the Windows zip into one text."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

DEBIAN, COMMON = Path("/usr/share/doc"), Path("/usr/share/common-licenses")

_NAMED_AS_ONE = re.compile(r"(?i)(licen[cs]e|copying|notice)(?!.*\.(py|pyi|docx|rtf)$)")
_NOT_IN_ITS_WHEEL: dict[str, list[str | Path]] = {
    "ANGLE, which draws with Direct3D": [
        "Copyright 2018 The ANGLE Project Authors. All rights reserved.\n"
        "It has the three-clause BSD licence, whose terms follow. For the Regents and the\n"
        "University, read its authors, TransGaming Inc., Google Inc. and 3DLabs Inc. Ltd.",
        COMMON / "BSD",
    ],
    "DejaVu Sans, a font": [DEBIAN / "fonts-dejavu-core/copyright"],
    "GLEW": [DEBIAN / "libglew2.2/copyright"],
    "pyserial": [DEBIAN / "python3-serial/copyright"],
    "Roboto and Roboto Mono, fonts": [
        "Copyright 2011, 2015 Google Inc. All Rights Reserved.",
        COMMON / "Apache-2.0",
    ],
    "SDL, with SDL_image, SDL_mixer and SDL_ttf": [DEBIAN / "libsdl2-2.0-0/copyright"],
    "SQLite": ["Its authors have put it in the public domain."],
    "The GNU GPL, which the LGPL of fpdf2 builds on": [COMMON / "GPL-3"],
}


def gather(runtime: Path) -> str:
    """Give the licences of what is now in a Python's folder, while conda's records are there."""
    works = {**dict(_from_conda(runtime)), **dict(_from_wheels(runtime)), **_NOT_IN_ITS_WHEEL}
    for file in runtime.glob("share/sdl2/bin/LICENSE.*.txt"):
        works[f"{file.suffixes[0][1:]}, which SDL uses"] = [file]
    names = sorted(filter(works.get, works), key=str.lower)
    parts = ["Tableside is made with these works. Their licences follow.", "\n".join(names)]
    for name in names:
        parts.append(f"{'=' * 79}\n{name}\n{'=' * 79}")
        parts += dict.fromkeys(map(_text, works[name]))
    return "\n\n".join(parts) + "\n"


def _text(licence: str | Path) -> str:
    return licence if isinstance(licence, str) else licence.read_text("utf-8", "replace").strip()


def _from_conda(runtime: Path) -> Iterator[tuple[str, list[str | Path]]]:
    shipped = {file.name for file in runtime.rglob("*.dll")}
    for record in runtime.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if shipped & {Path(file).name for file in package["files"]}:
            files = Path(package["extracted_package_dir"], "info/licenses").glob("*")
            yield f"{package['name']} {package['version']}", _licences_among(files)


def _from_wheels(runtime: Path) -> Iterator[tuple[str, list[str | Path]]]:
    for wheel in distributions(path=[str(runtime / "Lib/site-packages")]):
        files = (Path(str(file.locate())) for file in wheel.files or ())
        yield f"{wheel.name} {wheel.version}", _licences_among(files)


def _licences_among(files: Iterator[Path]) -> list[str | Path]:
    return [
        file
        for file in sorted(files)
        if (_NAMED_AS_ONE.search(file.name) or ".dist-info/licenses/" in str(file))
        and file.is_file()
    ]
