"""What is wrong with a pack, gathered so that it can all be told at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine.errors import UserError
from companion.engine.rules.record import Record

MOST_FAULTS = 200


class Finding(Record):
    """One thing that is wrong with a pack, and where it is.

    `where` is a row's number or a table's name. What is no fault is a note, and play can go on.
    A note that `is_minor` is listed last.
    """

    file: str
    where: int | str | None
    problem: UserError
    is_fault: bool = True
    is_minor: bool = False

    def as_error(self) -> UserError:
        """Give the problem as an error that names its file and its row or table.

        A problem with a whole file already names that file.
        """
        file, where, problem = self.file, self.where, self.problem
        if isinstance(where, int):
            return UserError("{file}, row {row}: {problem}", file=file, row=where, problem=problem)
        if where:
            return UserError(
                "{file}, [{table}]: {problem}", file=file, table=where, problem=problem
            )
        return problem


class Findings(list[Finding]):
    """The findings of one reading of a pack, without repeats.

    A file with over `MOST_FAULTS` is not the file that was meant, and the rest are dropped.
    """

    def __init__(self) -> None:
        super().__init__()
        self._seen: dict[str, set[tuple[object, str]]] = {}

    def add(self, finding: Finding) -> None:
        seen = self._seen.setdefault(finding.file, set())
        if len(seen) < MOST_FAULTS and (key := (finding.where, str(finding.problem))) not in seen:
            seen.add(key)
            self.append(finding)

    @contextmanager
    def noting(self, file: str, where: int | str | None = None) -> Iterator[None]:
        """Record a `UserError` raised inside as a finding, and go on after the block."""
        try:
            yield
        except UserError as problem:
            self.add(Finding(file, where, problem))


def refuse(faults: list[Finding]) -> UserError:
    """Make one error that gives the first fault and counts them all."""
    first = faults[0].as_error()
    if len(faults) == 1:
        return first
    return UserError("{problem} (Faults in all: {n}.)", problem=first, n=len(faults))
