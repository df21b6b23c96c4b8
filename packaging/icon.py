"""Draws the app's icon from icon.svg, with librsvg: `.venv/bin/python packaging/icon.py`.

Each size is drawn by itself, which is sharper than shrinking the largest.
"""

import io
import subprocess
from pathlib import Path

from PIL import Image, ImageOps

HERE = Path(__file__).parent
SIZES = (256, 64, 48, 40, 32, 24, 20, 16)
"""Those that Windows asks for, at each of its usual scales."""
FOR_THE_WINDOW = (256, 64)


def draw(size: int) -> Image.Image:
    command = ["rsvg-convert", f"--width={size}", str(HERE / "icon.svg")]
    return Image.open(io.BytesIO(subprocess.check_output(command)))


def main() -> None:
    for size in FOR_THE_WINDOW:
        draw(size).save(HERE.parent / "companion" / "ui" / f"icon-{size}.png", optimize=True)
    largest, *others = map(draw, SIZES)
    sizes = [(size, size) for size in SIZES]
    largest.save(HERE / "windows" / "icon.ico", sizes=sizes, append_images=others)
    # Android stretches this across the screen while the app starts, so most of it is margin.
    ImageOps.expand(draw(400), border=400).save(HERE / "android" / "splash.png", optimize=True)


if __name__ == "__main__":
    main()
