"""Fails if an APK holds a binary that a 64-bit ARM device cannot load.

    python3 packaging/android/check_apk.py APK...

Python's libraries lie in a gzipped tar that is named `libpybundle.so`, so files are told by their
first bytes, and archives are opened however deep they lie.
"""

import gzip
import io
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

_ELF, _ZIP, _GZIP, _TAR = b"\x7fELF", b"PK\x03\x04", b"\x1f\x8b\x08", b"ustar"
_TAR_MARK_AT = 257
_AARCH64 = (183).to_bytes(2, "little")
_MACHINE_AT = 18


def binaries(name: str, data: bytes) -> Iterator[tuple[str, bool]]:
    """Yield the path of each ELF file in these bytes, and whether it is for aarch64."""
    if data.startswith(_ELF):
        yield name, data.startswith(_AARCH64, _MACHINE_AT)
    elif data.startswith(_GZIP):
        yield from binaries(name, gzip.decompress(data))
    elif data.startswith(_ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for entry in archive.infolist():
                yield from binaries(f"{name}/{entry.filename}", archive.read(entry))
    elif data.startswith(_TAR, _TAR_MARK_AT):
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield from binaries(f"{name}/{member.name}", file.read())


def check(apk: Path) -> None:
    found = list(binaries(apk.name, apk.read_bytes()))
    if foreign := [name for name, is_arm in found if not is_arm]:
        advice = "Give each a recipe, or add it to blacklist.txt if it is only there for speed."
        sys.exit("\n".join(["These binaries are not for aarch64:", *foreign, advice]))
    if not any("/site-packages/" in name for name, _ in found):
        sys.exit(f"No binaries of Python's libraries were found in {apk.name}.")
    print(f"All {len(found)} binaries in {apk.name} are for aarch64.")


if __name__ == "__main__":
    for path in sys.argv[1:]:
        check(Path(path))
