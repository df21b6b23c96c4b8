"""The errors and notices about a save's file."""

import errno
from pathlib import Path

from companion.engine.errors import UserError, cannot_use


class Damaged(UserError):
    """The file at `save` does not hold what was written to it. A backup may."""

    save: Path


def damaged(path: Path) -> Damaged:
    return _at(path, UserError("The save {path} is damaged.", path=path))


def no_save(path: Path) -> Damaged:
    """Make the error for a file that is not a save.

    It counts as damage, since a save that has lost its beginning looks the same.
    """
    return _at(path, UserError("{path} is not a Tableside save.", path=path))


def in_use(path: Path) -> UserError:
    return UserError("{path} is open in another program, perhaps a second Tableside.", path=path)


def disk_full(path: Path) -> UserError:
    return UserError("The disk is full, so {path} was not changed.", path=path)


def disk_failed(path: Path) -> UserError:
    return UserError("The disk is full or faulty, so {path} was not changed.", path=path)


def write_protected(path: Path) -> UserError:
    return UserError("{path} or its folder is read-only, so nothing was changed.", path=path)


def game_too_long(most_mb: int) -> UserError:
    return UserError(
        "This game has filled the {most} MB that a save can have; start a new one.",
        most=most_mb,
    )


def was_gone(path: Path) -> UserError:
    """Make the notice that a deleted or moved save has been put back."""
    return UserError(
        "{path} was deleted or moved while it was open. The game is back there, with every step.",
        path=path,
    )


def was_replaced(path: Path, aside: Path) -> UserError:
    """Make the notice that a replaced save has been put back, and the other file kept."""
    return UserError(
        "{path} was replaced while it was open. The game is back there, with every step, "
        "and the other file is kept beside it as {name}.",
        path=path,
        name=aside.name,
    )


def moved_on(path: Path, new_path: Path) -> UserError:
    """Make the notice that the game goes on under a new name, since its own is taken."""
    return UserError(
        "{path} was replaced by a file that another program has open. "
        "This game goes on beside it, with every step, as {name}.",
        path=path,
        name=new_path.name,
    )


def not_put_back(path: Path, why: UserError) -> UserError:
    return UserError(
        "{path} was deleted or replaced while it was open, and the game cannot be put back. {why}",
        path=path,
        why=why,
    )


def keeps_changing(path: Path) -> UserError:
    return UserError("Another program keeps replacing {path}. Pause it, and try again.", path=path)


def cannot_write(path: Path, error: OSError) -> UserError:
    """Make the error for a failed write.

    Common causes get our own sentences, since the system's would be in English.
    """
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return disk_full(path)
    if error.errno in (errno.EROFS, errno.EACCES):
        return write_protected(path)
    return cannot_use(path, error)


def without_folder(error: UserError) -> UserError:
    """Shorten the error's path to the file's name, in place, and give the error.

    A player has just seen the folder, or has never heard of it.
    """
    if isinstance(why := error.values.get("why"), UserError):
        without_folder(why)
    if isinstance(path := error.values.get("path"), Path):
        error.values["path"] = path.name
        error.args = (error.sentence.format(**error.values),)
    return error


def _at(save: Path, said: UserError) -> Damaged:
    damage = Damaged(said.sentence, **said.values)
    damage.save = save
    return damage
