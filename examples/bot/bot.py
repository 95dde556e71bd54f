"""A player that builds a district when it is asked to in the chat."""
import argparse
import asyncio
import logging
import os
import re
import sys
from pathlib import Path

from websockets.exceptions import WebSocketException

import district
from link import Link, WrongServer, secret_for
from proto.city_pb2 import Command
from session import Refused, Session, TurnedAway

log = logging.getLogger(__name__)


async def build(session: Session) -> str:
    try:
        builds = district.plan(session.city)
    except district.CannotBuild as reason:
        return str(reason)
    spent = 0
    for piece in builds:
        try:
            spent += (await session.order(Command(build=piece))).cost
        except Refused as refusal:
            return f"I stopped at the {piece.tool}, having spent ${spent:,}. {refusal}"
    plant = builds[0].to
    return f"I built a district for ${spent:,}. Its power plant is at {plant.x},{plant.y}."


def status(session: Session) -> str:
    figures = session.city.figures
    return (f"Population {figures['population']:,}, funds ${figures['funds']:,}. "
            f"Hashes checked: {session.hashes_checked}. Resyncs: {session.resyncs}.")


async def say(session: Session, text: str) -> None:
    log.info("Saying %r", text)
    try:
        await session.say(text)
    except Refused as refusal:  # The bot may be muted.
        log.warning("%r", str(refusal))


async def play(session: Session, name: str) -> None:
    call = re.compile(rf"\W*{re.escape(name)}\W+(build|status)\W*", re.IGNORECASE)
    await session.enter()
    await say(session, f'Say "{name} build" for a new district, or "{name} status".')
    while True:
        if asked := call.fullmatch((await session.next_chat()).text):
            wants_district = asked[1].lower() == "build"
            await say(session, await build(session) if wants_district else status(session))


def main() -> None:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("link", help="a builder's invitation, or - to read one from standard input")
    parser.add_argument("--name", default="Bot", help="what others see (default: %(default)s)")
    parser.add_argument("--secret", type=Path, default=config / "borough-bot" / "secret",
                        help="where the bot keeps its identity (default: %(default)s)")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        link = Link.parse(sys.stdin.readline() if options.link == "-" else options.link)
        if not link.city:
            raise ValueError("The link names no city. Make one with: boroughctl invite")
        session = Session(link, secret_for(link, options.secret), options.name)
        asyncio.run(play(session, options.name))
    except (OSError, ValueError, WebSocketException, WrongServer, TurnedAway) as error:
        sys.exit(str(error) or "The server does not answer.")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
