"""Three phones play a dealt game in Chromium, while all that they are sent is searched."""

import json
import re

import pytest

from companion.engine.bots.bot import seat_to_act
from companion.engine.rules.protocol import OK, Answer, Setup
from companion.engine.text.language import LANGUAGES, Language
from companion.games.cyborg.bots.bot import CyborgBot
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from companion.games.cyborg.text.names import PrintedNames
from companion.session.seat_screen import Action
from companion.web.links import TABLE_ROLE
from companion.web.offers import Offers
from tests.games.cyborg.fixtures import built_in_pack
from tests.games.cyborg.rules.test_random_play import face_up
from tests.web.fit import hurry, misfits
from tests.web.host import TABLET, seat

pytestmark = pytest.mark.slow

SEATS = (1, 2, 3)
SEED = 22
"""It deals a game of only 14 turns that still has every kind of command."""
PACK = built_in_pack()
NAMES = [PrintedNames(PACK, Language(code)) for code in LANGUAGES]


_UNTIL = """
  const screen = document.getElementById("screen");
  const until = async (isSo) => {
    for (const end = Date.now() + 30000; !isSo(); await new Promise((go) => setTimeout(go, 5))) {
      if (Date.now() > end) throw new Error(`${isSo}: ${screen.innerText}`);
    }
  };"""
_LEAVE = f"async (step) => {{ {_UNTIL} await until(() => screen.dataset.step != step); }}"
_FIND = f"""async ([step, key]) => {{ {_UNTIL}
  await until(() => screen.dataset.step == step && !document.querySelector(".shield"));
  const wanted = screen.querySelector(`button[value="${{key}}"]:not(.mark)`);
  const [panel, list] = [wanted.closest(".panel:not(.open)"), wanted.closest("dialog:not([open])")];
  const tab = panel && screen.querySelector(`#tab-${{panel.dataset.panel}}`);
  const it = tab ?? (list ? screen.querySelector(`[data-dialog=${{list.id}}]`) : wanted);
  it.scrollIntoView({{ block: "center" }});
  const box = it.getBoundingClientRect(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await until(() => it.contains(document.elementFromPoint(x, y)));
  return [x, y, it === wanted];
}}"""
"""Where to touch next. Playwright's own taps wait for several frames each, which takes minutes."""


def key_of(*commands):
    return Offers().add(Action("", commands))


def next_tap(session):
    """Choose as a bot would, but discard as late as play allows."""
    table, view = session.table, session.table.view()
    if (n := seat_to_act(table.rules, table.state)) is None:
        return None
    if view.roller:
        return view.roller, (do.Roll(), Answer())
    if table.question and table.question.chance:
        return n, (Answer(),)
    command = CyborgBot(table.rules, SEED).choose(table.view(n), table.choices(n))
    match view.asking:
        case steps.PutAway() if isinstance(command, Answer):
            command = do.PutAway(command.value, n)
        case steps.CardMoment() if command == Answer(OK):
            command = do.Pass(n)
    return n, (command, Answer()) if command == do.Roll() else (command,)


def eavesdrop(page, link):
    """Open a link, and gather all the text that the page is sent, each with its step.

    The map's ground is the same in every game and slow to paint, so it is left out.
    """
    heard, tools = [], page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.setBlockedURLs", {"urls": ["*/map.jpg*"]})

    def hear(message):
        data = json.loads(message["data"])
        step = data.get("step") if isinstance(data, dict) else None
        heard.append((step, json.dumps(data, ensure_ascii=False)))

    def hear_reply(reply):
        if reply.request.resource_type in ("document", "fetch") and reply.status != 204:
            heard.append((None, reply.text()))

    tools.on("Network.eventSourceMessageReceived", hear)
    page.on("response", hear_reply)
    page.goto(link)
    return heard


def traces(card):
    """Whatever would give a card away: its id, its names, and the keys of its buttons."""
    keys = (key_of(use(card, n)) for use in (do.Fit, do.Scrap, do.PlayCard) for n in SEATS)
    return {card, *keys, *(name for it in NAMES for name in (it.card(card), it.mention(card)))}


def leaks(heard, states, viewer):
    """List the traces of cards that the viewer had never seen, in what it was sent at each step."""
    all_traces, seen, found = {card: traces(card) for card in PACK.cards}, set(), set()
    for step, state in states.items():
        seen |= {*face_up(state), *(state.players[viewer - 1].held if viewer else ())}
        fair = " ".join(trace for card in seen for trace in all_traces[card])
        held = {card for it in state.players for card in it.held} - seen
        secrets = {trace for card in held for trace in all_traces[card] if trace not in fair}
        for text in (text for at, text in heard if at in (step, None)):
            found |= {it for it in secrets if it in text}
    return found


def test_three_phones_play_a_dealt_game_and_none_is_sent_anothers_card(serve, visit):
    host = serve("cyborg", Setup(3, SEED, options={"tracking": "full"}))
    pages = {n: visit("about:blank", language="ru" if n == 2 else "en") for n in SEATS}
    pages[None] = visit("about:blank", TABLET)
    heard = {n: eavesdrop(it, host.link(seat(n) if n else TABLE_ROLE)) for n, it in pages.items()}
    for page in pages.values():
        hurry(page).emulate_media(reduced_motion="reduce")
    states, looked_at, sent = {}, set(), set()

    def note():
        step, states[step] = host.ask(lambda it: (it.table.step, it.table.state))
        return step

    step = note()
    while tap := host.ask(next_tap):
        n, commands = tap
        page, moment = pages[n], type(next(iter(states[step].agenda), None))
        if moment not in looked_at:
            page.wait_for_selector(f'#screen[data-step="{step}"]', state="attached")
            assert misfits(page) == [], moment
            looked_at.add(moment)
        press(page, step, key_of(*commands))
        step = note()
        sent.add(commands[0].tag)

    (winner,) = states[step].ended.winners
    assert states[step].players[winner - 1].place == "base"
    assert sent >= {"roll", "move", "fight", "fit", "fetch", "put-away", "pass", "play-card"}
    for n, page in pages.items():
        page.wait_for_selector(".ending", state="attached")
        assert misfits(page) == []
        assert len(heard[n]) > len(states) / 2
        assert leaks(heard[n], states, n) == set()
    overheard = leaks(heard[1], states, 2) | leaks(heard[2], states, 1)
    kinds = (r"^[0-9a-f]{16}$", "^[A-Z][a-z]", "[а-я]")
    assert all(any(re.search(kind, it) for it in overheard) for kind in kinds), "it can fail"


def press(page, step, key):
    """Wait for a step, and tap a button, after opening the tab or the list that it is in."""
    is_there = False
    while not is_there:
        x, y, is_there = page.evaluate(_FIND, [step, key])
        page.touchscreen.tap(x, y)
    page.evaluate(_LEAVE, step)
