"""Whole games played with a clumsy hand.

Bots say what is meant, and a second copy of the game is given just those commands. The hand carries
them out on the table, with every slip that it knows. Once the pieces rest, the app's game must be
the same as the copy, or the app must be asking about a piece that it has wrong.
"""

from collections import Counter

from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.rules.protocol import END_TURN, UNASKED, Answer, Form
from companion.engine.table.chance import app_answer
from companion.session.referee.differences import Why
from companion.session.referee.facts import Asks
from tests.session.referee.sensors import SPARE
from tests.sessions import send

SETTLED = 4.0


class Hand:
    """Moves pieces. `links` gives the places next to each."""

    def __init__(self, table, links, tally):
        self.table, self.chance, self._links, self._tally = table, table.chance, links, tally

    def pause(self, least, most):
        self.table.wait(self.chance.uniform(least, most))

    def carry(self, piece, place, rest=(0.5, 1.2)):
        if piece in self.table.pieces:
            self.table.lift(piece)
        self.pause(0.15, 0.8)
        self.table.put(piece, place)
        self.pause(*rest)

    def beside(self, place):
        free = [each for each in self._links[place] if each not in self.table.pieces.values()]
        return self.chance.choice(free) if free else None

    def move(self, piece, place, other_choices):
        """Gives whether it touched no other piece."""
        own = [self._count_along, self._overshoot, self._fiddle, self._think_again, self._slide]
        others = [self._bump_another, self._knock_another_off, self._leave_a_spare_about]
        slip = self.chance.choice(
            self.chance.choices([[self._go_straight], own, others], weights=[35, 50, 15])[0]
        )
        self._tally[slip.__name__.strip("_").replace("_", " ")] += 1
        slip(piece, place, other_choices)
        return slip not in others

    def _go_straight(self, piece, place, _):
        self.carry(piece, place)

    def _count_along(self, piece, place, _):
        for step in self._way(self.table.pieces[piece], place):
            self.carry(piece, step, (1.6, 2.5) if self.chance.random() < 0.1 else (0.2, 1.1))
        self.carry(piece, place)

    def _slide(self, piece, place, _):
        for step in self._way(self.table.pieces[piece], place):
            self.carry(piece, step, (0.02, 0.25))
        self.carry(piece, place)

    def _overshoot(self, piece, place, _):
        if beyond := self.beside(place):
            if self.chance.random() < 0.5:
                self.carry(piece, place, (0.2, 2))
            self.carry(piece, beyond, (0.3, 3))
        self.carry(piece, place)

    def _fiddle(self, piece, place, _):
        for at in self.chance.choices([self.table.pieces[piece], place], k=3):
            self.carry(piece, at, (0.2, 2))
        self.carry(piece, place)

    def _think_again(self, piece, place, other_choices):
        origin, taken = self.table.pieces[piece], self.table.pieces.values()
        if free := [each for each in other_choices() if each not in taken]:
            self.carry(piece, self.chance.choice(free), (0.5, 5))
        if self.chance.random() < 0.5:
            self.carry(piece, origin, (0.5, 3))
        self.carry(piece, place)

    def _bump_another(self, piece, place, _):
        """It is set right before the move, or after it. A bumped counter is walked back."""
        other, was = self._another(piece)
        way = [was]
        for _ in range(self.chance.randint(1, 3)):
            if (step := self.beside(way[-1])) and step not in (*way, place):
                way.append(step)
        self.carry(other, way[-1], (0.3, 3))
        is_first = self.chance.random() < 0.3 and self._may_wait(piece, other)
        if is_first:
            self.carry(piece, place)
        for step in reversed(way[:-1]):
            if step not in self.table.pieces.values():
                self.carry(other, step, (0.3, 0.8))
        if not is_first:
            self.carry(piece, place)

    def _knock_another_off(self, piece, place, _):
        other, was = self._another(piece)
        self.table.lift(other)
        self.pause(0.3, self.chance.choice([2, 15]))
        moves = [(other, was), (piece, place)]
        for each in self.chance.sample(moves, 2):
            self.carry(*each)

    def _leave_a_spare_about(self, piece, place, _):
        somewhere = self.beside(self.chance.choice([*self.table.pieces.values()]))
        if somewhere and somewhere != place:
            self.carry(SPARE, somewhere, (0.5, 5))
        self.carry(piece, place)
        if SPARE in self.table.pieces:
            self.table.lift(SPARE)

    def _may_wait(self, piece, other):
        """Once the turn has passed, a figure that is put back is making a move out of turn."""
        counters = self.table.session.table.rules.counters
        return piece not in counters and other not in counters

    def _another(self, piece):
        alone = Counter(self.table.pieces.values())
        others = [it for it in self.table.pieces.items() if it[0] != piece and alone[it[1]] == 1]
        return self.chance.choice(others or [(piece, self.table.pieces[piece])])

    def _way(self, start, end):
        """The free places on a shortest way, without its ends."""
        ways = {start: []}
        for here in (frontier := [start]):
            for there in self._links[here]:
                if there not in ways:
                    ways[there] = [*ways[here], there]
                    frontier.append(there)
        return [at for at in ways.get(end, [])[:-1][:12] if at not in self.table.pieces.values()]


