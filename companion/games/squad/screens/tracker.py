"""The combat tracker of a game without a map: a row for each figure, and the chosen one's shot."""

from collections.abc import Iterator
from dataclasses import replace

from companion.engine.rules.protocol import Command
from companion.engine.text.language import capitalised, signed
from companion.games.squad.art.emblems import item_emblem
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.aiming import Aim, Victim, can_catch
from companion.games.squad.rules.arms import Arm
from companion.games.squad.rules.content import SQUAD, Band, Weapon
from companion.games.squad.rules.gear import counts_rounds, full_magazine
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.shooting import BANDS
from companion.games.squad.rules.view import SideSheet, View
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.text import numbers
from companion.games.squad.text.names import SquadNames
from companion.games.squad.text.questions import needs, stakes
from companion.session.seat_screen import Action, Item, SeatKnowledge, Section

SIDE, SHOOTER = "side", "shooter"
"""The kinds of section."""

CHOOSE, LESS, MORE, TICK = "choose", "less", "more", "tick"
DICE, CATCH, MISS, HIT = "dice", "catch", "miss", "hit"
ARM, RELOAD = "arm", "reload"
"""The kinds of action: on any row, on an enemy's while a shooter is chosen, and the shooter's."""


class FigureRow(Item):
    """A figure's row. Its `detail` says everything in words, and the rest is for drawing it.

    `numbers` are its own, by name. A target's row has what the shot `needs` in each band, and says
    whether a hit `would_fell` it. The shooter's row `shows_a_spare` while it aims a weapon other
    than the one in hand.
    """

    numbers: tuple[tuple[str, str], ...] = ()
    needs: tuple[tuple[Band, int], ...] = ()
    would_fell: bool = False
    is_chosen: bool = False
    shows_a_spare: bool = False

    def action(self, kind: str) -> Action | None:
        return next((each for each in self.actions if each.kind == kind), None)


def in_turn_order(view: View) -> list[SideSheet]:
    """List the sides: first those of the player to move, and then whoever is next."""
    return sorted(view.sides, key=lambda side: (side.is_out, side.player < view.player))


