"""Reads an export back, checking all of it. A character needs only a name and its pools."""

import json
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules import injuries, limits
from rules.character import POOLS, Character, Countdown, Death, Injury, InjuryState, Pool, Status
from rules.durations import TURN, turns_in
from rules.files.export import FORMAT, VERSION
from rules.flesh_grit.injury_table import read_rows
from rules.names import clean_name, short_text
from rules.options import only_this_systems
from rules.refusal import Refusal, quoted, within
from rules.settings import SETTINGS, Settings
from rules.sheets import read_gear
from rules.system import System
from rules.systems import SYSTEMS, system_of
from rules.table import Initiative, Table

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Snowflake = Annotated[int, Meta(gt=0, le=2**63 - 1)]
Size = Annotated[int, Meta(ge=0, le=limits.POOL)]
Bonus = Annotated[int, Meta(ge=-limits.BONUS, le=limits.BONUS)]
Left = Annotated[int, Meta(ge=0, le=limits.COUNTDOWN)]
_MOST_INJURIES = limits.INJURIES + len(injuries.PARTS)


class _Bleeding(Struct):
    unit: Literal["rounds", "turns", "untimed"]
    left: Left | None = None


class _Injury(Struct):
    part: str
    kind: str
    state: InjuryState | None = None


class _Character(Struct):
    name: str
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
    wounds: dict[str, Count] | None = None
    bleeding: _Bleeding | None = None
    bleeding_seconds: Count = 0
    doom: Annotated[int, Meta(ge=0, le=1)] = 1
    injuries: Annotated[list[_Injury], Meta(max_length=_MOST_INJURIES)] | None = None
    heals_in: dict[str, Count] = field(default_factory=dict)
    id: Count | None = None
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
    gear: tuple[str, ...] = ()
    regrows: bool = False
    ill: bool = False
    burdened: bool = False
    scars: Annotated[tuple[Literal["left eye", "right eye"], ...], Meta(max_length=2)] = ()
    wakes_in: Count = 0
    held_under: bool = False
    roused: bool = False
    nights_of_care: Annotated[int, Meta(ge=0, le=6)] = 0
    tended_in_round: Count | None = None
    death: Death | None = None
    last_words: str = ""


class _Table(Struct):
    system: str
    characters: list[Any]
    settings: dict[str, str | int | bool] = field(default_factory=dict)
    clock: Count = 0
    round: Count = 0
    initiative: Initiative | None = None
    timer_paused: bool = False
    gms: tuple[Snowflake, ...] = ()
    gm_roles: tuple[Snowflake, ...] = ()
    using: dict[Snowflake, Count] = field(default_factory=dict)
    injury_table: list[Any] | None = None


_AS_SAVED = (
    *("level", "monster", "party", "hidden", "important", "hit_die", "intelligence", "ac", "medicine", "con_save"),
    *("regrows", "ill", "burdened", "scars", "wakes_in", "held_under", "roused", "nights_of_care", "tended_in_round"),
)


