"""Real time, read through discord.py so that a simulated Discord can move it."""

import discord


def now() -> float:
    return discord.utils.utcnow().timestamp()
