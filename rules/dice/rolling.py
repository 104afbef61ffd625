"""Rolls expressions, skills and d20 checks, keeping every die."""

from msgspec.structs import replace

from rules.dice.cup import Cup, Die
from rules.dice.expression import COMPARISONS, MOST_DICE, OPERATORS, TENS_AND_UNITS, Dice, Expression, Term
from rules.record import Record
from rules.refusal import Refusal


class Roll(Record, frozen=True):
    text: str
    total: int
    groups: tuple[tuple[Die, ...], ...] = ()
    """The dice of each `NdS`, left to right."""
    natural: int | None = None
    """The face that counts on the first d20."""
    passed: bool | None = None


class Check(Record, frozen=True):
    """A roll that passes or fails: a skill out of 6, or a d20 plus `bonus` against `target`."""

    dice: tuple[Die, ...]
    target: int
    passed: bool
    bonus: int = 0


def roll(expression: Expression, cup: Cup) -> tuple[Roll, ...]:
    """One result for each repeat."""
    roller = _Roller(cup)
    return tuple([roller.result(expression) for _ in range(expression.repeats)])


def skill_check(cup: Cup, skill: int) -> Check:
    """At most `skill` on a d6. Masters can still fail and fools succeed, on a double."""
    first = cup.roll(6)
    if (skill >= 6 and first.face == 6) or (skill <= 0 and first.face == 1):
        second = cup.roll(6)
        return Check((first, second), skill, passed=(second.face == first.face) == (skill <= 0))
    return Check((first,), skill, passed=first.face <= skill)


def d20_check(cup: Cup, bonus: int, target: int, *, disadvantage: bool, twenty_passes: bool = False) -> Check:
    def passes(face: int) -> bool:
        return face + bonus >= target or (twenty_passes and face == 20)

    dice = [cup.roll(20, passes) for _ in range(1 + disadvantage)]
    kept = min(dice, key=lambda die: die.face)
    shown = tuple(die if die is kept else replace(die, dropped=True) for die in dice)
    return Check(shown, target, passes(kept.face), bonus)


class _Roller:
    def __init__(self, cup: Cup) -> None:
        self.cup = cup
        self.budget = MOST_DICE
        self.groups: list[tuple[Die, ...]] = []
        self.natural: int | None = None

    def result(self, expression: Expression) -> Roll:
        if expression.skill is not None:
            check = skill_check(self.cup, expression.skill)
            return Roll(expression.text, check.dice[0].face, (check.dice,), passed=check.passed)
        self.groups, self.natural = [], None
        total = self.total(expression.term)
        passed = None
        if expression.comparison:
            sign, target = expression.comparison
            passed = COMPARISONS[sign](total, target)
        return Roll(expression.text, total, tuple(self.groups), self.natural, passed)

    def total(self, term: Term) -> int:
        if isinstance(term, int):
            return term
        if isinstance(term, Dice):
            return self.group(term)
        return int(OPERATORS[term.sign](self.total(term.left), self.total(term.right)))

    def group(self, dice: Dice) -> int:
        throws = [self.throw(dice) for _ in range(dice.count)]
        if dice.keep < dice.count:
            best_first = sorted(range(dice.count), key=lambda index: throws[index][0], reverse=not dice.keep_lowest)
            for index in best_first[dice.keep :]:
                throws[index] = 0, [replace(die, dropped=True) for die in throws[index][1]]
        self.groups.append(tuple([die for _, shown in throws for die in shown]))
        total = sum([value for value, _ in throws])
        if self.natural is None and dice.is_one_d20:
            self.natural = total
        return total

    def throw(self, dice: Dice) -> tuple[int, list[Die]]:
        """One die's worth, with its re-roll and explosions."""
        if dice.sides == TENS_AND_UNITS:
            tens, units = self.die(6), self.die(6)
            return tens.face * 10 + units.face, [tens, units]
        shown = [self.die(dice.sides)]
        if shown[0].face == dice.reroll:
            shown = [replace(shown[0], dropped=True), self.die(dice.sides)]
        value = shown[-1].face
        while dice.explodes and shown[-1].face == dice.sides:
            shown.append(self.die(dice.sides))
            value += shown[-1].face
        return value, shown

    def die(self, sides: int) -> Die:
        self.budget -= 1
        if self.budget < 0:
            raise Refusal(f"With its explosions and re-rolls, that came to over {MOST_DICE:,} dice. Roll fewer.")
        return self.cup.roll(sides)
