"""The herald's requests to Discord, each within the rate limit."""

import contextlib

import discord

from bot.herald.pacer import Pacer
from bot.records import Card, Shards
from bot.views.message import Button, Message
from bot.wire import arguments, edit_arguments


def is_refusal(fault: Exception) -> bool:
    """Whether asking again would get the same answer."""
    return isinstance(fault, discord.HTTPException) and 400 <= fault.status < 500 and fault.status != 429


def button_ids(message: discord.Message) -> list[str]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [button.custom_id or "" for row in rows for button in row.children]


class Channels:
    def __init__(self, client: discord.Client, shards: Shards) -> None:
        self._client = client
        self._pacer = Pacer(shards)

    async def send(self, places: list[int], message: Message, nonce: int) -> discord.Message:
        """Post in the first of these channels that will take it."""
        first, *others = dict.fromkeys(places)
        await self._pacer.wait()
        try:
            return await self._client.get_partial_messageable(first).send(nonce=str(nonce), **arguments(message))
        except discord.HTTPException as fault:
            if not (others and is_refusal(fault)):
                raise
        return await self.send(others, message, nonce)

    async def edit(self, card: Card, message: Message) -> bool:
        """False if the card is deleted, in an archived thread, or too old to edit."""
        await self._pacer.wait()
        try:
            await self._message(card).edit(**edit_arguments(message))
        except discord.HTTPException as fault:
            if is_refusal(fault) or fault.code == 30046:
                return False
            raise
        return True

    async def retire(self, card: Card) -> None:
        """Leave nothing that looks live. A ping stays, or a player who was away would never see it."""
        if card.pings and await self.edit(card, Message(content=card.pings)):
            return
        await self._pacer.wait()
        try:
            await self._message(card).delete()
        except discord.HTTPException as fault:
            if not is_refusal(fault):
                raise

    async def find(self, channel_id: int, button: Button) -> list[discord.Message]:
        """The bot's recent messages with this button, whatever ids follow, if it may read the channel's history."""
        await self._pacer.wait()
        try:
            latest = [each async for each in self._client.get_partial_messageable(channel_id).history(limit=100)]
        except discord.HTTPException as fault:
            if is_refusal(fault):
                return []
            raise
        own = [each for each in latest if each.author == self._client.user]
        return [
            each for each in own if any(f"{found}:".startswith(f"{button.custom_id}:") for found in button_ids(each))
        ]

    async def amend(self, sent: discord.Message, message: Message) -> None:
        """A courtesy, which may fail."""
        await self._pacer.wait()
        with contextlib.suppress(discord.HTTPException):
            await sent.edit(**edit_arguments(message))

    def _message(self, card: Card) -> discord.PartialMessage:
        return self._client.get_partial_messageable(card.channel_id).get_partial_message(card.message_id)
