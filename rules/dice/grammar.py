"""The grammar of dice notation, and the terms that its pieces make."""

import re
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Transformer, v_args

from rules.dice.expression import LARGEST_RESULT, MOST_DICE, MOST_SIDES, TENS_AND_UNITS, Dice, Operation, Term

_EDGE_WORD = r"(?:(?:with|at)\s+|w\/\s*)?(?:adv(?:antage)?|dis(?:ad(?:v(?:antage)?)?)?)(?![\w'’]|-[a-z])(?:\.(?!\S))?"
EDGE = rf"(?:\(\s*{_EDGE_WORD}\s*\)|{_EDGE_WORD})"
# A word, a word in brackets, or a number that is part of a word, as in `2nd attack` and `10-foot pit`.
_LABEL_START = r"[^\s\d+\-*\/()\[\]<>≤≥=^%.,&|~±]|\((?=[^\W\d])|\d+(?:st|nd|rd|th)\b|\d+-[a-z]{4}"
_GROUP = r"(?:\d+\s*)?d\s*(?:\d+|%)(?:\s*(?:[kd][hl]|[kr])\s*\d+|d\d+|[kd][hl](?![a-z])|!)*"

# A label must follow a space, so that a modifier we don't know (`4d6e`) is refused instead of ignored.
GRAMMAR = rf"""
start: sum [COMPARE TARGET] [LABEL]
?sum: product | sum PLUS_MINUS product -> operation
?product: signed | product TIMES_OVER signed -> operation
?signed: tagged | PLUS_MINUS signed -> sign
?tagged: atom | atom TAG -> tag
?atom: DICE -> dice | NUMBER -> number | "(" sum ")" -> brackets

DICE.3: /{_GROUP}/i
NUMBER: /\d+/
TARGET: /-?\s*\d+/
PLUS_MINUS: /[+-]/
TIMES_OVER.2: /[*\/]|x(?=\s*-?\s*(?:[\d(]|d\s*[\d%]))/i
COMPARE: /[<>]=?|[≤≥]/
TAG: /\[[^\[\]]*\]/
LABEL: /(?:#|[,:;]\s+(?=[^\W\d])|(?<=\s)(?:{_LABEL_START})).*/si
EDGE.2: /{EDGE}/i
%ignore EDGE
%ignore /\s+/
"""
_SIMPLE = re.compile(rf"({_GROUP})(?:([+-])(\d+))?", re.I)
_DICE = re.compile(r"(\d*)d(\d+|%)(.*)")
_MODIFIER = re.compile(r"([kd][hl]?|r|!)(\d*)")
_NO_TAG = re.compile(rf"{EDGE}|[+-]\s*\d+|[+-]?\s*\d*d\d+", re.I)


class Misread(Exception):
    """A fault at a place in the notation."""

    def __init__(self, cause: str, at: int | None) -> None:
        self.cause = cause
        self.at = at or 0


class Piece(NamedTuple):
    term: Term
    text: str
    low: int
    high: int


Parsed = tuple[Piece, Token | None, Token | None, Token | None]


@v_args(inline=True)
class _Pieces(Transformer[Token, Parsed]):
    def start(self, piece: Piece, compare: Token | None, target: Token | None, label: Token | None) -> Parsed:
        return piece, compare, target, label

    def number(self, token: Token) -> Piece:
        value = int(token)
        return _bounded(Piece(value, str(value), value, value), token)

    def dice(self, token: Token) -> Piece:
        text = "".join(token.lower().split())
        dice = _read_dice(text, token.start_pos)
        lowest = 11 if dice.sides == TENS_AND_UNITS else 1
        return Piece(dice, text, dice.keep * lowest, dice.sides * (MOST_DICE if dice.explodes else dice.keep))

    def brackets(self, piece: Piece) -> Piece:
        return piece._replace(text=f"({piece.text})")

    def tag(self, piece: Piece, tag: Token) -> Piece:
        if _NO_TAG.fullmatch(tag[1:-1].strip()):
            raise Misread("Square brackets hold a label, which is never rolled. Leave them out.", tag.start_pos)
        return piece._replace(text=piece.text + tag)

    def sign(self, sign: Token, piece: Piece) -> Piece:
        if sign == "+":
            return piece
        return Piece(Operation("-", 0, piece.term), f"-{piece.text}", -piece.high, -piece.low)

    def operation(self, left: Piece, token: Token, right: Piece) -> Piece:
        sign = "*" if token in "xX" else str(token)
        if sign == "+":
            ends = [left.low + right.low, left.high + right.high]
        elif sign == "-":
            ends = [left.low - right.high, left.high - right.low]
        elif sign == "/" and right.low <= 0 <= right.high:
            raise Misread("That could divide by zero.", token.start_pos)
        else:
            corners = [(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
            ends = [a * b if sign == "*" else a // b for a, b in corners]
        term = Operation(sign, left.term, right.term)
        return _bounded(Piece(term, left.text + sign + right.text, min(ends), max(ends)), token)


_PIECES = _Pieces()


def _bounded(piece: Piece, token: Token) -> Piece:
    if piece.high > LARGEST_RESULT or piece.low < -LARGEST_RESULT:
        raise Misread(f"Results must stay within ±{LARGEST_RESULT:,}.", token.start_pos)
    return piece


def _read_dice(text: str, at: int | None) -> Dice:
    counted, sided, modifiers = _DICE.findall(text)[0]
    count, sides = int(counted or 1), 100 if sided == "%" else int(sided)
    if not 1 <= count <= MOST_DICE:
        raise Misread(f"Roll from 1 to {MOST_DICE:,} dice.", at)
    if not 1 <= sides <= MOST_SIDES:
        raise Misread(f"A die has from 1 to {MOST_SIDES:,} sides.", at)
    if not modifiers:
        return Dice(count, sides, count)
    found = _MODIFIER.findall(modifiers)
    if len({name[0].replace("d", "k") for name, _ in found}) < len(found):
        raise Misread("Dice can keep or drop once, re-roll once and explode once.", at)
    keep, keep_lowest, explodes, reroll = count, False, False, 0
    for name, digits in found:
        number = int(digits or 1)
        if name in "!r" and sides == TENS_AND_UNITS:
            raise Misread("A d66 is two d6s, so it cannot explode or be re-rolled.", at)
        if name == "!":
            if sides == 1:
                raise Misread("A d1 would explode for ever.", at)
            explodes = True
        elif name == "r":
            if not 1 <= number <= sides:
                raise Misread(f"A d{sides} has no {number} to re-roll.", at)
            reroll = number
        else:
            keep = number if name[0] == "k" else count - number
            keep_lowest = name in ("kl", "dh")
            if not 1 <= keep <= count:
                raise Misread(f"You can't {'keep' if name[0] == 'k' else 'drop'} {number} of {count} dice.", at)
    return Dice(count, sides, keep, keep_lowest, explodes, reroll)


def read_simple(text: str) -> Piece | None:
    """Most rolls are one group of dice and perhaps a number, which need no parser."""
    if not (found := _SIMPLE.fullmatch(text)):
        return None
    piece = _PIECES.dice(Token("DICE", found[1], 0))
    if found[2]:
        number = _PIECES.number(Token("NUMBER", found[3], found.start(3)))
        return _PIECES.operation(piece, Token("PLUS_MINUS", found[2], found.start(2)), number)
    return piece


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=_PIECES)
