"""Logs that hold no secret."""

import logging
import re
import sys

_SECRETS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+|(://[^:/@\s]*:)[^@\s]+(?=@)")


class Redacting(logging.Formatter):
    """Works on the finished line, so that tracebacks and other libraries' messages are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        if self._token:
            line = line.replace(self._token, "[token]")
        return _SECRETS.sub(lambda found: f"{found[1] or found[2]}[secret]", line)


def set_up_logs(token: str = "", level: int = logging.INFO) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # These warn of voice support and message content, which the bot has no use for.
    for name in ("discord.client", "discord.ext.commands.bot"):
        logging.getLogger(name).addFilter(
            lambda record: not re.search("voice will NOT|content intent", str(record.msg))
        )
