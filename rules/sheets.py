"""Reads what was typed for a sheet onto a character. The pools are the system's business."""

import re

from msgspec.structs import replace

from rules import limits
from rules.actions import Sheet
from rules.character import GEAR, Character
from rules.names import clean_name, fold
from rules.options import only_this_systems
from rules.refusal import Refusal, quoted, within
from rules.system import System

RANGES = {
    "level": (1, limits.LEVEL),
    "con": (3, 30),
    "intelligence": (3, 30),
    "flesh": (1, limits.POOL),
    "grit": (0, limits.POOL),
    "hp": (1, limits.POOL),
    "luck": (0, limits.POOL),
    "ac": (-limits.BONUS, limits.BONUS),
    "medicine": (-limits.BONUS, limits.BONUS),
    "con_save": (-limits.BONUS, limits.BONUS),
}
_OF_SOME_SYSTEMS = ("flesh", "grit", "hp", "luck", "medicine", "con_save", "gear", "regrows", "ill", "burdened")
_AS_TYPED = (
    *("level", "intelligence", "ac", "medicine", "con_save"),
    *("regrows", "ill", "burdened", "party", "hidden", "important"),
)


def written(system: System, character: Character, sheet: Sheet) -> Character:
    only_this_systems(system, int=sheet.intelligence, **{name: getattr(sheet, name) for name in _OF_SOME_SYSTEMS})
    for name, (low, high) in RANGES.items():
        if (value := getattr(sheet, name)) is not None:
            option = {"intelligence": "int", "level": "hd" if character.monster else "level"}.get(name, name)
            within(option, value, low, high, "Type the score, not its modifier." if option in ("con", "int") else "")
    changes = {name: value for name in _AS_TYPED if (value := getattr(sheet, name)) is not None}
    if sheet.name is not None:
        changes["name"] = clean_name(sheet.name)
    if sheet.hit_die is not None:
        changes["hit_die"] = read_hit_die(sheet.hit_die)
    if sheet.gear is not None:
        changes["gear"] = read_gear(sheet.gear)
    if sheet.con is not None:
        changes["con"] = character.con.resized(sheet.con)
    if sheet.player is not None:
        changes |= {"owner": sheet.player, "monster": False}
        if character.monster:
            changes = {"party": True, "hidden": False, "important": False} | changes
    character = replace(character, **changes)
    if not character.monster and (character.hidden or character.important):
        raise Refusal(f"`{'hidden' if character.hidden else 'important'}` is only for monsters.")
    if character.hidden and character.party:
        raise Refusal("A member of the party can't be `hidden`. Turn one of `party` and `hidden` off.")
    return character


def read_hit_die(typed: str) -> int:
    found = re.fullmatch(r"(?:1?\s*d)?\s*(\d{1,3})", typed.strip(), re.I)
    if not found or not 2 <= int(found[1]) <= 100:
        raise Refusal(f"`hit_die` takes one die from d2 to d100, such as `d8`, not {quoted(typed)}.")
    return int(found[1])


def read_gear(typed: str) -> tuple[str, ...]:
    spellings = {"glove": "gloves", "gauntlets": "gloves", "boot": "boots", "helm": "helmet"}
    words = {spellings.get(word, word) for word in re.findall(r"[^\s,;/+&]+", fold(typed))} - {"and", "none"}
    if unknown := sorted(words.difference(GEAR)):
        raise Refusal(f"`gear` takes `gloves`, `boots`, `helmet` or `none`, not {quoted(unknown[0])}.")
    return tuple(item for item in GEAR if item in words)
