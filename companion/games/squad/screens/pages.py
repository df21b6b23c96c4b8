"""The pages behind a turn, as lists: a figure's sheet, the shops, the tasks and experience.

Anyone may read them at any time. A button sends something only while the rules offer it.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from companion.engine.rules.pictures import Emblem
from companion.engine.rules.protocol import YES, Answer, Command
from companion.engine.text.language import capitalised
from companion.games.squad.art.emblems import item_emblem, portrait_or
from companion.games.squad.art.icons import STAT_ICONS
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.content import TRADER
from companion.games.squad.rules.sheets import HeroSheet, Sheet, Use
from companion.games.squad.rules.state import OpenTask
from companion.games.squad.rules.view import Offer, Shelf, View
from companion.games.squad.screens import actions
from companion.games.squad.screens.focus import SquadFocus
from companion.games.squad.screens.training import CLASSES, classes, gains
from companion.games.squad.text import numbers
from companion.games.squad.text.commands import deed
from companion.games.squad.text.effects import describe_all, describe_item, describe_reward
from companion.games.squad.text.goals import describe_terms
from companion.games.squad.text.names import SquadNames
from companion.session.seat_screen import Action, Item, SeatKnowledge, Section

CHOSEN = "chosen"
"""The kind of the action, in a row of choices, that stands for the present one."""


class Page(NamedTuple):
    """A titled page. Each row of `choices` picks what it is about, such as a seller."""

    title: str
    icon: Emblem
    note: str
    sections: tuple[Section, ...]
    choices: tuple[tuple[Action, ...], ...] = ()


class Pages:
    """Makes the pages of one screen."""

    def __init__(self, names: SquadNames, now: SeatKnowledge, focus: SquadFocus) -> None:
        self._names, self._t, self._now, self._focus = names, names.t, now, focus
        self._view: View = now.view

    def hand_in(self) -> Action:
        """Make the button that hands experience in. Without a map, it says where that is done."""
        t, view = self._t, self._view
        can = self._now.is_free and view.can_hand_in and view.is_squads_turn
        note = "" if self._names.config.city else t("at headquarters")
        return Action(t("Hand in"), self._vouched(do.HandIn()) if can else (), note=note)

    def experience(self) -> Page:
        t, view = self._t, self._view
        offered = actions.actions(self._names, self._now, self._focus)
        awards = groupby((it for it in offered if it.commands), key=lambda it: it.note)
        earn = (
            Item(reason, actions=tuple(Action(it.label, it.commands) for it in row))
            for reason, row in awards
        )
        carried, banked = t("Carried"), t("Banked")
        balances = (
            Item(f"{carried}: {view.carried}", icon="bag_personal", actions=(self.hand_in(),)),
            Item(f"{banked}: {view.banked}", icon="star_four_points"),
        )
        lists = _listed("balances", "", balances), _listed("numbers", t("Earn experience"), earn)
        return Page(t("Experience"), "star_four_points", self._to_spend(), lists)

    def open_tasks(self) -> tuple[Item, ...]:
        """List the open tasks, the main ones first."""
        known = self._names.pack.tasks
        main_first = sorted(self._view.progress, key=lambda task: not known[task.id].is_main)
        return tuple(map(self._task, main_first)) or (Item(self._t("There are no tasks for now.")),)

    def tasks(self) -> Page:
        t, names, view = self._t, self._names, self._view
        awaited = (
            Item(
                actions.trigger_label(names, card),
                icon="map_marker",
                actions=self._if_offered(t("Done"), do.TellStory(card)),
            )
            for card in view.awaited
        )
        done = (Item(names.task(task), icon="check_circle") for task in view.finished_tasks)
        story = names.config.story
        lists = (
            _listed("tasks", "", self.open_tasks()),
            _listed("awaited", t("Tap when it happens on the board"), awaited),
            _listed("story", t.of(story.name), [Item("", t.of(story.text)), *done]),
        )
        return Page(t("Tasks"), "clipboard_check", "", lists)

    def shop(self) -> Page:
        """Make the page of the chosen seller, or else of the first at which a hero may be."""
        t, names, view, focus = self._t, self._names, self._view, self._focus
        shelves = sorted(view.shelves, key=lambda it: it.seller != TRADER)
        shelf = min(shelves, key=lambda it: (it.seller != focus.seller, not it.customers))
        wanted = focus.pick.figure if focus.pick else ""
        buyer = wanted if wanted in shelf.customers else next(iter(shelf.customers), "")
        sellers = tuple(
            _choice(names.place(it.seller), focus.open("shop", wanted, it.seller), it is shelf)
            for it in shelves
        )
        buyers = tuple(
            _choice(names.figure(it), focus.open("shop", it, shelf.seller), it == buyer)
            for it in shelf.customers
        )
        notes = [self._to_spend()]
        if visit := view.trader if shelf.seller == TRADER else None:
            notes += [names.address(visit.place), t("leaves in {n} h", n=visit.hours_left)]
        trouble = "" if buyer else t("No hero is there.")
        title = trouble if shelf.is_open else t("The shops are closed.")
        goods = _listed("goods", title, (self._good(shelf, it, buyer) for it in shelf.offers))
        return Page(t("Shops"), "storefront", " · ".join(notes), (goods,), (sellers, buyers))

    def sheet(self, sheet: Sheet) -> Page:
        t, names, name = self._t, self._names, self._names.figure(sheet.id)
        if not sheet.lives:
            return Page(name, "skull", t("{who} is dead.", who=name), ())
        own = actions.choices_of(self._now, sheet.id)
        deeds = tuple(
            Action(capitalised(deed(names, it)), self._vouched(it))
            for it in own
            if isinstance(it, do.Open | do.Climb | do.Reload)
        )
        gear = (self._held(sheet, item, own) for item in dict.fromkeys(sheet.items))
        lists = [
            _listed("summary", "", [Item("", numbers.in_words(names, sheet), actions=deeds)]),
            _listed("gear", t("Gear"), gear),
        ]
        notes = [names.side(sheet.side), sheet.cell]
        if hero := sheet.hero:
            notes += map(names.hero_class, hero.classes)
            notes.append(t("Clinical-death token") if hero.has_token else t("Token lost"))
            training = self._training(sheet.id, hero)
            lists += [
                _listed("skills", t("Skills"), self._skills(sheet.id, hero)),
                _listed("training", t("Attributes: raised at headquarters"), training),
                _listed(CLASSES, t("Classes"), classes(names, hero)),
            ]
        emblem = portrait_or(names.pack, sheet.id, "shield_account")
        return Page(name, emblem, " · ".join(filter(None, notes)), tuple(lists))

    def _task(self, progress: OpenTask) -> Item:
        t, names, task = self._t, self._names, self._names.pack.tasks[progress.id]
        goal = describe_terms(names, task, progress)
        lines = goal, capitalised(describe_reward(names, task)), t.of(task.text)
        flag = "flag_variant" if task.is_main else "flag_variant_outline"
        return Item(
            t.of(task.title),
            "\n".join(filter(None, lines)),
            names.pack.pictures.emblem("tasks", task.id, flag),
            task.id,
            self._if_offered(t("Done"), do.FinishTask(task.id)),
        )

    def _good(self, shelf: Shelf, offer: Offer, buyer: str) -> Item:
        t, names, item = self._t, self._names, self._names.pack.items[offer.item]
        buy = Action(
            t("Sold") if offer.sold_out else t("Buy for {n}", n=offer.price),
            self._offered(do.Buy(shelf.seller, item.id, buyer)),
            note=names.figure(buyer) if buyer and not offer.sold_out else "",
        )
        about = describe_item(names, item)
        return Item(
            names.item(item.id), about, item_emblem(names.pack, item.id), item.grade, (buy,)
        )

    def _held(self, sheet: Sheet, held: str, own: list[Command]) -> Item:
        """Make the line of a held item, with its use and the heroes whom it can be passed to."""
        t, names, item = self._t, self._names, self._names.pack.items[held]
        uses = {
            do.UseItem: t("Use"),
            do.ChangeAmmo: t("Load"),
            do.Install: t("Install"),
            do.ChangeWeapon: t("Take"),
        }
        buttons = []
        for each in own:
            if isinstance(each, do.Pass) and each.item == held:
                buttons.append(
                    Action(t("Hand over"), self._vouched(each), note=names.figure(each.to))
                )
            elif isinstance(each, Use) and each.item == held:
                buttons.append(Action(uses[type(each)], (each,)))
        arm, count = sheet.arm(held), sheet.items.count(held)
        about = numbers.of_weapon(names, arm) if arm else describe_item(names, item)
        label = names.item(held) + (f" × {count}" if count > 1 else "")
        return Item(label, about, item_emblem(names.pack, item.id), item.grade, tuple(buttons))

    def _skills(self, name: str, hero: HeroSheet) -> Iterator[Item]:
        t, names = self._t, self._names
        price = t.plural("Costs {n} point", "Costs {n} points", names.pack.numbers.recharge_price)
        for skill in map(names.pack.skills.__getitem__, hero.skills):
            if is_spent := skill.id in hero.spent_skills:
                button = Action(
                    t("Recharge"), self._offered(do.Recharge(name, skill.id)), note=price
                )
            else:
                button = Action(t("Use"), self._offered(do.UseSkill(name, skill.id)))
            phase = t("phase: {phase}", phase=names.phase(skill.phase))
            about = f"{capitalised(describe_all(names, skill.clauses))} · {phase}"
            icon = "battery_outline" if is_spent else "battery"
            yield Item(names.skill(skill.id), about, icon, skill.id, (button,))

    def _training(self, name: str, hero: HeroSheet) -> Iterator[Item]:
        bought = {gain.key: gain for gain in gains(self._names, self._view, name)}
        for each in hero.training:
            gain, level = bought[each.attribute], hero.attributes.of(each.attribute)
            label = self._t.plural("+1 for {n} point", "+1 for {n} points", each.price)
            rise = Action(label, self._offered(do.RaiseAttribute(name, each.attribute)))
            can_rise = each.level < self._names.pack.numbers.highest_attribute
            buttons = (rise,) if can_rise else ()
            yield Item(
                f"{gain.label} {level}", gain.detail, STAT_ICONS[gain.key], gain.key, buttons
            )

    def _to_spend(self) -> str:
        return self._t.plural("{n} point to spend", "{n} points to spend", self._view.spendable)

    def _if_offered(self, label: str, command: Command) -> tuple[Action, ...]:
        return (Action(label, sent, "check"),) if (sent := self._offered(command)) else ()

    def _offered(self, command: Command) -> tuple[Command, ...]:
        return self._vouched(command) if self._now.is_free and command in self._now.choices else ()

    def _vouched(self, command: Command) -> tuple[Command, ...]:
        """Add to an errand the answer that its hero is there, which a button that names them is."""
        is_asked = isinstance(command, do.Errand) and not self._names.config.city
        return (command, Answer(YES)) if is_asked else (command,)


def _listed(kind: str, title: str, items: Iterable[Item]) -> Section:
    return Section(kind, title, tuple(items))


def _choice(label: str, focus: SquadFocus, is_chosen: bool) -> Action:
    return Action(label, focus=focus, kind=CHOSEN if is_chosen else "")
