"""One sleeper waits for the earliest timer or unsent post. Each table is then served by a task of its own."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.herald.channels import Channels
from bot.herald.courier import Courier
from bot.now import now
from bot.records import Shards
from bot.referee.referee import Referee
from bot.referee.ruling import Ruling
from bot.store import Conflict, Unavailable

log = logging.getLogger(__name__)
LONGEST_SLEEP = 1800.0
AFTER_A_FAULT = 15.0
ABANDONED_AFTER = 60.0
"""A result unreported for this long was left by a process that stopped after this one started, or by a lost commit."""
Job = tuple[str, int]


class Herald:
    def __init__(self, client: discord.Client, referee: Referee, shards: Shards) -> None:
        self._client = client
        self._referee = referee
        self._posts = referee.store.posts
        self._shards = shards
        self.channels = Channels(client, shards)
        self._courier = Courier(referee, self.channels)
        self._busy: dict[Job, asyncio.Task[None]] = {}
        self._again: set[Job] = set()
        self._sleeper: asyncio.Task[None] | None = None
        self._wake_at = 0.0

    async def start(self) -> None:
        """Before any command arrives, so that every unreported result is one that a crash left."""
        self._courier.on_duty_since = now()
        await self._take_over_results(before=now())
        self._sleeper = asyncio.create_task(self._keep_watch())

    async def stop(self, patience: float) -> None:
        """What is not delivered in time stays in the database for the next start."""
        if self._sleeper:
            self._sleeper.cancel()
            self._sleeper = None
        if self._busy:
            _, late = await asyncio.wait(self._busy.values(), timeout=patience)
            for task in late:
                task.cancel()

    @property
    def is_watching(self) -> bool:
        return self._sleeper is not None and not self._sleeper.done()

    @property
    def in_hand(self) -> int:
        return len(self._busy)

    def follow(self, ruling: Ruling) -> None:
        """Take up whatever an action left to do."""
        game = ruling.game
        if ruling.posts:
            self.deliver(game.id, game.channel_id)
        if game.tick_at is not None:
            self.wake_by(game.tick_at)

    def deliver(self, table_id: int, channel_id: int) -> None:
        async def run() -> None:
            if await self._courier.deliver(table_id, channel_id):
                self.wake_by(now())

        if not self._begin(("post", table_id), run):
            self._again.add(("post", table_id))

    def wake_by(self, moment: float) -> None:
        if moment < self._wake_at:
            self._wake_at = moment
            self._client.dispatch("herald_wake")

    def look_again(self) -> None:
        """After a commit that failed, and yet may have landed."""
        asyncio.get_running_loop().call_later(ABANDONED_AFTER + 1, self.wake_by, 0.0)

    def _tick(self, table_id: int, channel_id: int) -> None:
        async def run() -> None:
            if ruling := await self._referee.tick(channel_id):
                self.follow(ruling)
            else:
                self.wake_by(now() + 1)

        self._begin(("tick", table_id), run)

    def _begin(self, job: Job, run: Callable[[], Awaitable[None]]) -> bool:
        if job in self._busy:
            return False
        self._busy[job] = asyncio.create_task(self._work(job, run))
        return True

    async def _work(self, job: Job, run: Callable[[], Awaitable[None]]) -> None:
        try:
            await run()
            while job in self._again:
                self._again.discard(job)
                await run()
        except Exception as fault:
            log.error("A %s for table %s failed: %s", *job, fault, exc_info=not isinstance(fault, Unavailable))
            # Staying busy for a while is what keeps a fault from becoming a tight loop.
            await asyncio.sleep(AFTER_A_FAULT)
            self.wake_by(now())
        finally:
            self._again.discard(job)
            del self._busy[job]

    async def _take_over_results(self, before: float) -> None:
        for table_id, post in await self._posts.unreported(self._shards, before):
            with contextlib.suppress(Conflict):
                await self._posts.owe_result(table_id, post, now())

    async def _keep_watch(self) -> None:
        # No round may end while the players' buttons cannot reach the bot.
        await self._client.wait_until_ready()
        while True:
            # Set first, so that a wake that comes during the round lowers it and is not lost.
            # Naps are short at first, since the process before this one may still be saving things.
            on_duty_for = now() - self._courier.on_duty_since
            self._wake_at = now() + min(LONGEST_SLEEP, max(ABANDONED_AFTER, on_duty_for / 4))
            try:
                await self._make_round()
            except Exception as fault:
                log.error("Could not look for due posts: %s", fault, exc_info=not isinstance(fault, Unavailable))
                self._wake_at = now() + AFTER_A_FAULT
            while (delay := self._wake_at - now()) > 0:
                # Not an asyncio.Event, which a simulated Discord would wait on for ever.
                with contextlib.suppress(TimeoutError):
                    await self._client.wait_for("herald_wake", timeout=delay + 0.001)

    async def _make_round(self) -> None:
        await self._take_over_results(before=now() - ABANDONED_AFTER)
        for kind, soonest, serve in (
            ("tick", self._posts.soonest_ticks, self._tick),
            ("post", self._posts.soonest_posts, self.deliver),
        ):
            busy = {table_id for each, table_id in self._busy if each == kind}
            rows = await soonest(self._shards, len(busy))
            started = False
            for at, table_id, channel_id in rows:
                if at > now():
                    self.wake_by(at)
                    break
                if table_id not in busy:
                    busy.add(table_id)
                    started = True
                    serve(table_id, channel_id)
            else:
                if rows:
                    # All were due, so there may be more behind them.
                    self.wake_by(now() + (0.05 if started else 1))
