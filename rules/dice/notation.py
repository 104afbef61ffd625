"""Reads dice as players type them. What looks like arithmetic is understood or refused, never guessed."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import cast

from lark import UnexpectedInput, UnexpectedToken
from msgspec.structs import replace

from rules.dice.expression import (
    MOST_BRACKETS,
    MOST_CHARACTERS,
    MOST_DICE,
    MOST_REPEATS,
    TENS_AND_UNITS,
    Dice,
    Expression,
    Term,
    dice_in,
    swap,
)
from rules.dice.grammar import EDGE, Misread, Parsed, parser
from rules.refusal import Refusal, quoted

# One character for one, so that a pointer still points at what was typed.
_PLAIN = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | {"×": "x", "✕": "x", "÷": "/", "＋": "+"})
_REPEATS = re.compile(r"\s*(\d+)(?:\s*[x#]\s*(?=[(\s]*\d*\s*(?:d\s*[\d%]|-?in[\s-]*6))|\s+(?=\d+\s*d\s*[\d%]))", re.I)
_SKILL = re.compile(r"\s*(\d+)\s*-?\s*in\s*-?\s*6(?=\s|#|$)\s*(.*)", re.I | re.S)
_EDGE = re.compile(rf"\[[^\]]*\]|({EDGE})", re.I)
_ARITHMETIC = re.compile(
    rf"""[+*/<>≤≥=]\s*[(\d] | \+\s*\w | (?<![a-z])-\s*\d | (?<=[a-z])-\d | \b\d*d\s*[\d%] | \bx\s*\d
    | \b(?:plus|minus|times|keep|drop|reroll)\s+(?:\w+\s+)?\d | ^in\s*\d | ^(?:x|[kd][hl]?)\s*$ | \b{EDGE}""",
    re.I | re.X,
)


@lru_cache(maxsize=512)
def parse(typed: str) -> Expression:
    """Read any notation that `/roll` takes."""
    if len(typed) > MOST_CHARACTERS:
        raise Refusal(f"Dice can be at most {MOST_CHARACTERS} characters long, and that is {len(typed):,}.")
    try:
        return _read(typed)
    except Misread as fault:
        start = max(0, fault.at - 24)
        line = re.sub(r"\s", " ", typed[start : fault.at + 12]).replace("`", "'")
        raise Refusal(f"{fault.cause}\n```\n{line}\n{' ' * (fault.at - start)}^\n```") from None


def parse_amount(typed: str, option: str) -> Expression:
    """Read dice that stand for one number, such as damage."""
    expression = parse(typed)
    if expression.repeats > 1:
        fix = f"Use `hits:{expression.repeats}` for separate hits, or" if option in ("damage", "attack") else "Use"
        raise Refusal(f"`{option}` is a single roll. {fix} `*` to multiply.")
    if expression.comparison or expression.skill is not None:
        raise Refusal(f"`{option}` needs a number or dice such as `2d6+1`. Comparisons and skills are for `/roll`.")
    return expression


def parse_attack(typed: str) -> Expression:
    """Read an attack roll: dice, or a bonus to a d20."""
    bonus = typed.translate(_PLAIN).strip()
    if bonus.startswith(("+", "-")) and not re.search(r"d\s*20", bonus, re.I):
        typed = f"d20{bonus}"
    elif re.match(EDGE, bonus, re.I):
        typed = f"d20 {bonus}"
    elif not any(dice_in(parse(_EDGE.sub("", typed)).term)):
        typed = f"d20+{bonus}"
    return parse_amount(typed, "attack")


def _read(typed: str) -> Expression:
    text = typed if typed.isascii() else typed.translate(_PLAIN)
    repeats = 1
    if repeated := _REPEATS.match(text):
        repeats = int(repeated[1])
        if not 1 <= repeats <= MOST_REPEATS:
            raise Misread(f"A roll can be repeated from 1 to {MOST_REPEATS} times.", 0)
        text = " " * repeated.end() + text[repeated.end() :]
    if skill := _SKILL.match(text):
        label = _label(text, typed, skill.start(2))
        return Expression(Dice(1, 6, 1), f"{int(skill[1])}-in-6", label, repeats, skill=int(skill[1]))

    piece, compare, target, labelled = _parse(text)
    end = len(text) if labelled is None else labelled.start_pos or 0
    term, understood = piece.term, piece.text
    if edges := [found for found in _EDGE.finditer(text, 0, end) if found[1]]:
        if len(edges) > 1:
            raise Misread("Give advantage or disadvantage once.", edges[1].start())
        lower = "dis" in edges[0][1].lower()
        term, understood = _rolled_twice(term, lower, edges[0].start()), f"{understood} {'dis' if lower else 'adv'}"
    comparison = None
    if compare and target:
        comparison = {"≤": "<=", "≥": ">="}.get(compare, str(compare)), int("".join(target.split()))
        understood += f" {comparison[0]} {comparison[1]}"
    if repeats * sum(map(_expected_dice, dice_in(term))) > MOST_DICE:
        raise Misread(f"One roll can take at most {MOST_DICE:,} dice, explosions and repeats included.", 0)
    return Expression(term, understood, _label(text, typed, end), repeats, comparison)


def _parse(text: str) -> Parsed:
    if text.count("(") > MOST_BRACKETS:
        for at, depth in enumerate(accumulate((letter == "(") - (letter == ")") for letter in text)):
            if depth > MOST_BRACKETS:
                raise Misread(f"Brackets can be nested {MOST_BRACKETS} deep at most.", at)
    try:
        return cast(Parsed, parser().parse(text))
    except UnexpectedInput as fault:
        if isinstance(fault, UnexpectedToken) and fault.token.type == "$END":
            missing = "A bracket is still open." if "RPAR" in fault.expected else "A number or dice should come next."
            raise Misread(f"{missing} Try something like `2d6+1`.", len(text.rstrip())) from None
        at = fault.pos_in_stream or 0
        raise Misread(_cause(text, at), at) from None


def _cause(text: str, at: int) -> str:
    word = quoted(text[at:].split()[0], 20)
    if text[at] in ".,":
        return "Dice take whole numbers only."
    if text[at] == ")":
        return "This bracket closes nothing."
    before = text[:at].rstrip()
    if not before or before[-1] in "+-*/(<>=":
        return f"{word} is not a number or dice. Type the number itself, as in `1d6+2`."
    if text[at].isdigit() or text[at] == "(":
        return f"Put `+`, `-`, `*` or `/` before {word}."
    return f"{word} means nothing here. A label goes last, after a space: `1d8+2 dagger`."


def _label(text: str, typed: str, start: int) -> str:
    if text[start:].startswith(("#", "!")):
        return typed[start + 1 :].strip()
    if found := _ARITHMETIC.search(text[start:]):
        raise Misread(
            "That label looks like part of the roll. Put the whole roll first, or start the label with `#`.",
            start + found.start(),
        )
    return typed[start:].strip()


def _rolled_twice(term: Term, keep_lowest: bool, at: int) -> Term:
    d20 = next((dice for dice in dice_in(term) if dice.sides == 20), None)
    if d20 is None or d20.count != 1:
        raise Misread("Advantage and disadvantage need a single d20. For other dice, try `2d6kh1` or `2d6kl1`.", at)
    return swap(term, d20, replace(d20, count=2, keep_lowest=keep_lowest))


def _expected_dice(dice: Dice) -> float:
    if dice.sides == TENS_AND_UNITS:
        return dice.count * 2
    return dice.count * dice.sides / (dice.sides - 1) if dice.explodes else dice.count
