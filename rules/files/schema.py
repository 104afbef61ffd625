"""The shape of an export, with a bound on everything in it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from rules import injuries, limits
from rules.character import GEAR, InjuryState, Status

MOST_CHARACTERS = 50_000
"""With the dead."""

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Id = Annotated[int, Meta(ge=0, le=10**9)]
Text = Annotated[str, Meta(max_length=2 * limits.NOTE)]
Snowflake = Annotated[int, Meta(gt=0, le=2**63 - 1)]
Size = Annotated[int, Meta(ge=0, le=limits.POOL)]
Bonus = Annotated[int, Meta(ge=-limits.BONUS, le=limits.BONUS)]
Left = Annotated[int, Meta(ge=0, le=limits.COUNTDOWN)]
_MOST_INJURIES = limits.INJURIES + len(injuries.PARTS)


class SavedBleeding(Struct):
    unit: Literal["rounds", "turns", "untimed"]
    left: Left | None = None


class SavedInjury(Struct):
    part: Text
    kind: Text
    state: InjuryState | None = None


class SavedDeath(Struct):
    cause: Text
    day: Annotated[int, Meta(ge=1, lt=2**53)]
    note: Text = ""


class SavedCharacter(Struct):
    name: Text
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)] = 1
    status: Status = "up"
    flesh: Size | None = None
    max_flesh: Size | None = None
    grit: Size | None = None
    max_grit: Size | None = None
    luck: Size | None = None
    max_luck: Size | None = None
    con: Size | None = None
    max_con: Size | None = None
    wounds: dict[Text, Count] | None = None
    bleeding: SavedBleeding | None = None
    bleeding_seconds: Count = 0
    doom: Annotated[int, Meta(ge=0, le=1)] = 1
    injuries: Annotated[list[SavedInjury], Meta(max_length=_MOST_INJURIES)] | None = None
    heals_in: dict[str, Count] = field(default_factory=dict)
    id: Id | None = None
    player: Snowflake | None = None
    monster: bool = False
    party: bool = True
    hidden: bool = False
    important: bool = False
    hit_die: Annotated[int, Meta(ge=2, le=100)] = 6
    intelligence: Annotated[int, Meta(ge=3, le=30)] = field(name="int", default=10)
    ac: Bonus | None = None
    medicine: Bonus | None = None
    con_save: Bonus | None = None
    gear: Annotated[tuple[Text, ...], Meta(max_length=len(GEAR))] = ()
    regrows: bool = False
    ill: bool = False
    burdened: bool = False
    scars: Annotated[tuple[Literal["left eye", "right eye"], ...], Meta(max_length=2)] = ()
    wakes_in: Count = 0
    held_under: bool = False
    roused: bool = False
    nights_of_care: Annotated[int, Meta(ge=0, le=6)] = 0
    tended_in_round: Count | None = None
    death: SavedDeath | None = None
    last_words: Text = ""


class SavedPlace(Struct):
    who: Annotated[int, Meta(ge=-2, le=10**9)]
    roll: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None = None


class SavedInitiative(Struct):
    places: Annotated[list[SavedPlace], Meta(max_length=limits.LIVING)]
    turn: SavedPlace
    by_sides: bool = False


class SavedTable(Struct):
    system: Text
    characters: list[Any]
    settings: dict[Text, Text | int | float | bool] = field(default_factory=dict)
    clock: Count = 0
    round: Count = 0
    initiative: SavedInitiative | None = None
    timer_paused: bool = False
    gms: Annotated[tuple[Snowflake, ...], Meta(max_length=limits.GMS)] = ()
    gm_roles: Annotated[tuple[Snowflake, ...], Meta(max_length=limits.GMS)] = ()
    using: Annotated[dict[Snowflake, Id], Meta(max_length=MOST_CHARACTERS)] = field(default_factory=dict)
    last_id: Id = 0
    injury_table: list[Any] | None = None
