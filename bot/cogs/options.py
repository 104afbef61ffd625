"""The kinds of option that commands take, each with its autocomplete or choices."""

import contextlib
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Protocol, cast

import discord
from discord.app_commands import Choice, Namespace, Transform, Transformer

from bot.cogs import completion
from bot.cogs.caller import caller_of
from bot.cogs.desk import Desk
from bot.referee.seat import Seat
from bot.store import Unavailable
from bot.views.help import TOPICS
from rules import Refusal
from rules.systems import SYSTEMS, every_choice

Complete = Callable[[Seat, str, Namespace], Awaitable[completion.Choices]]
FOR_GMS = ("gm ", "table set")


class HasDesk(Protocol):
    desk: Desk


class Text(Transformer):
    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


class OneOf(Text):
    def __init__(self, values: Iterable[str]) -> None:
        self._values = list(values)

    @property
    def choices(self) -> list[Choice[str | int | float]]:
        return [Choice(name=value, value=value) for value in self._values]


class Completed(Text):
    def __init__(self, complete: Complete) -> None:
        self._complete = complete

    async def autocomplete(self, interaction: discord.Interaction, value: Any, /) -> list[Any]:
        with contextlib.suppress(Refusal, Unavailable):
            seat = await cast(HasDesk, interaction.client).desk.referee.look(caller_of(interaction), checked=False)
            if interaction.command and interaction.command.qualified_name.startswith(FOR_GMS):
                seat.require_gm("use this")
            return await self._complete(seat, str(value), interaction.namespace)
        return []


def suggesting(*values: str) -> Completed:
    async def complete(seat: Seat, typed: str, filled: Namespace) -> completion.Choices:
        return completion.among(values, typed)

    return Completed(complete)


Someone = Transform[str, Completed(completion.living)]
Anyone = Transform[str, Completed(completion.living_or_dead)]
Own = Transform[str, Completed(completion.own)]
Targets = Transform[str, Completed(completion.targets)]
Victims = Transform[str, Completed(completion.foes_first)]
AnyTargets = Transform[str, Completed(completion.targets_or_dead)]
TheDead = Transform[str, Completed(completion.dead)]
InjuryName = Transform[str, Completed(completion.injury)]
Part = Transform[str, Completed(completion.part)]
InjuryKind = Transform[str, Completed(completion.injury_kind)]
SettingName = Transform[str, Completed(completion.setting)]
SettingValue = Transform[str, Completed(completion.setting_value)]
HitDie = Transform[str, suggesting("d4", "d6", "d8", "d10", "d12")]
Gear = Transform[str, suggesting("helmet", "gloves", "boots", "gloves, boots", "gloves, boots, helmet", "none")]
BleedingCount = Transform[str, suggesting("stop", "1 round", "3 rounds", "1 turn", "3 turns")]
Span = Transform[str, suggesting("1 turn", "3 turns", "1 hour", "8 hours", "1 day", "1 week")]
HitKind = Transform[str, OneOf(every_choice("kind"))]
Location = Transform[str, OneOf(every_choice("location"))]
Threat = Transform[str, OneOf(every_choice("threat"))]
Body = Transform[str, OneOf(every_choice("body"))]
SystemName = Transform[str, OneOf(SYSTEMS)]
Topic = Transform[str, OneOf(TOPICS)]
