"""The program's settings, from the environment and `.env`."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.records import Shards
from rules import Refusal
from rules.files.text import read_text


class BadSetting(Exception):
    """The message names the variable and the fix, and never holds a secret."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///data/sawbones.db", repr=False)
    shards: Shards = field(default_factory=Shards)
    rate_limit: int = 30
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None


def load_settings(environment: Mapping[str, str] = os.environ, dotenv: Path = Path(".env")) -> Settings:
    """The environment wins over the file. An empty value counts as none."""
    values = {
        name: value.strip()
        for source in (_read(dotenv), environment)
        for name, value in source.items()
        if value and value.strip()
    }

    def number(name: str, low: int, high: int) -> int | None:
        if name not in values:
            return None
        if not values[name].isdecimal() or len(values[name]) > 9 or not low <= int(values[name]) <= high:
            raise BadSetting(f"{name} must be a whole number from {low} to {high}.")
        return int(values[name])

    count, limit = number("SAWBONES_SHARD_COUNT", 1, 100_000), number("SAWBONES_RATE_LIMIT", 0, 100_000)
    return Settings(
        # Pasted tokens often bring their quotes, or the header's "Bot ".
        token=values.get("DISCORD_TOKEN", "").strip("\"'").removeprefix("Bot ").strip(),
        database_url=values.get("SAWBONES_DATABASE_URL", Settings.database_url),
        shards=Shards(count, _shard_ids(values.get("SAWBONES_SHARD_IDS"), count)),
        rate_limit=Settings.rate_limit if limit is None else limit,
        metrics_host=values.get("SAWBONES_METRICS_HOST", Settings.metrics_host),
        metrics_port=number("SAWBONES_METRICS_PORT", 1, 65535),
    )


def _read(dotenv: Path) -> Mapping[str, str | None]:
    try:
        # A password may hold a `$`, which must stay as it is.
        return dotenv_values(stream=io.StringIO(read_text(dotenv.read_bytes())), interpolate=False)
    except FileNotFoundError:
        return {}
    except (OSError, Refusal):
        raise BadSetting(f"{dotenv} can't be read as text. Check its permissions, and save it as UTF-8.") from None


def _shard_ids(typed: str | None, count: int | None) -> tuple[int, ...] | None:
    if typed is None:
        return None
    if count is None:
        raise BadSetting("SAWBONES_SHARD_IDS needs SAWBONES_SHARD_COUNT, the number of shards over all processes.")
    ids: set[int] = set()
    for part in typed.strip("[]").replace(",", " ").split() or [""]:
        first, _, last = part.partition("-")
        ends = first, last or first
        if not all(end.isdecimal() and len(end) < 9 for end in ends) or not int(ends[0]) <= int(ends[1]) < count:
            raise BadSetting(f"SAWBONES_SHARD_IDS takes numbers from 0 to {count - 1}, such as 0,1 or 0-3.")
        ids.update(range(int(ends[0]), int(ends[1]) + 1))
    return tuple(sorted(ids))
