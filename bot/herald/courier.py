"""Delivers what one table is owed, from the table as it is now."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.herald.channels import Channels, button_ids, is_refusal
from bot.now import now
from bot.records import Card, Game, Post
from bot.referee.referee import Referee
from bot.store import Unavailable
from bot.views.countdown import countdown_message
from bot.views.message import Button, Message
from bot.views.result import public_result

log = logging.getLogger(__name__)
MOST_ATTEMPTS = 10
EDITABLE_FOR = 300.0
"""An older card has scrolled away, so it is posted anew."""


class Courier:
    def __init__(self, referee: Referee, channels: Channels) -> None:
        self._referee = referee
        self._posts = referee.store.posts
        self._channels = channels
        self.on_duty_since = 0.0
        """A post saved before this may have been sent by a process that then crashed."""

    async def deliver(self, table_id: int, channel_id: int) -> bool:
        """Whether anything was put off until later."""
        owed, attempts, card, since = await self._posts.owed(table_id)
        game = await self._referee.shelf.at(channel_id)
        if owed and game and (game.id != table_id or game.revision < owed[-1].revision):
            game = await self._referee.shelf.at(channel_id, checked=True)
        if game is None or game.id != table_id:
            return False
        results = [post for post in owed if post.kind != "countdown"]
        countdowns = [post for post in owed if post.kind == "countdown"]
        tried_before = attempts > 0 or since < self.on_duty_since
        put_off = False
        # Apart, so that a result that Discord will not take cannot hold back the countdown.
        for waiting in (results, countdowns):
            try:
                while waiting:
                    if waiting is results:
                        await self._post_result(game, results[0], card)
                        done = 1
                    else:
                        card, done = await self._post_countdown(game, countdowns, card, tried_before)
                    del waiting[:done]
            except Unavailable:
                raise
            except Exception as fault:
                put_off |= await self._postpone(game, waiting, attempts, fault)
        return put_off

    async def _postpone(self, game: Game, waiting: list[Post], attempts: int, fault: Exception) -> bool:
        """False if the posts were parked instead."""
        give_up = is_refusal(fault) or attempts + 1 >= MOST_ATTEMPTS
        log.warning("Could not post for table %s, %s: %r", game.id, "so parked" if give_up else "will retry", fault)
        due = None if give_up else now() + 5 * 2**attempts
        await self._posts.postpone(waiting, due, 0 if is_refusal(fault) else attempts + 1)
        return not give_up

    async def _post_result(self, game: Game, post: Post, card: Card | None) -> None:
        entry = await self._referee.store.journal.get(game.id, post.id)
        if entry and not entry.undone and not await self._was_shown(post):
            place = card.channel_id if card and entry.member is None else post.channel_id
            message = public_result(entry, game, late=post.kind == "late result")
            await self._channels.send([place, game.channel_id], message, post.id)
        await _insist(lambda: self._posts.delivered([post]))

    async def _was_shown(self, post: Post) -> bool:
        """A reply often arrives though the bot never learns that it did."""
        why = Button("", "why", (post.id,))
        return post.kind == "late result" and bool(await self._channels.find(post.channel_id, why))

    async def _post_countdown(
        self, game: Game, owed: list[Post], card: Card | None, tried_before: bool
    ) -> tuple[Card | None, int]:
        """Merge the owed posts into one. Returns the live card, and how many of them that settled."""
        pings = [ping for post in owed if not post.in_reply for ping in post.pings]
        message = None if owed[-1].in_reply else countdown_message(game, pings)
        new, done = None, len(owed)
        if (
            message
            and card
            and not tried_before
            and _edit_will_do(owed, card, message)
            and await self._channels.edit(card, _over(card, message))
        ):
            new = card
        else:
            if message:
                moved = [post.channel_id for post in owed if post.moves]
                place = moved[-1] if moved else card.channel_id if card else owed[-1].channel_id
                sent = await self._channels.send([place, game.channel_id], message, owed[0].id)
                new = Card(sent.channel.id, sent.id, now(), sent.content) if sent.embeds else None
                # After a crash, the nonce brings back the earlier post, which knew nothing of the later ones.
                done = done if _same(sent, message) else 1
            if card and not (new and new.message_id == card.message_id):
                await self._channels.retire(card)
        if tried_before:
            places = {game.channel_id, *(each.channel_id for each in (*owed, card) if each)}
            await self._retire_strays(game, places, new)
        await _insist(lambda: self._posts.card_delivered(game.id, owed[:done], card, new))
        return new, done

    async def _retire_strays(self, game: Game, places: set[int], live: Card | None) -> None:
        """A card can be posted and never recorded. Its nonce finds it only if it is sent again, and soon."""
        for place in places:
            for found in await self._channels.find(place, Button("", "timer", (game.id,))):
                # A reply says that it is not live, and a newer card is another process's, during an overlap.
                is_reply = found.webhook_id or found.interaction_metadata
                if not is_reply and (live is None or found.id < live.message_id):
                    await self._channels.retire(Card(place, found.id, now(), found.content))


def _edit_will_do(owed: list[Post], card: Card, message: Message) -> bool:
    is_recent = now() - card.posted_at < EDITABLE_FOR
    return is_recent and bool(message.embeds) and not message.content and all(post.quiet for post in owed)


def _over(card: Card, message: Message) -> Message:
    return Message(message.embeds, message.rows, content=card.pings)


def _same(sent: discord.Message, message: Message) -> bool:
    wanted = [embed.description for embed in message.embeds]
    return (
        sent.content == message.content
        and [embed.description for embed in sent.embeds] == wanted
        and button_ids(sent) == [button.custom_id for row in message.rows for button in row]
    )


async def _insist(record: Callable[[], Awaitable[None]]) -> None:
    """Wait for the database to take note of a delivery, since starting over would post it twice."""
    while True:
        try:
            return await record()
        except Unavailable as fault:
            log.warning("Waiting to record a post: %s", fault)
            await asyncio.sleep(30)
