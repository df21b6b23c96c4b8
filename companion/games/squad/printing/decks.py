"""The daily events, the tasks and the story cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.engine.rules.pictures import BACKS, Pictures, icon_of
from companion.games.squad.rules.content import DailyEvent, StoryCard, Task
from companion.games.squad.rules.effects import Cause
from companion.games.squad.text.effects import describe, describe_all, describe_reward
from companion.games.squad.text.goals import describe_goal, describe_terms
from companion.games.squad.text.names import SquadNames
from companion.media import theme
from companion.workshop.printing.parts import Card, Face


def every_card(stories: Sequence[SquadNames]) -> Iterator[Card]:
    pack = stories[0].pack
    yield from (event_card(stories[0], event) for event in pack.events.values())
    yield from (task_card(stories, task) for task in pack.tasks.values())
    for names in stories:
        yield from (story_card(names, card) for card in names.config.story.cards.values())


def event_card(names: SquadNames, event: DailyEvent) -> Card:
    t = names.t
    openers = {"squad": t("If the squad opens it —"), "faction": t("If a faction opens it —")}
    facts = [t("For its opener alone.")] if event.target == "opener" else []
    for clause in event.clauses:
        effect = describe(names, clause.effect, Cause("card"))
        facts.append(f"{openers.get(clause.opener or '', '')} {effect}")
    kind = Face(t("Daily event {number}", number=event.number), "weather_night", theme.ROSE)
    back = Face(t("The daily event"), kind.icon, kind.colour)
    card = Card(kind, t.of(event.title), t.of(event.text), tuple(facts), back)
    return _illustrated(card, names.pack.pictures, "events", event.number)


def task_card(stories: Sequence[SquadNames], task: Task) -> Card:
    own = [names for names in stories if names.config.story.offers(task.id)]
    names = own[0] if len(own) == 1 else stories[0]
    t = names.t
    label = t("Main task") if task.is_main else t("Repeats") if task.repeatable else t("Side task")
    goal = [terms] if (terms := describe_terms(names, task)) else []
    facts = (*goal, t("Reward: {effects}", effects=describe_reward(names, task)))
    kind = Face(label, "clipboard_check", theme.GOLD)
    card = Card(kind, t.of(task.title), t.of(task.text), facts)
    return _illustrated(card, names.pack.pictures, "tasks", task.id)


def story_card(names: SquadNames, card: StoryCard) -> Card:
    t = names.t
    when = "; ".join(describe_goal(names, each) for each in card.when) or t("if it is chosen")
    facts = [t("When: {trigger}", trigger=when), describe_all(names, card.clauses, Cause("story"))]
    if card.choices:
        chooser = names.side(card.reader) if card.reader else t("Its reader")
        ways = " / ".join(map(names.story_card, card.choices))
        facts.append(t("{who} chooses: {ways}", who=chooser, ways=ways))
    kind = Face(t.of(names.config.story.name), "book_open_page_variant", theme.EFFECT)
    plain = Card(kind, t.of(card.title), t.of(card.text), tuple(facts))
    return _illustrated(plain, names.pack.pictures, "story", card.id)


def _illustrated(card: Card, pictures: Pictures, list_name: str, key: str | int) -> Card:
    """Give a card its row's picture or icon, and its deck's back."""
    icon, back = icon_of(pictures.emblem(list_name, key, card.kind.icon)), card.back or card.kind
    return replace(
        card,
        kind=replace(card.kind, icon=icon),
        back=replace(back, icon=pictures.emblem(BACKS, list_name, back.icon)),
        picture=pictures.of(list_name, key),
    )
