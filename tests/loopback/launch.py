"""Run a discord.py program against the fake instead of Discord.

    python -m tests.loopback.launch BASE_URL module:function [args...]

Benchmarks measure this process's memory, so import only what any discord.py bot imports anyway.
"""

import importlib
import os
import sys
from typing import Any

READY_LINE = "loopback: ready"
GUILD_WAIT_VARIABLE = "LOOPBACK_GUILD_WAIT"


def redirect(base_url: str) -> None:
    """Replace every address that discord.py connects to. The rest of its URLs are only links for people."""
    import discord
    import yarl

    url = yarl.URL(base_url)
    if (url.scheme, url.host) != ("http", "127.0.0.1"):
        raise SystemExit(f"The fake listens on http://127.0.0.1, not on {base_url}")
    discord.http.Route.BASE = str(url / "api/v10")  # Webhooks and interaction replies use Route too.
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
    discord.Asset.BASE = str(url / "cdn")


def adapt_start_up() -> None:
    """Cut discord.py's fixed waits, which a test would pay at every restart, and announce `on_ready`."""
    import discord

    original_init, original_ready = discord.Client.__init__, discord.Client._handle_ready

    def init(self: discord.Client, **options: Any) -> None:
        if wait := os.environ.get(GUILD_WAIT_VARIABLE):
            options["guild_ready_timeout"] = float(wait)
        original_init(self, **options)

    def ready(self: discord.Client) -> None:
        # Discord is never told that a bot is ready, so the news has to come from inside the process.
        original_ready(self)
        print(READY_LINE, flush=True)

    async def identify_at_once(self: discord.Client, shard_id: int | None, *, initial: bool = False) -> None:
        """The default sleeps 5 s before every shard but the first."""

    discord.Client.__init__ = init  # type: ignore[method-assign]
    discord.Client._handle_ready = ready  # type: ignore[method-assign]
    discord.Client.before_identify_hook = identify_at_once  # type: ignore[method-assign]


def main() -> None:
    if len(sys.argv) < 3 or ":" not in sys.argv[2]:
        raise SystemExit(__doc__)
    base_url, target, *arguments = sys.argv[1:]
    module, _, function = target.partition(":")
    redirect(base_url)
    adapt_start_up()
    sys.argv = [module, *arguments]
    sys.exit(getattr(importlib.import_module(module), function)())


if __name__ == "__main__":
    main()
