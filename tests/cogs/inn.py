"""A club for long games, which also holds all that the bot sends to Discord's limits."""

import discord
from discord import app_commands
from simcord.results import to_discord_message

from rules import Table
from rules.systems import SYSTEMS, system_of
from tests.club import Club, Said, buttons_of
from tests.cogs.limits import check_request

EVERY_SYSTEM = list(SYSTEMS)


def pools(system, size):
    """The options that give someone pools of this size."""
    return f"flesh:{size} grit:{size}" if system == "flesh-grit" else f"luck:{size}"


def bleeds(system):
    return system_of(Table(system)).bleeds


def commands_of(bot):
    return {each.qualified_name: each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)}


def live_buttons(message):
    """Each label that can be pressed, with its verb."""
    return {label: each.custom_id.split(":")[1] for label, each in buttons_of(message).items() if not each.disabled}


async def gather(club, system="flesh-grit"):
    """A table with ann's Ada and bob's Bram."""
    await club.do(
        f"gm /table open system:{system}",
        f"ann /character create name:Ada {pools(system, 5)}",
        f"bob /character create name:Bram {pools(system, 5)}",
    )
    return club


class Inn(Club):
    async def watch(self, happening):
        newest, seen = max((each.id for each in self._stored()), default=0), len(self.env.http_requests)
        result = await happening
        new = sorted((each for each in self._stored() if each.id > newest), key=lambda each: each.id)
        messages = list(map(self._read, new))
        if result and not messages and result.response:
            messages = [result.response.message]
        requests = self.env.http_requests[seen:]
        for request in requests:
            if isinstance(request.json, dict):
                check_request(request.json.get("data") or request.json)
        return Said(result, messages, self._pinged(requests))

    def _stored(self):
        return (each for channel in self.env.backend.messages.values() for each in channel.values())

    def countdowns(self):
        return [self._read(each) for each in self._stored() if "sb:timer:" in str(each.components)]

    def _read(self, stored):
        return to_discord_message(self.env, stored)

    def current(self, message):
        """A message as it is now, or None if it was deleted."""
        stored = self.env.backend.messages[message.channel.id].get(message.id)
        return stored and self._read(stored)

    async def values(self, name, command, option, typed="", **filled):
        return [choice["value"] for choice in await self.suggest(name, command, option, typed, **filled)]

    async def turned_away(self, name, where, label, cause=""):
        before = await self.state()
        said = await self.press(name, where, label)
        assert said.is_refusal, said.text
        assert cause in said.text
        assert await self.state() == before

    async def move_where_bot_may_not_post(self):
        mute = {self.bot.user: discord.PermissionOverwrite(send_messages=False)}
        self.channel = self.places[""] = self.guild.create_text_channel("muted", overwrites=mute)
        await self.env.settle()
