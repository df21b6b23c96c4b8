"""The branching record of a storyline's main tasks, read off its tasks and cards (K37)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import StoryCard
from companion.games.squad.rules.effects import Clause, OfferTask, possible
from companion.games.squad.rules.goals import Done
from companion.games.squad.rules.view import View

Status = Literal["done", "open", "ahead", "passed-by"]


class Branch(NamedTuple):
    """One task in the tree.

    `depth` counts the tasks that lead to it.
    """

    task: str
    depth: int
    status: Status


def task_tree(config: Config, view: View) -> list[Branch]:
    """Lay a storyline's main tasks out as a tree.

    Each task stands under the one that leads to it. Where branches meet, under the live one.
    """
    cards, tasks = config.story.cards, config.pack.tasks

    def offered(clauses: tuple[Clause, ...]) -> list[str]:
        return [each.task for each in possible(clauses) if isinstance(each, OfferTask)]

    def from_card(card: StoryCard, is_live: bool) -> Iterator[tuple[str, bool]]:
        yield from ((task, is_live) for task in offered(card.clauses))
        chosen = [choice for choice in card.choices if choice in view.told]
        for choice in card.choices:
            yield from from_card(cards[choice], is_live and (choice in chosen or not chosen))

    def after(task: str, is_live: bool) -> Iterator[tuple[str, bool]]:
        yield from ((each, is_live) for each in offered(tasks[task].reward))
        for card in cards.values():
            if Done(task) in card.when:
                yield from from_card(card, is_live)

    def grow(task: str, is_live: bool, above: tuple[str, ...]) -> Iterator[Branch]:
        if task in above or not tasks[task].is_main:
            return
        yield Branch(task, len(above), _status(view, task) if is_live else "passed-by")
        for following, is_still_live in after(task, is_live):
            yield from grow(following, is_still_live, (*above, task))

    roots = [(task, True) for task in config.story.tasks]
    for card in cards.values():
        if card.when and not any(isinstance(each, Done) for each in card.when):
            roots += from_card(card, True)
    branches = [branch for task, is_live in roots for branch in grow(task, is_live, ())]
    ranked = sorted(range(len(branches)), key=lambda n: (branches[n].status != "passed-by", n))
    kept = {branches[n].task: n for n in ranked}
    return [branch for n, branch in enumerate(branches) if kept[branch.task] == n]


def _status(view: View, task: str) -> Status:
    if task in view.tasks:
        return "open"
    return "done" if task in view.finished_tasks else "ahead"
