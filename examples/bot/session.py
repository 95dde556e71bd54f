"""One player's conversation with a server, which outlasts a broken connection.

One request is under way at a time, and the stream is read while its reply is awaited.
"""
import asyncio
import itertools
import logging
import secrets
import ssl
from collections import deque

from websockets.client import WebSocketClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from link import Link, open_socket
from proto.city_pb2 import Command, Delta, Keyframe
from proto.session_pb2 import (Applied, Empty, Error, Hello, Join, Order, Reply, Request,
                               ServerMessage, Subscription, Welcome)
from proto.sharing_pb2 import Company, Post
from replica import OutOfStep, Replica

VERSION = 1
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 10.0

log = logging.getLogger(__name__)


class Refused(Exception):
    """The server has refused a request."""

    def __init__(self, error: Error) -> None:
        super().__init__(error.message)
        self.code = error.code


class TurnedAway(Exception):
    """The server will not have the player, or not in this city."""


class Session:
    # These exist once enter() has returned.
    socket: WebSocketClientProtocol
    welcome: Welcome
    city: Replica

    def __init__(self, link: Link, secret: bytes, name: str) -> None:
        self.link = link
        self.hello = Hello(version=VERSION, secret=secret, name=name, key=link.key)
        self.city_id = link.city
        self.request_ids = itertools.count(1)
        self.keyframe_request = Request()
        self.in_step = False
        self.hashes_checked = 0  # In deltas: a keyframe's shows only that it was read right.
        self.resyncs = 0
        self.last_chat: int | None = None
        self.unread: deque[Post] = deque()

    async def enter(self) -> None:
        """Connects, says hello and joins the link's city."""
        self.socket = await open_socket(self.link)
        try:
            self.welcome = (await self.exchange(Request(hello=self.hello))).welcome
            entry = (await self.exchange(self.join_request())).joined
        except Refused as refusal:
            await self.socket.close()
            if refusal.code in (Error.BUSY, Error.STORAGE):
                raise ConnectionError(refusal) from refusal
            raise TurnedAway(refusal) from refusal
        self.city_id = entry.id  # A name may change.
        log.info("Joined %r as player %d", entry.name, self.welcome.player)

    async def ask(self, request: Request) -> Reply:
        """Sends a request until it is answered. Only orders are sure not to apply twice."""
        while True:
            try:
                return await self.exchange(request)
            except ConnectionClosed:
                await self.reconnect()
            except Refused as refusal:
                if refusal.code != Error.BUSY:
                    raise
                await asyncio.sleep(1)

    async def order(self, command: Command) -> Applied:
        once = 1 + secrets.randbelow(2**64 - 1)
        return (await self.ask(Request(order=Order(command=command, once=once)))).applied

    async def say(self, text: str) -> None:
        await self.ask(Request(post=Post(text=text)))

    async def next_chat(self) -> Post:
        """Follows the city until another player says something."""
        while not self.unread:
            try:
                await self.receive()
            except ConnectionClosed:
                await self.reconnect()
        return self.unread.popleft()

    async def reconnect(self) -> None:
        log.warning("The connection broke")
        pause = FIRST_PAUSE_SECONDS
        while True:
            await asyncio.sleep(pause)
            try:
                return await self.enter()
            except ssl.SSLCertVerificationError:
                raise
            except (OSError, ConnectionClosed, InvalidHandshake):
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def join_request(self) -> Request:
        return Request(city=self.city_id, join=Join(view=Subscription(company=True)))

    async def send(self, request: Request) -> None:
        request.id = next(self.request_ids)
        await self.socket.send(request.SerializeToString())

    async def exchange(self, request: Request) -> Reply:
        await self.send(request)
        while True:
            reply = (await self.receive()).reply
            if reply.id == request.id:
                if reply.HasField("error"):
                    raise Refused(reply.error)
                return reply

    async def receive(self) -> ServerMessage:
        """Reads one message, and acts on it if it is part of the stream."""
        data = await self.socket.recv()
        assert isinstance(data, bytes)
        message = ServerMessage()
        message.ParseFromString(data)
        match message.WhichOneof("kind"):
            case "keyframe":
                self.take_keyframe(message.keyframe)
            case "delta" if self.in_step:
                await self.take_delta(message.delta)
            case "company":
                self.take_chat(message.company)
            case "left" if message.left.code == Error.STANDING_CHANGED:
                await self.ask_for_keyframe(self.join_request())
            case "left":
                raise TurnedAway(message.left.message)
            case "reply" if message.reply.id == self.keyframe_request.id and not self.in_step:
                await self.socket.close()  # No keyframe has come. A new connection brings one.
        return message

    def take_keyframe(self, keyframe: Keyframe) -> None:
        rules = next(rules for rules in self.welcome.rules if rules.name == keyframe.rules)
        self.city = Replica(keyframe, rules)
        self.in_step = True

    async def take_delta(self, delta: Delta) -> None:
        try:
            self.city.apply(delta)
            self.hashes_checked += delta.HasField("view_hash")
        except OutOfStep as reason:
            log.warning("Asking for a keyframe: %s", reason)
            self.resyncs += 1
            await self.ask_for_keyframe(Request(resync=Empty()))

    async def ask_for_keyframe(self, request: Request) -> None:
        """Does not wait, since another request may be under way."""
        self.in_step = False
        self.keyframe_request = request
        await self.send(request)

    def take_chat(self, company: Company) -> None:
        # The first company has what was said before the bot came. One after a break has that
        # again, and also what the bot missed.
        chat = [post for post in company.posts if post.kind == Post.CHAT]
        if self.last_chat is not None:
            self.unread.extend(post for post in chat if post.number > self.last_chat
                               and post.player not in (0, self.welcome.player))
        self.last_chat = max([self.last_chat or 0, *(post.number for post in chat)])
