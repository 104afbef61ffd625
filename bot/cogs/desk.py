"""Where every interaction is taken in, answered whatever happens, and seen out."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from cachetools import FIFOCache
from msgspec.structs import replace

from bot.cogs.answer import Answer
from bot.cogs.caller import caller_of
from bot.cogs.workshop import Workshop
from bot.herald.herald import Herald
from bot.now import now
from bot.records import Post
from bot.referee.asking import AskFirst
from bot.referee.referee import Choose, Referee, Repeat
from bot.referee.ruling import Ruling
from bot.referee.seat import Seat
from bot.store import Conflict, Unavailable
from bot.views.countdown import with_countdown
from bot.views.message import Message, notice
from bot.views.offer import offer_message
from bot.views.result import private_result, public_result
from bot.views.sight import is_worth_posting
from rules import Refusal
from rules.dice import read_faces

log = logging.getLogger(__name__)
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)


class Desk:
    def __init__(self, referee: Referee, herald: Herald) -> None:
        self.referee = referee
        self.herald = herald
        self.workshop = Workshop()
        self.observe: Callable[[str, float], None] | None = None
        """Told each interaction's outcome, and the seconds that it took."""
        self._seen: FIFOCache[int, None] = FIFOCache(2048)
        self._in_hand = 0
        self._closing = False

    async def serve(self, interaction: discord.Interaction, work: Callable[[Answer], Awaitable[None]]) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        answer, started = Answer(interaction), time.perf_counter()
        self._in_hand += 1
        try:
            outcome, apology = await self._attempt(answer, work)
            if apology:
                await answer.send(notice(apology))
        except UNDELIVERED as fault:
            outcome = "undelivered"
            log.warning("Could not answer interaction %s: %r", interaction.id, fault)
        finally:
            answer.stop_waiting()
            self._in_hand -= 1
        if self.observe:
            self.observe(outcome, time.perf_counter() - started)

    async def _attempt(self, answer: Answer, work: Callable[[Answer], Awaitable[None]]) -> tuple[str, str | None]:
        if self._closing:
            # The process that takes over may have heard this interaction too.
            return "refused", "I am restarting. If no result appears, try again in a moment."
        try:
            await work(answer)
        except Refusal as refusal:
            return "refused", f"🚫 {refusal}"
        except (Repeat, Conflict):
            return "repeat", None
        except Unavailable as fault:
            log.error("%s (%r)", fault, fault.__cause__)
            self.herald.look_again()
            return "unavailable", f"⚠️ {fault} Tell whoever hosts me, and check `/log` before you try again."
        except UNDELIVERED as fault:
            log.warning("Could not answer interaction %s: %r", answer.interaction.id, fault)
            is_too_late = isinstance(fault, discord.HTTPException) and fault.code in (10062, 40060)
            return "undelivered", None if is_too_late else "⚠️ Discord did not take my answer. Please try again."
        except Exception:
            log.exception("Interaction %s failed", answer.interaction.id)
            return "error", "⚠️ Something went wrong on my side, and it is logged. Check `/log` before you try again."
        return "answered", None

    async def show(
        self, interaction: discord.Interaction, look: Callable[[Seat], Awaitable[Message]], *, in_place: bool = False
    ) -> None:
        """Answer with a view of the table."""

        async def work(answer: Answer) -> None:
            message = await look(await self.seat(interaction))
            await (answer.turn_page if in_place else answer.send)(message)

        await self.serve(interaction, work)

    async def play(
        self, interaction: discord.Interaction, choose: Choose, rolls: str | None = None, subject: int | None = None
    ) -> None:
        """Change the table, and answer with the result."""

        async def work(answer: Answer) -> None:
            await self.act(answer, choose, read_faces(rolls), subject)

        await self.serve(interaction, work)

    async def seat(self, interaction: discord.Interaction) -> Seat:
        return await self.referee.look(caller_of(interaction))

    async def act(
        self, answer: Answer, choose: Choose, rolls: tuple[int, ...] = (), subject: int | None = None
    ) -> Ruling | None:
        try:
            ruling = await self.referee.act(caller_of(answer.interaction), choose, rolls, subject)
        except AskFirst as asked:
            await self._ask(answer, asked, rolls)
            return None
        try:
            await self._report(answer, ruling)
        finally:
            self.herald.follow(ruling)
        return ruling

    async def close(self, patience: float) -> None:
        """Take nothing new, and finish what is in hand."""
        self._closing = True
        deadline = time.perf_counter() + patience
        while self._in_hand and time.perf_counter() < deadline:  # noqa: ASYNC110 - cheaper than an event per command
            await asyncio.sleep(0.01)
        self.workshop.close()

    async def _ask(self, answer: Answer, asked: AskFirst, rolls: tuple[int, ...]) -> None:
        seat, offer, offer_id = asked.seat, replace(asked.offer, rolls=rolls), answer.interaction.id
        message = await self.workshop.do(
            lambda: offer_message(seat.table, asked.question, offer, offer_id, gm=seat.is_gm)
        )
        await self.referee.store.offers.make(seat.game.id, offer_id, offer, now())
        await answer.send(message)

    async def _report(self, answer: Answer, ruling: Ruling) -> None:
        entry, game, store = ruling.entry, ruling.game, self.referee.store
        try:
            if ruling.secret:
                await answer.send(private_result(entry, game))
            # A secret's public line is the herald's to post, where the bot may post.
            if not ruling.secret or (ruling.result is None and is_worth_posting(entry.story)):
                message = public_result(entry, game)
                if ruling.countdown and ruling.countdown.in_reply:
                    first_time = await store.posts.first_warning(game.id)
                    message = with_countdown(message, game, ruling.countdown.pings, first_time=first_time)
                await answer.send(message)
        except UNDELIVERED as fault:
            log.warning("Could not report entry %s in a reply: %r", entry.id, fault)
            if not ruling.secret:
                late = Post(entry.id, entry.revision, answer.interaction.channel_id or game.channel_id, "late result")
                await store.posts.owe_result(game.id, late, now())
                self.herald.deliver(game.id, game.channel_id)
        else:
            if not ruling.secret:
                store.journal.reported(entry)
