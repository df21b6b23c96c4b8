"""Pictures drawn for the tests, and the built-in packs with a picture for everything."""

import colorsys
import csv
import io
import zlib

from PIL import Image, ImageDraw

from companion.engine import games
from companion.engine.packs.files import is_picture

LISTS = {
    "squad": {
        "heroes": (300, 400),
        "figures": None,
        "items": None,
        "events": (600, 300),
        "tasks": (600, 300),
        "story": (400, 300),
    },
    "cyborg": {"characters": (300, 300), "deck": None},
}
"""The size of each list's pictures. With none, they are cut out on a clear ground."""


def file_of(image, kind="PNG", **how):
    image.save(file := io.BytesIO(), kind, **how)
    return file.getvalue()


def plain(colour, size=(40, 40), kind="PNG"):
    return file_of(Image.new("RGB", size, colour), kind)


def drawn(name, size):
    """A head and shoulders, in colours that the name decides."""
    seed = zlib.crc32(name.encode())
    ground, ink = (
        tuple(round(255 * it) for it in colorsys.hsv_to_rgb(seed % 360 / 360, 0.6, value))
        for value in (0.45, 1)
    )
    image = Image.new("RGB", size, ground) if size else Image.new("RGBA", (96, 96))
    x, unit, draw = image.width / 2, image.height / 10, ImageDraw.Draw(image)
    draw.ellipse((x - 4 * unit, 6 * unit, x + 4 * unit, 13 * unit), ink, "black", 2)
    draw.ellipse((x - 2.4 * unit, unit, x + 2.4 * unit, 6 * unit), ink, "black", 2)
    draw.text((x, 3.5 * unit), name[:2], "black", anchor="mm", font_size=2.5 * unit)
    image.putpixel((0, 0), tuple(seed.to_bytes(4))[: len(image.mode)])
    return file_of(image, "WEBP" if size else "PNG", lossless=True, method=0)


def bare(game):
    return {name: it for name, it in games.find_pack(game).items() if not is_picture(name)}


def illustrated(game):
    files = bare(game)
    for name, size in LISTS[game].items():
        for row in csv.DictReader(io.StringIO(files[f"{name}.csv"].decode("utf-8-sig"))):
            key = row.get("id") or row["number"]
            files[f"pictures/{name}-{key}.{'webp' if size else 'png'}"] = drawn(key, size)
    return files | {"pictures/back.webp": drawn("back", (280, 390))}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
