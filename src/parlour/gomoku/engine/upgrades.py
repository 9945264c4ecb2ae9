"""Converts the networks that earlier releases trained to today's layout, a version at a time."""

import io
import struct

from parlour.gomoku.engine.constants import SCORE_SCALE, SITUATIONS, USUAL_RISK

_EDGES, _KINDS, _RANKS = 15, 81, 6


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
    """The same network, with zeros for the channels and units that it lacked.

    Its one head serves every situation, and its one layer every prospect.
    """
    source = io.BytesIO(old)

    def doubled(size: int, step: int) -> bytes:
        """The next bytes, with as many zeros after each `step` of them."""
        return b"".join(source.read(step) + bytes(step) for _ in range(size // step))

    cells = source.read(256 * _EDGES + 256)  # Their bias, and the rings.
    prospect = doubled(1024, 64)
    lines = source.read(4096)  # This and the next four are the first layer's weights.
    own_sum, other_sum, own_peak, other_peak = (doubled(1024, 1024) for _ in range(4))
    first = b"".join([lines, own_sum, own_peak, other_sum, other_peak])
    later = doubled(2048, 2048) + doubled(6144, 6144) + source.read(192)  # Up to the value's.
    prospect_bias = doubled(64 * _KINDS, 64)
    biases = doubled(256, 128) + source.read(128 + 384 + 64)
    head = first + bytes(len(first)) + later + biases
    prospects = prospect * 2 * _RANKS + prospect_bias * 2
    return b"".join([cells, prospects, head * SITUATIONS, source.read()])
