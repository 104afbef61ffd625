"""Reads a party from CSV, as spreadsheets really save it."""

import csv
import io
import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules import limits
from rules.actions import Create, Sheet
from rules.character import Character
from rules.dice import DieSource, read_faces
from rules.game import play
from rules.names import fold, nearest
from rules.refusal import Refusal, quoted
from rules.table import Table

NUMBERS = ("level", "con", "int", "flesh", "grit", "hp", "luck", "ac", "medicine", "con_save")
COLUMNS = ("name", "hit_die", "gear", "regrows", "player", "rolls", *NUMBERS)
_SPELLED_OUT = {"constitution": "con", "intelligence": "int", "hit_points": "hp", "character": "name", "lvl": "level"}
_YES, _NO = ("true", "yes", "y", "1", "on", "x"), ("false", "no", "n", "0", "off")
_TITLE_ROWS = 50

Row = tuple[int, list[str]]


def read_party(text: str, table: Table, dice: DieSource) -> tuple[Character, ...]:
    """Build each row as `/character create` would at this table."""
    known = set(table.characters)
    header, rows = _find_header(text)
    for line, cells in rows:
        if _columns(cells) == header:
            continue
        values = {}
        for index, cell in enumerate(cells):
            if cell and not (index < len(header) and header[index]):
                raise Refusal(f"Line {line}, column {index + 1}: {quoted(cell)} has no heading.")
            if cell:
                values[header[index]] = cell
        try:
            table, _ = play(table, Create(_sheet(values)), dice, read_faces(values.get("rolls")))
        except Refusal as refusal:
            column = next((name for name in re.findall(r"`(\w+)`", str(refusal)) if name in COLUMNS), "name")
            raise Refusal(f"Line {line}, column `{column}`: {refusal} Nothing was imported.") from None
    party = tuple(character for who, character in table.characters.items() if who not in known)
    if not party:
        raise Refusal("That file has headings, but no characters under them.")
    return party


def _find_header(text: str) -> tuple[list[str], Iterator[Row]]:
    """The first row with a `name` heading, under whichever separator gives it the most known columns."""
    best: tuple[int, Row, Iterator[Row]] | None = None
    for separator in ",;\t|":
        rows = _rows(text, separator)
        try:
            for _, (line, cells) in zip(range(_TITLE_ROWS), rows, strict=False):
                columns = _columns(cells)
                if "name" in columns:
                    score = sum(column in COLUMNS for column in columns)
                    if best is None or score > best[0]:
                        best = score, (line, cells), rows
                    break
        except Refusal:
            continue
    if best is None:
        raise Refusal(
            "I found no row of headings with `name` in it. Send a table export, or a CSV like `name,level,hp`."
        )
    _, (line, cells), rows = best
    header = _columns(cells)
    for index, column in enumerate(header):
        where = f"Line {line}, column {index + 1}"
        if column and column not in COLUMNS:
            hint = "".join(f" Did you mean `{near}`?" for near in nearest(column, COLUMNS)[:1])
            raise Refusal(f"{where}: {quoted(cells[index])} is not an option of `/character create`.{hint}")
        if column and column in header[:index]:
            raise Refusal(f"{where}: there are two `{column}` columns.")
    return header, rows


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield reader.line_num, cells[: len(COLUMNS) * 10]
    except csv.Error as fault:
        raise Refusal(f"Line {reader.line_num} is not CSV that I can read: {quoted(str(fault))}.") from None


def _columns(cells: list[str]) -> list[str]:
    names = (re.sub(r"[\s-]+", "_", fold(cell).strip(":")) for cell in cells)
    return [_SPELLED_OUT.get(name, name) for name in names]


def _sheet(values: dict[str, str]) -> Sheet:
    numbers = {name: _number(name, values[name]) for name in NUMBERS if name in values}
    if "int" in numbers:
        numbers["intelligence"] = numbers.pop("int")
    regrows = fold(values.get("regrows", "no")).removesuffix(".0")
    if regrows not in _YES + _NO:
        raise Refusal(f"`regrows` takes yes or no, not {quoted(regrows)}.")
    hit_die = values.get("hit_die")
    sheet = Sheet(
        name=values.get("name", ""),
        hit_die=hit_die and re.sub(r"[.,]0+$", "", hit_die),
        gear=values.get("gear"),
        regrows=regrows in _YES or None,
    )
    return replace(sheet, **numbers)


def _number(name: str, cell: str) -> int:
    text = re.sub(r"[\s']", "", cell).replace("−", "-").replace("–", "-")
    if re.fullmatch(r"\d{1,2}[.,]\d{3}", text):
        raise Refusal(f"`{name}` is {quoted(cell)}, which could be thousands or a decimal. Write the digits alone.")
    found = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]0*)?(?:-?in-?6)?", text, re.I)
    if not found:
        raise Refusal(f"`{name}` needs a whole number up to {limits.POOL:,}, not {quoted(cell)}.")
    return int(found[1])