class Tracker:
    """Makes the tracker's sections for one screen.

    A seat gets only what it is offered. The table may also take and give lives, and may try a shot
    that breaks a rule, so as to be told which.
    """

    def __init__(self, names: SquadNames, now: SeatKnowledge, focus: SquadFocus) -> None:
        self._names, self._t, self._now, self._focus = names, names.t, now, focus
        self._options = names.config.options
        self._view: View = now.view
        self._moving = [side.id for side in self._view.sides if side.player == self._view.player]
        self._pick = focus.pick.still_in(self._view) if focus.pick and now.is_free else None
        self._shooter = self._view.sheet(self._pick.figure) if self._pick else None
        self._arm = self._shooter.arm(self._pick.weapon) if self._shooter and self._pick else None

    def sections(self) -> Iterator[Section]:
        if self._shooter:
            title = self._names.figure(self._shooter.id)
            yield Section(SHOOTER, title, (self._shot_in_general(self._shooter),))
        for side in in_turn_order(self._view):
            yield Section(SIDE, self._names.side(side.id), tuple(map(self._row, side.figures)))

    def _row(self, sheet: Sheet) -> FigureRow:
        names, name = self._names, self._names.figure(sheet.id)
        steppers = tuple(self._steppers(sheet)) if self._is_the_tables() else ()
        if not sheet.lives:
            return FigureRow(name, self._t("{who} is dead.", who=name), "skull", sheet.id, steppers)
        arm = self._arm if sheet is self._shooter else None
        spare = arm.weapon if arm and arm is not sheet.arm() else None
        row = FigureRow(
            name,
            numbers.in_words(names, sheet, spare),
            "crown" if sheet.is_leader else "",
            sheet.id,
            (*self._own_turn(sheet), *steppers),
            tuple(numbers.of(names, sheet, spare).items()),
            is_chosen=sheet is self._shooter,
            shows_a_spare=spare is not None,
        )
        if self._pick and self._shooter and self._arm:
            return self._under_aim(row, sheet, self._pick, self._shooter, self._arm)
        return row

    def _is_the_tables(self) -> bool:
        return self._now.seat is None and self._now.is_free

    def _if_allowed(self, *commands: Command) -> tuple[Command, ...]:
        is_allowed = self._is_the_tables() or commands[0].as_offered() in self._now.choices
        return commands if is_allowed else ()

    def _own_turn(self, sheet: Sheet) -> Iterator[Action]:
        """List the buttons of a figure that is to move. Choosing the chosen one lets it go."""
        if not self._now.is_free:
            return
        t, is_chosen, has_acted = self._t, sheet is self._shooter, sheet.id in self._view.acted
        if is_chosen:
            yield Action(t("Back"), icon="close", focus=self._focus.on(None), kind=CHOOSE)
        elif sheet.side in self._moving:
            chosen = self._focus.on(Pick(sheet.id))
            yield Action(t("Shoot"), icon="crosshairs", focus=chosen, kind=CHOOSE)
        if sheet.side in self._moving:
            tick = do.MarkActed(sheet.id, not has_acted)
            yield Action(t("Has acted"), (tick,), _box(is_ticked=has_acted), kind=TICK)

    def _steppers(self, sheet: Sheet) -> Iterator[Action]:
        """List the buttons that take a life and give one back, or else the one that kills."""
        t, has_bounty = self._t, self._names.config.story.has_squad and sheet.side != SQUAD
        by = SQUAD if has_bounty and self._view.suspects_the_squad else sheet.side
        if self._options.lives == "no" and sheet.lives:
            yield Action(t("Out of lives"), (do.Kill(sheet.id, by),), "skull", kind=LESS)
            return
        less = (do.Wound(sheet.id, 1, by),) if sheet.lives else ()
        more = (do.SetLives(sheet.id, sheet.lives + 1),) if sheet.lives < sheet.full_lives else ()
        yield Action(t("Take a life"), less, "minus", kind=LESS)
        yield Action(t("Give a life back"), more, "plus", kind=MORE)

    def _under_aim(
        self, row: FigureRow, sheet: Sheet, pick: Pick, shooter: Sheet, arm: Arm
    ) -> FigureRow:
        """Add to a row what the chosen shot could do to its figure.

        A player's other factions are targets only once a weapon is named, as on a map.
        """
        t = self._t
        if can_catch(self._options, self._weapon(arm), shooter, sheet):
            row = replace(row, actions=(*row.actions, self._catch(sheet, pick, arm)))
        are_both_moving = {sheet.side, shooter.side} <= set(self._moving)
        if sheet.side == shooter.side or (are_both_moving and not pick.weapon):
            return row
        aim = self._aim(shooter, arm, sheet)
        caught = tuple(victim.figure for victim in aim.victims[1:])
        shot, damage = do.Shoot(shooter.id, arm.weapon, sheet.id), aim.victims[0].damage
        would_fell = self._options.lives == "yes" and damage >= sheet.lives
        is_kill = would_fell and not (sheet.hero and sheet.hero.has_token)
        hit = self._if_allowed(replace(shot, hit=True, caught=caught))
        dice = self._if_allowed(replace(shot, caught=caught or None))
        buttons = (
            Action(t("Hit"), hit, note=t("kills") if is_kill else signed(-damage), kind=HIT),
            Action(t("Miss"), self._if_allowed(replace(shot, hit=False)), kind=MISS),
            Action(t("Enter the dice"), dice, "dice_d10", kind=DICE),
        )
        sums = f"{self._sums(aim)} {stakes(self._names, aim)}"
        return replace(
            row,
            detail=f"{row.detail}\n{sums}",
            actions=(*buttons, *row.actions),
            needs=tuple((band, aim.needed(band)) for band in BANDS),
            would_fell=would_fell,
        )

    def _catch(self, sheet: Sheet, pick: Pick, arm: Arm) -> Action:
        """Make the tick for a figure that the spread or the blast catches too."""
        is_ticked = sheet.id in pick.caught
        others = tuple(each for each in pick.caught if each != sheet.id)
        after = replace(pick, caught=others if is_ticked else (*others, sheet.id))
        return Action(
            self._t("Also caught"),
            icon=_box(is_ticked=is_ticked),
            note=signed(-arm.damage_to(sheet.armour, is_target=False)),
            focus=self._focus.on(after),
            kind=CATCH,
            is_detail=True,
        )

    def _aim(self, shooter: Sheet, arm: Arm, target: Sheet) -> Aim:
        ticked = map(self._view.sheet, self._pick.caught if self._pick else ())
        reached = [target, *(each for each in ticked if each and each is not target)]
        victims = tuple(
            Victim(each.id, arm.damage_to(each.armour, is_target=each is target))
            for each in reached
        )
        shot = do.Shoot(shooter.id, arm.weapon, target.id)
        return Aim(shot, None, arm.on_card, arm.intellect, arm.effects, 0, victims)

    def _sums(self, aim: Aim) -> str:
        halved = self._t("Green, or blue from above: half, so {n}.", n=aim.needed("green"))
        return f"{needs(self._names, aim, 'grey')} {halved}"

    def _shot_in_general(self, shooter: Sheet) -> Item:
        """Make the line that holds for every target: the weapon, its sum, and the other weapons."""
        t, names, arm, name = self._t, self._names, self._arm, self._names.figure(shooter.id)
        if arm is None:
            return Item(name, t("{who} has no weapon.", who=name), key=shooter.id)
        if not (enemies := self._view.enemies_of(shooter)):
            about = t("There is nobody to shoot at.")
        elif self._is_counted(arm) and not arm.loaded.rounds:
            about = t("{item}: empty. It needs reloading.", item=names.item(arm.weapon))
        else:
            about = self._sums(self._aim(shooter, arm, enemies[0]))
        buttons = *self._reload(shooter, arm), *self._weapons(shooter)
        icon = item_emblem(names.pack, arm.weapon)
        return Item(f"{name} · {names.item(arm.weapon)}", about, icon, shooter.id, buttons)

    def _weapons(self, shooter: Sheet) -> Iterator[Action]:
        for arm in shooter.arms:
            label, note = self._names.item(arm.weapon), numbers.of_weapon(self._names, arm)
            chosen = self._focus.on(Pick(shooter.id, arm.weapon))
            icon = item_emblem(self._names.pack, arm.weapon)
            yield Action(label, icon=icon, note=note, focus=chosen, kind=ARM)

    def _reload(self, shooter: Sheet, arm: Arm) -> Iterator[Action]:
        is_full = arm.loaded.rounds == full_magazine(self._names.pack, arm.weapon).rounds
        if self._is_counted(arm) and not is_full:
            take = () if arm is shooter.arm() else (do.ChangeWeapon(shooter.id, arm.weapon),)
            commands = self._if_allowed(*take, do.Reload(shooter.id))
            yield Action(capitalised(self._t("reload")), commands, "reload", kind=RELOAD)

    def _is_counted(self, arm: Arm) -> bool:
        return counts_rounds(self._names.config, arm.weapon)

    def _weapon(self, arm: Arm) -> Weapon:
        weapon = self._names.pack.items[arm.weapon].weapon
        assert weapon
        return weapon


def _box(*, is_ticked: bool) -> str:
    return "checkbox_marked" if is_ticked else "checkbox_blank_outline"
