"""Spans of time, read and written."""

import re
from fractions import Fraction

from rules import limits
from rules.refusal import Refusal, quoted

MINUTE = 60
TURN = 10 * MINUTE
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
LONGEST = limits.YEARS * YEAR

_SPELLINGS = {
    "s sec second": 1,
    "m min minute": MINUTE,
    "t turn": TURN,
    "h hr hour": HOUR,
    "d day": DAY,
    "w wk week": WEEK,
    "mo month": MONTH,
    "y yr year": YEAR,
}
_UNITS = {word: seconds for words, seconds in _SPELLINGS.items() for word in words.split()}
_PART = re.compile(r"(\d+(?:\.\d+)?|an?\b)\s*([a-z]+)[\s,]*(?:and\s+)?")


def read_duration(typed: str, round_seconds: int | None = None) -> int:
    """Seconds, from `3 turns`, `2h` or `1 day 6 hours`. Rounds are understood when their length is given."""
    units = _UNITS | (dict.fromkeys(("r", "round"), round_seconds) if round_seconds else {})
    text, at, total = typed.strip().lower(), 0, Fraction(0)
    while at < len(text) <= limits.NOTE and (part := _PART.match(text, at)):
        unit = units.get(part[2]) or (units.get(part[2].removesuffix("s")) if len(part[2]) > 2 else None)
        if unit is None:
            break
        total += unit * (1 if part[1].isalpha() else Fraction(part[1]))
        at = part.end()
    if at < len(text) or total < 1:
        raise Refusal(f"{quoted(typed)} is not a length of time. Try `30s`, `3 turns`, `2h` or `1 day 6 hours`.")
    return one_step(int(total))


def one_step(seconds: int) -> int:
    if seconds > LONGEST:
        raise Refusal(f"At most {limits.YEARS} years can pass in one step.")
    return seconds


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def spell_duration(seconds: int) -> str:
    """`1 day 6 hours`."""
    parts = []
    for noun, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(counted(count, noun))
    return " ".join(parts) or "no time"


def turns_in(seconds: int) -> int:
    """Rounded up, as countdowns show them."""
    return -(-seconds // TURN)
