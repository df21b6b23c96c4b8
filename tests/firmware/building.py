"""Compiles the sketch with the Arduino IDE's flags, and the simulator that runs it."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

FIRMWARE = Path(__file__).parents[2] / "firmware_bridge" / "firmware"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
CORE = ARDUINO / "cores" / "arduino"
CORE_C = ["wiring.c", "wiring_digital.c", "hooks.c"]
CORE_CPP = ["main.cpp", "HardwareSerial.cpp", "HardwareSerial0.cpp", "Print.cpp", "abi.cpp"]

CHIP = ["-mmcu=atmega328p", "-Os", "-flto"]
C = [*CHIP, "-c", "-ffunction-sections", "-fdata-sections", "-DF_CPU=16000000L", "-DDECIMAL_DIG=9"]
C += ["-I", CORE, "-I", ARDUINO / "variants" / "standard"]
CPP = [*C, "-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics"]


class DoesNotBuild(Exception):
    pass


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise DoesNotBuild(done.stderr)
    return done.stdout


def configure(file, settings):
    """Edits a config.h or config.py as a maker would."""
    text = file.read_text("utf-8")
    for name, value in settings.items():
        text, count = re.subn(rf"\b({name}(?:\[\])? = )[^;\n]*", rf"\g<1>{value}", text)
        assert count == 1, name
    file.write_text(text, "utf-8")


class Workshop:
    def __init__(self, folder):
        if not (shutil.which("avr-g++") and CORE.exists()):
            pytest.skip("needs an AVR compiler (on Debian: gcc-avr avr-libc arduino-core-avr)")
        if not (shutil.which("cc") and Path("/usr/include/simavr").exists()):
            pytest.skip("needs simavr (on Debian: gcc libsimavr-dev libelf-dev)")
        self._folder, self._built = folder, {}
        self.simulator = folder / "uno_rig"
        source = Path(__file__).with_name("uno_rig.c")
        run("cc", "-O2", "-Wall", source, "-o", self.simulator, "-lsimavr", "-lelf")
        run("avr-gcc", *C, "-std=gnu11", *(CORE / name for name in CORE_C), cwd=folder)
        run("avr-g++", *CPP, *(CORE / name for name in CORE_CPP), cwd=folder)

    def sketch(self, **settings):
        key = tuple(sorted(settings.items()))
        if key not in self._built:
            folder = self._folder / f"sketch-{len(list(self._folder.iterdir()))}"
            shutil.copytree(FIRMWARE / "uno", folder)
            configure(folder / "config.h", settings)
            sources = ["-x", "c++", "uno.ino", *folder.glob("*.cpp")]
            run("avr-g++", *CPP, "-Wall", "-Wextra", "-Werror", *sources, cwd=folder)
            objects = [*folder.glob("*.o"), *self._folder.glob("*.o")]
            run("avr-gcc", *CHIP, "-Wl,--gc-sections", *objects, "-o", folder / "uno.elf")
            self._built[key] = folder / "uno.elf"
        return self._built[key]


def flash_and_ram(sketch):
    sizes = dict(re.findall(r"^\.(\w+) +(\d+)", run("avr-size", "-A", sketch), re.MULTILINE))
    return int(sizes["text"]) + int(sizes["data"]), int(sizes["data"]) + int(sizes["bss"])


def address_of(variable, sketch):
    found = re.search(rf"^0080(\w+) \w .*\b{variable}\b", run("avr-nm", "-C", sketch), re.MULTILINE)
    return int(found[1], 16)
