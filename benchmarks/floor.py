"""The speed limit of the stack: a discord.py bot whose /hit makes one durable insert and answers with a fixed embed.

It reads DISCORD_TOKEN, and the path of its SQLite file from FLOOR_DATABASE.
"""

import os

import aiosqlite
import discord
from discord.ext import commands

EMBED = discord.Embed(title="Hit", description="Ada takes 3 damage.")


class Floor(commands.AutoShardedBot):
    database: aiosqlite.Connection

    async def setup_hook(self) -> None:
        self.database = await aiosqlite.connect(os.environ["FLOOR_DATABASE"])
        await self.database.executescript(
            """
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            CREATE TABLE IF NOT EXISTS hits (id INTEGER PRIMARY KEY, channel INTEGER, target TEXT, damage TEXT);
            """
        )
        self.tree.add_command(hit)
        await self.tree.sync()

    async def close(self) -> None:
        await super().close()
        if hasattr(self, "database"):  # A refused login closes the bot before it is set up.
            await self.database.close()


@discord.app_commands.command(description="Deal damage.")
async def hit(interaction: discord.Interaction[Floor], target: str, damage: str) -> None:
    database = interaction.client.database
    await database.execute(
        "INSERT INTO hits (channel, target, damage) VALUES (?, ?, ?)", (interaction.channel_id, target, damage)
    )
    await database.commit()
    await interaction.response.send_message(embed=EMBED)


def main() -> None:
    Floor(commands.when_mentioned, intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
