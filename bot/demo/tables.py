"""The real bot at two sample tables, in SimCord's browser preview."""

import asyncio
import contextlib
import signal
import sys
import tempfile
import threading
import time
import webbrowser
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import simcord

from bot.client import Sawbones
from bot.demo.chat import Chat
from bot.settings import Settings
from rules.systems import SYSTEMS

Step = tuple[str, str, dict[str, Any]]
FIGHTS: dict[str, list[Step]] = {
    "flesh-grit": [
        ("Ann", "character create", {"name": "Ada", "level": 3, "flesh": 6, "grit": 7, "ac": 14, "gear": "helmet"}),
        ("Bob", "character create", {"name": "Bram", "level": 3, "flesh": 4, "grit": 3, "medicine": 3}),
        ("GM", "gm spawn", {"name": "Goblin", "count": 3}),
        ("GM", "gm spawn", {"name": "Ogre", "hd": 4, "body": "large"}),
    ],
    "luck-wounds": [
        ("Ann", "character create", {"name": "Ada", "level": 3, "luck": 12, "con": 14}),
        ("Bob", "character create", {"name": "Bram", "level": 3, "luck": 6, "medicine": 3}),
        ("GM", "gm spawn", {"name": "Gunman", "count": 3}),
        ("GM", "gm spawn", {"name": "Sheriff", "hd": 4, "con": 14, "important": True}),
    ],
}


def run_demo(port: int, *, open_browser: bool) -> int:
    """A preview shows one channel, and SimCord runs one to a loop, so each table gets a thread."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    threads: list[threading.Thread] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            for system in FIGHTS:
                url: Future[str] = Future()
                table = _host(system, Path(folder), 0 if threads else port, url, stop)
                threads.append(threading.Thread(target=asyncio.run, args=(table,), daemon=True))
                threads[-1].start()
                print(f"{SYSTEMS[system].title}: {url.result()}", flush=True)
                if open_browser:
                    webbrowser.open(url.result())
            print("Type / in the message box. Switch between GM, Ann and Bob at the top. Ctrl+C stops.", flush=True)
            while any(thread.is_alive() for thread in threads) and not stop.wait(0.5):
                pass
        except (OSError, simcord.SetupError) as fault:
            print(f"The demo could not start: {fault}", file=sys.stderr)
            return 1
        finally:
            stop.set()
            for thread in threads:
                thread.join(3)
    return 0


async def _host(system: str, folder: Path, port: int, url: "Future[str]", stop: threading.Event) -> None:
    bot = Sawbones(Settings(database_url=f"sqlite:///{folder / system}.db"))
    try:
        async with simcord.run(bot, shard_count=1, check_errors=False) as env:
            channel, members = await _lay_table(env, system)
            async with env.preview(channel, viewers=members, layout="channel", port=port or None) as preview:
                url.set_result(preview.url)
                await _follow_real_time(env, preview, Chat(env, channel, members), stop)
    except Exception as fault:
        if url.done():
            raise
        url.set_exception(fault)
    finally:
        await bot.store.close()


async def _lay_table(env: simcord.Env, system: str) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Sawbones"
    guild = env.create_guild("Sawbones demo")
    channel = guild.create_text_channel(system, topic="Try /hit, /party, /medicine or /help.")
    members = {name: guild.add_member(env.create_user(name)) for name in ("GM", "Ann", "Bob")}
    await env.settle()
    opening: Step = ("GM", "table open", {"system": system})
    for member, command, options in (opening, *FIGHTS[system], ("Ann", "party", {})):
        await members[member].slash(channel, command, **options)
    return channel, list(members.values())


async def _follow_real_time(env: simcord.Env, preview: Any, chat: Chat, stop: threading.Event) -> None:
    closed = asyncio.ensure_future(preview.wait_closed())
    last = time.perf_counter()
    while not stop.is_set() and not (await asyncio.wait([closed], timeout=1))[0]:
        # A click may be in progress. Refreshing when nothing was posted would lose clicks.
        with contextlib.suppress(simcord.SetupError):
            requests, moment = len(env.http_requests), time.perf_counter()
            await env.advance_time(moment - last)
            last = moment
            await chat.run_typed()
            # The page works out "in 30 seconds" from this.
            preview.capture_time = env.now()
            if len(env.http_requests) > requests:
                await preview.refresh()
