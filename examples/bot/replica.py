"""A copy of a city's tiles and figures, kept from its stream."""
import struct
import zlib

import zstandard

from proto.city_pb2 import Delta, Keyframe, Rules

ROADS = range(64, 208)
FIRST_ROAD_OF_GRADE = (64, 80, 144)
CELL = struct.Struct("<HB")


class OutOfStep(Exception):
    """The replica is no longer what the server has, and needs a keyframe."""


class Bits:
    """Reads a bit string."""

    def __init__(self, data: bytes) -> None:
        self.digits = "".join(f"{byte:08b}" for byte in data)
        self.position = 0

    def bits(self, count: int) -> int:
        start, self.position = self.position, self.position + count
        if self.position > len(self.digits):
            raise OutOfStep("a bit string ends early")
        return int(self.digits[start:self.position] or "0", 2)

    def number(self) -> int:
        zeros = 0
        while not self.bits(1):
            zeros += 1
        return (1 << zeros) + self.bits(zeros) - 1

    def signed(self) -> int:
        number = self.number()
        return -(number + 1) // 2 if number % 2 else number // 2


class Replica:
    def __init__(self, keyframe: Keyframe, rules: Rules) -> None:
        self.rules = rules
        self.epoch, self.sequence = keyframe.epoch, keyframe.sequence
        self.width, self.height = keyframe.tiles.size.width, keyframe.tiles.size.height
        cells = zstandard.decompress(keyframe.tiles.cells)
        self.ids: list[int] = [tile for tile, _ in CELL.iter_unpack(cells)]
        self.flags: list[int] = [flags for _, flags in CELL.iter_unpack(cells)]
        self.values = list(keyframe.figures)
        self.check(keyframe.view_hash)

    def tile(self, x: int, y: int) -> int:
        return self.ids[x * self.height + y]

    @property
    def figures(self) -> dict[str, int]:
        return {figure.name: value for figure, value in zip(self.rules.figures, self.values)}

    def apply(self, delta: Delta) -> None:
        if delta.traffic or delta.tiles or delta.figures:
            self.sequence += 1
        if (delta.epoch, delta.sequence) != (self.epoch, self.sequence):
            raise OutOfStep("a delta is missing")
        try:
            if delta.traffic:
                self.apply_traffic(Bits(delta.traffic))
            if delta.tiles:
                self.apply_tiles(Bits(delta.tiles))
            for index, amount in zip(delta.figures[::2], delta.figures[1::2]):
                self.values[index] = (self.values[index] + amount + 2**63) % 2**64 - 2**63
        except IndexError as error:
            raise OutOfStep("a delta does not fit the city") from error
        if delta.HasField("view_hash"):
            self.check(delta.view_hash)

    def apply_traffic(self, stream: Bits) -> None:
        count = stream.number()
        index = stream.number() - 1
        for _ in range(count):
            for _ in range(stream.number() + 1):
                index += 1
                while self.ids[index] not in ROADS:
                    index += 1
            road = self.ids[index]
            grade = 0 if road < 80 else 1 if road < 144 else 2
            self.ids[index] = FIRST_ROAD_OF_GRADE[(grade + 1 + stream.bits(1)) % 3] + road % 16

    def apply_tiles(self, stream: Bits) -> None:
        index, shift, flipped = -1, 0, 0
        for _ in range(stream.number()):
            index += 1 + stream.number()
            shift += stream.signed()
            if stream.bits(1):
                flipped = stream.bits(8)
            self.ids[index] = (self.ids[index] + shift) % 2**16
            self.flags[index] ^= flipped

    def check(self, view_hash: int) -> None:
        cells = b"".join(map(CELL.pack, self.ids, self.flags))
        figures = struct.pack(f"<{len(self.values)}q", *self.values)
        if zlib.crc32(cells + figures) != view_hash:
            raise OutOfStep("the view hash differs")
