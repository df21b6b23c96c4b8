"""Any command of Cyborg War, as the touches that a player would make."""

from contextlib import closing

from companion.engine import games
from companion.engine.rules.pictures import icon_of
from companion.engine.rules.protocol import OK, Answer, Form, Setup
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import steps
from tests.games.cyborg.fixtures import PACK_FILES
from tests.sessions import send


class Finger:
    def __init__(self, tablet):
        self.tablet, self.t = tablet, tablet.shell.t

    @classmethod
    def seated(cls, tablet, players=2, seed=0, with_map=True, bots=(), **options):
        """After the set-up rolls: seat 1 starts, and each has the character and cell of its own."""
        setup = Setup(players, seed, options=options, with_map=with_map, bots=bots)
        path, seats = tablet.folder / "seated.save", list(range(1, players + 1))
        with closing(games.new_game(path, PACK_FILES, setup).table) as table:
            for face in [6, *[1] * (players - 1), *seats, *seats * with_map]:
                table.do(Answer(face))
            while table.question:
                table.do(Answer())
        tablet.shell.change_settings(last_save=str(path))
        tablet.shell.continue_game()
        tablet.settle()
        tablet.taps = 0
        return cls(tablet)

    @property
    def names(self):
        return self.tablet.shell.screen.words.names

    @property
    def cards(self):
        """The rows of the cards that lie face up, by their places in the hand."""
        return {it.position.key: it for it in self._having("position")}

    def arrange(self, *commands):
        for command in commands:
            assert not send(self.tablet.session, command, anyway=True).refusal
        self.tablet.settle()

    def skip_questions(self):
        while self.tablet.session.table.question:
            send(self.tablet.session, Answer())
        self.tablet.settle()

    def roll(self, *faces):
        for face in faces:
            self.tablet.tap(f"icon:dice_{face}", nth=-1, within=self.tablet.stage)

    def socket(self, slot):
        """On the player's page if one is open, and otherwise on the mover's mat."""
        mats = [mat for mat in self._having("sockets") if mat.sockets]
        return self.tablet.reach(mats[-1].sockets[slot])

    def open_player(self, seat):
        roster = self.tablet.shell.screen._panels._roster
        self.tablet.tap(self.names.player(seat), within=roster)

    def do(self, command):
        tablet, t, names = self.tablet, self.t, self.names
        if tablet.shows(t("Own parts go straight on the mat.")):
            tablet.tap(t("Done"))
        match command:
            case Answer(value):
                self._answer(value)
            case do.Roll(0):
                tablet.tap(t("Roll for me"))
            case do.Roll(face):
                self.roll(face)
            case do.Move(to):
                tablet.tap_at(tablet.board.map.at(to))
            case do.Fight(rival):
                tablet.tap_at(tablet.board.map.at(tablet.view.sheet(rival).place))
            case do.Fetch(card):
                self._leaf_to(names.card(card))
            case do.Fit(card, seat) if not names.config.deals:
                self._fit_a_real_card(names.pack.cards[card], seat)
            case do.Fit(card, seat) | do.PlayCard(card, seat) | do.Scrap(card, seat):
                if not (self.cards or tablet.shows(t("Show my cards"))):
                    self.open_player(seat)
                label = {do.Fit: "Install it", do.PlayCard: "Play it", do.Scrap: "Scrap it"}
                self.pick(self.position_of(card, seat), label[type(command)])

    def position_of(self, card, seat):
        sheet = self.tablet.session.table.view(seat).sheet(seat)
        store = "backpack" if card in sheet.backpack else "trunk"
        return f"{store}-{getattr(sheet, store).index(card) + 1}"

    def pick(self, position, label="Let it go"):
        """Takes the tablet if it is being handed over, and taps one of a card's buttons."""
        if not self.cards:
            self.tablet.tap(self.t("Show my cards"))
        self.tablet.tap(self.t(label), within=self.cards[position])

    def _having(self, name):
        """Found by what they have, since importing a widget here would need a window."""
        return [each for each in self.tablet.front().walk(restrict=True) if hasattr(each, name)]

    def _fit_a_real_card(self, card, seat):
        if not self.tablet.session.table.question:
            self.open_player(seat)
        emblem = style.icon_of_character(self.names.pack, card.owner)
        self.tablet.tap_beside(self.names.slot(card.slot), f"icon:{icon_of(emblem)}")

    def _answer(self, value):
        tablet, t, asked = self.tablet, self.t, self.tablet.session.table.question
        main = {steps.Visit: t("Done"), steps.CardMoment: t("Confirm"), steps.Anyone: t("Go on")}
        if asked.form is Form.DIE:
            self.roll(value)
        elif value == OK and type(asked.about) in main:
            tablet.tap(main[type(asked.about)])
        elif isinstance(asked.about, steps.PutAway):
            self.pick(value)
        elif isinstance(asked.about, steps.ChooseStart):
            tablet.tap_at(tablet.board.map.at(value))
        else:
            labels = tablet.shell.screen.words.question(asked, tablet.view).labels
            titles = {option: label.partition("\n")[0] for option, label in labels.items()}
            alike = [option for option in titles if titles[option] == titles[value]]
            if value == "road":
                tablet.tap(titles[value])
            else:
                self._leaf_to(titles[value], alike.index(value))

    def _leaf_to(self, label, nth=0):
        """Taps it on the stage, on whichever page of a list it is."""
        tablet = self.tablet
        for _ in range(10):
            here = sum(getattr(it, "text", None) == label for it in tablet.stage.walk(True))
            if nth < here:
                break
            nth -= here
            tablet.tap("icon:chevron_right")
        tablet.tap(label, nth=nth, within=tablet.stage)
