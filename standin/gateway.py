"""The websocket side: sessions, shards, heartbeats and RESUME."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Iterator

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from standin.world import BOT, Guild, Json, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004
REPLAY_LIMIT = 5000


class Connection:
    """One socket. Frames queue up, so that events can be dispatched in order without awaiting."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.frames: asyncio.Queue[bytes | None] = asyncio.Queue()
        """None hangs up, once what came before it has been sent."""
        self.session: Session | None = None
        self._closing: asyncio.Task[bool] | None = None

    def send(self, op: int, data: object = None) -> None:
        self.frames.put_nowait(msgspec.json.encode({"op": op, "d": data}))

    def hang_up(self, code: int) -> None:
        self._closing = self._closing or asyncio.create_task(self.socket.close(code=code))

    async def closed(self) -> None:
        """Let a hang-up finish, or aiohttp would close the socket first with a code of its own."""
        if self._closing:
            await self._closing

    async def write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while frame := await self.frames.get():
                await self.socket.send_frame(frame, WSMsgType.TEXT)
            self.hang_up(UNKNOWN_ERROR)


class Session:
    """One shard's numbered stream of events, which outlives its connection."""

    def __init__(self, shard: tuple[int, int]) -> None:
        self.id = str(snowflake())
        self.shard = shard
        self.sequence = 0
        self.recent: deque[bytes] = deque(maxlen=REPLAY_LIMIT)
        self.connection: Connection | None = None

    def owns(self, guild: Guild | None) -> bool:
        shard_id, shard_count = self.shard
        return shard_id == ((guild.id >> 22) % shard_count if guild else 0)

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = msgspec.json.encode({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            self.connection.frames.put_nowait(frame)


class Gateway:
    def __init__(self, url: str, token: str, guilds: list[Guild]) -> None:
        self.url, self._token, self._guilds = url, token, guilds
        self.sessions: dict[str, Session] = {}
        self.identifies = self.resumes = 0
        self.drop_after_ready = False
        """Close the socket of the next IDENTIFY just after its READY, so that its servers come by RESUME."""
        self._connections: set[Connection] = set()
        self._reachable = asyncio.Event()
        self._reachable.set()

    def dispatch(self, guild: Guild | None, event: str, data: Json) -> None:
        """Send to every session of the owning shard. With none, the event is lost, as on Discord."""
        for session in self.sessions.values():
            if session.owns(guild):
                session.dispatch(event, data)

    def drop(self, *, resumable: bool = True) -> None:
        """Close every socket. Events dispatched from now on reach the bot only by RESUME."""
        for session in self.sessions.values():
            session.connection = None
        if not resumable:
            self.sessions.clear()
        for connection in self._connections:
            connection.hang_up(UNKNOWN_ERROR)

    @contextlib.contextmanager
    def unreachable(self) -> Iterator[None]:
        """Drop, and keep the bot waiting for its RESUME until the block ends."""
        self._reachable.clear()
        self.drop()
        try:
            yield
        finally:
            self._reachable.set()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        await self._reachable.wait()
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                self._receive(connection, msgspec.json.decode(frame.data))
            # A normal close ends the session; any other leaves it open to RESUME.
            if frame.type is WSMsgType.CLOSE and frame.data == WSCloseCode.OK and connection.session:
                self.sessions.pop(connection.session.id, None)
            await connection.closed()
        finally:
            writer.cancel()
            self._connections.remove(connection)
            if connection.session and connection.session.connection is connection:
                connection.session.connection = None
        return socket

    def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self._token:
            connection.hang_up(AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self._identify(connection, tuple(data.get("shard", (0, 1))))
        elif op == RESUME:
            self._resume(connection, data["session_id"], data["seq"])

    def _identify(self, connection: Connection, shard: tuple[int, int]) -> None:
        self.identifies += 1
        # A killed bot's session would otherwise go on collecting events that nobody will ask for.
        self.sessions = {key: old for key, old in self.sessions.items() if old.connection or old.shard != shard}
        session = Session(shard)
        session.connection, connection.session = connection, session
        self.sessions[session.id] = session
        guilds = [guild for guild in self._guilds if guild.has_bot and session.owns(guild)]
        ready = {
            "v": 10,
            "user": BOT.json(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
        }
        session.dispatch("READY", ready)
        if self.drop_after_ready:
            self.drop_after_ready, session.connection = False, None
            connection.frames.put_nowait(None)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.json() | {"unavailable": False})

    def _resume(self, connection: Connection, session_id: str, seen: int) -> None:
        session = self.sessions.get(session_id)
        if session is None or (missed := session.sequence - seen) > len(session.recent):
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.connection, connection.session = connection, session
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.frames.put_nowait(frame)
        session.dispatch("RESUMED", {})
