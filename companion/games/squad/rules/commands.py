"""Everything that a table can do. Tags and fields are the commands of `companion play`."""

from dataclasses import replace
from typing import Literal

from companion.engine.rules.protocol import Answer, Command, Correction
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import Band
from companion.games.squad.rules.effects import Attribute

Balance = Literal["carried", "banked"]
Reason = Literal["award", "task", "valuable", "kill"]
Adjustable = Literal["steps", "armour", "accuracy", "damage"]


class EndTurn(Command, tag="end-turn"):
    pass


class MoveClock(Command, tag="move-clock"):
    """The clock piece went somewhere other than one step on."""

    hours: int


class SummonTrader(Command, tag="summon-trader"):
    pass


class Award(Command, tag="award"):
    """Give the squad experience, which it carries until it is handed in."""

    points: int
    reason: Reason = "award"

    def as_offered(self) -> "Award":
        return Award(1)


class HandIn(Command, tag="hand-in"):
    """Bank the experience that the squad carries, at headquarters."""


class Buy(Command, tag="buy"):
    seller: str
    item: str
    hero: str


class RaiseAttribute(Command, tag="raise"):
    hero: str
    attribute: Attribute


class Recharge(Command, tag="recharge"):
    hero: str
    skill: str


class UseSkill(Command, tag="use-skill"):
    hero: str
    skill: str


class UseItem(Command, tag="use-item"):
    figure: str
    item: str


class Move(Command, tag="move"):
    """Move a figure: on foot, and then by transport, cruiser or hatch if that is the only way."""

    figure: str
    to: Cell


class Climb(Command, tag="climb"):
    figure: str


class Reload(Command, tag="reload"):
    figure: str


class ChangeAmmo(Command, tag="change-ammo"):
    figure: str
    item: str


class ChangeWeapon(Command, tag="change-weapon"):
    figure: str
    item: str


class Install(Command, tag="install"):
    hero: str
    item: str


class Open(Command, tag="open"):
    """Open a chest or a lock."""

    hero: str


class Pass(Command, tag="pass"):
    """Pass an item from one hero to another."""

    hero: str
    item: str
    to: str


class TellStory(Command, tag="tell-story"):
    """Tell a story card whose trigger the table has seen, and the app could not."""

    card: str


class EndGame(Command, tag="end-game"):
    """End the game with the result that the table names.

    `winner` is `squad` or `factions`, or where there is no squad, a seat. None is a draw.
    """

    winner: int | str | None = None


class FinishTask(Command, tag="finish-task"):
    task: str


class Shoot(Command, tag="shoot"):
    """Shoot at a figure. Whatever the table says here is not asked.

    With `hit`, it has read its own dice. Without a map it may also give the `band`, and who else is
    `caught` in a spread or a blast.
    """

    shooter: str
    weapon: str
    target: str
    hit: bool | None = None
    band: Band | None = None
    caught: tuple[str, ...] | None = None

    optional_keys = "hit", "band", "caught"

    def as_offered(self) -> "Shoot":
        return Shoot(self.shooter, self.weapon, self.target)


class Throw(Command, tag="throw"):
    """Throw a grenade at a cell. With `hit`, the table has read its own dice."""

    shooter: str
    weapon: str
    at: Cell
    hit: bool | None = None

    optional_keys = ("hit",)

    def as_offered(self) -> "Throw":
        return replace(self, hit=None)


class MarkActed(Command, tag="mark-acted"):
    """Tick a figure as having acted this turn, or clear its tick, where there is no map."""

    figure: str
    acted: bool = True


class Wound(Command, tag="wound"):
    """Enter lives that were lost on the board.

    Unless `by` names a side, the player to move did it.
    """

    figure: str
    lives: int = 1
    by: str | None = None


class Kill(Command, tag="kill"):
    figure: str
    by: str | None = None


class Remind(Command, tag="remind"):
    day: int
    hour: int
    text: str = ""


class RemindDaily(Command, tag="remind-daily"):
    hour: int
    text: str = ""


class DropReminder(Command, tag="drop-reminder"):
    """Remove a reminder.

    `reminder` counts from 0, the soonest first.
    """

    reminder: int


class ShiftClock(Correction, tag="shift-clock"):
    hours: int


class SetTurn(Correction, tag="set-turn"):
    player: int


class SetBalance(Correction, tag="set-balance"):
    balance: Balance
    points: int


class SetLives(Correction, tag="set-lives"):
    figure: str
    lives: int


class SetAttribute(Correction, tag="set-attribute"):
    hero: str
    attribute: Attribute
    value: int


class SetStat(Correction, tag="set-stat"):
    """Correct one of a figure's numbers. Accuracy and damage are those of its first weapon.

    The difference stays with the figure, whatever it holds later.
    """

    figure: str
    stat: Adjustable
    value: int


class SetToken(Correction, tag="set-token"):
    """Correct whether a hero holds the clinical-death token."""

    hero: str
    held: bool


class SetTraderHours(Correction, tag="set-trader-hours"):
    hours: int


class SetTimer(Correction, tag="set-timer"):
    """Correct the hours that a timed effect has left.

    `timer` counts the timed effects from 0, in the view's order.
    """

    timer: int
    hours: int


class PlaceFigure(Correction, tag="place-figure"):
    figure: str
    at: Cell


class SetRounds(Correction, tag="set-rounds"):
    """Correct the rounds in the weapon that a figure has in hand."""

    figure: str
    rounds: int


class SetTickets(Correction, tag="set-tickets"):
    """Correct the number of a hero's paid flights by cruiser."""

    hero: str
    tickets: int


class AddFigure(Correction, tag="add-figure"):
    kind: str


class GiveItem(Correction, tag="give-item"):
    hero: str
    item: str


class DropItem(Correction, tag="drop-item"):
    hero: str
    item: str


Errand = HandIn | Buy | RaiseAttribute | Recharge | Open | Pass
"""The commands that need a hero to be somewhere."""

Handling = Reload | ChangeAmmo | ChangeWeapon | UseItem | Install
Extra = Handling | Climb | Buy | Open
Shot = Shoot | Throw
Reminding = Remind | RemindDaily | DropReminder

SquadCorrection = (
    ShiftClock | SetTurn | SetBalance | SetLives | SetAttribute | SetToken | SetTraderHours
    | SetTimer | PlaceFigure | SetRounds | SetTickets | AddFigure | GiveItem | DropItem | SetStat
)  # fmt: skip
SquadCommand = (
    Answer | EndTurn | MoveClock | SummonTrader | Award | Errand | Extra | Move | Shot | UseSkill
    | FinishTask | TellStory | EndGame | Wound | Kill | MarkActed | Reminding | SquadCorrection
)  # fmt: skip
