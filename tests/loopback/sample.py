"""A bot that tries the fake's less common paths through discord.py itself, for the fake's own tests."""

import io
import os

import discord
from discord import app_commands

group = app_commands.Group(name="try", description="Try the fake.")


class Form(discord.ui.Modal, title="Form"):
    word: discord.ui.TextInput["Form"] = discord.ui.TextInput(label="Word")

    async def on_submit(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(content=self.word.value, view=None)


class Buttons(discord.ui.View):
    @discord.ui.button(label="Open")
    async def open_form(self, interaction: discord.Interaction, button: discord.ui.Button["Buttons"]) -> None:
        await interaction.response.send_modal(Form())


@group.command()
async def form(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("Before", view=Buttons())


@group.command()
async def echo(
    interaction: discord.Interaction,
    file: discord.Attachment,
    who: discord.Member,
    role: discord.Role,
    where: discord.TextChannel,
) -> None:
    await interaction.response.defer(ephemeral=True)
    copy = discord.File(io.BytesIO(await file.read()), file.filename)
    await interaction.followup.send(f"{who.name} {role.id} {where.id}", file=copy)
    await interaction.followup.send("Public")


@group.command()
async def post(interaction: discord.Interaction, text: str) -> None:
    await interaction.response.defer()
    channel = await interaction.client.fetch_channel(interaction.channel_id or 0)
    assert isinstance(channel, discord.abc.Messageable)
    await channel.send(text, nonce=text)
    await interaction.delete_original_response()
    await interaction.followup.send("Posted", ephemeral=True)


@post.autocomplete("text")
async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=typed.upper(), value=typed)]


class Sample(discord.AutoShardedClient):
    def dispatch(self, event: str, /, *arguments: object, **keywords: object) -> None:
        print(f"event {event}")
        super().dispatch(event, *arguments, **keywords)


def main() -> None:
    """Runs the shard SAMPLE_SHARD of two."""
    shard_id = int(os.environ.get("SAMPLE_SHARD", "0"))
    client = Sample(intents=discord.Intents(guilds=True), shard_count=2, shard_ids=[shard_id])
    app_commands.CommandTree(client).add_command(group)
    client.run(os.environ["DISCORD_TOKEN"])
