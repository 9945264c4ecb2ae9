"""The files that hold the networks, one for each rule."""

import os
import struct
import zlib

from parlour.common.errors import ParlourError
from parlour.common.files import read_file
from parlour.gomoku.engine import upgrades
from parlour.gomoku.engine.network import Network, kernel_names
from parlour.gomoku.engine.patterns import Patterns
from parlour.gomoku.rules import Rule

FOLDER = os.path.join(os.path.dirname(__file__), "networks")
VALUE_BIASES, NEARBY_PADDING = 16, 24  # Each fills out a cache line of Layers in layers.h.
EDGES = 15  # A cell has one of so many biases, by its distances from the edges.
KINDS = 81  # A prospect has one of so many, by the threats that the two colours make there.

_MAGIC = b"PARLOURN"
_VERSION = 3
_HEADER = struct.Struct("<8sII")  # The magic, the version, and a CRC-32 of all that follows.
_REMEDY = "install Parlour again"


def pack(weights: bytes) -> bytes:
    body = zlib.compress(weights, 0)  # Inflating would be a noticeable part of starting up.
    return _HEADER.pack(_MAGIC, _VERSION, zlib.crc32(body)) + body


def read_network(folder: str, rule: Rule, patterns: Patterns) -> Network:
    path = os.path.join(folder, f"{rule}.net")
    data = read_file(path, limit_mib=8)
    if len(data) < _HEADER.size or not data.startswith(_MAGIC):
        raise ParlourError("not a Parlour network", _REMEDY, file=path)
    _, version, checksum = _HEADER.unpack_from(data)
    if not 1 <= version <= _VERSION:
        raise ParlourError(f"network format {version} is unknown", _REMEDY, file=path)
    body = memoryview(data)[_HEADER.size :]
    if zlib.crc32(body) != checksum:
        raise ParlourError("the network is damaged: wrong checksum", _REMEDY, file=path)
    try:
        weights = zlib.decompress(body, bufsize=len(body))
        if version == 1:
            weights = upgrades.from_version_1(weights)
        if version <= 2:
            weights = upgrades.from_version_2(weights)
        return Network(weights, len(patterns.shapes), _chosen_kernel())
    except (ValueError, zlib.error) as error:
        raise ParlourError(str(error), _REMEDY, file=path) from None


def _chosen_kernel() -> int:
    names = kernel_names()
    name = os.environ.get("PARLOUR_KERNEL") or names[0]
    if name not in names:
        cause = f"PARLOUR_KERNEL={name} does not run on this processor"
        raise ParlourError(cause, f"choose from {', '.join(names)}")
    return names.index(name)
