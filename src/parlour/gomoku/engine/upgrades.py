"""Converts the networks that earlier releases trained to today's layout, a version at a time."""

import io
import struct

from parlour.gomoku.engine.constants import SCORE_SCALE, SITUATIONS, USUAL_RISK

_EDGES, _KINDS = 15, 81


def from_version_1(old: bytes) -> bytes:
    """The same network in the layout of version 2, with no signals and always the usual risks."""
    source = io.BytesIO(old)

    def widened(size: int, group: int, planes: int) -> bytes:
        # Version 1 had two groups of channels for one side, then two for the other. In version 2
        # the sides alternate, and the planes that it lacked follow as zeros.
        data, result = source.read(size), bytearray()
        for at in range(0, len(data), 4 * group):
            for n in (0, 2, 1, 3):
                result += data[at + n * group : at + (n + 1) * group]
            result += bytes(2 * group * planes)
        return bytes(result)

    nearby = source.read(144) + bytes(48)
    risks = struct.pack("<i", (USUAL_RISK << 20) // SCORE_SCALE) * 2
    parts = [
        widened(128, 32, 2) * _EDGES,  # The cells' bias.
        bytes(256 + 1024),  # The rings and the prospects' layer.
        widened(4096, 1024, 2),  # The first layer.
        source.read(2048),  # The second.
        widened(4096, 64, 1),  # The policy's.
        source.read(64) + bytes(128),  # The value's, and none for the risks.
        bytes(64 * _KINDS),  # The prospects' bias.
        source.read(256 + 128),  # The hidden layers' biases.
        widened(256, 64, 1),  # The policy's bias.
        source.read(64)[:4] + risks.ljust(60, b"\0"),
        nearby,
        widened(len(old), 32, 3),  # The rows.
    ]
    return b"".join(parts)


def from_version_2(old: bytes) -> bytes:
    """The same network, with its one head for every situation and one layer for every prospect."""
    source = io.BytesIO(old)
    cells = source.read(256 * _EDGES + 256)  # Their bias, and the rings.
    prospect = source.read(1024)
    matrices = source.read(8192 + 2048 + 6144 + 192)
    prospect_bias = source.read(64 * _KINDS)
    head = matrices + source.read(256 + 128 + 384 + 64)
    return b"".join([cells, prospect * 4, prospect_bias * 2, head * SITUATIONS, source.read()])
