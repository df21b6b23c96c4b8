"""Pretend players at real rules, on boards whose lines are dropped, repeated, reordered and
corrupted, with restarts of boards and broker. The players know the truth; the app has the lines.
"""

import heapq
import queue
import random
from collections import Counter
from itertools import count

from companion.engine.table.steps import Source
from companion.games.squad.rules.commands import EndTurn, Move
from firmware_bridge import Wiring, parse, parse_address
from firmware_bridge.hub import Connected
from firmware_bridge.mqtt_link import MqttLink
from tests.brokers import PATIENCE, Peer
from tests.firmware_bridge.wire import Numbering
from tests.session.referee.felt import FeltTable

FAULT_RATE = 0.05
FAULTS = ("dropped", "repeated", "reordered", "corrupted")
MOVES_BETWEEN_RESTARTS = 400


class Air:
    """Carries a line with no broker at all."""

    def carry(self, board, line):
        return parse(line)

    def restart(self):
        pass


class ThroughBroker:
    """Carries each line through a real broker and the real link, and waits until it is there."""

    def __init__(self, broker):
        self._broker, self._news = broker, queue.SimpleQueue()
        self._link = MqttLink(parse_address(broker.url()), Wiring(), self._news.put)
        self._link.open()
        self._connect()

    def carry(self, board, line):
        self._peer.client.publish(f"tableside/kitchen/{board}/out", line, qos=1)
        return self._news.get(timeout=PATIENCE)

    def restart(self):
        self._peer.__exit__()
        self._broker.stop()
        self._broker.start()
        self._connect()

    def close(self):
        self._peer.__exit__()
        self._link.close()

    def _connect(self):
        assert self._news.get(timeout=PATIENCE) == Connected()
        self._peer = Peer(self._broker)


class Wires(FeltTable):
    """`pieces` is where each really stands."""

    def __init__(self, table, seed, carrier, *, boards, tags):
        super().__init__(table)
        self.chance, self.tally, self.pieces = random.Random(seed), Counter(), {}
        self._carrier, self._tags = carrier, tags
        self.boards = {name: Numbering(name) for name in ("city", "dial")[:boards]}
        self._next_all = dict.fromkeys(self.boards, self.now)
        self._boots_until = dict.fromkeys(self.boards, 0)
        self._away_until = None
        self._under_way, self._order, self._overtaken = [], count(), {}

    @property
    def is_whole(self):
        return self._away_until is None and self.now > max(self._boots_until.values())

    def lift(self, token):
        place = self.pieces.pop(token)
        self._send(self._board_of(place), f"off {place}")

    def set_down(self, token, place):
        self.pieces[token] = place
        self._send(self._board_of(place), f"on {self._contact(token)}")

    def reboot(self):
        board = self.chance.choice(list(self.boards))
        self._boots_until[board] = self._next_all[board] = self.now + 1.5
        self.boards[board].boot += 1
        self.boards[board].seq = 0
        self.tally["reboots"] += 1

    def restart_broker(self):
        self._away_until, self._under_way = self.now + self.chance.uniform(2, 8), []
        self._carrier.restart()
        self.tally["broker restarts"] += 1

    def tick(self):
        if self._away_until and self.now >= self._away_until:
            self._away_until = None
            self.hub.hear(Connected(), self.now)
        for board in self.hub.to_ask(self.now):
            if self.chance.random() > FAULT_RATE and self.now >= self._boots_until[board]:
                self._next_all[board] = self.now
        for board, due in self._next_all.items():
            if self.now >= due:
                self._next_all[board] = self.now + 2
                own = (t for t, place in self.pieces.items() if self._board_of(place) == board)
                self._send(board, " ".join(["all", *map(self._contact, own)]))
        while self._under_way and self._under_way[0][0] <= self.now:
            seconds, _, board, line = heapq.heappop(self._under_way)
            self.hub.hear(self._carrier.carry(board, line), seconds)
        super().tick()

    def _board_of(self, place):
        return "dial" if place.startswith("hour") and "dial" in self.boards else "city"

    def _contact(self, token):
        return self.pieces[token] + f"={token}" * self._tags

    def _send(self, board, body):
        if self.now < self._boots_until[board]:
            return
        line = self.boards[board].line(body)
        if self._away_until:
            return
        fault = self.chance.choice(FAULTS) if self.chance.random() < FAULT_RATE else "sound"
        self.tally[fault] += 1
        if fault == "corrupted":
            at = self.chance.randrange(len(line))
            line = line[:at] + bytes([line[at] ^ self.chance.randint(1, 255)]) + line[at + 1 :]
        lines = {"dropped": [], "reordered": [], "repeated": [line, line]}.get(fault, [line])
        lines += self._overtaken.pop(board, [])
        if fault == "reordered":
            self._overtaken[board] = [line]
        for each in lines:
            heapq.heappush(self._under_way, (self.now + 0.005, next(self._order), board, each))


