"""The pools, side by side along the foot of the card."""

from PIL import Image

from bot.views.body.figure import Gauge
from bot.views.body.lettering import legible, measure, write
from bot.views.body.pen import BLOOD, BRASS, INK, LINEN, Pen, box, engraving

_MARGIN, _GAP = 30, 30
_BASELINE, _TOP, _BOTTOM = 657, 667, 693
_MOST = 4
_COUNTABLE = 16
_COLOURS = {"Grit": "#44707c", "Luck": BRASS}


def gauges(card: Image.Image, pools: tuple[Gauge, ...]) -> None:
    pools = pools[:_MOST]
    width = (card.width - 2 * _MARGIN + _GAP) / len(pools) - _GAP
    with engraving(card, (_MARGIN - 4, _TOP - 4, card.width - _MARGIN + 4, _BOTTOM + 4)) as pen:
        for i, gauge in enumerate(pools):
            left = _MARGIN + i * (width + _GAP)
            _bar(pen.at(left, 0), gauge, width)
            numbers = f"{gauge.now}/{gauge.maximum}"
            label = legible(gauge.label)
            # The numbers follow their own label: at the bar's far end they would read as the next one's.
            share = measure(label, 32) / (measure(label, 32) + measure(numbers, 36))
            used = write(card, (left, _BASELINE), label, 32, (width - 12) * share) + 12
            write(card, (left + used, _BASELINE), numbers, 36, width - used + _GAP / 2)


def _bar(pen: Pen, gauge: Gauge, width: float) -> None:
    wounds = gauge.label == "Wounds"
    pen.fill(box(0, _TOP, width, _BOTTOM), LINEN)
    if gauge.now > 0:
        share = 1 if gauge.now >= gauge.maximum else gauge.now / gauge.maximum
        # One point left must not look like none.
        filled = box(0, _TOP, max(5, width * share), _BOTTOM)
        pen.fill(filled, _COLOURS.get(gauge.label, BLOOD))
        if wounds:
            pen.stripes(filled, INK, 10, 3)
    if gauge.maximum <= _COUNTABLE:
        for step in range(1, gauge.maximum):
            x = width * step / gauge.maximum
            pen.line([(x, _TOP), (x, _BOTTOM)], 2)
    frame = box(0, _TOP, width, _BOTTOM)
    pen.line([*frame, frame[0]], 3)
