"""Who sent an interaction, and from where."""

import discord

from bot.records import Caller
from rules.names import tidy


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel, rights = interaction.user, interaction.channel, interaction.app_permissions
    thread = channel if isinstance(channel, discord.Thread) else None
    may_send = rights.send_messages_in_threads if thread else rights.send_messages
    return Caller(
        interaction.id,
        user.id,
        tidy(user.display_name),
        interaction.channel_id or 0,
        interaction.guild_id,
        parent_id=thread.parent_id if thread else None,
        roles=frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset(),
        manages_server=interaction.permissions.manage_guild,
        in_private_thread=thread is not None and thread.is_private(),
        bot_may_post=rights.view_channel and rights.embed_links and may_send,
    )
