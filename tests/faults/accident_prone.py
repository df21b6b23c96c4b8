"""`companion`, with functions that can be made to raise from outside.

python -m tests.faults.accident_prone FOLDER MODULE:NAME,… ARGUMENTS…
"""

import pkgutil
import sys
from pathlib import Path


def trip(folder, target, message="boom"):
    """Its next call raises, and removes the file that is given back."""
    (draft := folder / "draft").write_text(message, "utf-8")
    return draft.replace(folder / target.replace(":", "-"))


def rig(folder, target):
    module, _, path = target.partition(":")
    holder, _, name = path.rpartition(".")
    owner = pkgutil.resolve_name(f"{module}:{holder}")
    sound, wire = getattr(owner, name), folder / target.replace(":", "-")
    kind = type(name, (Exception,), {})

    def rigged(*arguments, **more):
        try:
            message = wire.read_text("utf-8")
            wire.unlink()
        except FileNotFoundError:
            return sound(*arguments, **more)
        raise kind(message)

    setattr(owner, name, rigged)


if __name__ == "__main__":
    from companion.cli import main

    for each in sys.argv[2].split(","):
        rig(Path(sys.argv[1]), each)
    del sys.argv[1:3]
    main()
