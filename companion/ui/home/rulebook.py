"""A game's rulebook, to read a chapter at a time or to search."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.text.language import Language
from companion.engine.text.search import best_sentence, find_rules
from companion.engine.text.words import Entry, RuleText, Words
from companion.media import theme
from companion.ui.app.host import Host
from companion.ui.widgets.boxes import Card, Column, Grid, Row, Slot
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.diagram_view import with_legend
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Field, Icon, Text, caption, one_line

_LONGEST_QUERY = 60
_FIRST_FOUND = 4


def rule_parts(t: Language, rule: RuleText) -> list[Widget]:
    """Build the parts of a rule, each under a caption that says whose it is."""
    parts = (
        (t("The author's rule"), rule.author, None),
        (t("Our reading"), rule.reading, None),
        (t("This table's own"), rule.house, theme.WARNING),
    )
    return [_marked(mark, words, colour) for mark, words, colour in parts if words]


def worked_example(t: Language, rule: RuleText) -> list[Widget]:
    """Build a rule's example, with its diagram and whatever the pack lists under it."""
    mark = t("Example, by the usual rule") if rule.house else t("Example")
    parts = [_marked(mark, rule.example, skin.accent)] if rule.example else []
    if rule.diagram:
        parts.append(with_legend(rule.diagram))
    if rule.entries:
        parts.append(Grid(map(_entry, rule.entries), 330, most=2))
    return parts


def _entry(entry: Entry) -> Widget:
    return Column(
        Text(entry.name, colour=theme.GOLD, bold=True),
        Text(entry.about, "small", bold=True),
        *(Text(line, "small") for line in entry.lines),
        spacing=fit.dp(2),
        padding=fit.sizes.gap,
        edge=skin.edge,
    )


def _marked(mark: str, words: str, colour: theme.Colour | None = None) -> Widget:
    return Column(caption(mark, colour), Text(words), spacing=0, padding=(0, 0, fit.dp(12), 0))


class RulebookSheet:
    """The sheet that shows a rulebook, with a field to search it.

    It keeps its query and its chapter when it is built again.
    """

    def __init__(self, host: Host, words: Words) -> None:
        self._host, self._words, self._book = host, words, words.rulebook
        self._query = ""
        self._chapter: int | None = None
        self._field: Field | None = None

    def build(self) -> Page:
        t, was_typing = self._host.t, bool(self._field and self._field.focus)
        self._field = Field(self._query, t("Search by word or number"), _LONGEST_QUERY)
        self._field.bind(text=lambda _, text: self._search(text))
        self._field.focus = was_typing
        self._body = Slot()
        search = Row(self._field, Button("", partial(self._turn_to, None), "format_list_bulleted"))
        self._page = Page(
            t("Rulebook"),
            self._body,
            icon="book_open_variant",
            close=self._host.close_dialog,
            beside=None if fit.portrait else search,
        )
        if fit.portrait:
            self._page.add_widget(search, index=1)  # under the heading, clear of any keyboard
        else:
            search.size_hint_x = 2.5
        self._show()
        return self._page

    def _search(self, query: str) -> None:
        self._query = query
        self._show()

    def _turn_to(self, chapter: int | None) -> None:
        assert self._field
        self._chapter, self._field.text = chapter, ""
        self._show()

    def _show(self) -> None:
        if self._query.strip():
            found = find_rules(self._book, self._query)
            reasons = {number: self._reason(number) for number in found}
            self._body.show(list(reasons.items()), partial(self._results, reasons))
        elif self._chapter is None:
            self._body.show(None, self._contents)
        else:
            self._body.show(self._chapter, partial(self._whole_chapter, self._chapter))
        self._page.scroll.scroll_y = 1

    def _contents(self) -> Widget:
        t, book = self._host.t, self._book
        chapters = (
            Button(chapter.title, partial(self._turn_to, at), chapter.icon)
            for at, chapter in enumerate(book.chapters)
        )
        return Column(
            caption(t("How {game} goes", game=self._words.title())),
            *map(Text, book.opening),
            caption(t("Chapters")),
            Grid(chapters, 230, most=3),
        )

    def _whole_chapter(self, at: int) -> Widget:
        t, chapters = self._host.t, self._book.chapters
        if at + 1 < len(chapters):
            label = t("Next: {chapter}", chapter=chapters[at + 1].title)
            onward = Button(label, partial(self._turn_to, at + 1), "arrow_right")
        else:
            onward = self._way_back()
        chapter = chapters[at]
        return Column(
            Row(Icon(chapter.icon, skin.accent), Text(chapter.title, "heading", bold=True)),
            *map(self._rule, chapter.rules),
            onward,
        )

    def _way_back(self) -> Button:
        label = self._host.t("Back to the chapters")
        return Button(label, partial(self._turn_to, None), "arrow_up")

    def _results(self, reasons: dict[str, str]) -> Widget:
        """Build the results of a search, with the best rule open.

        Few of the rest are built, since the next letter replaces them.
        """
        t = self._host.t
        if not reasons:
            advice = t(
                "No rule has that. Try another word, or a rule's number, such as {number}.",
                number=next(iter(self._book.rules)),
            )
            return Column(Text(advice, colour=skin.muted), self._way_back())
        best, *others = reasons
        first, rest, more = others[: _FIRST_FOUND - 1], others[_FIRST_FOUND - 1 :], Column()

        def show_the_rest() -> None:
            more.hold(*(self._folded(number, reasons[number]) for number in rest))

        if rest:
            label = t.plural("{n} more rule", "{n} more rules", len(rest))
            more.hold(Button(label, show_the_rest, "chevron_down"))
        return Column(self._rule(best), *(self._folded(n, reasons[n]) for n in first), more)

    def _reason(self, number: str) -> str:
        rule = self._book.rules[number]
        return best_sentence(self._book, f"{rule.statement} {rule.example}", self._query)

    def _folded(self, number: str, reason: str) -> Widget:
        place = Column()
        words = Column(self._title(number), one_line(reason, "small", skin.muted), spacing=0)
        arrow = Icon("chevron_down", skin.muted)
        place.hold(Tile(words, arrow, tap=lambda: place.hold(self._rule(number))))
        return place

    def _rule(self, number: str) -> Widget:
        t, rule = self._host.t, self._book.rules[number]
        parts = rule_parts(t, rule)
        if rule.choices:
            parts.append(_marked(t("The table can choose"), rule.choices))
        stated = Grid(parts, 330, most=2 if rule.example else 1)
        return Card(self._title(number), stated, *worked_example(t, rule), edge=skin.edge)

    def _title(self, number: str) -> Widget:
        return Row(
            Text(number, colour=skin.accent, bold=True, snug=True),
            Text(self._book.rules[number].title, bold=True),
        )
