"""How someone is doing, in a word."""

from typing import Literal, get_args

from rules.character import POOLS, Character

Outcome = Literal["unhurt", "wounded", "maimed", "bleeding", "unconscious", "doomed", "dead"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
"""From best to worst."""


def outcome(character: Character) -> Outcome:
    """The worst that holds. Lost grit or luck is no hurt."""
    status = character.status
    if status != "up":
        return status
    if character.bleeding:
        return "bleeding"
    if character.injuries:
        return "maimed"
    return "wounded" if character.wounds or character.flesh.missing or character.con.missing else "unhurt"


def appearance(monster: Character) -> Literal["unhurt", "winded", "wounded", "down", "dead"]:
    """All that players can tell of a monster."""
    if monster.is_dead:
        return "dead"
    if not monster.is_awake:
        return "down"
    if outcome(monster) != "unhurt":
        return "wounded"
    return "winded" if any(monster.pool(name).missing for name in POOLS) else "unhurt"
