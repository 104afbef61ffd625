"""Spaces out the herald's requests, to stay under Discord's 50 a second with room for the bot's others."""

import asyncio

PER_SECOND = 39
BURST = 6


class Pacer:
    def __init__(self) -> None:
        self._free_at = 0.0

    async def wait(self) -> None:
        moment = asyncio.get_running_loop().time()
        slot = max(self._free_at, moment - BURST / PER_SECOND)
        self._free_at = slot + 1 / PER_SECOND
        if slot > moment:
            await asyncio.sleep(slot - moment)
