"""Tries every face of every die. It shares nothing with the odds, and ignores `alike`."""

from collections import Counter
from fractions import Fraction
from math import prod


class _Script:
    def __init__(self, faces):
        self.faces, self.sides = list(faces), []

    def face(self, sides, alike):
        self.sides.append(sides)
        if len(self.sides) > len(self.faces):
            self.faces.append(1)
        return self.faces[len(self.sides) - 1]


def chances(run):
    """The chance of each thing that `run` returns, given a source of dice."""
    ways, waiting = Counter(), [[]]
    while waiting:
        start = waiting.pop()
        script = _Script(start)
        ways[run(script), prod(script.sides)] += 1
        for at in range(len(start), len(script.sides)):
            waiting += [[*script.faces[:at], face] for face in range(2, script.sides[at] + 1)]
    found = Counter()
    for (result, out_of), count in ways.items():
        found[result] += Fraction(count, out_of)
    assert found.total() == 1
    return found
