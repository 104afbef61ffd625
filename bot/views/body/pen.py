"""An engraver's strokes on top of Pillow, which has neither curves nor anti-aliasing of its own."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw

Point = tuple[float, float]
# A path is typed as in SVG, "x,y x,y ..."; a point that ends in "!" is a corner, and the rest are curved through.
Path = str | Sequence[Point]

PAPER = "#f1e5c8"
WASH = "#e0cfa6"
INK = "#2b1d16"
FADED = "#6e573e"
BLOOD = "#a81c1c"
HERB = "#24583f"
LINEN = "#fffbf0"
WOOD = "#b57b3e"
BRASS = "#dcae4a"
STEEL = "#b4bec2"

_ZOOM = 3
_STEPS = 6


def curve(path: Path, *, closed: bool = False) -> list[Point]:
    """A Catmull-Rom spline through a typed path. Computed points are taken as they are."""
    if not isinstance(path, str):
        return list(path)
    words = path.split()
    knots = [complex(*map(float, word.rstrip("!").split(","))) for word in words]
    count = len(knots)
    slopes = [
        0j
        if word.endswith("!") or (not closed and i in (0, count - 1))
        else (knots[(i + 1) % count] - knots[i - 1]) / 2
        for i, word in enumerate(words)
    ]
    points = []
    for i in range(count if closed else count - 1):
        j = (i + 1) % count
        for step in range(_STEPS):
            t = step / _STEPS
            straight = knots[i] + (knots[j] - knots[i]) * t * t * (3 - 2 * t)
            points.append(straight + t * (1 - t) * (slopes[i] * (1 - t) - slopes[j] * t))
    return [(z.real, z.imag) for z in (points if closed else [*points, knots[-1]])]


def oval(x: float, y: float, across: float, down: float) -> list[Point]:
    sides = 20 + int(max(across, down) / 2)
    return [
        (x + across * math.cos(i * math.tau / sides), y + down * math.sin(i * math.tau / sides)) for i in range(sides)
    ]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


@dataclass(frozen=True)
class Pen:
    """Draws in coordinates of its own, so that one limb serves for both sides."""

    image: Image.Image
    place: Callable[[Point], Point]
    scale: float

    def at(self, x: float, y: float, size: float = 1, turn: float = 0) -> "Pen":
        """A pen whose origin is here, turned clockwise by so many degrees."""
        cos, sin = size * math.cos(math.radians(turn)), size * math.sin(math.radians(turn))
        moved = self.warped(lambda p: (x + p[0] * cos - p[1] * sin, y + p[0] * sin + p[1] * cos))
        return replace(moved, scale=self.scale * size)

    def side(self, sign: int) -> "Pen":
        return self.warped(lambda p: (p[0] * sign, p[1]))

    def warped(self, warp: Callable[[Point], Point]) -> "Pen":
        return replace(self, place=lambda p: self.place(warp(p)))

    def fill(self, path: Path, colour: str) -> None:
        ImageDraw.Draw(self.image).polygon(self._trace(path, closed=True), colour)

    def shape(self, path: Path, colour: str, *, edge: float = 2.2, shade: float = 0) -> None:
        """An outlined shape, hatched `shade` deep along the side away from the light."""
        points = self._trace(path, closed=True)
        ImageDraw.Draw(self.image).polygon(points, colour)
        if shade:
            self._hatch(points, shade * self.scale, INK, 3.6, 0.9)
        self._rule([*points, points[0]], edge, INK)

    def stripes(self, path: Path, colour: str, gap: float, width: float) -> None:
        self._hatch(self._trace(path, closed=True), 0, colour, gap, width)

    def line(self, path: Path, width: float = 2, colour: str = INK) -> None:
        self._rule(self._trace(path), width, colour)

    def dots(self, path: Path, colour: str) -> None:
        """A dotted outline, for what is no longer there."""
        run = 0.0
        for a, b in pairwise(curve(path)):
            run += math.dist(a, b)
            if run > 5:
                self.fill(oval(*b, 1.5, 1.5), colour)
                run = 0

    def stroke(self, path: Path, width: float = 2, colour: str = INK) -> None:
        """A line that swells in the middle, as a burin's does."""
        points = [complex(*point) for point in self._trace(path)]
        last = len(points) - 1
        near, far = [], []
        for i, point in enumerate(points):
            along = points[min(i + 1, last)] - points[max(i - 1, 0)]
            reach = along * 1j / (abs(along) or 1) * width * self.scale * (0.08 + 0.42 * math.sin(math.pi * i / last))
            near.append(point + reach)
            far.append(point - reach)
        ImageDraw.Draw(self.image).polygon([(z.real, z.imag) for z in near + far[::-1]], colour)

    def strokes(self, paths: str, width: float = 2, colour: str = INK) -> None:
        """Several strokes, with a "|" between each and the next."""
        for path in paths.split("|"):
            self.stroke(path, width, colour)

    def _trace(self, path: Path, *, closed: bool = False) -> list[Point]:
        return [self.place(point) for point in curve(path, closed=closed)]

    def _rule(self, points: list[Point], width: float, colour: str) -> None:
        canvas, reach = ImageDraw.Draw(self.image), width * self.scale / 2
        canvas.line(points, colour, round(2 * reach))
        # Pillow's own round joints are slow, and leave slivers.
        for x, y in points:
            canvas.ellipse((x - reach + 0.5, y - reach + 0.5, x + reach - 0.5, y + reach - 0.5), colour)

    def _hatch(self, points: list[Point], depth: float, colour: str, gap: float, width: float) -> None:
        xs, ys = zip(*points, strict=True)
        left, top = int(min(xs)), int(min(ys))
        across, down = int(max(xs)) - left + 1, int(max(ys)) - top + 1
        inside, lines = Image.new("1", (across, down)), Image.new("1", (across, down))
        ImageDraw.Draw(inside).polygon([(x - left, y - top) for x, y in points], 1)
        if depth:
            ImageDraw.Draw(inside).polygon([(x - left - depth, y - top - depth / 4) for x, y in points], 0)
        canvas = ImageDraw.Draw(lines)
        for y in range(0, down + across, round(gap * self.scale)):
            canvas.line((0, y, across, y - across * 0.7), 1, round(width * self.scale))
        self.image.paste(colour, (left, top), ImageChops.logical_and(inside, lines))


@contextmanager
def engraving(card: Image.Image, area: tuple[int, int, int, int]) -> Iterator[Pen]:
    """A pen in the card's coordinates. Only `area` is supersampled, which saves time and memory."""
    left, top, right, bottom = area
    large = card.crop(area).resize(((right - left) * _ZOOM, (bottom - top) * _ZOOM), Image.Resampling.NEAREST)
    yield Pen(large, lambda p: ((p[0] - left) * _ZOOM, (p[1] - top) * _ZOOM), _ZOOM)
    card.paste(large.reduce(_ZOOM), (left, top))
