"""What takes the middle of every page for a while: a card, a checklist, the squad or the ending."""

from typing import NamedTuple

from companion.engine.rules.pictures import Picture
from companion.games.squad.art.emblems import portrait_or
from companion.games.squad.rules import steps
from companion.games.squad.rules.events import GameEnded
from companion.games.squad.rules.view import View
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.training import describe_form
from companion.games.squad.text.words import SquadWords
from companion.session.seat_screen import Item


class Card(NamedTuple):
    """A card under a `heading` and a `note`. Its `look` is a class of the style sheet.

    Its `title` and what is read `aloud` are large. The `lines` under their `caption` are its
    effects, or else things to do on the board, which can be ticked off.
    """

    look: str
    icon: str
    heading: str
    note: str
    title: str = ""
    aloud: tuple[str, ...] = ()
    caption: str = ""
    lines: tuple[str, ...] = ()
    are_chores: bool = False
    heroes: tuple[Item, ...] = ()
    picture: Picture | None = None


def card_on_show(words: SquadWords, view: View) -> Card | None:
    """Give the card that is being read, whoever answers it, or else the ending's."""
    t, names = words.t, words.names
    if view.ended:
        return _ending(words, view, view.ended)
    if (asked := view.being_read) is None:
        return None
    prompt, story = words.question(asked, view), t.of(names.config.story.name)
    told = prompt.title, prompt.aloud
    match asked.about:
        case steps.ReadCard(number, opener):
            whom = t("For everyone")
            if names.pack.events[number].target == "opener":
                whom = t("Only for: {player}", player=names.player(opener))
            if prompt.lines and names.config.options.event_effects == "manual":
                whom = ". ".join([whom, t("The app applies none of this: it is up to you.")])
            note = t("Daily event {number}", number=number)
            card = Card("midnight", "weather_night", t("Midnight"), note, *told, whom, prompt.lines)
            return card._replace(picture=names.pack.pictures.of("events", number))
        case steps.ReadChecklist() as step:
            card = Card("", "chess_pawn", prompt.title, "")
            if step.is_midnight:
                card = Card("midnight", "weather_night", t("Midnight"), prompt.title)
            return card._replace(lines=prompt.lines, are_chores=True)
        case steps.ReadStory() as step:
            chooser = t("{player} chooses", player=names.player(step.reader))
            note = chooser if len(prompt.labels) > 1 else t("Story card")
            card = Card("story", "book_open_page_variant", story, note, *told, lines=prompt.lines)
            return card._replace(picture=names.pack.pictures.of("story", step.card))
        case steps.ReadReminders():
            return Card("reminder", "bell_ring", prompt.title, words.moment(view), "", prompt.aloud)
        case steps.ChooseSquad():
            how, *placing = prompt.lines
            return Card("", "shield_account", prompt.title, how)._replace(
                caption=t("On the board"),
                lines=tuple(placing),
                are_chores=True,
                heroes=_heroes(names, view),
            )
    return None


def _heroes(names: SquadNames, view: View) -> tuple[Item, ...]:
    def hero(name: str) -> Item:
        form, weapon = view.gains[name][0].before, names.item(names.pack.heroes[name].weapon)
        title = " · ".join([names.figure(name), *map(names.hero_class, form.classes), weapon])
        return Item(title, describe_form(names, form), portrait_or(names.pack, name, ""))

    return tuple(map(hero, view.gains))


def _ending(words: SquadWords, view: View, ended: GameEnded) -> Card:
    t, names, story = words.t, words.names, words.names.config.story
    title = ": ".join([t("Victory"), names.camp(ended.winner)]) if ended.winner else t("No winner")
    told = () if ended.ending is None else (t.of(story.endings[ended.ending].text),)
    note = f"{t.of(story.name)} · {words.moment(view)}"
    return Card("ending", "trophy", t("The end"), note, title, told)
