"""What designers' own sheets leave unsaid, and how an import supplies it."""

from companion.engine.packs.drafts import Customs, ListDraft, Surroundings, text_in
from companion.engine.packs.vocabulary import Vocabulary
from companion.games.squad.packs.customs import cards, fighters, goods, tasks
from companion.games.squad.packs.customs.headings import HEADINGS, TITLES, VALUES
from companion.games.squad.packs.forms import FORMS


def _complete(draft: ListDraft, pack: Surroundings) -> None:
    if draft.name == "items" and "id" not in draft.given:
        goods.find_columns(draft, pack)
    for column in VALUES.keys() & FORMS[draft.name].columns:
        words = Vocabulary(VALUES[column])
        for cells in draft.rows.values():
            if word := words.find(text_in(cells, column), VALUES[column]):
                cells[column] = word
    match draft.name:
        case "events":
            cards.complete_events(draft, pack)
        case "trophies":
            cards.complete_trophies(draft, pack)
        case "items":
            goods.complete_items(draft, pack)
        case "heroes":
            fighters.read_arms(draft, pack, "weapon")
        case "figures":
            fighters.complete_figures(draft, pack)
        case "tasks":
            tasks.complete_tasks(draft, pack)
    cards.read_waiting_trophies(draft, pack)
    tasks.read_waiting_tasks(draft, pack)


CUSTOMS = Customs(
    HEADINGS,
    grouping={"figures": "side"},
    complete=_complete,
    titles=TITLES,
    mistaken_for={"sellers": "items", "sides": "figures"},
    first=("items", "figures"),
    in_parts=("items",),
)
