"""Seeded films of a tray, where a drawn hand throws dice and does all else that is no roll."""

import cmath
import math
from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np

from companion.session.demo.drawn_dice import DrawnDie, between, throw, with_dice
from companion.session.demo.hand import draw_hand
from companion.session.demo.sprite import Sprite
from tests.vision import dice_places
from vision import Frame, Wanted
from vision.dice.drawing import Look
from vision.dice.kinds import Kind
from vision.dice.lookout import Lookout
from vision.dice.reading import Die

WIDTH, HEIGHT = 480, 360
ROLLS = ("throw", "same_again", "beside_another", "pair")
TRAPS = ("lying", "struck", "nudged", "flicked", "carried", "cocked", "too_soon", "pawn", "hand")
MORE_ROLLS, MORE_TRAPS = ("evening", "close_pair", "lingering"), ("cocked_later", "cup", "jogged")
SCENES = ROLLS + MORE_ROLLS + TRAPS + MORE_TRAPS
_IVORY, _INK = (225, 235, 240), (30, 30, 30)
_LOOKS = [Look(body=_IVORY, ink=_INK)]
_LOOKS += [Look(body=body, ink=_IVORY) for body in ((40, 40, 190), (150, 70, 30), (25, 25, 25))]
_NO_HAND = Sprite.of(np.zeros((1, 1, 3)), np.zeros((1, 1)), np.zeros((1, 1)), (0, 0))
_CLOTHS = ((60, 110, 50), (70, 105, 150), (170, 175, 175), (120, 95, 90))


