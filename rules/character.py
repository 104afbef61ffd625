"""A character or monster, and what can be wrong with one."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.durations import turns_in
from rules.record import Record

Status = Literal["dead", "doomed", "unconscious", "up"]
InjuryState = Literal["untreated", "mending", "permanent"]
PoolName = Literal["flesh", "grit", "luck", "con"]
Cause = str
"""Of a death: a key in the system's `Wording`."""
POOLS: tuple[PoolName, ...] = ("grit", "flesh", "luck", "con")
GEAR = ("gloves", "boots", "helmet")


class Pool(Struct, frozen=True, array_like=True):
    now: int
    maximum: int

    @classmethod
    def full(cls, size: int) -> "Pool":
        return cls(size, size)

    @property
    def is_empty(self) -> bool:
        return self.now == 0

    @property
    def missing(self) -> int:
        return self.maximum - self.now

    def plus(self, amount: int) -> "Pool":
        return Pool(max(0, min(self.maximum, self.now + amount)), self.maximum)

    def resized(self, maximum: int) -> "Pool":
        """The current value grows with the maximum, and never passes it."""
        return Pool(self.now, maximum).plus(max(0, maximum - self.maximum))


class Countdown(Record, frozen=True):
    unit: Literal["rounds", "turns", "untimed"]
    left: int = 0
    """Whole rounds after the current one; or, for a countdown in turns, seconds."""

    @property
    def shown(self) -> int | None:
        return {"rounds": self.left, "turns": turns_in(self.left), "untimed": None}[self.unit]


class Injury(Record, frozen=True):
    part: str
    kind: str
    state: InjuryState = "untreated"
    heals_in: int = 0
    """Seconds, while it is mending."""


class Death(Record, frozen=True):
    cause: Cause
    day: int
    note: str = ""


NONE = Pool(0, 0)
AVERAGE = Pool(10, 10)


class Character(Record, frozen=True):
    """Everything timed is kept as time left, so that undo can put a character back at any hour."""

    id: int
    name: str
    owner: int | None = None
    monster: bool = False
    party: bool = True
    hidden: bool = False
    important: bool = False

    level: int = 1
    hit_die: int = 6
    intelligence: int = 10
    ac: int | None = None
    medicine: int | None = None
    con_save: int | None = None
    gear: tuple[str, ...] = ()
    regrows: bool = False
    ill: bool = False
    burdened: bool = False

    flesh: Pool = NONE
    grit: Pool = NONE
    luck: Pool = NONE
    con: Pool = AVERAGE
    wounds: tuple[tuple[str, int], ...] = ()
    injuries: tuple[Injury, ...] = ()
    scars: tuple[str, ...] = ()

    bleeding: Countdown | None = None
    doom: Countdown | None = None
    wakes_in: int = 0
    felled: bool = False
    """Kept down by wounds. The system works it out after every change."""
    held_under: bool = False
    """Unconscious until the GM says otherwise."""
    roused: bool = False
    """Awake by the GM's word, until the next wound."""
    nights_of_care: int = 0
    tended_in_round: int | None = None
    death: Death | None = None
    last_words: str = ""

    @property
    def is_dead(self) -> bool:
        return self.death is not None

    @property
    def is_awake(self) -> bool:
        return not (self.death or self.wakes_in or self.felled or self.held_under)

    @property
    def is_dying(self) -> bool:
        return self.bleeding is not None or self.doom is not None

    @property
    def is_extra(self) -> bool:
        """A monster that simply dies, and gets no grave."""
        return self.monster and not self.important

    @property
    def holds_the_clock(self) -> bool:
        return self.party or not self.monster

    @property
    def status(self) -> Status:
        if self.death:
            return "dead"
        if self.doom:
            return "doomed"
        return "up" if self.is_awake else "unconscious"

    @property
    def total_wounds(self) -> int:
        return sum(count for _, count in self.wounds)

    def pool(self, name: PoolName) -> Pool:
        pool: Pool = getattr(self, name)
        return pool

    def wounds_at(self, location: str) -> int:
        return dict(self.wounds).get(location, 0)

    def with_wounds(self, location: str, count: int) -> "Character":
        wounds = dict(self.wounds) | {location: count}
        return replace(self, wounds=tuple(sorted(item for item in wounds.items() if item[1] > 0)))

    def injury_to(self, part: str) -> Injury | None:
        return next((injury for injury in self.injuries if injury.part == part), None)

    def with_injury(self, new: Injury) -> "Character":
        """One injury to a part: a new one takes the place of the old."""
        if self.injury_to(new.part) is None:
            return replace(self, injuries=(*self.injuries, new))
        return replace(self, injuries=tuple(new if old.part == new.part else old for old in self.injuries))

    def without_injury(self, part: str) -> "Character":
        return replace(self, injuries=tuple(injury for injury in self.injuries if injury.part != part))
