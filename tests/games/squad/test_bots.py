from collections import Counter

import pytest

from companion.engine import games
from companion.engine.bots.bot import seat_to_act
from companion.engine.bots.harness import play_out
from companion.engine.rules.protocol import Setup
from companion.games.squad.rules import apply_effects
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.commands import UseSkill
from companion.games.squad.rules.config import OPTION_VALUES
from companion.workshop.simulation import Simulation
from tests.games.squad.fixtures import PACK_FILES, built_in_pack

GAME = games.game_named("squad")
STORIES = [name for name, story in built_in_pack().storylines.items() if story.last_day]
OTHER_OPTIONS = {
    key: values[-1] for key, values in OPTION_VALUES.items() if values and key != "lives"
}


def watch(story, seed, options=None):
    """Each command with what was on offer, and at last the result."""
    rules = GAME.bind(built_in_pack(), Setup(None, seed, story, options or {}))
    state = rules.start().state
    for command, outcome in play_out(rules, GAME.bot(rules, seed), seed):
        yield command, rules.choices(state, seat_to_act(rules, state))
        state = outcome.state
    assert rules.result(state).winner in rules.camps


@pytest.mark.parametrize("options", [{}, OTHER_OPTIONS], ids=["as written", "other options"])
@pytest.mark.parametrize("story", STORIES)
def test_bots_play_every_storyline_to_an_ending_with_only_what_is_offered(story, options):
    assert all(command in offered for command, offered in watch(story, 1, options))


@pytest.mark.campaign
@pytest.mark.parametrize("story", STORIES)
def test_200_games_all_finish_in_good_time_and_nobody_has_the_better_of_it(story):
    simulation = Simulation(PACK_FILES, Setup(None, 0, story))
    summary = simulation.summary(simulation.results(200))
    assert summary.finished == 200
    share = 200 / len(summary.wins)
    least, most = (70, 130) if "squad" in summary.wins else (share / 2, share * 1.5)
    assert all(least <= wins <= most for wins in summary.wins.values())
    assert 48 <= summary.median_turns <= 120
    assert summary.out_of_time <= 50 or story == "betrayal"


@pytest.mark.campaign
def test_bots_use_every_kind_of_command_on_offer_every_effect_and_every_skill(monkeypatch):
    """Among the same games as above, stopping as soon as all have been seen."""
    effects, apply = Counter(), apply_effects.apply

    def counted(play, effect, cause):
        effects[type(effect)] += 1
        apply(play, effect, cause)

    monkeypatch.setattr(apply_effects, "apply", counted)
    pack = built_in_pack()
    cards = (*pack.events.values(), *pack.trophies.values(), *pack.skills.values())
    cards += tuple(pack.items.values())
    in_the_pack = {type(each) for card in cards for each in fx.possible(card.clauses)}
    in_the_pack |= {type(each) for story in pack.storylines.values() for each in story.effects()}
    offered, used, skills = set(), set(), set()
    for seed in range(200):
        for command, choices in (step for story in STORIES for step in watch(story, seed)):
            offered |= set(map(type, choices))
            used.add(type(command))
            skills |= {command.skill} if isinstance(command, UseSkill) else set()
        unused = offered - used, in_the_pack - set(effects)
        if seed >= 10 and not any(unused) and skills == set(built_in_pack().skills):
            return
    pytest.fail(f"never used: {unused}, {set(built_in_pack().skills) - skills}")
