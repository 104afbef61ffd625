"""The bot: its parts put together, and its start and stop."""

import hashlib
import json
import logging
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.answer import Answer
from bot.cogs.buttons import Buttons
from bot.cogs.care import Care
from bot.cogs.chance import Chance
from bot.cogs.characters import Characters
from bot.cogs.desk import Desk
from bot.cogs.fight import Fight
from bot.cogs.gm import Gm
from bot.cogs.help import Help
from bot.cogs.housekeeping import Housekeeping
from bot.cogs.looking import Looking
from bot.cogs.tables import Tables
from bot.herald.herald import Herald
from bot.referee.referee import Referee
from bot.settings import Settings
from bot.store import Store
from bot.wire import AnyButton
from rules import DieSource, RandomDice, Refusal

log = logging.getLogger(__name__)
COGS = (Fight, Care, Chance, Looking, Characters, Gm, Tables, Help, Buttons)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    # Only to find its own messages after a crash.
    read_message_history=True,
)


class Sawbones(commands.AutoShardedBot):
    def __init__(self, settings: Settings, dice: DieSource | None = None) -> None:
        shards = settings.shards
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            shard_count=shards.count,
            shard_ids=shards.ids and list(shards.ids),  # type: ignore[arg-type]
        )
        self.settings = settings
        self.store = Store(settings.database_url)
        self.referee = Referee(self.store, dice or RandomDice(), settings.rate_limit)
        self.herald = Herald(self, self.referee, shards)
        self.desk = Desk(self.referee, self.herald)
        self.presses: dict[str, Callable[..., Awaitable[None]]] = {}
        """What each verb in a button's id does: the cogs' `press_` methods."""
        self.tree.error(self._on_command_fault)

    async def setup_hook(self) -> None:
        await self.store.open()
        await self.add_commands()
        await self.add_cog(Housekeeping(self, self.referee, self.settings.shards))
        self.add_dynamic_items(AnyButton)
        if 0 in (self.settings.shards.ids or (0,)):
            await self._register_commands()
        await self.herald.start()

    async def add_commands(self) -> None:
        for kind in COGS:
            cog = kind(self.desk)
            await self.add_cog(cog)
            self.presses |= {name[6:]: getattr(cog, name) for name in dir(kind) if name.startswith("press_")}

    async def _register_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()
        fact = f"commands of {self.application_id}"
        if await self.store.upkeep.fact(fact) == digest:
            registered = {command.name for command in await self.tree.fetch_commands()}
            if registered == {command["name"] for command in tree}:
                return
        await self.tree.sync()
        await self.store.upkeep.set_fact(fact, digest)
        log.info("Registered %d commands.", len(tree))

    async def on_shard_connect(self, shard_id: int) -> None:
        """A laptop that has slept loses the gateway, and the herald's nap did not count that time."""
        self.herald.wake_by(0)

    on_shard_resumed = on_shard_connect

    async def on_sawbones_press(self, interaction: discord.Interaction, custom_id: str) -> None:
        _, verb, *ids = custom_id.split(":")
        if verb in self.presses:
            await self.presses[verb](interaction, *map(int, ids))
        else:
            await self._refuse(interaction, Refusal("That button is from a newer Sawbones. Type the command instead."))

    async def _on_command_fault(self, interaction: discord.Interaction, fault: app_commands.AppCommandError) -> None:
        """For what goes wrong before a command reaches the desk."""
        if interaction.type is discord.InteractionType.autocomplete:
            log.error("Autocomplete failed", exc_info=fault)
        elif isinstance(fault, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await self._refuse(interaction, Refusal("That command has changed. Reload Discord, and try again."))
        elif isinstance(fault, app_commands.TransformerError):
            await self._refuse(interaction, Refusal("I can't use one of those options. Pick from the list offered."))
        else:
            await self._refuse(interaction, fault)

    async def _refuse(self, interaction: discord.Interaction, cause: Exception) -> None:
        async def work(answer: Answer) -> None:
            raise cause

        await self.desk.serve(interaction, work)

    async def finish(self) -> None:
        """Finish what is in hand, within the five seconds that a supervisor gives."""
        await self.desk.close(patience=2.2)
        await self.herald.stop(patience=0.7)

    @property
    def invitation(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