class Film:
    """One scene, played to a lookout. `rolls` is what that made of it, and `truth` what it should.

    Each of `truth` is a throw's faces, and the time at which its dice came to rest.
    """

    def __init__(self, seed, place="cloth"):
        self.rng = rng = Random(seed)
        self.place = place
        self.fps, self.size = rng.choice((15, 15, 24, 30)), rng.uniform(32, 46)
        self.kind, self.look = rng.choice((Kind.D6, Kind.D10)), rng.choice(_LOOKS)
        self.blur, self._last = rng.choice((0, 0.35)), None
        self.slant = rng.uniform(0, 12), rng.uniform(0, 360)
        noise = np.random.default_rng(seed)
        mottle = cv2.resize(noise.normal(1, 0.06, (9, 12)), (WIDTH, HEIGHT))
        self.table = (mottle[..., None] * rng.choice(_CLOTHS)).clip(0, 255).astype(np.uint8)
        self._grain = noise.integers(0, 9, (HEIGHT + 32, WIDTH, 3), np.uint8)
        self._hand = draw_hand(self.size / 22, HEIGHT)
        if place == "board":
            self.table = dice_places.board(self.table.shape, round(1.7 * self.size), rng)
        elif place == "pine":
            self.table = dice_places.pine(self.table.shape, noise)
        elif place != "cloth":
            self.table = dice_places.tray(self.table.shape, round(70 - 0.6 * self.size))
        self._height = np.inf if place == "cloth" else rng.uniform(25, 45) * self.size
        self._exposure = dice_places.Exposure(self.table, self.fps) if place == "lamp" else None
        if place == "lamp":
            self._hand = dice_places.with_long_shadow(self._hand, self.size, rng)
        self.lookout, self.frames, self.rolls, self.truth = Lookout(), 0, [], []

    def play(self, scene):
        self.kind = Kind.D10 if scene in ("pair", "close_pair", "jogged") else self.kind
        self.wanted = Wanted(len(self.kind.faces))
        self.lookout.want(self.wanted)
        if self.place != "cloth" and scene not in ("evening", "cocked_later"):
            self._know_the_slant()
        getattr(self, scene)()
        return self

    def throw(self):
        self._roll([self._die()])

    def same_again(self):
        self._roll([die := self._die()])
        self._reach(die.at, [die])
        self._leave(die.at, [])
        self._roll([self._near(die, -1, 0.5)], pause_s=self.rng.uniform(0, 0.5))

    def beside_another(self):
        self._roll([self._die(x=(60, 220))], lying=[self._die(x=(330, 420))])

    def pair(self):
        self._roll([self._die(x=(60, 200)), self._die(Kind.TENS, x=(280, 420))])

    def close_pair(self):
        """Two dice leave the hand as one patch, and come to rest side by side."""
        self._know_the_slant()
        die, tens = self._die(x=(140, 340)), self._die(Kind.TENS)
        apart = self.size * self.rng.uniform(1.1, 2.2) * self.rng.choice((-1, 1))
        self._roll([die, self._seen_at(tens, (die.at[0] + apart, die.at[1]))])

    def evening(self, throws=6):
        """One die is thrown and taken up, again and again."""
        for _ in range(throws):
            self._roll([die := self._die()], pause_s=self.rng.uniform(0.3, 1.2))
            self._reach(die.at, [die])
            self._leave(die.at, [])

    def lingering(self):
        """The hand stays where it let go, until the die has been read."""
        die, start = self._die(), (self.rng.uniform(120, 300), 300)
        self._rest([], 0.3)
        self._reach(start, [])
        seconds = self.rng.uniform(0.45, 0.9)
        images = throw(self.table, _NO_HAND, start, [die], self.fps, self.rng, seconds)
        for image in images:
            self._film(self._with_hand(image, start, 0))
        self._note([die])
        for _ in self._shares(self.rng.uniform(0.3, 1)):
            self._show([die], start)
        self._leave(start, [die])

    def lying(self):
        self._rest([self._die()], 1.5)

    def nudged(self):
        self._move(die := self._die(), self._near(die, 0.2, 1.2))

    def carried(self):
        self._move(die := self._die(), self._die(face=self.rng.choice([die.face, None])))

    def flicked(self):
        die = self._die(x=(60, 120))
        end = replace(die, at=self._die(x=(300, 420)).at, turn=die.turn + self.rng.uniform(-90, 90))
        self._rest([die])
        self._reach(die.at, [die])
        for share in self._shares(0.4):
            at = between(die.at, end.at, 1 - (1 - share) ** 2)
            slid = replace(die, at=at, turn=die.turn + share * (end.turn - die.turn))
            self._show([slid], die.at, away=share)
        self._rest([end])

    def struck(self, kind=None, widths=(0.5, 4)):
        """A die that is thrown stops dead against one that lay there, which slides on."""
        hit = self._die(kind, x=(150, 250))
        die = replace(self._die(), at=(hit.at[0] - 0.9 * self.size, hit.at[1] + 0.4 * self.size))
        end = hit.at[0] + self.size * self.rng.uniform(*widths), hit.at[1]
        self._rest([hit])
        for image in self._throwing([die], [hit]):
            self._film(image)
        for share in self._shares(0.25):
            self._film(with_dice(self.table, [die, replace(hit, at=between(hit.at, end, share))]))
        self._note([die])
        self._rest([die, replace(hit, at=end)])

    def jogged(self):
        """A d10 stops against a tens die, which shifts a little and must not pass for its tens."""
        self.struck(Kind.TENS, (0.2, 1.5))

    def cocked(self):
        """A die stops with one edge up on the tray's rim."""
        towards = self.rng.uniform(30, 150)
        die = replace(self._die(), tilt=self.rng.uniform(25, 42), towards=towards)
        if self.place != "cloth":
            die = self._seen_at(die, die.at, (die.tilt, towards))
        x, y = np.cos(np.radians(towards)), np.sin(np.radians(towards))
        middle = np.array(die.at) - 0.6 * self.size * np.array([x, y])
        ends = np.rint([middle + way * np.array([-y, x]) for way in (-600, 600)]).astype(np.int32)
        cv2.polylines(self.table, [ends], False, (20, 45, 80), round(self.size / 3), cv2.LINE_AA)
        self._roll([die])
        self.truth.clear()

    def cocked_later(self):
        self.evening(throws=3)
        self._rest([], 1)
        self.rolls.clear()
        self.cocked()

    def cup(self):
        """A cup is set down over a die, slid about, and lifted from another face."""
        die, end = self._die(), self._die()
        self._rest([die])
        self._hand = dice_places.with_cup(self._hand, self.size)
        self._reach(die.at, [die])
        for share in self._shares(self.rng.uniform(0.3, 1)):
            self._show([], between(die.at, end.at, share))
        self._leave(end.at, [end])
        self._rest([end])

    def too_soon(self):
        self.lookout.want(None)
        images = list(self._throwing([die := self._die()], []))
        wanted_from = self.rng.randrange(round(0.2 * self.fps) + 1, len(images))
        for index, image in enumerate(images):
            self.lookout.want(self.wanted if index >= wanted_from else None)
            self._film(image)
        self._rest([die])

    def pawn(self):
        """A pawn is let go too soon, and skids to a stop beside a die."""
        lying, start, end = self._die(x=(330, 420)), (150, 280), self._die(x=(60, 280)).at
        self._rest([lying])
        self._reach(start, [lying])
        for share in self._shares(0.4) + [1] * self.fps:
            image, (x, y) = with_dice(self.table, [lying]), between(start, end, share)
            cv2.circle(image, (round(x), round(y)), round(self.size / 2), self.look.body, -1)
            cv2.circle(image, (round(x), round(y) - 3), round(self.size / 4), (90, 90, 90), 2)
            self._film(self._with_hand(image, start, share))

    def hand(self):
        die = self._die()
        self._rest([die])
        self._reach(over := (die.at[0] - 50, die.at[1] - 70), [die])
        for _ in self._shares(self.rng.uniform(0, 1.2)):
            self._show([die], over)
        self._leave(over, [die])
        self._rest([die])

    def _die(self, kind=None, face=None, x=(80, 420)):
        kind, rng = kind or self.kind, self.rng
        face = rng.choice(kind.faces) if face is None else face
        at = rng.uniform(*x), rng.uniform(70, 130)
        die = DrawnDie(kind, face, at, self.size, rng.uniform(0, 360), *self.slant, self.look)
        return self._seen_at(die, at)

    def _seen_at(self, die, at, propped=(0, 0)):
        """Move a die, and lean it as the camera's own slant and its perspective do."""
        lean = sum(cmath.rect(tilt, math.radians(way)) for tilt, way in (self.slant, propped))
        lean += complex(at[0] - WIDTH / 2, at[1] - HEIGHT / 2) * math.degrees(1 / self._height)
        return replace(die, at=at, tilt=abs(lean), towards=math.degrees(cmath.phase(lean)))

    def _near(self, die, least, most):
        x, y = (at + self.size * self.rng.uniform(least, most) for at in die.at)
        return replace(die, at=(x, y), turn=die.turn + self.rng.uniform(-30, 30))

    def _throwing(self, dice, lying):
        start, seconds = (self.rng.uniform(120, 300), 300), self.rng.uniform(0.45, 0.9)
        table = with_dice(self.table, lying)
        return throw(table, self._hand, start, dice, self.fps, self.rng, seconds)

    def _roll(self, dice, lying=(), pause_s=0.3):
        self._rest(lying, pause_s)
        for image in self._throwing(dice, lying):
            self._film(image)
        self._note(dice)
        self._rest([*lying, *dice])

    def _know_the_slant(self):
        """Spare the first throws of an evening, before which any die by an edge is in doubt."""
        for die in (self._die() for _ in range(4)):
            lean = cmath.rect(math.sin(math.radians(die.tilt)), math.radians(die.towards))
            read = Die(die.kind, die.face, die.at, die.size, (lean.real, lean.imag), True)
            self.lookout.leans.lies_flat(read, is_clear=False)

    def _note(self, dice):
        faces = sorted((die.kind.faces.index(die.face), die.kind is Kind.TENS) for die in dice)
        faces = [(face + (self.kind is Kind.D6), is_tens) for face, is_tens in faces]
        self.truth.append((faces, (self.frames - 1) / self.fps))

    def _move(self, die, end):
        self._rest([die])
        self._reach(die.at, [die])
        for _ in self._shares(self.rng.uniform(0, 0.9)):
            self._show([die], die.at)
        for share in self._shares(self.rng.uniform(0.2, 0.8)):
            at = between(die.at, end.at, share)
            self._show([replace(die if share < 0.5 else end, at=at)], at)
        self._leave(end.at, [end])
        self._rest([end])

    def _reach(self, at, dice):
        for share in self._shares(0.3):
            self._show(dice, at, 1 - share)

    def _leave(self, at, dice):
        for share in self._shares(0.3):
            self._show(dice, at, share)

    def _rest(self, dice, seconds=0.7):
        for _ in self._shares(seconds):
            self._film(with_dice(self.table, dice))

    def _shares(self, seconds):
        count = round(seconds * self.fps)
        return [step / count for step in range(1, count + 1)]

    def _show(self, dice, hand_at, away=0):
        self._film(self._with_hand(with_dice(self.table, dice), hand_at, away))

    def _with_hand(self, image, at, away):
        back = away * (HEIGHT + 70 - at[1])
        self._hand.lay_on(image, (round(at[0] + back / 4), round(at[1] + back)))
        return image

    def _film(self, image):
        """Add a sensor's grain, a lamp's flicker, and perhaps a trace of the last picture."""
        last, self._last = image if self._last is None else self._last, image
        image = cv2.addWeighted(image, 1 - self.blur, last, self.blur, 0)
        image = self._exposure.of(image) if self._exposure else image
        grain = self._grain[self.rng.randrange(32) :][:HEIGHT]
        image = cv2.addWeighted(image, self.rng.uniform(0.98, 1.02), grain, 1, -4)
        self.rolls += self.lookout.see(Frame(image, self.frames, self.frames / self.fps))
        self.frames += 1


