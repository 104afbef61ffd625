"""A source of dice that takes every branch in turn."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from rules.dice import Cup
from rules.dice.cup import Alike

T = TypeVar("T", bound=Hashable)
Tally = tuple[dict[T, int], int]
"""The ways to each result, and the ways in all."""


@lru_cache(maxsize=128)
def _different_faces(sides: int, alike: Alike | None) -> tuple[tuple[int, int], ...]:
    """One face of each sort, and how many it stands for."""
    groups = defaultdict(list)
    for face in range(1, sides + 1):
        groups[alike(face) if alike else face].append(face)
    return tuple((faces[0], len(faces)) for faces in groups.values())


class _Odometer:
    """Replays a path of faces, and extends it with the first face of any die that it has not met."""

    def __init__(self) -> None:
        self.path: list[list[tuple[int, int]]] = []
        """For each die so far, the (face, ways) not yet finished with. The last is the current one."""
        self.depth = 0
        self.ways = self.out_of = 1

    def face(self, sides: int, alike: Alike | None) -> int:
        if self.depth == len(self.path):
            self.path.append(list(_different_faces(sides, alike)))
        face, ways = self.path[self.depth][-1]
        self.depth += 1
        self.ways *= ways
        self.out_of *= sides
        return face

    def turn(self) -> bool:
        while self.path and len(self.path[-1]) == 1:
            self.path.pop()
        if self.path:
            self.path[-1].pop()
        self.depth, self.ways, self.out_of = 0, 1, 1
        return bool(self.path)


def tally(run: Callable[[Cup], T]) -> Tally[T]:
    odometer = _Odometer()
    cup = Cup(odometer)
    ends = [(run(cup), odometer.ways, odometer.out_of)]
    while odometer.turn():
        ends.append((run(cup), odometer.ways, odometer.out_of))
    in_all = math.lcm(*[out_of for _, _, out_of in ends])
    found: dict[T, int] = {}
    for result, ways, out_of in ends:
        found[result] = found.get(result, 0) + ways * (in_all // out_of)
    return found, in_all


def explore(run: Callable[[Cup], T]) -> dict[T, Fraction]:
    """The chance of each thing that `run` can return."""
    found, in_all = tally(run)
    return {result: Fraction(ways, in_all) for result, ways in found.items()}
