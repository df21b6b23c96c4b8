"""The news of a step is one sentence, and some steps have a highlight."""

import re
from contextlib import closing
from dataclasses import replace

import pytest

from companion.engine import games
from companion.engine.bots.harness import play_out
from companion.engine.rules.protocol import Answer, Setup
from companion.engine.text.language import Language
from companion.games.squad.rules import commands as do
from companion.media.sound.cues import Cue
from companion.session.news import last_event
from companion.session.seat_screen import ScreenMaker
from companion.session.session import TABLE, Session

EN, RU = Language("en"), Language("ru")
HITS = Answer("grey"), Answer(0)
KATIE_FIRES = do.Shoot("katie", "service-pistol", "lookout-1")


@pytest.fixture
def session(tmp_path):
    setup = Setup(2, story="free-play", with_map=False)
    save = games.new_game(tmp_path / "a.save", games.find_pack("squad"), setup)
    with closing(Session(save)) as session:
        play(session, Answer("ready-made"))
        yield session


def play(session, *commands):
    assert session.submit(TABLE, None, *commands, anyway=True).refusal is None
    return session.screen(TABLE, EN)


def test_a_kill_is_one_sentence_though_its_dice_came_in_later_steps(session):
    screen = play(session, do.SetLives("lookout-1", 1), KATIE_FIRES, *HITS)
    assert screen.news == ("Katie kills Lookout 1: +1 experience.",)
    assert last_event(session.maker(EN).words, session.table.history()) == screen.news[0]
    assert (screen.highlight.title, screen.highlight.cue) == ("Lookout 1 falls", Cue.KILL)
    theirs = session.screen(2, RU).highlight
    assert theirs.line == "Кэти попадает — Дозорный 1 погибает: +1 игровое очко."


def test_a_shot_that_comes_with_no_dice_is_told_without_any(session):
    assert play(session, replace(KATIE_FIRES, hit=False)).news == ("Katie misses Lookout 1.",)
    assert play(session, replace(KATIE_FIRES, target="razor", hit=True)).news == (
        "Katie hits Razor for 1 wound.",
    )


def test_russian_joins_a_blasts_victims_as_nouns_and_its_deeds_as_clauses(session):
    blast = do.Shoot("katie", "frag-grenade", "razor", hit=True, caught=("lookout-1", "lookout-2"))
    screen = play(session, do.GiveItem("katie", "frag-grenade"), blast)
    assert "kills Lookout 1 and Lookout 2 and hits Razor" in screen.highlight.line
    assert "Дозорный 1 и Дозорный 2 погибают, а Бритва" in session.screen(2, RU).highlight.line


def test_a_highlight_belongs_to_its_own_step_and_undo_does_not_bring_it_back(session):
    play(session, do.SetLives("lookout-1", 1), KATIE_FIRES, *HITS)
    assert play(session, do.EndTurn()).highlight is None
    session.undo()
    assert session.screen(TABLE, EN).highlight is None


def test_a_miss_gives_the_roll_and_has_no_highlight(session):
    screen = play(session, KATIE_FIRES, Answer("grey"), Answer(9))
    assert re.fullmatch(
        r"Katie misses Lookout 1, rolling 90–99 where it took \d+ or less.", *screen.news
    )
    assert screen.highlight is None


def test_a_clinical_death_and_a_find_have_their_own_highlights(session):
    shot = do.Shoot("lookout-1", "zip-gun", "katie")
    saved = play(session, do.SetLives("katie", 1), shot, *HITS).highlight
    assert (saved.cue, saved.line.endswith("rises with 3 lives.")) == (Cue.REPRIEVE, True)
    found = play(session, do.Open("katie"), Answer(1), Answer(3)).highlight
    assert (found.cue, found.title) == (Cue.FIND, "Tracer rounds")


@pytest.mark.parametrize(
    ("name", "setup"),
    [
        pytest.param("squad", Setup(2, 4, "catch-the-deserter"), marks=pytest.mark.slow),
        ("cyborg", Setup(3, 2, options={"tracking": "full"})),
    ],
)
@pytest.mark.parametrize("t", [EN, RU], ids=["en", "ru"])
def test_a_whole_game_is_told_in_sound_sentences_with_no_event_lost(name, setup, t):
    game = games.game_of(pack := games.find_pack(name))
    rules = game.bind(game.read_pack(pack), setup)
    maker, commands, cues = ScreenMaker(name, game.words(rules, t), t), [[]], set()
    for command, outcome in play_out(rules, game.bot(rules, setup.seed), setup.seed):
        commands += [] if isinstance(command, Answer) else [[]]
        commands[-1] += outcome.events
    for events in commands:
        passages = maker.words.tell(events)
        assert sorted(id(e) for it in passages for e in it.events) == sorted(map(id, events))
        for passage in passages:
            assert re.search(r"[.?!]”?$", passage.sentence), passage
            assert not re.search(r"[.?!]”?\.|««|»»|None|the the|детал|сундук", passage.sentence)
            cues |= {it.cue for it in [maker.screens.highlight(passage)] if it}
    assert cues >= {Cue.KILL, Cue.FIND}