class Players:
    """They play a whole turn without looking at the tablet, and then answer it truthfully."""

    def __init__(self, wires):
        self.wires, self.chance, self.tally = wires, wires.chance, wires.tally
        self.wrong, self._meant, self._reach = [], [], {}
        self._rules, self._session = wires.table.rules, wires.session
        self._is_answering = False
        wires.session.subscribe(self._check)
        self._checked = wires.table.step
        self._turn_ended = None  # from which step the dial last ended a turn, and that in the plan
        self._tidy_up()

    def play(self, moves):
        while self.tally["moves"] < moves:
            self._meant = self._plan()
            self.tally["moves"] += len(self._meant)
            self._carry_out(list(self._meant))
            self._look_at_the_tablet()
            self._tidy_up()

    def _plan(self):
        """Each step is a token, where it goes, and the command that this means."""
        rules, state, plan = self._rules, self.wires.table.state, []
        moves = [c for c in rules.choices(state, rules.mover(state)) if isinstance(c, Move)]
        for move in self.chance.sample(moves, min(len(moves), self.chance.randint(2, 6))):
            if move.figure in (each[2].figure for each in plan) or rules.objection(state, move):
                continue
            after = rules.perform(state, move).state
            arrived = [token for token, at in rules.places(after).items() if at == move.to]
            if arrived and not rules.question(after):
                plan.append((arrived[0], move.to, move))
                self._reach[arrived[0]] = {each.to for each in moves if each.figure == move.figure}
                state = after
        hour = (self.wires.table.view().hour + 1) % 24
        return [*plan, ("clock", f"hour-{hour}", EndTurn())]

    def _carry_out(self, plan):
        wires, chance = self.wires, self.chance
        for (token, place, _), following in zip(plan, [*plan[1:], None], strict=True):
            for mishap in (wires.reboot, wires.restart_broker):
                if chance.random() < 1 / MOVES_BETWEEN_RESTARTS and wires.is_whole:
                    mishap()
            manner = chance.random()
            if token in wires.pieces:
                origin = wires.pieces[token]
                wires.lift(token)
                if manner < 0.05:
                    self.tally["hesitations"] += 1
                    self._touch(token, origin, seconds=chance.uniform(0.2, 2))
            wires.wait(chance.uniform(0.2, 1.5))
            if 0.05 < manner < 0.15 and token != "clock":
                self.tally["slides"] += 1
                free = sorted(self._reach[token] - {place, *wires.pieces.values()})
                for cell in chance.sample(free, min(len(free), 2)):
                    self._touch(token, cell, seconds=chance.uniform(0.03, 0.25))
            if manner > 0.98 and following and following[0] != "clock":
                self.tally["two in the air"] += 1
                wires.lift(following[0])
                wires.wait(0.3)
            wires.set_down(token, place)
            wires.wait(chance.uniform(0.3, 3))

    def _touch(self, token, place, seconds):
        self.wires.wait(0.15)
        self.wires.set_down(token, place)
        self.wires.wait(seconds)
        self.wires.lift(token)
        self.wires.wait(0.15)

    def _check(self, _):
        """Whatever the app does by itself must be a move that was made, and made just once."""
        table = self.wires.table
        if table.step == self._checked:
            return
        before, self._checked = self._checked, table.step
        if table.step < before and not self._is_answering:
            self._check_taking_back()
            return
        entry = next(entry for entry in table.history() if entry.begins)
        meant = [each for each in self._meant if each[2] == entry.command]
        if meant:
            self._meant.remove(meant[0])
        if entry.source is Source.PIECE and not self._is_answering:
            self.tally["unasked"] += bool(meant)
            self.wrong += [] if meant else [entry.command]
            if meant and entry.command == EndTurn():
                self._turn_ended = before, meant[0]

    def _check_taking_back(self):
        """Only a turn's end may give way, to a move that is heard late. It is then owed again."""
        step, planned = self._turn_ended or (None, None)
        self._turn_ended = None
        if step == self.wires.table.step:
            self._meant.append(planned)
            self.tally.update({"unasked": -1, "turns reopened": 1})
        else:
            self.wrong.append(f"went back to step {self.wires.table.step}")

    def _look_at_the_tablet(self):
        """A move that was not taken must at least be asked about, soon after the boards return."""
        waited = 0
        while self._meant and waited < 8:
            self.wires.wait(0.5)
            waited += 0.5 * self.wires.is_whole
            self._is_answering = True
            while waited >= 1 and self._answer():
                self.tally["taps"] += 1
            self._is_answering = False
        self.tally["unnoticed"] += len(self._meant) * (not self._session.referee.differences())
        self._meant = []

    def _answer(self):
        session, truth = self._session, self.wires.pieces
        for claim in (claim for doubt in session.referee.doubts() for claim in doubt.claims):
            if truth.get(claim.token) == claim.place:
                session.referee.believe(claim)
                return True
        for token, place, _ in self._meant:
            for each in session.referee.differences():
                is_true = (each.token, each.seen) == (token, place) and each.command
                if is_true and not session.referee.take_boards_word(each.command).refusal:
                    return True
        return False

    def _tidy_up(self):
        """After a midnight: the dead off, the reinforcements on, the dial where a card put it."""
        wires = self.wires
        for _ in range(5):
            astray = [t for t, place in wires.pieces.items() if wires.places.get(t) != place]
            disputed = [each.token for each in self._session.referee.differences()]
            if (
                not (astray or disputed or self._session.referee.doubts())
                and wires.pieces == wires.places
            ):
                return
            wires.wait(3)
            while not wires.is_whole:
                wires.wait(3)
            for token in dict.fromkeys(astray + disputed):
                if token in wires.pieces:
                    wires.lift(token)
                    wires.wait(0.4)
            for token, place in wires.places.items():
                if token not in wires.pieces:
                    wires.set_down(token, place)
                    wires.wait(0.6)
            wires.wait(3)
        raise AssertionError(
            f"never agreed: {self._session.referee.differences()} {self._session.referee.doubts()}"
        )
