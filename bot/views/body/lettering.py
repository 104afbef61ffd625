"""Words, in Pillow's built-in font: it is the same on every host, but has little beyond ASCII."""

import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.views.body.pen import INK, Point

_SMALLEST = 22
_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def legible(text: str) -> str:
    """The text without its accents, or nothing if the font would still show boxes."""
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    plain = " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())
    return plain if plain.isascii() and plain.isprintable() else ""


def measure(text: str, size: int) -> float:
    return float(_font(size).getlength(text))


def write(
    card: Image.Image, at: Point, text: str, size: int, room: float, colour: str = INK, anchor: str = "ls"
) -> float:
    """Writes one line, shrunk and then cut short to fit `room`, and returns its width."""
    text = text[:60]
    if (wanted := measure(text, size)) > room:
        size = min(size, max(_SMALLEST, int(size * room / wanted)))
    while len(text) > 4 and measure(text, size) > room + 4:
        text = text.removesuffix("...")[:-1].rstrip() + "..."
    # The font has no bold, and its hairlines vanish on a phone. An outline would join each i to its dot.
    for nudge in (-1, 0, 1) if size > 30 else (0, 1):
        ImageDraw.Draw(card).text((at[0] + nudge, at[1]), text, colour, _font(size), anchor)
    return measure(text, size)
