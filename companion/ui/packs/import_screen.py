"""What an import will add, change and remove, shown before anything is written."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.packs.findings import Finding
from companion.engine.text.language import Language
from companion.media import theme
from companion.ui.app.host import Host
from companion.ui.packs.findings import finding_list
from companion.ui.packs.job_screen import JobScreen
from companion.ui.packs.labels import brief, label
from companion.ui.packs.sheet_page import SheetPage
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Action, Button, Choice, Tile
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, caption, one_line
from companion.workshop.packs.import_plan import ImportPlan, PlannedSheet
from companion.workshop.packs.importing import Difference

_MOST_NAMED = 4
_LONGEST_NAME = 80


class ImportScreen(JobScreen):
    """The screen of one import, which begins with any sheet that it must ask about."""

    def __init__(self, host: Host, plan: ImportPlan, back: Action) -> None:
        super().__init__(host)
        self._plan, self._back = plan, back
        is_lone = len(plan.sheets) == 1 and plan.sheets[0].columns and not plan.sheets[0].list
        self._asked = plan.sheets[0].source.name if is_lone else self._next_in_doubt()

    def page(self) -> Widget:
        t, plan = self.host.t, self._plan
        if sheet := next((it for it in plan.sheets if it.source.name == self._asked), None):
            show_all = partial(self._ask_about, None)
            return SheetPage(self, plan, sheet, partial(self._settle, sheet), show_all).build()
        sheets = Column(caption(t("Your sheets")), Paged(plan.sheets, self._sheet, each=8, most=1))
        ways = {False: t("Replace"), True: t("Merge")}
        carry_out = partial(self.run, plan.carry_out, lambda _: self._back())
        return Page(
            t("Import"),
            Grid([Column(*self._outcome()), sheets], 340, most=2),
            icon="file_import",
            note=t("Nothing has changed yet. Merge keeps the rows that yours do not replace."),
            close=self._back,
            beside=Button("", partial(self._do, plan.read), "refresh"),
            foot=Row(
                Choice(ways, plan.merge, lambda way: self._do(partial(plan.set_merge, way)), 60),
                Button(t("Import it"), carry_out if plan.is_ready else None, "check", look="main"),
            ),
        )

    def _do(self, work: Callable[[], None]) -> None:
        self.run(work, lambda _: None)

    def _next_in_doubt(self) -> str | None:
        return next((it.source.name for it in self._plan.sheets if it.is_in_doubt), None)

    def _ask_about(self, name: str | None) -> None:
        self._asked = name
        self.redraw()

    def _settle(self, sheet: PlannedSheet) -> None:
        leave_out = partial(self._plan.leave_out_doubtful, sheet)
        self.run(leave_out, lambda _: setattr(self, "_asked", self._next_in_doubt()))

    def _outcome(self) -> list[Widget | None]:
        t, plan, change = self.host.t, self._plan, self._plan.change
        if not any(it.list for it in plan.sheets):
            return [caption(t("Not imported")), Text(t("Tap a sheet to say which list it is for."))]
        notes = [caption(t("Notes")), self._findings(change.notes)] if change.notes else []
        if change.faults:
            advice = Text(t("Name the columns, or mend the file and read it again."), "small")
            faults = self._findings(change.faults)
            return [caption(t("Not imported"), theme.WARNING), advice, faults, *notes]
        changes = [self._difference(*it) for it in change.differences.items() if any(it[1])]
        to_mend = caption(t("Other lists must now be mended:"), theme.WARNING)
        return [
            caption(t("What will change")),
            Text(t("Notes below: {n}", n=len(change.notes)), "small", skin.muted)
            if notes
            else None,
            *(changes or [Text(t("The pack has all of this already."))]),
            *([to_mend, finding_list(t, change.to_mend)] if change.to_mend else []),
            *notes,
        ]

    def _findings(self, findings: Sequence[Finding]) -> Widget:
        return finding_list(self.host.t, [*map(self._captioned, findings)], self._way_to)

    def _captioned(self, finding: Finding) -> Finding:
        """Call a column that the sheet lacks, and its keyword, what the sheet's page would."""
        it, problem = self._plan.pack.format, finding.problem
        column = str(problem.values.get("column"))
        if not any(column in form.columns for form in it.forms.values()):
            return finding
        values = problem.values | {"column": label(self.host.t, it, column)}
        if (keyword := str(values.get("value"))) in it.words:
            values["value"] = label(self.host.t, it, keyword)
        return replace(finding, problem=UserError(problem.sentence, **values))

    def _way_to(self, finding: Finding) -> Action | None:
        is_ours = any(it.source.name == finding.file for it in self._plan.sheets)
        return partial(self._ask_about, finding.file) if is_ours else None

    def _difference(self, name: str, rows: Difference) -> Widget:
        t, title = self.host.t, label(self.host.t, self._plan.pack.format, name)
        lines = (
            one_line(f"{words}: {', '.join(names[:_MOST_NAMED])}{_more(names)}", "small", colour)
            for words, names, colour in _kinds(t, rows)
        )
        words = Column(Text(title, bold=True), *lines, spacing=0)
        whole = partial(self._list_rows, title, rows)
        return Tile(words, Icon("chevron_right", skin.muted), tap=whole, about=name)

    def _list_rows(self, title: str, rows: Difference) -> None:
        def line(name: str) -> Widget:
            return Text(brief(name, _LONGEST_NAME), "small")

        parts = (
            Column(caption(words, colour), Paged(names, line, each=20, least=200))
            for words, names, colour in _kinds(self.host.t, rows)
        )
        self.host.open_dialog(title, *parts, icon="format_list_bulleted")

    def _sheet(self, sheet: PlannedSheet) -> Widget:
        t, source = self.host.t, sheet.source
        each = sheet.columns.each if sheet.columns and sheet.list else []
        unused = ", ".join(brief(it.heading) for it in each if it.heading and not it.meaning)
        goal = label(t, self._plan.pack.format, sheet.list) if sheet.list else t("Left out")
        remarks = [
            t.explain(source.problem) if source.problem else "",
            t("Say which column is which.") if sheet.is_in_doubt else "",
            t("Not used: {columns}", columns=unused) if unused else "",
            t("Read as '{name}'. Are the letters right?", name=source.encoding)
            if source.encoding and not source.problem
            else "",
        ]
        is_amiss = sheet.is_in_doubt or not sheet.list
        words = Column(
            Text(brief(source.name, _LONGEST_NAME), bold=True),
            Text(goal, "small", theme.WARNING if is_amiss else skin.accent, bold=True),
            *(Text(it, "small", skin.muted) for it in remarks if it),
            spacing=0,
        )
        ask = partial(self._ask_about, source.name)
        return Tile(words, Icon("pencil", skin.muted), tap=ask)


def _kinds(t: Language, rows: Difference) -> list[tuple[str, list[str], theme.Colour]]:
    kinds = (
        (t("To add ({n})", n=len(rows.added)), rows.added, skin.ink),
        (t("To change ({n})", n=len(rows.changed)), rows.changed, skin.ink),
        (t("To remove ({n})", n=len(rows.removed)), rows.removed, theme.WARNING),
    )
    return [kind for kind in kinds if kind[1]]


def _more(names: list[str]) -> str:
    return ", …" * (len(names) > _MOST_NAMED)