def read_export(text: str) -> Table:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as fault:
        raise Refusal(f"That is not JSON that I can read: {quoted(str(fault), 200)}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal("That JSON is not a Sawbones table. Send a file made by `/table export`.")
    if document.get("version") != VERSION:
        raise Refusal(f"That export is not of version {VERSION}. Upgrade Sawbones to read it.")
    try:
        saved = msgspec.convert(document, _Table, strict=False)
    except (msgspec.ValidationError, UnicodeError) as fault:
        raise Refusal(f"That export is damaged: {quoted(str(fault), 200)}.") from None
    table = _table(saved)
    system, characters = system_of(table), {}
    for number, row in enumerate(saved.characters, 1):
        try:
            character = _character(msgspec.convert(row, _Character, strict=False), number, system, table)
            if character.id in characters:
                raise Refusal("another character has the same `id`. Remove one of them.")
        except (msgspec.ValidationError, UnicodeError, Refusal) as fault:
            cause = str(fault) if isinstance(fault, Refusal) else f"{quoted(str(fault), 200)}."
            raise Refusal(f"Character {number}: {cause} Nothing was imported.") from None
        characters[character.id] = character
    return replace(table, characters=characters)


def _table(saved: _Table) -> Table:
    if saved.system not in SYSTEMS:
        raise Refusal(f"That export plays {quoted(saved.system)}, which is not a system that I know.")
    if unknown := saved.settings.keys() - SETTINGS.keys():
        raise Refusal(f"That export has a setting that I don't know: {quoted(min(unknown))}.")
    values: dict[str, Any] = {
        name: SETTINGS[name].values.read(name, str(value).lower()) for name, value in saved.settings.items()
    }
    order = saved.initiative
    if order and order.by_sides and sorted(place.who for place in order.places) != [-2, -1]:
        raise Refusal("That export's `initiative` does not have two sides. Set it to `null`.")
    return Table(
        system=saved.system,
        settings=Settings(**values),
        injury_table=read_rows(saved.injury_table) if saved.injury_table else None,
        clock=saved.clock,
        round=saved.round,
        initiative=order,
        timer_paused=saved.timer_paused,
        gms=saved.gms,
        gm_roles=saved.gm_roles,
        using=tuple(saved.using.items()),
    )


def _character(saved: _Character, number: int, system: System, table: Table) -> Character:
    if saved.hidden and (saved.party or not saved.monster):
        raise Refusal("only a monster outside the party can be `hidden`.")
    character = Character(
        number if saved.id is None else saved.id,
        clean_name(saved.name),
        owner=None if saved.monster else saved.player,
        gear=read_gear(" ".join(saved.gear)),
        last_words=short_text("last_words", saved.last_words, limits.NOTE),
        **{name: getattr(saved, name) for name in _AS_SAVED},
    )
    character = replace(character, **_pools(saved, system))
    for location, count in (saved.wounds or {}).items():
        only_this_systems(system, location=location)
        character = character.with_wounds(location, count)
    for injury in saved.injuries or ():
        character = character.with_injury(_injury(injury, saved))
    if saved.status == "dead":
        death = saved.death or Death("gm", table.day)
        death = replace(death, day=within("day", death.day, 1, 2**53), note=short_text("note", death.note, limits.NOTE))
        return system.settle(replace(character, death=death))
    doom = Countdown("rounds", saved.doom) if saved.status == "doomed" else None
    character = system.settle(replace(character, bleeding=_bleeding(saved, system), doom=doom))
    return replace(character, held_under=True) if saved.status == "unconscious" and character.is_awake else character


def _pools(saved: _Character, system: System) -> dict[str, Pool]:
    pools: dict[str, Pool] = {}
    for name in POOLS:
        now, maximum = getattr(saved, name), getattr(saved, f"max_{name}")
        if now is None and maximum is None:
            if name in system.pools and name not in ("con", "grit"):
                raise Refusal(f"`{name}` is missing.")
            continue
        if name != "con":
            only_this_systems(system, **{name: True})
        if maximum is None:
            maximum = max(now, 3) if name == "con" else now
        within(f"max_{name}", maximum, *{"con": (3, 30), "flesh": (1, limits.POOL)}.get(name, (0, limits.POOL)))
        pools[name] = Pool(maximum if now is None else within(name, now, 0, maximum), maximum)
    return pools


def _injury(saved: _Injury, character: _Character) -> Injury:
    part, kind = short_text("part", saved.part, limits.PART), short_text("kind", saved.kind, limits.PART)
    if not part or not kind:
        raise Refusal("an injury needs a `part` and a `kind`.")
    injury = injuries.injury(part, kind, saved.state)
    return replace(injury, heals_in=min(injury.heals_in, character.heals_in.get(part) or injury.heals_in))


def _bleeding(saved: _Character, system: System) -> Countdown | None:
    bleeding = saved.bleeding
    if bleeding is None:
        return None
    if "task" not in system.choices:
        raise Refusal(f"nobody bleeds in {system.title}.")
    if bleeding.unit == "untimed":
        return Countdown("untimed")
    if bleeding.left is None or (bleeding.unit == "turns" and bleeding.left == 0):
        raise Refusal(f"`bleeding` needs the {bleeding.unit} that are `left`.")
    if bleeding.unit == "rounds":
        return Countdown("rounds", bleeding.left)
    # Someone may have edited the count that shows, and left the seconds as they were.
    exact = turns_in(saved.bleeding_seconds) == bleeding.left
    return Countdown("turns", saved.bleeding_seconds if exact else bleeding.left * TURN)
