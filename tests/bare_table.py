"""Any game's rules with no disk, and every answer given by the test or the app's dice."""

from companion.engine.rules.protocol import UNASKED, Answer, Form, Impossible
from companion.engine.table.chance import app_answer


class BareTable:
    """With `auto`, each command runs to its end. Lots are always drawn by the app."""

    def __init__(self, rules, seed, auto):
        self.rules, self.seed, self.auto = rules, seed, auto
        start = rules.start()
        self.state, self.events = start.state, list(start.events)
        self._answer_for_the_table()

    @property
    def view(self):
        return self.rules.view(self.state, None)

    @property
    def question(self):
        return self.rules.question(self.state)

    def objection(self, command):
        return self.rules.objection(self.state, command)

    def do(self, *commands, anyway=False):
        """Gives the events of these commands."""
        self.events = []
        for command in commands:
            refusal = self.objection(command)
            assert refusal is None or (anyway and not isinstance(refusal, Impossible)), refusal
            self._perform(command)
            self._answer_for_the_table()
        return self.events

    def answer(self, *values):
        return self.do(*map(Answer, values))

    def _perform(self, command):
        outcome = self.rules.perform(self.state, command)
        self.state, self.called_off = outcome.state, outcome.called_off
        self.events += outcome.events

    def _answer_for_the_table(self):
        while asked := self.question:
            if asked.is_moot:
                self._perform(Answer(UNASKED))
            elif self.auto or asked.form is Form.LOT:
                self._perform(Answer(app_answer(asked, self.seed)))
            else:
                break
