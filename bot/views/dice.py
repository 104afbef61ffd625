"""Dice, with every face shown."""

from collections.abc import Sequence

from bot.views.message import Colour, Message, card
from bot.views.text import plain
from rules.dice import Check, Die, Expression, Roll
from rules.refusal import quoted

TYPED = "✎"
TYPED_KEY = f"{TYPED} real dice, typed in"


def face(die: Die) -> str:
    text = f"{die.face}{TYPED if die.typed else ''}"
    return f"~~{text}~~" if die.dropped else text


def faces(dice: Sequence[Die], most: int = 20) -> str:
    shown = [face(die) for die in dice[:most]]
    if rest := dice[most:]:
        shown.append(f"… {len(rest)} more{TYPED if any(die.typed for die in rest) else ''}")
    return f"[{', '.join(shown)}]"


def one_die(die: Die | None) -> str:
    return f" · `d{die.sides}` [{face(die)}]" if die else ""


def rolled(roll: Roll, most: int = 20) -> str:
    """`2d6+3` [4, 2] = 9."""
    if not roll.groups:
        return f"**{roll.total}**" if roll.text == str(roll.total) else f"{quoted(roll.text, 220)} = **{roll.total}**"
    return f"{quoted(roll.text, 220)} {_groups(roll, most)} = **{roll.total}**"


def _groups(roll: Roll, most: int) -> str:
    if len(roll.groups) > max(2, most // 3):
        return faces(roll.dice, most)
    return " ".join(faces(group, max(3, most // len(roll.groups))) for group in roll.groups)


def checked(check: Check, *, numbers: bool) -> str:
    """Without `numbers`, a monster's bonus or skill is left out."""
    sides = check.dice[0].sides
    dice = f"`d{sides}` {faces(check.dice)}"
    if not numbers:
        return dice
    if sides == 6:
        return f"{dice} at {check.target}-in-6"
    return f"{dice}{f' {check.bonus:+}' if check.bonus else ''} against {check.target}"


def left_over(unused: Sequence[int]) -> str:
    return f"Not needed: {', '.join(map(str, unused[:20]))}{'…' if len(unused) > 20 else ''}"


def roll_message(
    expression: Expression, results: Sequence[Roll], unused: Sequence[int], by: str, *, private: bool
) -> Message:
    lines = [quoted(f"{len(results)}x {expression.text}", 220)] if len(results) > 1 else []
    for result in results:
        line = f"{_groups(result, 12)} = **{result.total}**" if len(results) > 1 else rolled(result, 100)
        verdict = {None: "", True: " · ✅ **success**", False: " · ❌ **failure**"}[result.passed]
        natural = f" · natural {result.natural}!" if result.natural in (1, 20) else ""
        lines.append(line + verdict + natural)
    if unused:
        lines.append(left_over(unused))
    typed = any(die.typed for result in results for die in result.dice)
    title = plain(expression.label) or ("Rolls" if len(results) > 1 else f"{results[0].total}")
    passed = results[0].passed if len(results) == 1 else None
    colour = Colour.INFO if passed is None else Colour.GOOD if passed else Colour.BLOOD
    return card(f"🎲 {title}", lines, colour, footer=by + (f" · {TYPED_KEY}" * typed), private=private)
