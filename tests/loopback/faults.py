"""Making REST requests fail or wait."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from tests.loopback.world import ApiError


@dataclass(eq=False)
class Fault:
    """`hits` counts the requests it has caught, which is how a test sees a retry loop."""

    method: str
    pattern: str
    times: int | None
    after: bool
    seconds: float = 0
    status: int = 0
    code: int = 0
    retry_after: float = 0
    message: str = ""
    hits: int = 0

    def raise_error(self) -> None:
        if self.status == 429:
            raise ApiError(429, self.code, "You are being rate limited.", retry_after=self.retry_after)
        if self.status:
            raise ApiError(self.status, self.code, self.message)


class Faults:
    """Rules for requests, by method (or "*") and a shell pattern of the path, such as "/channels/*/messages".

    A rule lasts `times` requests, or for ever with None. A request meets only the oldest rule that fits it.
    With `after`, the request takes effect first and only its answer fails or waits.
    """

    def __init__(self) -> None:
        self._rules: list[Fault] = []

    def fail(
        self,
        method: str,
        pattern: str,
        status: int,
        code: int = 0,
        *,
        times: int | None = 1,
        after: bool = False,
        retry_after: float = 0.1,
        message: str = "Injected fault",
    ) -> Fault:
        """discord.py tries five times by itself: after `retry_after` on a 429, and after 1, 3, 5 and 7 s on a 5xx.

        The exception is a 503 outside the interaction routes, which it raises at once.
        """
        self._rules.append(
            Fault(method, pattern, times, after, status=status, code=code, retry_after=retry_after, message=message)
        )
        return self._rules[-1]

    def delay(self, method: str, pattern: str, seconds: float, *, times: int | None = 1, after: bool = False) -> Fault:
        """A delayed request still takes effect if the bot dies meanwhile."""
        self._rules.append(Fault(method, pattern, times, after, seconds=seconds))
        return self._rules[-1]

    def clear(self) -> None:
        self._rules.clear()

    def take(self, method: str, path: str) -> Fault | None:
        for rule in self._rules:
            if rule.hits != rule.times and rule.method in (method, "*") and fnmatchcase(path, rule.pattern):
                rule.hits += 1
                return rule
        return None
