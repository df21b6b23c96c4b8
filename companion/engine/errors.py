"""The one exception that is meant for people."""

import sys


class UserError(Exception):
    """Bad input or a fault outside the program, as one sentence that names the cause.

    The sentence is kept apart from its values, so that it can be said in another language.
    """

    def __init__(self, sentence: str, **values: object) -> None:
        super().__init__(sentence.format(**values))
        self.sentence = sentence
        self.values = values


def cannot_use(path: object, error: OSError) -> UserError:
    """Make the error for a file or folder that the system would not let us use."""
    if sys.platform == "win32" and isinstance(error, PermissionError):
        return UserError(
            "Cannot use {path}: it is open in another program, or is protected.", path=path
        )
    return UserError("Cannot use {path}: {why}.", path=path, why=error.strerror)
