"""What made a version of a pack, in words."""

from companion.engine.packs.history import Cause
from companion.engine.text.language import Language


def describe_change(t: Language, cause: Cause, subject: str) -> str:
    """Say it in lower case, to follow a date or the word Undo."""
    return {
        Cause.MADE: t("the pack as it was made"),
        Cause.FOUND: t("the pack as it was found"),
        Cause.CHANGED_OUTSIDE: t("changes made in another program"),
        Cause.IMPORTED: t("import {file}", file=subject),
        Cause.ROW_SAVED: t("edit {name}", name=subject),
        Cause.ROW_DELETED: t("delete {name}", name=subject),
        Cause.BOARD_SAVED: t("save the board"),
        Cause.UNDONE: t("undo the change to {name}", name=subject),
        Cause.DAMAGED: t("a version whose record is damaged"),
        Cause.RESTORED: t("restore version {n}", n=subject),
    }[cause]
