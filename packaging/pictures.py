"""Draws the built-in packs' pictures from their sources, with librsvg's `rsvg-convert`.

.venv/bin/python packaging/pictures.py squad                     every picture
.venv/bin/python packaging/pictures.py squad 'items-*'           those whose names match
.venv/bin/python packaging/pictures.py squad --sheet sheet.png   and a contact sheet of them

`pictures/sources/NAME.svg` becomes `pictures/NAME.webp`, at the size that it states. A source whose
name begins with `_` holds props that others use, and is no picture itself.
"""

import argparse
import io
import subprocess
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

PACKS = Path(__file__).parents[1] / "config" / "packs"
QUALITY = 82
SHEET_WIDTH, TILE_HEIGHT, CAPTION, GAP = 1640, 196, 14, 8
GROUND = "#555b66"


def draw(source: Path) -> Image.Image:
    png = subprocess.run(["rsvg-convert", source], check=True, stdout=subprocess.PIPE).stdout
    return Image.open(io.BytesIO(png)).convert("RGBA")


def contact_sheet(pictures: dict[str, Image.Image]) -> Image.Image:
    """Lay pictures out in rows, each over its name."""
    placed, x, y = [], GAP, GAP
    for name, picture in pictures.items():
        tile = ImageOps.contain(picture, (SHEET_WIDTH, TILE_HEIGHT))
        if x + tile.width > SHEET_WIDTH:
            x, y = GAP, y + TILE_HEIGHT + CAPTION + GAP
        placed.append((name, tile, x, y))
        x += tile.width + GAP
    sheet = Image.new("RGB", (SHEET_WIDTH, y + TILE_HEIGHT + CAPTION + GAP), GROUND)
    for name, tile, x, y in placed:
        sheet.paste(tile, (x, y), tile)
        ImageDraw.Draw(sheet).text((x, y + TILE_HEIGHT + 1), name)
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw a built-in pack's pictures.")
    parser.add_argument("game")
    parser.add_argument("names", nargs="*", default=["*"])
    parser.add_argument("--sheet", type=Path)
    given = parser.parse_args()
    folder = PACKS / given.game / "pictures"
    sources = {it for name in given.names for it in (folder / "sources").glob(f"{name}.svg")}
    pictures = {it.stem: draw(it) for it in sorted(sources) if not it.name.startswith("_")}
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.webp", quality=QUALITY)
    if given.sheet:
        contact_sheet(pictures).save(given.sheet)


if __name__ == "__main__":
    main()
