"""The programs that speak on Linux, macOS and Windows. No shell is ever involved."""

import os
import re
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

_PATIENCE_SECONDS = 10
_NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Call(NamedTuple):
    arguments: tuple[str, ...]
    fed: str = ""
    environment: Mapping[str, str] = {}


class Program(ABC):
    """A program that speaks. A card is one run of it, and ending the run ends the speech."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._speaking: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def voices(self) -> dict[str, str]: ...

    @abstractmethod
    def call(self, text: str, voice: str, volume: int) -> Call: ...

    def speak(self, text: str, voice: str, volume: int) -> None:
        call = self.call(text, voice, volume)
        self._speaking = subprocess.Popen(
            (self._path, *call.arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **call.environment},
            creationflags=_NO_WINDOW,
        )
        assert self._speaking.stdin
        with suppress(OSError), self._speaking.stdin as pipe:  # it may have ended already
            pipe.write(call.fed.encode())

    def stop(self) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking.wait()
            self._speaking = None

    def close(self) -> None:
        self.stop()

    def _ask(self, *arguments: str) -> str:
        return subprocess.run(
            (self._path, *arguments),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
            check=True,
            creationflags=_NO_WINDOW,
        ).stdout


class Espeak(Program):
    def voices(self) -> dict[str, str]:
        codes = re.findall(r"^ *\d+ +([a-z]+)", self._ask("--voices"), re.MULTILINE)
        return {code: code for code in codes}

    def call(self, text: str, voice: str, volume: int) -> Call:
        return Call(("-v", voice, "-a", str(volume), "-b", "1", "--stdin"), f"{text}\n")


class MacSay(Program):
    _PLAIN = ("Samantha", "Alex", "Daniel", "Milena", "Yuri")  # the list also has bells and frogs

    def voices(self) -> dict[str, str]:
        listed = re.findall(r"^(.+?) +([a-z]{2,3})[-_]\w+ +#", self._ask("-v", "?"), re.MULTILINE)
        listed.sort(key=lambda voice: voice[0].split()[0] in self._PLAIN)
        return {code: name for name, code in listed}

    def call(self, text: str, voice: str, volume: int) -> Call:
        return Call(("-v", voice, "-f", "-"), f"[[volm {volume / 100:.2f}]] {text}")


class PowerShell(Program):
    """Windows' own speech. The card goes in the environment, which nothing parses or recodes."""

    _RUN = ("-NoProfile", "-NonInteractive", "-Command")
    _START = (
        "Add-Type -AssemblyName System.Speech; "
        "$speech = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
        "$voices = $speech.GetInstalledVoices() | Where-Object { $_.Enabled } | "
        "ForEach-Object { $_.VoiceInfo }; "
    )
    _LIST = "$voices | ForEach-Object { $_.Culture.TwoLetterISOLanguageName }"
    _SPEAK = (
        "$voice = $voices | "
        "Where-Object { $_.Culture.TwoLetterISOLanguageName -eq $env:TABLESIDE_VOICE } | "
        "Select-Object -First 1; "
        "$speech.SelectVoice($voice.Name); "
        "$speech.Volume = [int]$env:TABLESIDE_VOLUME; "
        "$speech.Speak([string]$env:TABLESIDE_TEXT)"
    )

    def voices(self) -> dict[str, str]:
        return {code: code for code in self._ask(*self._RUN, self._START + self._LIST).split()}

    def call(self, text: str, voice: str, volume: int) -> Call:
        told = {"TABLESIDE_TEXT": text, "TABLESIDE_VOICE": voice, "TABLESIDE_VOLUME": str(volume)}
        return Call((*self._RUN, self._START + self._SPEAK), environment=told)
