"""The win, at base or on points."""

from companion.rules.cyborg.events import Ended
from companion.ui.cyborg.context import Context
from companion.ui.cyborg.mat import Mat
from companion.ui.kit.boxes import Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.fit import fit
from companion.ui.kit.pages import Page
from companion.ui.kit.skin import skin
from companion.ui.kit.text import Text, caption


def ending_page(cx: Context, ended: Ended) -> Page:
    t, colour = cx.t, cx.colour(ended.winners[0])
    mats = Row(*(Mat(cx, seat, wide=True) for seat in ended.winners))
    for mat in mats.children:
        mat.size_hint_y, mat.height = None, fit.dp(170 if fit.compact else 340)
    best_first = sorted(cx.view.sheets, key=lambda sheet: -sheet.score)
    scores = " · ".join(f"{cx.names.player(it.seat)}: {it.score}" for it in best_first)
    return Page(
        t("The end"),
        caption(t("Victory"), skin.accent, align="center"),
        Text(cx.desk.words.event(ended), "aloud", colour, bold=True, align="center"),
        mats,
        Text(scores, colour=skin.muted, align="center") if ended.on_points else None,
        icon="trophy",
        note=cx.desk.words.moment(cx.view),
        close=cx.desk.close_page,
        beside=Button(t("Recap"), cx.desk.show_recap, "chart_line", look="main", snug=True),
        centred=True,
        edge=colour,
    )
