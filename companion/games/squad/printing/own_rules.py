"""The rulebook as it is printed: with the storylines and counts of the pack in the box."""

from dataclasses import replace

from companion.engine.text.language import Language
from companion.engine.text.words import Rulebook
from companion.games.squad.rules.config import Options
from companion.games.squad.rules.content import Pack
from companion.games.squad.text.contents import table_rulebook


def own_rulebook(t: Language, pack: Pack) -> Rulebook:
    """Give the rulebook, with each sentence that tells of the built-in pack told of this one."""
    book = table_rulebook(t, pack, Options())
    stories = ", ".join(t.of(story.name) for story in pack.storylines.values())
    districts = pack.map.districts.values() if pack.map else ()
    tiers = ", ".join(t.of(each.name) for each in districts if each.tier == each.id)
    told = {
        "K1": t("Storylines: {names}. Each is set out after the rules.", names=stories),
        "K3": t(
            "Heroes in the squad: {n}. They all belong to one player, and the rest take the "
            "storyline's factions.",
            n=len(pack.heroes),
        ),
        "K11": t(
            "Each midnight brings a daily event, for everyone or for its opener alone. Cards in "
            "the deck: {n}.",
            n=len(pack.events),
        ),
    }
    if tiers:
        told["K22"] = t(
            "The city's tiers: {names}. No figure or bullet crosses a line between them. Only the "
            "police cruiser does.",
            names=tiers,
        )
    rules = {**book.rules, **{n: replace(book.rules[n], author=text) for n, text in told.items()}}
    rules["K1"] = replace(rules["K1"], title=t("Choosing a storyline"))
    winning = t(
        "Each storyline's endings say who wins. The squad loses with its last hero. Each "
        "storyline has a last day, and the table may stop sooner and name the result."
    )
    rules["K2"] = replace(rules["K2"], reading=winning)
    opening = t(
        "One player leads a squad of heroes through the city, and the others run the factions "
        "that stand in its way. The storyline says what each side must do to win."
    )
    return replace(book, opening=(opening, *book.opening[1:]), rules=rules)
