"""The websocket side: logins, heartbeats, resuming, and which connection hears of which guild."""

import asyncio
import contextlib
from collections import deque
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from msgspec import json

from tests.loopback.world import BOT_ID, BOT_USER, Guild, Json, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REPLAYABLE_EVENTS = 1000


class Connection:
    """One websocket. Frames go through a queue, so that sending needs no `await` and keeps its order."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.socket = socket
        self.transport = transport
        self.frames: asyncio.Queue[bytes] = asyncio.Queue()

    def send(self, op: int, data: object = None) -> None:
        self.frames.put_nowait(json.encode({"op": op, "d": data}))

    async def pump(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                # discord.py asks for compression, but takes plain text frames too.
                await self.socket.send_frame(await self.frames.get(), WSMsgType.TEXT)


@dataclass(eq=False)
class Login:
    """What one IDENTIFY starts. It outlives a broken connection, and keeps events for the RESUME."""

    id: str
    shard_id: int
    shard_count: int
    connection: Connection | None
    sequence: int = 0
    recent: deque[bytes] = field(default_factory=lambda: deque(maxlen=REPLAYABLE_EVENTS), repr=False)

    def owns(self, guild: Guild) -> bool:
        return (guild.id >> 22) % self.shard_count == self.shard_id

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.encode({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            self.connection.frames.put_nowait(frame)


class Gateway:
    """`identifies` and `resumes` count the successful ones.

    When several processes own a shard, all hear its guild events, but an interaction goes only to the newest.
    Set `deliver_to_all` to send it to each of them. While `refusing` is set, nobody can connect.
    """

    def __init__(self, world: World, token: str) -> None:
        self.world = world
        self.token = token
        self.logins: dict[str, Login] = {}
        self.identifies = 0
        self.resumes = 0
        self.deliver_to_all = False
        self.refusing = False
        self.session_start_limit = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        self._connections: set[Connection] = set()

    @property
    def url(self) -> str:
        return self.world.url.replace("http", "ws", 1) + "/gateway"

    @property
    def connected_shards(self) -> list[int]:
        return sorted(login.shard_id for login in self.logins.values() if login.connection)

    def dispatch(self, guild: Guild, event: str, data: Json) -> None:
        for login in self.logins.values():
            if login.owns(guild):
                login.dispatch(event, data)

    def dispatch_interaction(self, guild: Guild, data: Json) -> None:
        """With no owner the interaction is lost, as it is when a real bot is down."""
        owners = [login for login in self.logins.values() if login.owns(guild)]
        if not self.deliver_to_all:
            owners = ([login for login in owners if login.connection] or owners)[-1:]
        for login in owners:
            login.dispatch("INTERACTION_CREATE", data)

    def drop(self, shard_id: int | None = None, *, resumable: bool = True) -> None:
        """Cut one shard's connections, or all, with no goodbye. If not `resumable`, the bot must IDENTIFY again."""
        for login in list(self.logins.values()):
            if shard_id in (None, login.shard_id):
                if login.connection:
                    login.connection.transport.abort()
                    login.connection = None
                if not resumable:
                    del self.logins[login.id]

    def close(self) -> None:
        for connection in self._connections:
            connection.transport.abort()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if self.refusing:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        assert request.transport is not None
        connection = Connection(socket, request.transport)
        self._connections.add(connection)
        pump = asyncio.create_task(connection.pump())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, json.decode(frame.data))
        finally:
            pump.cancel()
            self._connections.discard(connection)
            for login in self.logins.values():
                if login.connection is connection:
                    login.connection = None
        return socket

    async def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
            await connection.socket.close(code=4004, message=b"Authentication failed")
        elif op == IDENTIFY:
            shard_id, shard_count = data.get("shard", (0, 1))
            if 0 <= shard_id < shard_count:
                self._identify(connection, shard_id, shard_count)
            else:
                await connection.socket.close(code=4010, message=b"Invalid shard")
        elif op == RESUME:
            self._resume(connection, data["session_id"], data["seq"] or 0)

    def _identify(self, connection: Connection, shard_id: int, shard_count: int) -> None:
        # A killed process never resumes: forget its login once a successor takes the shard.
        self.logins = {key: old for key, old in self.logins.items() if old.connection or old.shard_id != shard_id}
        login = Login(str(self.world.snowflake()), shard_id, shard_count, connection)
        self.logins[login.id] = login
        self.identifies += 1
        self.session_start_limit["remaining"] = max(0, self.session_start_limit["remaining"] - 1)
        guilds = [guild for guild in self.world.guilds.values() if login.owns(guild) and not guild.removed]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": {"id": str(BOT_ID), "flags": 0},
            "session_id": login.id,
            "resume_gateway_url": self.url,
            "shard": [shard_id, shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        login.dispatch("READY", ready)
        for guild in guilds:
            if not guild.unavailable:
                login.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection: Connection, login_id: str, sequence: int) -> None:
        login = self.logins.get(login_id)
        if login is None or not 0 <= login.sequence - sequence <= len(login.recent):
            connection.send(INVALID_SESSION, False)
            return
        login.connection = connection
        self.resumes += 1
        for frame in list(login.recent)[len(login.recent) - (login.sequence - sequence) :]:
            connection.frames.put_nowait(frame)
        login.dispatch("RESUMED", {})
