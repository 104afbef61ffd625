"""The exact distribution of a dice expression, within a budget."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

from rules.dice.expression import OPERATORS, TENS_AND_UNITS, Dice, Term
from rules.refusal import Refusal

BUDGET = 600_000
"""Pairs of results combined for one question. A pair takes about a microsecond."""
NEGLIGIBLE = 1e-9
"""An exploding die has no end, so it is followed until less than this chance is left."""

Weights = Mapping[int, int]


def too_big() -> Refusal:
    return Refusal("That is past my budget for exact odds. Ask about fewer or smaller dice, or fewer hits.")


def cost(term: Term) -> int:
    """An upper bound on the work in `distribution`."""
    return _estimate(term)[0]


def distribution(term: Term) -> Weights:
    """Each total, with the number of equally likely ways to roll it."""
    if cost(term) > BUDGET:
        raise too_big()
    return _weights(term)


def _depth(dice: Dice) -> int:
    return math.ceil(math.log(NEGLIGIBLE, 1 / dice.sides)) if dice.explodes else 0


def _estimate(term: Term) -> tuple[int, int]:
    """The work, and the number of different totals."""
    if isinstance(term, int):
        return 0, 1
    if isinstance(term, Dice):
        faces = term.sides * (1 + _depth(term))
        totals = term.keep * faces
        if term.count == 1:
            return faces * 20, totals
        if term.keep < term.count:
            return faces * term.count**2 * (totals // 4 + 10), totals
        # Long sums also pay for the length of their numbers.
        return totals**2 * (1 + term.count * (1 + _depth(term)) // 200) // 2, totals
    (left_work, left), (right_work, right) = _estimate(term.left), _estimate(term.right)
    totals = left + right - 1 if _is_unbroken(term) else left * right
    return left_work + right_work + left * right + totals * 5, totals


def _is_unbroken(term: Term) -> bool:
    """Whether the totals make one run of numbers, as those of a plain sum do."""
    if isinstance(term, int | Dice):
        return True
    return term.sign in "+-" and _is_unbroken(term.left) and _is_unbroken(term.right)


def _weights(term: Term) -> Weights:
    if isinstance(term, int):
        return {term: 1}
    if isinstance(term, Dice):
        return _group(term)
    combined: Counter[int] = Counter()
    operate, rights = OPERATORS[term.sign], _weights(term.right).items()
    for left, left_ways in _weights(term.left).items():
        for right, right_ways in rights:
            combined[operate(left, right)] += left_ways * right_ways
    return combined


def _group(dice: Dice) -> Weights:
    import icepool  # Slow to load, and most tables never ask for odds.

    # Our own dice, since `icepool.d` keeps every die and its sums for ever.
    plain: Any = icepool.Die(range(1, dice.sides + 1))
    if dice.sides == TENS_AND_UNITS:
        plain = icepool.Die([tens * 10 + units for tens in range(1, 7) for units in range(1, 7)])
    die = plain.reroll([dice.reroll], depth=1) if dice.reroll else plain
    if dice.explodes:
        rest = plain.explode([dice.sides], depth=_depth(dice) - 1)
        die = die.map({dice.sides: rest + dice.sides})
    if dice.keep == dice.count:
        return dict((dice.count @ die).items())
    pick = die.lowest if dice.keep_lowest else die.highest
    return dict(pick(dice.count, dice.keep).items())
