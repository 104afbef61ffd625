"""A source of dice that takes every branch in turn."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

from rules.dice import Cup
from rules.dice.cup import Alike

T = TypeVar("T", bound=Hashable)


class _Odometer:
    """Replays a path of faces, and extends it with the first face of any die that it has not met."""

    def __init__(self) -> None:
        self.path: list[list[tuple[int, int]]] = []
        """For each die so far, the (face, ways) not yet finished with. The last is the current one."""
        self.depth = 0
        self.ways = self.out_of = 1

    def face(self, sides: int, alike: Alike | None) -> int:
        if self.depth == len(self.path):
            groups = defaultdict(list)
            for face in range(1, sides + 1):
                groups[alike(face) if alike else face].append(face)
            self.path.append([(faces[0], len(faces)) for faces in groups.values()])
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


def explore(run: Callable[[Cup], T]) -> dict[T, Fraction]:
    """The chance of each thing that `run` can return."""
    odometer = _Odometer()
    cup = Cup(odometer)
    chances: dict[T, Fraction] = {}
    while True:
        result = run(cup)
        chance = Fraction(odometer.ways, odometer.out_of)
        chances[result] = chances[result] + chance if result in chances else chance
        if not odometer.turn():
            return chances
