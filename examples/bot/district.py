"""Plans a district that needs nothing else to grow: power, work, shops and homes on one road.

    PPPP
    PPPPIIIIIICCCRRRRRRRRR
    PPPPIIIIIICCCRRRRRRRRR
    PPPPIIIIIICCCRRRRRRRRR
    ====================+=
                 RRRRRRRRR
                 RRRRRRRRR
                 RRRRRRRRR
"""
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from proto.city_pb2 import Command, Position
from replica import Replica

WIDTH, HEIGHT = 22, 8
DIRT = 0
FOREST = range(21, 38)
CLEARING_PRICE = 1


class Piece(NamedTuple):
    tool: str
    first: tuple[int, int]  # A building's point is one tile in from its north-west corner.
    last: tuple[int, int]
    units: int  # Buildings, or tiles of a line.
    clears: tuple[range, range]  # The columns and rows whose trees it fells.


PIECES = (
    Piece("coal", (1, 1), (1, 1), 1, (range(0, 4), range(0, 4))),
    Piece("road", (0, 4), (21, 4), 22, (range(0, 22), range(4, 5))),
    Piece("industrial", (5, 2), (8, 2), 2, (range(4, 10), range(1, 4))),
    Piece("commercial", (11, 2), (11, 2), 1, (range(10, 13), range(1, 4))),
    Piece("residential", (14, 2), (20, 2), 3, (range(13, 22), range(1, 4))),
    Piece("residential", (14, 6), (20, 6), 3, (range(13, 22), range(5, 8))),
    Piece("wire", (20, 4), (20, 4), 1, (range(0), range(0))),
)


class CannotBuild(Exception):
    """Why there will be no district, in words for the chat."""


def free_plots(city: Replica) -> Iterator[tuple[int, int]]:
    """The north-west corner of each plot of free land, nearest the middle of the map first."""
    free = {DIRT, *FOREST} if city.figures.get("auto_bulldoze") else {DIRT}
    spare_x, spare_y = city.width - WIDTH, city.height - HEIGHT
    corners = sorted(product(range(spare_x + 1), range(spare_y + 1)),
                     key=lambda at: abs(2 * at[0] - spare_x) + abs(2 * at[1] - spare_y))
    for left, top in corners:
        plot = product(range(left, left + WIDTH), range(top, top + HEIGHT))
        if all(city.tile(x, y) in free for x, y in plot):
            yield left, top


def plan(city: Replica) -> list[Command.Build]:
    """The builds of one district, each with its price."""
    prices = {tool.name: tool.price for tool in city.rules.tools}
    if any(piece.tool not in prices for piece in PIECES):
        raise CannotBuild(f"I cannot build under the {city.rules.name} rules.")
    if (corner := next(free_plots(city), None)) is None:
        raise CannotBuild(f"I find no free land of {WIDTH} by {HEIGHT} tiles.")
    left, top = corner

    builds = []
    for tool, first, last, units, clears in PIECES:
        trees = sum(city.tile(left + x, top + y) in FOREST for x, y in product(*clears))
        build = Command.Build(tool=tool, to=Position(x=left + last[0], y=top + last[1]),
                              price_shown=units * prices[tool] + trees * CLEARING_PRICE)
        # The field's name is a keyword of Python.
        getattr(build, "from").CopyFrom(Position(x=left + first[0], y=top + first[1]))
        builds.append(build)

    price, funds = sum(build.price_shown for build in builds), city.figures["funds"]
    if price > funds:
        raise CannotBuild(f"A district costs ${price:,}, and the city has ${funds:,}.")
    return builds
