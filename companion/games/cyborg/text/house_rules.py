"""House rules in words. A rule is described from its data, so the two cannot differ."""

from companion.engine.rules.house_rules import HouseRule, Term
from companion.engine.rules.protocol import OK
from companion.engine.text import house_rules
from companion.engine.text.language import capitalised
from companion.engine.text.phrases import listed, quoted
from companion.engine.text.words import Prompt
from companion.games.cyborg.rules.content import KINDS, LOCATIONS, SECTIONS
from companion.games.cyborg.rules.events import RuleApplied
from companion.games.cyborg.rules.house_rules import count_of, whom_of
from companion.games.cyborg.rules.steps import ReadRule
from companion.games.cyborg.text.names import CyborgNames, PrintedNames


def statement(names: PrintedNames, rule: HouseRule[Term]) -> str:
    conditions = [describe_condition(names, each) for each in rule.conditions]
    effects = " · ".join(describe_effect(names, each) for each in rule.effects)
    return house_rules.statement(names.t, describe_event(names, rule.when), conditions, effects)


def applied(names: CyborgNames, event: RuleApplied) -> str:
    deeds = " · ".join(_deeds(names, event))
    return house_rules.applied(names.t, names.pack.house_rules[event.rule], deeds)


def reading(names: CyborgNames, step: ReadRule) -> Prompt:
    t, rule = names.t, names.pack.house_rules[step.rule]
    title = " ".join([t("House rule"), quoted(t, t.of(rule.name))])
    return Prompt(
        title, tuple(filter(None, [*_deeds(names, step), t.of(rule.text)])), {OK: t("Done")}
    )


def _deeds(names: CyborgNames, told: RuleApplied | ReadRule) -> list[str]:
    """Word what a rule does at this table. One that only has a text says whom it is about."""
    actor = names.player(told.seat)
    return [
        _deed(names, deed.effect, listed(names.t, map(names.player, deed.seats)), actor)
        for deed in told.deeds
    ] or [actor]


def describe_value(names: PrintedNames, value: str | int) -> str:
    """Name the players, or the contest, place, section, card or slot, that a rule speaks of."""
    t, pack, key = names.t, names.pack, str(value)
    known: dict[str, str] = {
        **{each: names.character(each) for each in pack.characters},
        **{each: names.slot(each) for each in pack.slots},
        **{str(each): names.place(each) for each in LOCATIONS},
        **{str(each): names.section(each) for each in SECTIONS},
        **{str(each): names.kind(each) for each in KINDS},
        "fight": t("a fight"),
        "race": t("a race"),
        "self": t("that player"),
        "rival": t("the rival"),
        "leader": t("the player with most points"),
        "last": t("the player with fewest points"),
        "others": t("every other player"),
        "all": t("every player"),
    }
    return known.get(key, key)


def describe_event(names: PrintedNames, event: Term) -> str:
    """Word an event as the clause that follows "when"."""
    t = names.t
    match event.word, *event.values:
        case "rolls", int(face):
            return t("a player rolls {n} to move", n=face)
        case "wins", str(contest):
            return t("a player wins a race") if contest == "race" else t("a player wins a fight")
        case "loses", str(contest):
            return t("a player loses a race") if contest == "race" else t("a player loses a fight")
        case "visits", str(location):
            return t("a player comes {where}", where=names.towards(location))
        case "installs", str(section):
            return t("a player installs a part ({section})", section=names.section(section).lower())
        case "plays", str(kind):
            return t("a player plays {card}", card=quoted(t, describe_value(names, kind)))
    return {
        "turn": t("a player's turn begins"),
        "rolls": t("a player rolls to move"),
        "wins": t("a player wins a fight or a race"),
        "loses": t("a player loses a fight or a race"),
        "visits": t("a player comes to a location"),
        "installs": t("a player installs a part"),
        "plays": t("a player plays a card"),
        "discards": t("a player discards a card"),
        "respawns": t("a player respawns"),
    }[event.word]


def describe_condition(names: PrintedNames, condition: Term) -> str:
    """Word a condition as the clause that follows "if"."""
    return _so_and_not_so(names, condition)[condition.is_negated]


def _so_and_not_so(names: PrintedNames, condition: Term) -> tuple[str, str]:
    t = names.t
    match condition.word, *condition.values:
        case "from round", int(n):
            return t("it is round {n} or later", n=n), t("round {n} has not come", n=n)
        case "parts", int(n):
            return (
                t("their installed parts number {n} or more", n=n),
                t("their installed parts number fewer than {n}", n=n),
            )
        case ["leading"]:
            return t("they have the most points"), t("someone has as many points or more")
        case ["last"]:
            return t("they have the fewest points"), t("someone has as few points or fewer")
        case "plays as", str(character):
            name = names.character(character)
            return t("they play as {name}", name=name), t("they do not play as {name}", name=name)
        case "players", int(n):
            return (
                t("the players number {n} or more", n=n),
                t("the players number fewer than {n}", n=n),
            )
    raise AssertionError(f"the table of conditions has no {condition}")


def describe_effect(names: PrintedNames, effect: Term) -> str:
    whom, actor = describe_value(names, whom_of(effect)), describe_value(names, "self")
    return _deed(names, effect, whom, actor)


def _deed(names: PrintedNames, effect: Term, whom: str, actor: str) -> str:
    t, n = names.t, count_of(effect)
    match effect.word:
        case "draw":
            what = t.plural("draw {n} card", "draw {n} cards", n)
        case "discard":
            what = t.plural("discard {n} stored card blind", "discard {n} stored cards blind", n)
        case "steal from":
            what = t.plural(
                "give up {n} stored card blind, which {who} takes",
                "give up {n} stored cards blind, which {who} takes",
                n,
                who=actor,
            )
        case "lose":
            what = t("scrap the part {slot}", slot=quoted(t, names.slot(str(effect.values[0]))))
        case "respawn":
            what = t("respawn")
        case _:
            what = t("miss the next turn")
    return f"{capitalised(whom)}: {what}"
