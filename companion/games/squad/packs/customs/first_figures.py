"""The figures that each faction starts with, from a designer's column of counts."""

from companion.engine.errors import UserError
from companion.engine.packs.drafts import ListDraft, Surroundings, text_in
from companion.engine.packs.lists import MEMO
from companion.games.squad.rules.content import SQUAD

_COUNT, _WRITTEN = f"{MEMO}count", f"{MEMO}figures"
_COUNTS = {str(n) for n in range(21)}


def set_first_figures(draft: ListDraft, pack: Surroundings) -> None:
    """Write the counts into each storyline whose first figures its designer has not chosen.

    What an import wrote there, the next one writes anew, so it never names a figure that is gone.
    """
    stories = [
        it for it in pack.lists["storylines"] if text_in(it, "figures") in ("", it.get(_WRITTEN))
    ]
    if "count" in draft.columns:
        _take_counts(draft, is_wanted=bool(stories) and "id" not in draft.given)
    is_counted = any(cells.get(_COUNT) for cells in draft.rows.values())
    first = _first_figures(draft, pack) if is_counted else ""
    for story in stories:
        for column in ("figures", _WRITTEN):
            pack.put("storylines", story, column, first)


def _take_counts(draft: ListDraft, *, is_wanted: bool) -> None:
    """Keep the counts for later imports. If they are of no use, the column stays the owner's."""
    heading = draft.columns.pop("count")
    is_taken = is_wanted and {it.get("count") or "1" for it in draft.rows.values()} <= _COUNTS
    column = _COUNT if is_taken else heading
    draft.columns[column] = heading
    for cells in draft.written.values():
        cells[column] = cells.pop("count", "")
    if is_taken:
        problem = UserError(
            "the column '{own}' gives the figures that each faction starts with.", own=heading
        )
        draft.note(problem)


def _first_figures(draft: ListDraft, pack: Surroundings) -> str:
    """Write a storyline's cell of figures. A leader comes by himself, and no count means one."""
    sides = pack.ids("sides")
    first: dict[str, list[str]] = {}
    for cells in draft.rows.values():
        key, side = text_in(cells, "id").lower(), text_in(cells, "side")
        if side in sides and side != SQUAD:
            count = int(cell) if (cell := text_in(cells, _COUNT)) in _COUNTS else 1
            is_leader = key == text_in(sides[side], "leader").lower()
            first.setdefault(side, []).extend([] if is_leader else [key] * count)
    return "; ".join(" ".join([f"{side}:", *keys]) for side, keys in first.items())
