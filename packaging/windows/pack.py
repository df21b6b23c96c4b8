"""Turns a Windows Python with Tableside in it into the zip: `pack.py FOLDER OUT`, run by `build`.

FOLDER/runtime is that Python. This file is run by the same version, to compile for it.
"""

import compileall
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from py_compile import PycInvalidationMode
from zipfile import ZIP_DEFLATED, ZipFile

import licences

HERE = Path(__file__).parent
VERSION = tomllib.loads((HERE / "../../pyproject.toml").read_text("utf-8"))["project"]["version"]
PYTHON = f"python{sys.version_info.major}{sys.version_info.minor}"
PACKAGES = "Lib/site-packages"

NEVER_RUN = f"""
    Library Scripts Tools etc libs share/man *.pdb *.txt **/__pycache__
    DLLs/_test* DLLs/_ctypes_test.pyd DLLs/_msi.pyd DLLs/_tkinter.pyd DLLs/xx* DLLs/*.ico
    concrt140.dll vcamp140.dll vccorlib140.dll vcomp140.dll
    Lib/distutils Lib/ensurepip Lib/idlelib Lib/lib2to3 Lib/msilib Lib/pydoc_data Lib/test
    Lib/tkinter Lib/turtle* Lib/venv
    {PACKAGES}/bin {PACKAGES}/README.txt {PACKAGES}/.lock {PACKAGES}/**/tests
    {PACKAGES}/**/*.pyi {PACKAGES}/**/*.px[di] {PACKAGES}/**/*.pyx {PACKAGES}/**/*.[ch]
    {PACKAGES}/**/*.lib {PACKAGES}/numpy/f2py {PACKAGES}/kivy/tools
    {PACKAGES}/kivy/lib/gstplayer/*.pyd
    {PACKAGES}/companion/config/packs/*/pictures/sources
"""
IN_WINDOWS_10 = "api-ms-win-*.dll ucrtbase.dll share/angle/bin/d3dcompiler_47.dll"
ONLY_KIVY_ASKS_FOR = """
    docutils* garden Kivy_Garden-* pypiwin32* pywin32* PyWin32.chm
    adodbapi isapi pythoncom.py pythonwin win32*
"""
"""These serve parts of Kivy that the app does not use."""
ONCE_LICENCES_ARE_GATHERED = f"""
    conda-meta include share/sdl2/bin/*.txt {PACKAGES}/*.dist-info/*/ {PACKAGES}/*.dist-info/RECORD
    {PACKAGES}/*.dist-info/direct_url.json {PACKAGES}/*.dist-info/uv_*
"""


def remove(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def keep_only_our_languages(packages: Path) -> None:
    ours = {"root", "en", *(file.stem for file in (packages / "companion").rglob("*.po"))}
    for file in (packages / "babel/locale-data").glob("*.dat"):
        if file.stem.partition("_")[0] not in ours:
            file.unlink()


def compile_all(folder: Path, *, for_a_zip: bool = False) -> None:
    """Compile ahead, as the folder may be read-only. Unpacking changes dates, so none is kept."""
    if not compileall.compile_dir(
        folder,
        stripdir=folder,
        legacy=for_a_zip,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
        quiet=1,
        workers=0,
    ):
        sys.exit(f"Not all of {folder} compiles.")


def zip_up(files: list[Path], folder: Path, to: Path) -> None:
    with ZipFile(to, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(filter(Path.is_file, files)):
            archive.write(file, file.relative_to(folder))


def seal(runtime: Path) -> None:
    """Have Python look only in its own folders, and leave Explorer fewer files to unpack."""
    packages = (runtime / PACKAGES).rename(runtime / "packages")
    shutil.copy(HERE / "sitecustomize.py", packages)
    compile_all(packages)
    standard = runtime / "Lib"
    compile_all(standard, for_a_zip=True)
    zip_up(list(standard.rglob("*.pyc")), standard, runtime / f"{PYTHON}.zip")
    shutil.rmtree(standard)
    (runtime / f"{PYTHON}._pth").write_text(f"{PYTHON}.zip\nDLLs\npackages\nimport site\n")


def make_launchers(folder: Path, headers: Path) -> None:
    longest = max(len(str(path.relative_to(folder))) for path in folder.rglob("*"))
    resources = folder.with_name("resources.o")
    version = f'-DVERSION=\\"{VERSION}\\"', f"-DVERSION_NUMBERS={VERSION.replace('.', ',')}"
    subprocess.run(
        ["x86_64-w64-mingw32-windres", *version, "launcher.rc", resources], cwd=HERE, check=True
    )
    gcc: list[str | Path] = [
        *("x86_64-w64-mingw32-gcc", "-Os", "-s", "-Wall", "-Wextra", "-Werror", "-municode"),
        "-Wl,--stack,4000000",  # Python counts on a deeper stack than most programs have
        *(f'-DPYTHON_DLL=L"{PYTHON}.dll"', f"-DLONGEST_NAME_INSIDE={longest}"),
        *("-isystem", headers, HERE / "launcher.c", resources),
    ]
    subprocess.run([*gcc, "-o", folder / "companion.exe"], check=True)
    subprocess.run([*gcc, "-DWINDOWED", "-mwindows", "-o", folder / "Tableside.exe"], check=True)


def write_for_notepad(file: Path, text: str) -> None:
    file.write_text(text, "utf-8-sig", newline="\r\n")


def main(folder: Path, out: Path) -> None:
    runtime = folder / "runtime"
    headers = shutil.copytree(runtime / "include", folder.with_name("include"))
    remove(runtime, f"{NEVER_RUN} {IN_WINDOWS_10}")
    remove(runtime / PACKAGES, ONLY_KIVY_ASKS_FOR)
    keep_only_our_languages(runtime / PACKAGES)
    write_for_notepad(folder / "Licences.txt", licences.gather(runtime))
    write_for_notepad(folder / "Read me.txt", (HERE / "read-me.txt").read_text("utf-8"))
    remove(runtime, ONCE_LICENCES_ARE_GATHERED)
    seal(runtime)
    make_launchers(folder, headers)
    made = out / f"Tableside-{VERSION}-windows.zip"
    zip_up(list(folder.rglob("*")), folder, made)
    print(made)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
