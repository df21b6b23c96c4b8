"""Building and training a hero, in words: what a point buys, and how near each class is."""

from collections.abc import Iterator, Mapping
from functools import partial

from companion.engine.rules.protocol import Value
from companion.engine.text.language import capitalised, signed
from companion.engine.text.words import Prompt
from companion.games.squad.rules import steps
from companion.games.squad.rules.content import Attributes
from companion.games.squad.rules.effects import Attribute
from companion.games.squad.rules.training import Form, form_at_start, lacking
from companion.games.squad.rules.view import View
from companion.games.squad.text.names import SquadNames


def describe_form(names: SquadNames, form: Form) -> str:
    """Say what a hero's attributes come to, as in "Lives 5 · steps 4 · accuracy 72"."""
    return capitalised(" · ".join(f"{name} {n}" for name, n in _numbers(names, form).items()))


def describe_gain(names: SquadNames, view: View, hero: str, attribute: Attribute) -> str:
    """Say what one more point in an attribute buys, as in "Lives from 6 to 7 · class Bulwark"."""
    t, gain = names.t, next(it for it in view.gains[hero] if it.attribute == attribute)
    before, after = gain.before, gain.after
    if after is None:
        return t("At its highest")
    old, new = _numbers(names, before), _numbers(names, after)
    changed = (name for name in old if old[name] != new[name])
    lifted = (item for item in before.too_heavy if item not in after.too_heavy)
    parts = [
        *(t("{what} from {old} to {new}", what=it, old=old[it], new=new[it]) for it in changed),
        *(t("can use: {item}", item=names.item(item)) for item in lifted),
        *_classes(names, tuple(it for it in after.classes if it not in before.classes)),
    ]
    return capitalised(" · ".join(parts))


def describe_levels(names: SquadNames, levels: Mapping[Attribute, int]) -> str:
    """Word the levels that a hero lacks, as in "strength +1, speed +2"."""
    return ", ".join(f"{names.stat(each)} {signed(n)}" for each, n in levels.items())


def building(
    names: SquadNames,
    view: View,
    step: steps.ChooseStrength | steps.ChooseSpeed,
    levels: tuple[Value, ...],
) -> Prompt:
    """Ask for a new hero's strength or speed. Each answer says what it would make of the hero."""
    t, who, sheet = names.t, names.figure(step.hero), view.sheet(step.hero)
    assert sheet
    budget, weapon = names.pack.numbers.attribute_budget, sheet.items[0]

    def by_strength(strength: int) -> Iterator[str]:
        form = form_at_start(names.config, step.hero, weapon, Attributes(strength, 1, 1))
        yield " ".join([t("lives"), str(form.lives)])
        yield from (t("too heavy: {item}", item=names.item(item)) for item in form.too_heavy)
        yield from _classes(names, form.classes)

    def by_speed(strength: int, speed: int) -> Iterator[str]:
        attributes = Attributes(strength, speed, budget - strength - speed)
        form = form_at_start(names.config, step.hero, weapon, attributes)
        yield f"{names.stat('steps')} {form.steps}"
        yield f"{names.stat('intellect')} {attributes.intellect}"
        yield f"{names.stat('accuracy')} {form.accuracy}"
        yield from _classes(names, form.classes) or _nearest_class(names, attributes)

    lines = [t("Strength, speed and intellect add up to {n}.", n=budget)]
    if isinstance(step, steps.ChooseSpeed):
        title, outcomes = t("How fast is {who}?", who=who), partial(by_speed, step.strength)
        lines.append(t("Intellect gets the rest."))
    else:
        title, outcomes = t("How strong is {who}?", who=who), partial(by_strength)
    labels = {n: "\n".join([str(n), *map(capitalised, outcomes(int(n)))]) for n in levels}
    return Prompt(title, tuple(filter(None, [" ".join(lines), _class_needs(names)])), labels)


def _numbers(names: SquadNames, form: Form) -> dict[str, int]:
    t, stat = names.t, names.stat
    return {t("lives"): form.lives, stat("steps"): form.steps, stat("accuracy"): form.accuracy}


def _classes(names: SquadNames, classes: tuple[str, ...]) -> list[str]:
    return [names.t("class {name}", name=names.hero_class(each)) for each in classes]


def _nearest_class(names: SquadNames, attributes: Attributes) -> list[str]:
    gaps = {each.id: lacking(each, attributes) for each in names.pack.classes.values()}
    nearest = sorted(gaps, key=lambda each: sum(gaps[each].values()))[:1]
    return [
        names.t(
            "{name} needs {levels}",
            name=names.hero_class(each),
            levels=describe_levels(names, gaps[each]),
        )
        for each in nearest
    ]


def _class_needs(names: SquadNames) -> str:
    """Say what each class needs, as in "Bulwark: strength 4. Runner: speed 4."."""
    sentences = []
    for each in names.pack.classes.values():
        needs = lacking(each, Attributes(0, 0, 0)).items()
        if levels := ", ".join(f"{names.stat(attribute)} {n}" for attribute, n in needs):
            sentences.append(f"{names.hero_class(each.id)}: {levels}.")
    return " ".join(sentences)