@dataclass
class Score:
    """What came of some films. `false` are the sure rolls that were wrong or never thrown."""

    counts: Counter = field(default_factory=Counter)
    false: list = field(default_factory=list)
    delays: list = field(default_factory=list)
    doubts: Counter = field(default_factory=Counter)
    """How many plain throws were only marked, by all that was in doubt about each."""


def score(seeds, place="cloth", scenes=ROLLS + TRAPS):
    """Play a film for each seed, taking the scenes in turn."""
    total = Score()
    for seed in seeds:
        film = Film(seed, place).play(scene := scenes[seed % len(scenes)])
        total.counts[scene, "films"] += 1
        total.counts[scene, "throws"] += len(film.truth)
        for roll in film.rolls:
            faces = sorted((die.face, die.is_tens) for die in roll.dice)
            due = [each for each in film.truth if each[1] <= roll.seconds][-1:]
            total.counts[scene, "sure" if roll.is_sure else "unsure"] += 1
            if scene in ROLLS + MORE_ROLLS and not roll.is_sure:
                total.doubts[roll.doubts] += 1
            if roll.is_sure and due and due[0][0] == faces:
                total.delays.append(roll.seconds - due[0][1])
                film.truth.remove(due[0])
            elif roll.is_sure:
                total.false.append((seed, scene, faces, due))
    return total
