"""Putting a cell together by choosing. The game's phrasebook judges each thing that is offered."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, islice
from typing import NamedTuple

from companion.engine.errors import UserError
from companion.engine.packs.phrases import Branch, Phrase, Phrasebook, Script, Value, Wording
from companion.engine.packs.reading import Reading
from companion.engine.plugins import Part
from companion.engine.text.language import Language

PHRASEBOOK: Part[Callable[[Reading, str, str, Mapping[str, str], Language], Phrasebook | None]] = (
    Part("choosing.phrasebooks", "phrasebook")
)
"""Given a list, a column and a row's cells, it gives that cell's phrasebook, if it has one.

It is asked about every column after every change, so a phrasebook must be cheap to make.
"""

Path = tuple[int, ...]
"""Leads into a script: to a phrase, to one of its branches, to a phrase of that, and so on.

So a path of odd length names a phrase, and one of even length a branch, or with none, the cell.
"""

_FACES = range(1, 7)
_FIRST_BRANCHES = {
    None: (),
    "die": (Branch(faces=_FACES[:3]), Branch(faces=_FACES[3:])),
    "choice": (Branch(), Branch()),
    "condition": (Branch(),),
}
_MOST_TRIED = 8
"""A verb is given up after so many of a blank's options, as a pack may have thousands of items."""
_FEWEST_BRANCHES = {"die": 1, "choice": 2, "condition": 1}


class Addition(NamedTuple):
    """A phrase that can be added, and the path that it would then have."""

    path: Path
    phrase: Phrase


