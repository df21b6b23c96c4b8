import os
import subprocess
import sys

import numpy as np
import pytest

from companion.media.sound.cues import Cue
from companion.media.sound.recordings import recording
from companion.media.sound.score import TUNES
from tests.media.speakers import needs_espeak, real_espeak
from tests.media.test_cues import samples_of

PLAYER = """
import sys, threading, time
from pathlib import Path

def watch(event, arguments):
    is_ours = threading.current_thread() is threading.main_thread()
    assert not (event == "import" and arguments[0] == "numpy" and is_ours)

sys.addaudithook(watch)
from companion.ui.app.voice import Clock, Cue, Voice

voice = Voice(Path(sys.argv[1]))
for volume in (100, 0, 50):
    voice.play(Cue.TURN, volume)
    while Cue.TURN not in voice.sounds or getattr(voice.sounds[Cue.TURN], "state", "") == "play":
        Clock.tick()
    time.sleep(0.3)
heard = bool(voice.sounds[Cue.TURN] and voice.sounds[Cue.TURN].length)
voice.close()
print(heard)
"""


def play_alone(folder, **sdl):
    command = [sys.executable, "-c", PLAYER, folder]
    return subprocess.check_output(
        command, env=os.environ | sdl, encoding="utf-8", timeout=60
    ).strip()


def test_kivy_loads_and_plays_every_cue(tablet):
    voice = tablet.shell.voice
    voice.prepare()
    tablet.wait_for(lambda: len(voice.sounds) == len(Cue))
    for cue in Cue:
        voice.play(cue, 70)
        assert voice.sounds[cue].state == "play"
        assert voice.sounds[cue].length == pytest.approx(TUNES[cue].seconds, abs=0.01)
        voice.sounds[cue].stop()  # there are more cues than channels


def test_a_cue_that_was_not_loaded_plays_late_unless_another_has_come(tablet):
    voice = tablet.shell.voice
    voice.play(Cue.MIDNIGHT, 70)
    voice.play(Cue.REMINDER, 70)
    tablet.wait_for(lambda: Cue.REMINDER in voice.sounds)
    assert [voice.sounds[cue].state for cue in (Cue.MIDNIGHT, Cue.REMINDER)] == ["stop", "play"]


def test_a_folder_that_cannot_be_written_costs_only_the_sound(tablet):
    (tablet.folder / "sounds").write_text("in the way")
    voice = tablet.shell.voice
    voice.play(Cue.HIT, 70)
    tablet.wait_for(lambda: Cue.HIT in voice.sounds)
    voice.play(Cue.HIT, 70)
    assert voice.sounds[Cue.HIT] is None


@pytest.mark.slow
def test_what_leaves_the_mixer_is_the_cue_at_its_volume_and_nothing_when_muted(tmp_path):
    assert (
        play_alone(tmp_path, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=f"{tmp_path}/out") == "True"
    )
    left = np.fromfile(tmp_path / "out", "<i2")[::2] / 32768
    heard = np.flatnonzero(left)
    bursts = np.split(heard, np.flatnonzero(np.diff(heard) > 4000) + 1)
    full = np.abs(samples_of(recording(tmp_path, Cue.TURN))).max()
    peaks = [np.abs(left[burst]).max() / full for burst in bursts]
    assert peaks == pytest.approx([1, 0.35], abs=0.02)


@pytest.mark.slow
def test_a_machine_with_no_speaker_goes_without(tmp_path):
    assert play_alone(tmp_path, SDL_AUDIODRIVER="none-such") == "False"


@needs_espeak
def test_a_card_is_read_after_its_cue_unless_it_is_hushed(switch_on, tmp_path, monkeypatch):
    said = real_espeak(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    tablet = switch_on()
    voice = tablet.shell.voice
    tablet.wait_for(lambda: voice.can_speak("ru"))
    voice.say("Never", "en", 70)
    voice.hush()
    assert not voice._reading.is_triggered
    voice.say("Fog", "en", 70)
    voice.play(Cue.HIT, 70)
    tablet.wait_for(said.exists)
    assert (said.read_text("utf-8").strip(), Cue.HIT in voice.sounds) == ("f'0g", True)
