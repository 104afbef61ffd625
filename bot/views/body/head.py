"""The head, about the point between the eyes. The face gives the status at a glance."""

from bot.views.body.chart import SIDES, Chart, Look
from bot.views.body.injuries import drop, knot
from bot.views.body.pen import BLOOD, INK, LINEN, STEEL, Pen, oval

SKIN = "#e8c39a"
ASLEEP = ("unconscious", "down")
_HAIR = "#5d3a22"


def head(pen: Pen, status: str, chart: Chart) -> None:
    if status == "dead":
        _skull(pen)
    else:
        _face(pen, status, pained=status in ("wounded", "doomed") or (status == "up" and _in_pain(chart)))
    for side, sign in SIDES.items():
        if f"{side} eye" in chart.scars:
            pen.side(sign).stroke("19,-17 14,2 17,23", 3.4, BLOOD)
            pen.side(sign).strokes("11,9 15,10 20,9|11,15 16,16 21,15|12,-12 17,-12 22,-10", 1.6)
        _injured_eye(pen.side(sign), chart.look(f"{side} eye"))


def _in_pain(chart: Chart) -> bool:
    return bool(chart.wounds) or any(mark.state == "untreated" for mark in chart.marks.values())


def _face(pen: Pen, status: str, *, pained: bool) -> None:
    pen.shape(
        "0,-49 22,-45 36,-28 40,-4 41,16 47,30! 38,29! 37,39! 26,33! 17,38! 16,20! -16,20! -17,38! -26,33! "
        "-37,39! -38,29! -47,30! -41,16 -40,-4 -37,-26 -24,-44",
        _HAIR,
        shade=9,
    )
    for sign in SIDES.values():
        pen.side(sign).strokes("35,6 35,19 38,28|27,22 29,29 34,35", 1.6)
        pen.side(sign).shape("27,-2 33,-4 34,5 30,14 26,14", SKIN, edge=1.8)
    pen.shape("0,-38 22,-32 29,-10 28,10 23,27 11,40 0,43 -11,40 -23,27 -28,10 -29,-10 -22,-32", SKIN, shade=5)
    fringe = "-9,-31! 2,-22 17,-17! 14,-22! 24,-15 30,1! 34,-16 27,-37 4,-46 -20,-41 -33,-22 -30,1! -24,-15 -15,-22"
    pen.fill(fringe, _HAIR)
    pen.line("-30,1 -24,-15 -15,-22 -9,-31! 2,-22 17,-17! 14,-22! 24,-15 30,1", 1.8)
    pen.strokes("-8,-37 10,-32 26,-21|-6,-43 14,-40 31,-25|-13,-37 -24,-29 -31,-13", 2, "#a97a4a")
    pen.strokes("3,1 4,9 6.5,15|-6,16 -1,19 6,16|-5,35 0,34 5,35", 1.8)
    for sign in SIDES.values():
        half = pen.side(sign)
        half.stroke("4,-12 13,-9 24,-6" if pained else "5,-7 15,-10.5 24,-7", 3.6)
        if status in ASLEEP:
            half.stroke("6,0 13.5,4 22,0", 3)
        else:
            half.shape("6.5,1.5! 11,-2.5 17,-2.5 21.5,1! 14,4.5", LINEN, edge=1)
            pupil = 2 if status == "doomed" else 3.3
            half.fill(oval(13.6, 0.4, pupil, pupil), INK)
            half.stroke("6,1.5 13,-3.2 23,1", 2.6)
    if status in ("winded", "doomed", *ASLEEP):
        pen.shape(oval(0, 28, 5.5, 2 if status in ASLEEP else 4), INK, edge=1)
    elif pained:
        pen.shape("-10,30! -6,25 6,25 10,30! 0,29.5", LINEN, edge=1.7)
    else:
        pen.stroke("-10,26 -2,28 6,27 12,24", 2.6)
    if status == "winded":
        drop(pen.at(52, -22, 0.8, 35), STEEL)
        drop(pen.at(-53, -14, 0.7, -45), STEEL)


def _skull(pen: Pen) -> None:
    pen.shape("-24,14! 24,14! 21,33 10,44 -10,44 -21,33", LINEN, shade=5)
    pen.shape(
        "0,-45 22,-39 33,-20 31,0 31,12 20,19! 16,28! 0,30 -16,28! -20,19! -31,12 -31,0 -33,-20 -22,-39", LINEN, shade=7
    )
    for sign in SIDES.values():
        pen.side(sign).fill("5,-4 14,-10 24,-6 23,5 13,8 6,4", INK)
        pen.side(sign).strokes("3,23 3,30 3,37|9,23 9,30 8.5,36|14,22 14.5,28 14,34", 1.7)
    pen.fill("0,7! 5,17 3,20 0,18! -3,20 -5,17", INK)
    pen.line("-8,-44! -5,-35! -11,-29! -7,-22!", 1.4)


def _injured_eye(pen: Pen, look: Look) -> None:
    if look == "replaced":
        pen.line("-25,-24 -5,-15 13,-4 30,6", 3.2)
        pen.shape("3,-7! 14,-8 25,-5! 23,7 14,12 5,6", INK)
        pen.stroke("8,-3 14,-4.5 21,-2", 1.4, STEEL)
    elif look in ("splinted", "bandaged"):
        pen.shape(oval(14, 1, 12, 12), LINEN, edge=1.6)
        pen.shape("-30,-19! -26,-30! 4,-19 33,-3! 30,9! 2,-7", LINEN, edge=1.6)
        pen.stroke("-22,-22 3,-13 28,1", 1.1)
        knot(pen.at(32, 2, 0.9))
    elif look != "whole":
        pen.shape("14,-11 24,-6 25,5 21,11 20,24 17,24 15,13 6,9 3,-2", BLOOD, edge=1.3)
        pen.line("9,-5 19,5", 2.8, LINEN)
        pen.line("19,-5 9,5", 2.8, LINEN)
