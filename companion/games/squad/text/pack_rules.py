"""The rules that tell of what a pack has: its storylines, its counts and its city."""

from companion.engine.text.language import Language
from companion.engine.text.words import Entry, RuleText
from companion.games.squad.rules.content import Pack, Storyline
from companion.games.squad.rules.gear import has_magazine
from companion.games.squad.text.dice import how_to_roll, span


def storylines(t: Language, pack: Pack) -> RuleText:
    def entry(story: Storyline) -> Entry:
        players = t("Players: {range}", range=span(story.fewest_players, story.most_players))
        return Entry(t.of(story.name), players, tuple(filter(None, [t.of(story.text)])))

    return RuleText(
        t("A game follows one storyline, which says who takes part and what each side must do."),
        entries=tuple(map(entry, pack.storylines.values())),
    )


def seats(t: Language, pack: Pack) -> RuleText:
    stories = pack.storylines.values()
    fewest, most = min(it.fewest_players for it in stories), max(it.most_players for it in stories)
    return RuleText(
        t(
            "Heroes in the squad: {n}. They all belong to one player, and the rest take the "
            "storyline's factions.",
            n=len(pack.heroes),
        ),
        t("Players: {range}. One player may have several factions.", range=span(fewest, most)),
    )


def daily_events(t: Language, pack: Pack) -> str:
    if not pack.events:
        return t("Your pack has no daily events, so midnight brings none.")
    return t(
        "Each midnight brings a daily event, for everyone or for its opener alone. Cards in "
        "the deck: {n}.",
        n=len(pack.events),
    )


def tiers(t: Language, pack: Pack) -> RuleText:
    districts = pack.map.districts.values() if pack.map else ()
    names = [t.of(each.name) for each in districts if each.tier == each.id]
    if len(names) < 2:
        return RuleText(
            t(
                "If a city has tiers, no figure or bullet crosses a line between them. Only the "
                "police cruiser does."
            )
        )
    return RuleText(
        t(
            "The city's tiers: {names}. No figure or bullet crosses a line between them. Only the "
            "police cruiser does.",
            names=", ".join(names),
        )
    )


def ammunition(t: Language, pack: Pack) -> RuleText:
    told = [
        t(
            "A weapon with an empty magazine needs reloading. Special ammunition changes "
            "damage or accuracy. Armour lowers damage, never below 1."
        )
    ]
    if any(it.kind == "weapon" and not has_magazine(pack, it.id) for it in pack.items.values()):
        told.append(t("A weapon with no magazine never reloads, and takes no special ammunition."))
    return RuleText(reading=" ".join(told))


def trophies(t: Language, pack: Pack) -> RuleText:
    holds = t(
        "A chest or an electronic lock holds a trophy, which may be blue but never red. Trophies "
        "in the table: {n}.",
        n=len(pack.trophies),
    )
    opening = t("A hero on its cell or beside it opens it, once. A lock needs enough intellect.")
    return RuleText(holds, f"{opening} {how_to_roll(t, len(pack.trophies))}".strip())
