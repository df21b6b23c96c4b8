"""Commands in a few words, as on the undo button. Each card that one names is face up by then."""

from companion.engine.rules.protocol import Answer
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules.content import KINDS
from companion.games.cyborg.text.names import CyborgNames


def command(names: CyborgNames, command: do.CyborgCommand) -> str:
    t = names.t
    match command:
        case Answer():
            return t("answer")
        case do.Roll():
            return t("the roll")
        case do.EndTurn():
            return t("end of turn")
        case do.Move(to):
            return t("move: {place}", place=names.place(to))
        case do.Fight(rival):
            return t("fight: {who}", who=names.player(rival))
        case do.Fit(card):
            return t("install: {card}", card=names.card(card))
        case do.Scrap(card):
            return t("scrap: {card}", card=names.card(card))
        case do.Fetch(card):
            return t("take: {card}", card=names.card(card))
        case do.PlayCard(card):
            kind = KINDS[KINDS.index(card)] if card in KINDS else names.pack.cards[card].kind
            return t("play: {card}", card=names.kind(kind))
        case do.PutAway():
            return t("put a card away")
        case do.Pass():
            return t("no more cards")
        case do.NobodyCanFinish():
            return t("nobody can finish")
        case do.SetPart(_, slot):
            return t("correct: {slot}", slot=names.slot(slot).lower())
        case do.PlacePawn(player):
            return t("place the pawn: {who}", who=names.player(player))
        case do.SetTurn(player):
            return t("give the turn: {who}", who=names.player(player))
