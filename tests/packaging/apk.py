"""The files of the APK, laid out here as python-for-android would lay them out."""

import compileall
import re
import shutil
import sys
from configparser import ConfigParser
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from tests.packaging.device import ANDROID, run

SPEC = ConfigParser()
SPEC.read(ANDROID / "buildozer.spec")
SPEC = SPEC["app"]
REQUIREMENTS = {each.strip() for each in SPEC["requirements"].split(",")}

RECIPES = {
    "kivy": "kivy",
    "numpy": "numpy",
    "opencv-python-headless": "opencv",
    "pillow": "pillow",
    "cryptography": "cryptography",
}
ONLY_ON_ANDROID = {"python3", "android", "libwebp", "pyjnius", "usb4a", "usbserial4a"}
COMPILED = [*RECIPES, "cffi"]  # the recipe for cryptography brings that one
PURE = sorted(
    {each.partition("==")[0] for each in REQUIREMENTS if "==" in each} - ONLY_ON_ANDROID
    | {"filetype", "requests", "urllib3"}  # the recipe for Kivy brings these
)

# What its Python 3.14 lacks. Android has no semaphores or shared memory, and the rest need
# libraries that we do not ask for.
NOT_IN_ITS_PYTHON = {
    *("_multiprocessing", "_posixshmem", "multiprocessing.synchronize", "grp"),
    *("bz2", "_bz2", "lzma", "_lzma", "_zstd", "_uuid", "_dbm", "_gdbm"),
    *("curses", "_curses", "readline", "tkinter", "idlelib", "ensurepip", "test"),
}


def stage(work):
    run(ANDROID / "stage", work)
    return work / SPEC["source.dir"]


def installed(*libraries):
    """Yield each file of these libraries, by its path in the APK's `site-packages` and here."""
    for library in libraries:
        for file in metadata.files(library):
            if not {"..", "__pycache__", "tests"} & set(file.parts):
                yield re.sub(r"\.cpython-[^/]*\.so$", ".so", file.as_posix()), Path(file.locate())


def is_left_out(path):
    lines = (ANDROID / SPEC["android.blacklist_src"]).read_text().splitlines()
    patterns = [line for line in lines if line and not line.startswith("#")]
    return any(fnmatch(f"/_python_bundle/site-packages/{path}", f"*/{it}") for it in patterns)


def lay_out(work):
    """Make a folder in which `python -S -OO` has only what the APK has, and that as bytecode.

    This computer's builds stand in for what the recipes compile.
    """
    app = stage(work)
    for path, file in installed(*PURE):
        if not is_left_out(path):
            (app / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, app / path)
    assert compileall.compile_dir(app, quiet=1, legacy=True, optimize=2)
    for source in list(app.rglob("*.py")):
        source.unlink()
    for library in COMPILED:
        found = metadata.distribution(library)
        for top in {file.parts[0] for file in found.files} - {"..", "cv2"}:
            (app / top).symlink_to(found.locate_file(top))
    (app / "cv2").mkdir()  # its recipe leaves out the Python that comes with it in a wheel
    (app / "cv2/__init__.so").symlink_to(
        dict(installed("opencv-python-headless"))["cv2/cv2.abi3.so"]
    )
    return app


def python_running(module):
    """Give the command that runs a module in such a folder."""
    lacking = NOT_IN_ITS_PYTHON
    if sys.version_info < (3, 13):  # which cannot import uvicorn without it
        lacking = lacking - {"_multiprocessing"}
    start = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({sorted(lacking)}));"
        f"runpy.run_module({module!r}, run_name='__main__')"
    )
    return sys.executable, "-E", "-S", "-OO", "-c", start
