import subprocess
import sys
import wave
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from companion.media.sound.speech import Speech, speakable
from tests.media.speakers import ESPEAK, install, needs_espeak, real_espeak, stand_in, until

CARD = '--help "Туман" $(date) [[h@loU]] <break/>\x01'
WORDS = '--help "Туман" $(date) h@loU break/'
ESPEAK_VOICES = "Pty Language Age/Gender VoiceName File\n 2  en-gb  --/M  English  gmw/en  (en 2)"
MAC_VOICES = """Albert              en_US    # Hello
Samantha            en_US    # Hello
Bad News            en_US    # Hello
Milena (Enhanced)   ru_RU    # Привет"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    started = []

    def start(system="linux"):
        started.append(Speech(system))
        return started[-1]

    yield start
    for speech in started:
        speech.close()


def spoken(speech, said, *card):
    said.unlink(missing_ok=True)
    speech.say(*card)
    until(said.exists)
    with wave.open(f"{said}.wav") as wav:
        samples = np.frombuffer(wav.readframes(wav.getnframes()), "<i2")
    return said.read_text("utf-8"), samples.std()


def is_running(call):
    return Path(f"/proc/{call['pid']}").exists()


@needs_espeak
@pytest.mark.parametrize(("text", "language"), [("Fog rolls in.", "en"), ("Идёт туман.", "ru")])
def test_espeak_reads_a_card_in_its_language_at_its_volume(start, tmp_path, text, language):
    said, speech = real_espeak(tmp_path), start()
    assert (speech.can_speak(language, 20), speech.can_speak("xx", 20)) == (True, False)
    phonemes, loud = spoken(speech, said, text, language, 100)
    assert phonemes == subprocess.check_output(
        [ESPEAK, "-qx", "-v", language, text], encoding="utf-8"
    )
    assert spoken(speech, said, text, language, 50)[1] == pytest.approx(loud / 2, rel=0.15)


@needs_espeak
def test_espeak_obeys_nothing_in_a_card(start, tmp_path):
    said, speech = real_espeak(tmp_path), start()
    card = f"--help [[h@loU]] <break/> $(echo > {tmp_path}/ran)"
    phonemes, _ = spoken(speech, said, card, "en", 100)
    assert ("h'Elp" in phonemes, "br'eIk" in phonemes, "h@loU" in phonemes) == (True, True, False)
    assert not (tmp_path / "ran").exists()


def test_each_line_ends_in_a_pause_and_nothing_is_left_that_cannot_be_sent():
    assert speakable("Fog\n\n It rolls\0 in!\ud800") == "Fog. It rolls in!"
    assert len(speakable("long " * 2000)) < 4000


def test_a_new_card_stops_the_last_and_a_hush_stops_that(start, tmp_path):
    calls, speech = stand_in(tmp_path, "espeak", "--voices", ESPEAK_VOICES), start()
    speech.say("One", "en", 50)
    calls(1)
    speech.say("Two", "en", 50)
    first, second = calls(2)
    assert (is_running(first), is_running(second)) == (False, True)
    speech.hush()
    until(lambda: not is_running(second))


def test_nothing_is_said_when_muted_or_with_no_words_or_no_voice(start, tmp_path):
    calls, speech = stand_in(tmp_path, "espeak", "--voices", ESPEAK_VOICES), start()
    assert not speech.can_speak("ru", 20)
    for card in (("Muted", "en", 0), ("[]", "en", 50), ("Туман", "ru", 50), ("Heard", "en", 50)):
        speech.say(*card)
        speech._later(bool).result()
    assert [call["fed"] for call in calls(1)] == ["Heard.\n"]


@pytest.mark.parametrize("script", ["#!/bin/sh\nexit 1", "not a program"])
def test_a_broken_program_gives_way_to_the_next(start, tmp_path, script):
    install(tmp_path, "espeak-ng", script)
    assert not start().can_speak("en", 20)
    stand_in(tmp_path, "espeak", "--voices", ESPEAK_VOICES)
    assert start().can_speak("en", 20)


def test_a_slow_search_holds_nobody_up_and_only_the_last_card_waits_for_it(start, tmp_path):
    gate = tmp_path / "gate"
    install(tmp_path, "espeak-ng", f"#!/bin/sh\nuntil [ -e {gate} ]; do /bin/sleep 0.02; done")
    calls, speech = stand_in(tmp_path, "espeak", "--voices", ESPEAK_VOICES), start()
    speech.say("One", "en", 50)
    speech.say("Two", "en", 50)
    assert not speech.can_speak("en", 0)
    gate.touch()
    assert [call["fed"] for call in calls(1)] == ["Two.\n"]


def test_a_mac_reads_in_a_plain_voice_and_obeys_only_our_volume(start, tmp_path):
    calls, speech = stand_in(tmp_path, "say", "?", MAC_VOICES), start("darwin")
    for count, (code, voice) in enumerate({"en": "Samantha", "ru": "Milena (Enhanced)"}.items(), 1):
        speech.say(CARD, code, 40)
        call = calls(count)[-1]
        assert call["arguments"] == ["-v", voice, "-f", "-"]
        assert call["fed"] == f"[[volm 0.40]] {WORDS}"


def test_on_windows_the_card_is_no_part_of_the_script(start, tmp_path):
    calls = stand_in(tmp_path, "powershell", "ForEach-Object { $_.Culture", "en\r\nru")
    start("win32").say(CARD, "ru", 40)
    (call,) = calls(1)
    told = {"TABLESIDE_TEXT": WORDS, "TABLESIDE_VOICE": "ru", "TABLESIDE_VOLUME": "40"}
    assert told.items() <= call["told"].items()
    assert all(f"$env:{name}" in call["arguments"][-1] for name in told)
    assert not set('"Т') & set("".join(call["arguments"]))


def test_android_is_given_time_to_bind_its_engine(monkeypatch):
    engine = Mock(["isLanguageAvailable", "setLanguage", "speak", "stop", "shutdown"])
    how, unbound = Mock(["putFloat"]), iter([-2] * 4)
    engine.isLanguageAvailable.side_effect = lambda code: next(unbound, 1 if code == "ru" else -1)
    classes = {
        "android.speech.tts.TextToSpeech": lambda _activity, _listener: engine,
        "android.os.Bundle": lambda: how,
        "java.util.Locale": str,
        "java.lang.String": str,
    }
    monkeypatch.setitem(sys.modules, "android", SimpleNamespace(mActivity=None))
    monkeypatch.setitem(sys.modules, "jnius", SimpleNamespace(autoclass=classes.__getitem__))
    monkeypatch.setenv("ANDROID_ARGUMENT", "")
    speech = Speech()
    assert (speech.can_speak("ru", 20), speech.can_speak("en", 20)) == (True, False)
    speech.say(CARD, "ru", 40)
    until(lambda: engine.speak.called)
    speech.close()
    until(lambda: engine.shutdown.called)
    engine.setLanguage.assert_called_once_with("ru")
    engine.speak.assert_called_once_with(WORDS, 0, how, "card")
    how.putFloat.assert_called_once_with("volume", 0.4)
