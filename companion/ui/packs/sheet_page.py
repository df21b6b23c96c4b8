"""One sheet of an import: which list it is for, which column is which, and its encoding."""

from collections.abc import Callable, Mapping
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.packs.vocabulary import Vocabulary
from companion.engine.text.language import capitalised
from companion.media import theme
from companion.ui.packs.job_screen import JobScreen
from companion.ui.packs.labels import brief, label
from companion.ui.widgets.boxes import Column, Flow, Grid, Row, filling_its_row
from companion.ui.widgets.buttons import Action, Button, Tile
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Field, Icon, Text, one_line
from companion.workshop.packs.answers import LEFT_OUT
from companion.workshop.packs.columns import OwnColumn, meanings_in
from companion.workshop.packs.import_plan import ImportPlan, PlannedSheet

_ENCODINGS = ("cp1251", "cp866", "koi8_r", "mac_cyrillic", "cp1252", "cp1250", "utf_8", "utf_16")
_LONGEST_ENCODING = 30
_LONGEST_CELL = 60


class SheetPage:
    """The page that shows a sheet's first rows, and takes its owner's answers.

    `done` accepts the sheet as it is shown, and `close` only leaves the page.
    """

    def __init__(
        self, room: JobScreen, plan: ImportPlan, sheet: PlannedSheet, done: Action, close: Action
    ) -> None:
        self._room, self._host, self._plan, self._sheet = room, room.host, plan, sheet
        self._format, self._done, self._close = plan.pack.format, done, close

    def build(self) -> Widget:
        t, sheet, source = self._host.t, self._sheet, self._sheet.source
        each = sheet.columns.each if sheet.columns else []
        tiles = [self._column(x, it) for x, it in enumerate(each) if it.heading or it.samples]
        goal = label(t, self._format, sheet.list) if sheet.list else t("Left out")
        is_stuck = sheet.list and sheet.columns and not sheet.columns.is_list
        jobs = [
            Button(t("List: {name}", name=goal), self._offer_lists, "format_list_bulleted")
            if sheet.list
            else None,
            Button(source.encoding, self._offer_encodings, "translate")
            if source.encoding
            else None,
            Button(t("Done"), None if is_stuck else self._done, "check", look="main"),
        ]
        return Page(
            brief(source.name, _LONGEST_CELL),
            self._request(),
            self._lists() if each and not sheet.list else None,
            Grid(tiles, 170),
            icon="table",
            note=t("The pack remembers your answers for the next import."),
            close=self._close,
            foot=Row(*jobs),
        )

    def _request(self) -> Widget:
        t, sheet = self._host.t, self._sheet
        if sheet.columns is None:
            problem = sheet.source.problem
            words = t.explain(problem) if problem else t("This sheet is empty.")
        elif not sheet.list:
            return Text(t("Which list is it for?"), bold=True)
        elif not sheet.columns.is_list:
            words = t("Which column is which? Tap the one with the names, and then the others.")
        elif sheet.is_in_doubt:
            words = t("Is a marked column the text or the weapon? Tap it, or it will be left out.")
        else:
            return Text(t("Tap a column to say what it holds."))
        return Text(words, colour=theme.WARNING)

    def _column(self, place: int, column: OwnColumn) -> Widget:
        t, sheet = self._host.t, self._sheet
        heading = brief(column.heading, _LONGEST_CELL) or t("Column {n}", n=place + 1)
        meaning, colour = t("Not used"), theme.WARNING if column.is_doubtful else skin.muted
        if column.meaning:
            meaning, colour = self._called(column.meaning), skin.accent
        elif column.meaning == LEFT_OUT:
            meaning = t("Left out")
        verdict = Row(Icon("arrow_right", colour, 16), Text(meaning, "small", colour, bold=True))
        words = Column(
            Text(heading, bold=True),
            verdict if sheet.list else None,
            *(one_line(brief(it, _LONGEST_CELL), "small", skin.muted) for it in column.samples),
            spacing=0,
            pos_hint={"top": 1},
        )
        ask = partial(self._offer_meanings, place, heading) if sheet.list else None
        edge = skin.tone(theme.WARNING) if column.is_doubtful else None
        return filling_its_row(Tile(words, tap=ask, about=place, edge=edge, grow=True))

    def _called(self, column: str) -> str:
        """Name one of our columns. One that only an import reads has its words in the customs."""
        t, it, name = self._host.t, self._format, self._sheet.list
        form = it.forms[name]
        if stem := next((each for each in form.columns if column in form.spellings(each)), ""):
            return f"{label(t, it, stem)} {column.removeprefix(stem).strip('_').upper()}".strip()
        russian = Vocabulary(it.customs.headings[name]).in_russian(column, [column])
        return capitalised(russian) if t.code == "ru" else label(t, it, column)

    def _lists(self) -> Widget:
        t, sheet = self._host.t, self._sheet
        names = {name: label(t, self._format, name) for name in self._format.forms}
        names |= {LEFT_OUT: t("Leave it out")} if sheet.list else {}
        return self._options(names, sheet.list or None, partial(self._plan.set_list, sheet))

    def _offer_lists(self) -> None:
        self._offer(self._host.t("Which list is it for?"), self._lists())

    def _offer_meanings(self, place: int, heading: str) -> None:
        t, sheet = self._host.t, self._sheet
        assert sheet.columns
        names = {it: self._called(it) for it in meanings_in(self._format, sheet.list)}
        names[LEFT_OUT] = t("Leave it out")
        answer = partial(self._plan.set_column, sheet, place)
        options = self._options(names, sheet.columns.each[place].meaning, answer)
        self._offer(t("What is in '{column}'?", column=heading), options)

    def _offer_encodings(self) -> None:
        t, answer = self._host.t, partial(self._plan.set_encoding, self._sheet)
        field = Field("", t("Another encoding"), _LONGEST_ENCODING)

        def take(*_: object) -> None:
            field.focus = False
            if name := field.text.strip():
                self._give(answer, name)

        field.bind(on_text_validate=take)
        usual = self._options({it: it for it in _ENCODINGS}, self._sheet.source.encoding, answer)
        self._offer(t("Encoding"), Column(usual, Row(field, Button(t("OK"), take, snug=True))))

    def _options(
        self, names: Mapping[str, str], chosen: str | None, answer: Callable[[str], None]
    ) -> Widget:
        return Flow(
            Button(
                name,
                partial(self._give, answer, word),
                look="chosen" if word == chosen else "plain",
                snug=True,
            )
            for word, name in names.items()
        )

    def _offer(self, title: str, options: Widget) -> None:
        self._host.open_dialog(title, options, icon="table")

    def _give(self, answer: Callable[[str], None], word: str) -> None:
        self._host.close_dialog()
        self._room.run(partial(answer, word), lambda _: None)
