"""Prints each symbol of pictures.svg into api/demo/pictures: `python deploy/demo/print_pictures.py [CHROMIUM]`."""

import io
import re
import sys
from itertools import combinations
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

DRAWINGS = Path(__file__).with_name("pictures.svg")
PICTURES = Path(__file__).parents[2] / "api" / "demo" / "pictures"


def palette(drawings: str) -> Image.Image:
    """The inks, and a blend of each two for the edges. So few colours make a small file."""
    inks = [bytes.fromhex(each) for each in re.findall(r"\{fill:#(\w{6})\}", drawings)]
    blends = [bytes((a + b) // 2 for a, b in zip(*pair, strict=True)) for pair in combinations(inks, 2)]
    image = Image.new("P", (1, 1))
    image.putpalette(b"".join(inks + blends))
    return image


def main() -> None:
    drawings = DRAWINGS.read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=sys.argv[1] if sys.argv[1:] else None)
        page = browser.new_page(viewport={"width": 1200, "height": 900})
        page.goto(DRAWINGS.resolve().as_uri())
        for name in re.findall(r'<symbol id="(\w+)"', drawings):
            page.evaluate("name => document.getElementById('shown').setAttribute('href', `#${name}`)", name)
            shot = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
            if name == "logo":
                printed = shot.crop((0, 0, 900, 900)).resize((300, 300), Image.Resampling.LANCZOS).quantize(32)
            else:
                printed = shot.convert("RGB").quantize(palette=palette(drawings), dither=Image.Dither.NONE)
            printed.save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