class Chooser:
    """One cell, while it is changed by choosing. Until then, it stays as it was typed.

    A cell that cannot be read has an empty `script`, and the first thing chosen replaces it.
    """

    def __init__(self, book: Phrasebook, cell: str) -> None:
        self.book, self.cell = book, cell
        self._earlier: list[tuple[str, Script]] = []
        try:
            self.script = book.read(cell)
        except UserError:
            self.script = ()

    @property
    def fault(self) -> UserError | None:
        try:
            self.book.check(self.cell)
        except UserError as fault:
            return fault
        return None

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        self.cell, self.script = self._earlier.pop()

    def phrase(self, path: Path) -> Phrase:
        return self._script(path[:-1])[path[-1]]

    def wording(self, path: Path) -> Wording:
        return self.book.verbs[self.phrase(path).verb]

    def additions(self, branch: Path) -> Iterator[Addition]:
        """Yield a phrase for each verb that can be added to a branch, with its likeliest values."""
        if self.script and self.fault:
            return
        end = len(self._script(branch))
        for verb, wording in self.book.verbs.items():
            if wording.holds == "condition" and branch:
                continue
            samples = list(_samples(verb, wording))
            tries = [Addition((*branch, end), it) for it in samples]
            tries += [Addition((*branch, 0), it) for it in samples[:1]]  # a goal before its limit
            if found := next((it for it in tries if self._is_valid(self._adding(it))), None):
                yield found

    def add(self, addition: Addition) -> None:
        self._become(self._adding(addition))

    def remove(self, path: Path) -> None:
        self._become(self._replacing(path))

    def options(self, path: Path, blank: str) -> Iterator[Value | None]:
        """Yield the values that a phrase's blank can take."""
        for value in self.wording(path).blanks[blank].options:
            if self._is_valid(self._filling(path, blank, value)):
                yield value

    def is_open(self, path: Path, blank: str) -> bool:
        """Say whether a blank could hold anything but what it does."""
        present = self.phrase(path).values.get(blank)
        return any(value != present for value in self.options(path, blank))

    def fill(self, path: Path, blank: str, value: Value | None, *, amends: bool = False) -> None:
        """Fill a blank, or raise UserError. What `amends` the last change is undone with it."""
        script = self._filling(path, blank, value)
        self.book.check(self.book.write(script))
        self._become(script)
        if amends:
            self._earlier.pop()

    def can_branch(self, path: Path) -> bool:
        script = self._branching(path)
        return script is not None and self._is_valid(script)

    def add_branch(self, path: Path) -> None:
        self._become(self._branching(path) or self.script)

    def can_remove_branch(self, branch: Path) -> bool:
        fork = branch[:-1]
        return len(self.phrase(fork).branches) > _FEWEST_BRANCHES[self.wording(fork).holds or ""]

    def remove_branch(self, branch: Path) -> None:
        fork, n = branch[:-1], branch[-1]
        branches = self.phrase(fork).branches
        self._become(self._with_branches(fork, branches[:n] + branches[n + 1 :]))

    def face_options(self, branch: Path) -> list[range]:
        """List the runs of faces that a die's branch can take, leaving a run to each other one."""
        runs = (range(*ends) for ends in combinations(range(_FACES.start, _FACES.stop + 1), 2))
        scripts = ((run, self._facing(branch, run)) for run in runs)
        return [run for run, script in scripts if script and self._is_valid(script)]

    def set_faces(self, branch: Path, faces: range) -> None:
        self._become(self._facing(branch, faces) or self.script)

    def _become(self, script: Script) -> None:
        self._earlier.append((self.cell, self.script))
        self.cell, self.script = self.book.write(script), script

    def _is_valid(self, script: Script) -> bool:
        cell = self.book.write(script)
        try:
            self.book.check(cell)
            return self.book.read(cell) == script
        except UserError:
            return False

    def _script(self, branch: Path) -> Script:
        return self.phrase(branch[:-1]).branches[branch[-1]].script if branch else self.script

    def _with_script(self, branch: Path, script: Script) -> Script:
        """Give the whole cell's script as it would be with another in this branch."""
        if not branch:
            return script
        branches = list(self.phrase(branch[:-1]).branches)
        branches[branch[-1]] = branches[branch[-1]]._replace(script=script)
        return self._with_branches(branch[:-1], tuple(branches))

    def _with_branches(self, path: Path, branches: tuple[Branch, ...]) -> Script:
        return self._replacing(path, self.phrase(path)._replace(branches=branches))

    def _replacing(self, path: Path, *phrases: Phrase) -> Script:
        script, at = self._script(path[:-1]), path[-1]
        return self._with_script(path[:-1], (*script[:at], *phrases, *script[at + 1 :]))

    def _adding(self, addition: Addition) -> Script:
        branch, at = addition.path[:-1], addition.path[-1]
        script = self._script(branch)
        return self._with_script(branch, (*script[:at], addition.phrase, *script[at:]))

    def _filling(self, path: Path, blank: str, value: Value | None) -> Script:
        return self._replacing(path, _filled(self.phrase(path), blank, value))

    def _branching(self, path: Path) -> Script | None:
        """Give the script with one more branch. A die's takes a free face, or else a spare one."""
        branches, holds = self.phrase(path).branches, self.wording(path).holds
        if holds != "die":
            return self._with_branches(path, (*branches, Branch())) if holds == "choice" else None
        free = [face for face in _FACES if not any(face in it.faces for it in branches)]
        spare = sorted((it.faces[-1] for it in branches if len(it.faces) > 1), reverse=True)
        if not (faces := free + spare):
            return None
        shared = _sharing(branches, Branch(faces=range(faces[0], faces[0] + 1)))
        return self._with_branches(path, shared) if shared else None

    def _facing(self, branch: Path, faces: range) -> Script | None:
        branches = list(self.phrase(branch[:-1]).branches)
        own = branches.pop(branch[-1])._replace(faces=faces)
        shared = _sharing(tuple(branches), own)
        return self._with_branches(branch[:-1], shared) if shared else None


def _filled(phrase: Phrase, blank: str, value: Value | None) -> Phrase:
    values = {**phrase.values, blank: value}
    return phrase._replace(values={key: it for key, it in values.items() if it is not None})


def _samples(verb: str, wording: Wording) -> Iterator[Phrase]:
    """Yield a verb's likeliest phrase, and then some that differ from it in one blank."""
    first = Phrase(verb, branches=_FIRST_BRANCHES[wording.holds])
    for key, blank in wording.blanks.items():
        if not blank.options:
            return
        first = _filled(first, key, next(iter(blank.options)))
    yield first
    for key, blank in wording.blanks.items():
        others = islice(blank.options, 1, _MOST_TRIED if blank.is_asked else 1)
        yield from (_filled(first, key, value) for value in others)


def _sharing(others: tuple[Branch, ...], taker: Branch) -> tuple[Branch, ...] | None:
    """Give a die's branches in order, once one has taken its faces from the others.

    Gives None if that leaves another with no faces, or with two runs of them.
    """
    branches = [taker]
    for other in others:
        left = [face for face in other.faces if face not in taker.faces]
        if not left or len(run := range(left[0], left[-1] + 1)) > len(left):
            return None
        branches.append(other._replace(faces=run))
    return tuple(sorted(branches, key=lambda it: it.faces[0]))