class Evening:
    """`wrong` has a line for each time that the game went astray with nothing said."""

    def __init__(self, table, links, bot):
        self.table, self.session, self.chance = table, table.session, table.chance
        self.tally, self.wrong = Counter(), []
        self.hand, self._bot = Hand(table, links, self.tally), bot
        self._rules, self._seed = self.session.table.rules, self.session.table.setup.seed
        self.session.play_bots()
        self.meant = self.session.table.state
        self._agreed_at, self._unchecked, self._moves = self.session.table.step, [], 0

    def play(self, most_moves):
        self._tidy_up()
        while self.tally["moves"] < most_moves and (command := self._next(self.meant)):
            if move := self._as_a_move(self.meant, command):
                self._move(command, *move)
            elif not self._move_ahead_of_the_die(command):
                self._tap(command)
        self._look()

    def _next(self, state):
        seat = seat_to_act(self._rules, state)
        return seat and next_command(self._rules, state, seat, self._bot, self._seed)

    def _after(self, state, command):
        """With the app's draws, and the bots' replies."""
        while command:
            state = self._rules.perform(state, command).state
            asked, bots = self._rules.question(state), self.session.table.setup.bots
            is_bots_go = seat_to_act(self._rules, state) in bots
            if asked and asked.is_moot:
                command = Answer(UNASKED)
            elif asked and asked.form is Form.LOT:
                command = Answer(app_answer(asked, self._seed))
            else:
                is_for_people = asked and asked.form is Form.READ
                command = is_bots_go and not is_for_people and self._next(state)
        return state

    def _enter(self, command):
        send(self.session, command)
        self.session.play_bots()

    def _mean(self, command):
        self.meant = self._after(self.meant, command)
        self._unchecked.append(command)

    def _as_a_move(self, state, command):
        """The piece and the place that would say this, if the sensors could tell."""
        rules, pieces = self._rules, self.table.pieces
        if rules.question(state):
            return None
        ends = [*rules.places(rules.perform(state, command).state).items()]
        ends += [(token, spot) for token, spots in rules.counters.items() for spot in spots]
        for token, place in ends:
            if rules.command_for(state, token, place) == command and token in pieces:
                is_shared = place in rules.places(state).values()
                return (
                    None if is_shared and not self.table.feels_two_on_one_place else (token, place)
                )
        return None

    def _move(self, command, piece, place):
        before = self.meant

        def other_choices():
            offered = set(self._rules.choices(before, self._rules.mover(before)))
            spots = self._rules.spots
            return [at for at in spots if self._rules.command_for(before, piece, at) in offered]

        self.tally["moves"] += 1
        self._moves += 1
        is_neat = self._clear_the_way(piece, place) and self.hand.move(piece, place, other_choices)
        if self.table.pieces.get(piece) != place:
            self.hand.carry(piece, place)
        self._mean(command)
        if command.tag == END_TURN and is_neat and self.chance.random() < 0.2:
            self.tally["tap as well"] += 1
            self.hand.pause(0, 5)
            send(self.session, command)
        is_in_step = self._rules.places(self.meant).items() <= self.table.pieces.items()
        if (
            is_neat
            and is_in_step
            and not self.session.referee.doubts()
            and self.chance.random() < 0.3
        ):
            self.tally["go straight on"] += 1
        else:
            self._look()
            self._tidy_up()

    def _move_ahead_of_the_die(self, command):
        """The die is rolled on the table, and entered only once the pawn has been moved."""
        state, taps = self.meant, []
        if command != self._rules.buttons.get("roll") or self.chance.random() > 0.25:
            return False
        for _ in range(2):
            taps.append(command)
            command = self._next(state := self._after(state, command))
        if not (move := command and self._as_a_move(state, command)):
            return False
        self._look()
        self.tally.update(["moves", "move ahead of the die"])
        self._moves += 1
        self.hand.carry(*move, rest=(0.5, 5))
        for tap in taps:
            send(self.session, tap)
        for each in (*taps, command):
            self._mean(each)
        self._look()
        self._tidy_up()
        return True

    def _clear_the_way(self, piece, place):
        """Gives whether it was clear. If not, a dead figure is pushed aside by the other hand."""
        living = self._rules.places(self.meant)
        dead = [it for it, at in self.table.pieces.items() if at == place and it not in living]
        for each in dead:
            self.tally["push the dead aside"] += 1
            self.table.lift(piece)
            self.hand.pause(0.2, 0.6)
            if aside := self.hand.beside(place):
                self.hand.carry(each, aside)
            else:
                self.table.lift(each)
        return not dead

    def _tap(self, command):
        self.hand.pause(0.2, 0.5)
        if self.session.referee.doubts():
            self._look()
        if command == self._rules.buttons.get("roll") and self.chance.random() < 0.1:
            self._nudge_long_before()
        self._enter(command)
        self._mean(command)
        if self._moves or self.session.table.state != self.meant:
            self._look()
        self._agreed_at, self._unchecked = self.session.table.step, []
        self._tidy_up()

    def _nudge_long_before(self):
        piece = self.session.table.view().sheet(self._rules.mover(self.meant)).character
        if place := self.hand.beside(self.table.pieces[piece]):
            self.tally["nudge long before the die"] += 1
            self.hand.carry(piece, place, rest=(10, 30))

    def _look(self):
        """Let the pieces rest, and answer truthfully whatever the tablet asks."""
        self.table.wait(SETTLED)
        table, is_asked = self.session.table, False
        for _ in range(8):
            if not (self._answer_a_doubt() or (table.state != self.meant and self._take_word())):
                break
            is_asked = True
            self.table.wait(SETTLED)
        if table.state != self.meant:
            if not self._is_told_of_it():
                self.wrong.append(f"{self._unchecked} were meant; it ends with {table.to_undo()}")
            is_asked = True
            self.tally["mended by hand"] += 1
            self.session.rewind(self._agreed_at)
            for command in self._unchecked:
                self._enter(command)
            assert table.state == self.meant
        self.tally["asked about"] += max(self._moves, 1) * is_asked
        self._agreed_at, self._unchecked, self._moves = table.step, [], 0

    def _answer_a_doubt(self):
        for doubt in self.session.referee.doubts():
            is_of_a_move = doubt.asks is Asks.WHERE_IT_STOPPED
            truth = self._rules.places(self.meant) if is_of_a_move else self.table.pieces
            for claim in doubt.claims:
                if truth.get(claim.token) == claim.place:
                    self.session.referee.believe(claim)
                    return True
        return False

    def _take_word(self):
        for each in self.session.referee.differences():
            is_true = self.table.pieces.get(each.token) == each.seen
            if is_true and each.command in self._unchecked and each.refusal is None:
                self.session.referee.take_boards_word(each.command)
                return True
        return False

    def _is_told_of_it(self):
        """A notice about some other piece, such as a dead one, does not count."""
        places = self._rules.places(self.session.table.state)
        astray = {token for token, at in places.items() if self.table.pieces.get(token) != at}
        named = {each.token for each in self.session.referee.differences()}
        named |= {claim.token for doubt in self.session.referee.doubts() for claim in doubt.claims}
        return bool(astray & named)

    def _tidy_up(self):
        """Follow the game with the pieces. Half of the dead are left lying for a while."""
        if self._rules.question(self.meant) or self._rules.result(self.meant):
            return
        table, places = self.table, self._rules.places(self.meant)
        for _ in range(3):
            astray = [token for token, place in places.items() if table.pieces.get(token) != place]
            told = [
                it.token
                for it in self.session.referee.differences()
                if it.why is not Why.OUT_OF_PLAY
            ]
            if not (astray := [*dict.fromkeys(astray + told)]):
                break
            for piece, at in list(table.pieces.items()):
                if at in map(places.get, astray) and piece not in places:
                    table.lift(piece)
                    self.hand.pause(0.3, 1)
            for piece in astray:
                for other in [it for it, at in table.pieces.items() if at == places[piece]]:
                    table.lift(other)
                self.hand.carry(piece, places[piece])
            self._look()
        else:
            raise AssertionError(
                "never agreed", self.session.referee.differences(), self.session.referee.doubts()
            )
        for piece in [each for each in table.pieces if each not in places]:
            if self.chance.random() < 0.15:
                table.lift(piece)
                self.hand.pause(0.3, 1)
