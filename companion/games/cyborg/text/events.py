"""Events as sentences."""

from companion.engine.text.house_rules import stopped
from companion.engine.text.phrases import listed, quoted
from companion.games.cyborg.rules import events as on
from companion.games.cyborg.rules.content import BASE, STORES, ZONE
from companion.games.cyborg.text import house_rules
from companion.games.cyborg.text.names import CyborgNames


def event(names: CyborgNames, event: on.CyborgEvent) -> str:
    t = names.t
    match event:
        case on.DeckRanOut():
            return t("The deck has run out.")
        case on.PetsUnlocked():
            return t("From now on, fights take pet parts and the Laboratory installs them.")
        case on.RuleApplied():
            return house_rules.applied(names, event)
        case on.RuleStopped(rule):
            return stopped(t, names.pack.house_rules[rule])
        case on.ContestEnded():
            return _contest(names, event)
        case on.Ended(winners, on_points):
            who = listed(t, map(names.player, winners))
            if on_points:
                return t.plural(
                    "{who} wins on points.", "{who} win on points.", len(winners), who=who
                )
            return t("{who} reaches base with a full set, and wins.", who=who)
    who = names.player(event.seat)
    match event:
        case on.RolledForFirst(_, face):
            return t("{who} rolls {n}.", who=who, n=face)
        case on.Starts():
            return t("{who} goes first.", who=who)
        case on.CharacterTaken(_, character):
            return t("{who} plays as {name}.", who=who, name=names.character(character))
        case on.Spawned(_, None):
            return t("{who} respawns beside the zone.", who=who)
        case on.Spawned(_, cell, again):
            place = names.place(cell or ZONE)
            if again:
                return t("{who} respawns on {place}.", who=who, place=place)
            return t("{who} begins on {place}.", who=who, place=place)
        case on.TurnBegan(_, number):
            return t("Round {n}: {who} to move.", n=number, who=who)
        case on.Received(_, card):
            return t("{who} gets {card}.", who=who, card=names.mention(card))
        case on.Stored(_, "backpack"):
            return t("{who} puts a card in the backpack.", who=who)
        case on.Stored():
            return t("{who} puts a card in the trunk.", who=who)
        case on.Fitted(_, card):
            return t("{who} installs {card}.", who=who, card=names.mention(card))
        case on.PushedOut(_, card):
            return t("{who} takes off {card}.", who=who, card=names.mention(card))
        case on.Discarded(_, card) if names.pack.cards[card].kind == "part":
            return t("{who} scraps {card}.", who=who, card=names.mention(card))
        case on.Discarded(_, card):
            return t("{who} discards {card}.", who=who, card=names.mention(card))
        case on.Fetched(_, card):
            return t("{who} takes {card} from the scrap.", who=who, card=names.mention(card))
        case on.Played(_, kind):
            return t("{who} plays {card}.", who=who, card=quoted(t, names.kind(kind)))
        case on.Rolled(_, face, multiplier):
            return t.plural(
                "{who} rolls {face}, for a move of {n} cell.",
                "{who} rolls {face}, for a move of {n} cells.",
                face * multiplier,
                who=who,
                face=face,
            )
        case on.Moved(_, to) if to in (None, BASE, ZONE):
            return t("{who} drives on.", who=who)
        case on.Moved(_, to) | on.Arrived(_, to):
            return t("{who} drives {where}.", who=who, where=names.towards(str(to)))
        case on.Challenged(_, rival, "race"):
            return t("{who} challenges {rival} to a race.", who=who, rival=names.player(rival))
        case on.Challenged(_, rival):
            return t("{who} challenges {rival} to a fight.", who=who, rival=names.player(rival))
        case on.Took():
            return _took(names, event)
        case on.Recalled(_, victim, count):
            return t.plural(
                "{who} gets {n} part back from {victim}.",
                "{who} gets {n} parts back from {victim}.",
                count,
                victim=names.player(victim),
                who=who,
            )
        case on.PartSet(_, _, str(card)):
            return t("{who} now wears {card}.", who=who, card=names.mention(card))
        case on.PartSet(_, slot):
            return t("{who} now has no {slot}.", who=who, slot=names.slot(slot).lower())
        case on.PawnPlaced(_, at):
            return t("{who} is moved {where}.", who=who, where=names.towards(at))
        case on.TurnMissed():
            return t("{player} misses this turn.", player=who)
        case on.TurnSet():
            return t("The turn goes to {who}.", who=who)


def distance(names: CyborgNames, face: int, multiplier: int) -> str:
    cells = names.t.plural("{n} cell", "{n} cells", face * multiplier)
    return cells if multiplier == 1 else f"{face} × {multiplier} = {cells}"


def challenge(names: CyborgNames, seat: int, rival: int, contested: str) -> str:
    one, other = names.player(seat), names.player(rival)
    if contested == "race":
        return names.t("Race: {one} and {other}", one=one, other=other)
    return names.t("Fight: {one} and {other}", one=one, other=other)


def outcome(names: CyborgNames, ended: on.ContestEnded) -> str:
    t = names.t
    if ended.winner:
        return t("{who} wins.", who=names.player(ended.winner))
    return t("It is called off, as a tie.") if ended.cancelled else t("A tie.")


def _contest(names: CyborgNames, ended: on.ContestEnded) -> str:
    sums = [
        names.t("{who} has {sum}.", who=names.player(total.seat), sum=names.total(total))
        for total in ended.totals
    ]
    return " ".join([*sums, outcome(names, ended)])


def _took(names: CyborgNames, took: on.Took) -> str:
    t, card = names.t, taken(names, took)
    who, victim = names.player(took.seat), names.player(took.victim)
    if took.weapon:
        weapon = quoted(t, names.kind(took.weapon))
        return t(
            "{who} plays {weapon}, and {victim} loses {card}.",
            who=who,
            weapon=weapon,
            victim=victim,
            card=card,
        )
    return t("{who} takes {card} from {victim}.", who=who, card=card, victim=victim)


def taken(names: CyborgNames, took: on.Took) -> str:
    """Mention the card that was taken, or where a hidden one lay."""
    t = names.t
    if took.what in STORES:
        return t("a backpack card") if took.what == "backpack" else t("a trunk card")
    return names.mention(took.what)


def hidden_card(names: CyborgNames, store: str) -> str:
    t = names.t
    return t("a card from the backpack") if store == "backpack" else t("a card from the trunk")
