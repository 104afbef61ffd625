"""Names, and finding characters by them. A typo never finds somebody."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules import limits
from rules.character import Character, Injury
from rules.refusal import Refusal, quoted

MENTION = re.compile(r"<@!?(\d{1,20})>")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´`", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑–—", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_UNSEEN = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"))


def tidy(text: str) -> str:
    """One line with single spaces, and nothing that a database or a screen would choke on."""
    kept = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text.translate(_UNSEEN))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def short_text(option: str, typed: str, limit: int) -> str:
    text = tidy(typed)
    if len(text) > limit:
        raise Refusal(f"`{option}` can be at most {limit} characters long, and that is {len(text):,}.")
    return text


def fold(text: str) -> str:
    """Text without its case, accents, extra spaces and curly quotes."""
    return _fold(text[: 4 * limits.NAME])


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    letters = tidy(text)
    # Twice, since taking a letter apart can uncover a capital or a stroke, as with bold letters and ǿ.
    for _ in range(2):
        letters = unicodedata.normalize("NFKD", letters.casefold().translate(_PLAIN))
    # Only Latin-style accents go: in other scripts a mark can make a different letter.
    return " ".join("".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f").split())


def clean_name(typed: str) -> str:
    name = short_text("name", typed, limits.NAME)
    key = fold(name)
    if not key:
        raise Refusal("A name can't be blank.")
    if "," in key or "*" in key:
        raise Refusal("A name can't hold a comma or `*`, since lists of targets use them.")
    if key == "party" or MENTION.fullmatch(name):
        raise Refusal(f"{quoted(name)} already has a meaning as a target. Pick another name.")
    return name


def begins(key: str, name: str) -> bool:
    """Whether `key` begins the folded `name`, or a word in it."""
    return key in name and (name.startswith(key) or any(f"{gap}{key}" in name for gap in " -\"('"))


def find(typed: str, characters: Sequence[Character]) -> Character:
    """An exact name, then a unique beginning. At each step the living come first, then the latest of the dead."""
    key = fold(typed)
    if not key:
        raise Refusal("Type a name.")
    begun = [character for character in characters if begins(key, fold(character.name))]
    begun.sort(key=lambda character: (character.is_dead, -character.id))
    for character in begun:
        if fold(character.name) == key:
            return character
    if not begun and (spaced := re.sub(r"(?<=[^\d\s])(?=\d+$)", " ", key)) != key:
        # `goblin1` is no typo, but only for the very name.
        begun = [character for character in characters if fold(character.name) == spaced and not character.is_dead]
    begun = [character for character in begun if not character.is_dead] or begun
    if len({fold(character.name) for character in begun}) == 1:
        return begun[0]
    if begun:
        raise Refusal(
            f"{quoted(typed)} could be {_some(each.name for each in reversed(begun))}. Type more of the name."
        )
    near = nearest(typed, [character.name for character in characters])
    hint = f"Did you mean {_some(near)}?" if near else "`/party` shows who is here."
    raise Refusal(f"Nobody here is called {quoted(typed)}. {hint}")


def matching_injuries(typed: str, patient: Character) -> list[Injury]:
    key = fold(typed)
    return [injury for injury in patient.injuries if fold(injury.part) == key] or [
        injury
        for injury in patient.injuries
        if key and (begins(key, fold(f"{injury.kind} {injury.part}")) or key == fold(f"{injury.part} {injury.kind}"))
    ]


def find_injury(typed: str, patient: Character) -> Injury:
    found = matching_injuries(typed, patient)
    if len(found) == 1:
        return found[0]
    if not patient.injuries:
        raise Refusal(f"{quoted(patient.name)} has no injuries.")
    parts = _some(injury.part for injury in found or patient.injuries)
    raise Refusal(f"{quoted(typed)} doesn't pick out one of {quoted(patient.name)}'s injuries. Try {parts}.")


def nearest(typed: str, names: Sequence[str]) -> list[str]:
    from rapidfuzz import process  # Only a mistake needs it.

    return [
        name for name, _, _ in process.extract(typed[: limits.NAME], names, processor=fold, score_cutoff=50, limit=3)
    ]


def _some(names: Iterable[str]) -> str:
    unique = list(dict.fromkeys(names))
    return " or ".join(map(quoted, unique[:5])) + (f" or {len(unique) - 5} more" if len(unique) > 5 else "")
