"""The sheet on which a cell's effects or goals are chosen, with no syntax to learn."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.packs.phrases import Branch, Script, Value
from companion.engine.text.language import capitalised
from companion.media import theme
from companion.ui.app.host import Host
from companion.ui.widgets.boxes import Column, Flow, Grid, Row
from companion.ui.widgets.buttons import Action, Button, Choice, Look
from companion.ui.widgets.keypads import NumberPad
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, caption
from companion.workshop.packs.choosing import Addition, Chooser, Path

_ON_A_PAGE = 40
_ICONS = {None: "", "die": "dice_multiple", "choice": "call_split", "condition": "help_rhombus"}


class PhraseSheet:
    """Shows a cell as the sentences that players will read, with a button for each part.

    `write` is given the cell after every change, so closing the sheet loses nothing.
    """

    def __init__(
        self, host: Host, title: str, chooser: Chooser, write: Callable[[str], None]
    ) -> None:
        self._host, self._title, self._chooser, self._write = host, title, chooser, write
        self._overview: Page | None = None

    def open(self) -> None:
        if self._chooser.cell.strip():
            self._show()
        else:
            self._ask_verb(())

    def _show(self) -> None:
        self._write(self._chooser.cell)
        self._host.open_sheet(self._sentences)

    def _changing(self, change: Callable[..., None], *what: object) -> Action:
        def act() -> None:
            change(*what)
            self._show()

        return act

    def _sentences(self) -> Page:
        t, chooser, close = self._host.t, self._chooser, self._host.close_dialog
        undo = self._changing(chooser.undo) if chooser.can_undo else None
        page = Page(
            self._title,
            self._warning(chooser.fault),
            *self._script((), chooser.script),
            self._adder(()),
            icon="gesture_tap",
            close=close,
            foot=Row(
                Button(t("Undo"), undo, "undo", snug=True),
                Button(t("Done"), close, "check", look="main"),
            ),
        )
        if self._overview:
            page.scroll.scroll_y = self._overview.scroll.scroll_y
        self._overview = page
        return page

    def _warning(self, fault: UserError | None) -> Widget | None:
        return fault and Text(capitalised(self._host.t.explain(fault)), colour=theme.WARNING)

    def _script(self, branch: Path, script: Script) -> list[Widget]:
        return [self._phrase((*branch, at)) for at in range(len(script))]

    def _adder(self, branch: Path) -> Widget | None:
        if not next(self._chooser.additions(branch), None):
            return None
        label = self._host.t("Add here") if branch else self._host.t("Add")
        return Button(label, partial(self._ask_verb, branch), "plus", snug=True, about=branch)

    def _phrase(self, path: Path) -> Widget:
        t, chooser = self._host.t, self._chooser
        phrase, wording = chooser.phrase(path), chooser.wording(path)
        sentence = wording.title if wording.holds else chooser.book.say(phrase)
        remove = self._changing(chooser.remove, path)
        cross = Button("", remove, "delete", colour=theme.WARNING, about=path)
        parts = [self._part(path, it) for it in wording.blanks if chooser.is_open(path, it)]
        branch_out = self._changing(chooser.add_branch, path)
        return Column(
            Row(Text(sentence, bold=True), cross),
            Flow(parts) if parts else None,
            *(self._branch((*path, n), it) for n, it in enumerate(phrase.branches)),
            Button(t("One more outcome"), branch_out, "source_branch_plus", snug=True, about=path)
            if chooser.can_branch(path)
            else None,
            edge=skin.accent if wording.holds else skin.edge,
            padding=fit.sizes.gap,
        )

    def _part(self, path: Path, key: str) -> Widget:
        blank = self._chooser.wording(path).blanks[key]
        value = self._chooser.phrase(path).values.get(key)
        label = blank.options.get(value) or blank.label(value)
        ask = partial(self._ask_values, path, [key])
        return Button(label, ask, note=blank.title, snug=True, about=(path, key))

    def _branch(self, branch: Path, it: Branch) -> Widget:
        t, chooser = self._host.t, self._chooser
        holds, head = chooser.wording(branch[:-1]).holds, []
        if holds == "die":
            ask = partial(self._ask_faces, branch, it.faces)
            head.append(Button(_span(it.faces), ask, "dice_multiple", look="chosen", snug=True))
        elif holds == "choice":
            head.append(caption(t("Or") if branch[-1] else t("Either"), snug=True))
        drop = None
        if chooser.can_remove_branch(branch):
            remove = self._changing(chooser.remove_branch, branch)
            drop = Button("", remove, "minus", colour=theme.WARNING, about=branch)
        state = Text("" if it.script else t("Nothing happens"), colour=skin.muted)
        inner = Column(*self._script(branch, it.script), padding=(2 * fit.sizes.margin, 0, 0, 0))
        return Column(Row(*head, state, self._adder(branch), drop), inner if it.script else None)

    def _ask(
        self, title: str, content: Callable[[], Widget], note: str = "", *, is_new: bool = False
    ) -> None:
        """Put a question. Closing one about a phrase that `is_new` takes the phrase away again."""
        close = self._changing(self._chooser.undo) if is_new else self._show

        def page() -> Page:
            return Page(title, content(), icon="gesture_tap", note=note, close=close)

        self._host.open_sheet(page)

    def _ask_verb(self, branch: Path) -> None:
        book, additions = self._chooser.book, list(self._chooser.additions(branch))

        def button(addition: Addition) -> Widget:
            wording = book.verbs[addition.phrase.verb]
            note = "" if wording.holds else book.say(addition.phrase)
            icon = _ICONS[wording.holds]
            return Button(wording.title, partial(self._add, addition), icon, note=note)

        self._ask(self._title, lambda: Grid(map(button, additions), 175 * fit.text, 4))

    def _add(self, addition: Addition) -> None:
        self._chooser.add(addition)
        blanks = self._chooser.wording(addition.path).blanks
        asked = [key for key, blank in blanks.items() if blank.is_asked]
        self._ask_values(addition.path, asked, is_new=True)

    def _ask_values(self, path: Path, keys: Sequence[str], *, is_new: bool = False) -> None:
        """Ask for each of these blanks in turn, but for any that leaves no choice."""
        t, chooser = self._host.t, self._chooser
        if not (keys := [key for key in keys if chooser.is_open(path, key)]):
            return self._show()
        key, phrase = keys[0], chooser.phrase(path)
        blank, present = chooser.wording(path).blanks[key], phrase.values.get(key)
        options, sentence = list(chooser.options(path, key)), chooser.book.say(phrase)

        def take(value: Value | None) -> None:
            try:
                chooser.fill(path, key, value, amends=is_new)
            except UserError as fault:
                return key_in(fault)
            return self._ask_values(path, keys[1:], is_new=is_new)

        def key_in(fault: UserError | None = None) -> None:
            pad = partial(self._number_pad, blank.numbers, present, take, fault)
            self._ask(blank.title, pad, sentence, is_new=is_new)

        def button(value: Value | None) -> Widget:
            look: Look = "chosen" if value == present else "plain"
            return Button(blank.options[value], partial(take, value), look=look)

        def content() -> Widget:
            longest = max(len(blank.options[it]) for it in options)
            least = (80 if longest < 7 else 175) * fit.text
            return Column(
                Paged(options, button, each=_ON_A_PAGE, least=least, most=6),
                Button(t("Another number…"), key_in, "dialpad") if blank.numbers else None,
            )

        return self._ask(blank.title, content, sentence, is_new=is_new)

    def _number_pad(
        self,
        numbers: range,
        present: Value | None,
        take: Callable[[int], None],
        fault: UserError | None,
    ) -> Widget:
        t, start = self._host.t, present if isinstance(present, int) else 0
        sign = -1 if start < 0 else 1

        def choose_sign(chosen: int) -> None:
            nonlocal sign
            sign = chosen

        return Column(
            self._warning(fault),
            Choice({1: "+", -1: "−"}, sign, choose_sign) if numbers.start < 0 else None,
            NumberPad(abs(start) or 1, t("OK"), lambda size: take(sign * size)),
        )

    def _ask_faces(self, branch: Path, present: range) -> None:
        def button(faces: range) -> Widget:
            choose = self._changing(self._chooser.set_faces, branch, faces)
            return Button(_span(faces), choose, look="chosen" if faces == present else "plain")

        runs = self._chooser.face_options(branch)
        self._ask(self._host.t("On which faces"), lambda: Grid(map(button, runs), 80, 6))


def _span(faces: range) -> str:
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])
