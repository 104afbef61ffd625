"""Erases a table 30 days after its channel is deleted or its server removes the bot. An outage is neither."""

import logging

import discord
from discord.ext import commands, tasks

from bot.now import now
from bot.records import Shards
from bot.referee.referee import Referee
from bot.store import Unavailable
from bot.store.upkeep import Home
from rules.durations import DAY, WEEK

log = logging.getLogger(__name__)
KEPT_FOR = 30 * DAY
UNKNOWN_CHANNEL = 10003


class Housekeeping(commands.Cog):
    def __init__(self, client: discord.Client, referee: Referee, shards: Shards) -> None:
        self._client = client
        self._referee = referee
        self._upkeep = referee.store.upkeep
        self._shards = shards

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._upkeep.set_gone(await self._upkeep.homes_in_guild(guild.id), now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        homes = await self._upkeep.homes_in_guild(guild.id)
        await self._upkeep.set_gone([home for home in homes if self._is_in_sight(home)], None)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._upkeep.set_gone(await self._upkeep.homes_in_channel(channel.guild.id, channel.id), now())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._upkeep.set_gone(await self._upkeep.homes_in_channel(event.guild_id, event.thread_id), now())

    @tasks.loop(hours=12)
    async def sweep(self) -> None:
        """Catches what happened while the bot was away, and erases what has waited long enough."""
        try:
            await self._upkeep.drop_stale(now() - WEEK)
            homes = await self._upkeep.homes(self._shards)
            await self._upkeep.set_gone([home for home in homes if self._is_in_sight(home) is False], now())
            for home in homes:
                is_back = home.gone_at is not None and not home.parent_id and self._is_in_sight(home)
                if is_back:
                    await self._upkeep.set_gone([home], None)
                elif home.gone_at is not None and now() - home.gone_at >= KEPT_FOR:
                    await self._erase_if_really_gone(home)
        except Unavailable as fault:
            log.error("Housekeeping will try again later: %s", fault)

    def _is_in_sight(self, home: Home) -> bool | None:
        """None during an outage. An archived thread is not listed, so its parent stands for it."""
        guild = self._client.get_guild(home.guild_id)
        if guild is None:
            return False
        return None if guild.unavailable else guild.get_channel(home.parent_id or home.channel_id) is not None

    async def _erase_if_really_gone(self, home: Home) -> None:
        """Erasing is for ever, so Discord gets the last word."""
        if self._is_in_sight(home) is None:
            return
        try:
            await self._client.fetch_channel(home.channel_id)
        except discord.HTTPException as fault:
            removed = isinstance(fault, discord.Forbidden) and self._client.get_guild(home.guild_id) is None
            if removed or fault.code == UNKNOWN_CHANNEL:
                game = await self._referee.shelf.at(home.channel_id, checked=True)
                if game and await self._referee.erase(game):
                    log.info("Erased table %s, whose channel has been gone for 30 days.", home.table_id)
                return
            if not isinstance(fault, discord.Forbidden):
                return
        await self._upkeep.set_gone([home], None)
