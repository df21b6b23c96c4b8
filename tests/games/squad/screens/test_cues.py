"""What Katie's Squad sounds, and what it reads aloud."""

from companion.engine.rules.protocol import Answer
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import events as ev
from companion.media.sound.cues import Cue
from tests.games.squad.fixtures import built_in_pack, by_hand
from tests.games.squad.screens.seat import maker_of


def test_each_occasion_has_its_cue():
    table = by_hand(2)

    def cues(*commands):
        return set(map(maker_of(table).screens.cue, table.do(*commands))) - {None}

    shot = do.Shoot("mira", "carbine", "razor"), Answer("grey")
    assert cues(*shot, Answer(0)) == {Cue.HIT}
    assert cues(*shot, Answer(9)) == {Cue.MISS}
    assert cues(do.SummonTrader()) == {Cue.TRADER}
    assert cues(do.EndTurn()) == {Cue.TURN}
    assert cues(do.Remind(1, 2), do.ShiftClock(1), Answer("ok")) == {Cue.REMINDER}
    assert cues(do.ShiftClock(22)) == {Cue.MIDNIGHT}


def test_daily_story_and_task_cards_and_the_ending_have_words_to_read_aloud():
    table = by_hand(2, pack=(pack := built_in_pack()), story="catch-the-deserter", with_map=True)
    story, maker, read, events = pack.storylines["catch-the-deserter"], maker_of(table), [], []
    for command in (do.FinishTask(table.view.tasks[0]), do.ShiftClock(200)):
        events += table.do(command)
        while asked := table.question:
            read += maker.words.question(asked, table.view).aloud
            events += table.answer(asked.options[0])
    heard = " ".join([*read, *map(maker.screens.aloud, events)])
    cards = [
        [pack.events[each] for each in table.view.daily_events],
        [story.cards[each] for each in table.view.told],
        [pack.tasks[each.task] for each in events if isinstance(each, ev.TaskOffered)],
        [story.endings[table.view.ended.ending]],
    ]
    assert all(cards)
    assert all(card.text.en in heard for kind in cards for card in kind)
