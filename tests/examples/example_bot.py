"""Runs examples/bot against a real server.

Usage: example_bot.py BOROUGH-SERVER BOROUGHCTL, with the bot and its generated code on PYTHONPATH.
"""
import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bot
import district
from link import Link
from proto.city_pb2 import Command
from proto.session_pb2 import ServerMessage
from session import Session

SERVER, CTL = sys.argv[1:3]
PATIENCE = 90
FUNDS = 20_000
COAL, HOMES, SHOPS, INDUSTRY, WIRE_OVER_ROAD = 750, 244, 427, 616, 77


class ForgetfulSession(Session):
    """Its connection breaks just as its first order is answered."""

    has_lost_a_reply = False

    async def receive(self) -> ServerMessage:
        message = await super().receive()
        if message.reply.HasField("applied") and not self.has_lost_a_reply:
            self.has_lost_a_reply = True
            self.socket.transport.abort()
            return ServerMessage()
        return message


class ExampleBot(unittest.IsolatedAsyncioTestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        os.environ["XDG_CONFIG_HOME"] = str(self.home)

    async def asyncSetUp(self) -> None:
        asyncio.get_running_loop().set_debug(False)  # It would warn of each wait for boroughctl.

    def start(self, *command: str) -> subprocess.Popen[str]:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.enterContext(process)
        self.addCleanup(process.terminate)
        return process

    def serve(self, *options: str, address: str = "127.0.0.1:0") -> subprocess.Popen[str]:
        data = self.home / "data"
        server = self.start(SERVER, "serve", "--data", str(data), "--listen", address, *options)
        assert server.stdout
        self.assertIn("listening", server.stdout.readline())
        self.admin_link = (data / "local.link").read_text().strip()
        return server

    def ctl(self, *arguments: str) -> Any:
        command = [CTL, "--server", self.admin_link, "--player", "Host", "--json", *arguments]
        return json.loads(subprocess.check_output(command, timeout=PATIENCE))

    def found_city(self, *options: str) -> str:
        """Returns a builder's link to it."""
        self.ctl("create", "Leeds", "--disasters", "off", "--funds", str(FUNDS), *options)
        return str(self.ctl("invite", "Leeds", "--role", "builder")["link"])

    def found_paused_city(self) -> str:
        return self.found_city("--seed", "7", "--speed", "0")

    def bot_lines(self) -> list[str]:
        return [post["text"] for post in self.ctl("chat", "Leeds")["chat"] if post["name"] == "Bot"]

    def await_line(self, known: int) -> str:
        deadline = time.monotonic() + PATIENCE
        while len(lines := self.bot_lines()) == known:
            self.assertLess(time.monotonic(), deadline, "the bot says nothing")
            time.sleep(0.05)
        return lines[known]

    def start_bot(self, link: str) -> subprocess.Popen[str]:
        known = len(self.bot_lines())
        process = self.start(sys.executable, bot.__file__, link)
        self.assertIn("Bot build", self.await_line(known))
        return process

    def tell_bot(self, text: str) -> str:
        known = len(self.bot_lines())
        self.ctl("say", "Leeds", text)
        return self.await_line(known)

    def expect_districts(self, count: int) -> int:
        """Returns what has been spent."""
        city = self.ctl("show", "Leeds", "--tiles")
        tiles = Counter(city["tiles"])
        self.assertEqual([tiles[tile] for tile in (COAL, HOMES, SHOPS, INDUSTRY, WIRE_OVER_ROAD)],
                         [count, 6 * count, count, 2 * count, count])
        return FUNDS - int(city["funds"])

    async def enter(self, link: str, kind: type[Session] = Session) -> Session:
        session = kind(Link.parse(link), os.urandom(32), "Tester")
        await session.enter()
        self.addCleanup(lambda: session.socket.transport.abort())
        return session

    async def change_tax_until(self, session: Session, done: Callable[[], object]) -> None:
        """Each change is a sequence, so a hash comes much sooner than the city would bring it."""
        async with asyncio.timeout(PATIENCE):
            while not done():
                tax = 6 if session.city.figures["tax"] == 7 else 7
                await session.order(Command(set=Command.Set(figure="tax", value=tax)))

    async def test_builds_and_checks_hashes_over_pinned_tls(self) -> None:
        # A listener on loopback speaks TLS only if it is given a certificate.
        subprocess.run("openssl req -x509 -newkey ed25519 -nodes -subj /CN=elsewhere -keyout key"
                       " -out cert".split(), cwd=self.home, check=True, capture_output=True)
        self.serve("--certificate", f"{self.home}/cert", "--certificate-key", f"{self.home}/key")
        link = self.found_paused_city()

        wrong = link.replace(Link.parse(link).pin, "0" * 64)
        refused = subprocess.run([sys.executable, bot.__file__, wrong], capture_output=True,
                                 text=True, timeout=PATIENCE)
        self.assertEqual(refused.returncode, 1)
        self.assertIn("does not match the link's pin", refused.stderr)

        self.start_bot(link)
        answer = self.tell_bot("bot, build!")
        self.assertIn(f"a district for ${self.expect_districts(1):,}.", answer)

        other = await self.enter(link)
        await self.change_tax_until(other, lambda: other.hashes_checked)
        self.assertRegex(self.tell_bot("Bot status"), r"Hashes checked: [1-9]\d*\. Resyncs: 0\.")

    def test_stays_the_same_player_through_restarts_and_changes_of_role(self) -> None:
        server = self.serve()
        link = self.found_paused_city()
        first = self.start_bot(link)
        self.tell_bot("Bot build")
        first.terminate()
        first.wait()

        self.start_bot(re.sub("#.*", "", link))  # A member needs no key.
        self.ctl("role", "Leeds", "Bot", "spectator")
        self.assertIn("spectator cannot", self.tell_bot("Bot build"))
        self.ctl("role", "Leeds", "Bot", "builder")
        self.ctl("ping", "Leeds", "1,1")  # It is not kept, so the next chat gets its number.
        server.terminate()
        server.wait()
        self.serve(address=Link.parse(link).address)
        self.assertIn("I built", self.tell_bot("Bot build"))
        self.expect_districts(2)

    async def test_pays_the_planned_price_once_though_a_reply_is_lost(self) -> None:
        self.serve()
        session = await self.enter(self.found_paused_city(), ForgetfulSession)
        price = sum(build.price_shown for build in district.plan(session.city))

        with self.assertLogs("session", "WARNING"):
            self.assertIn(f"a district for ${price:,}.", await bot.build(session))

        self.assertEqual(self.expect_districts(1), price)

    async def test_follows_a_busy_city_and_mends_a_damaged_replica(self) -> None:
        self.serve()
        session = await self.enter(self.found_city("--start", "demo", "--speed", "5"))
        async with asyncio.timeout(PATIENCE):
            while not (await session.receive()).delta.traffic:
                pass
        await self.change_tax_until(session, lambda: session.hashes_checked)
        self.assertEqual(session.resyncs, 0)

        session.city.flags[0] ^= 1
        with self.assertLogs("session", "WARNING"):
            await self.change_tax_until(session, lambda: session.resyncs and session.in_step)

        await session.order(Command(set=Command.Set(figure="speed", value=0)))
        city = session.city
        self.assertEqual([city.tile(x, y) for y in range(city.height) for x in range(city.width)],
                         self.ctl("show", "Leeds", "--tiles")["tiles"])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
