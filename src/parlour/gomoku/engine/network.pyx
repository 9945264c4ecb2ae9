"""A network's weights and sums in aligned memory, with the kernels that run them."""

from libc.string cimport memcpy

from parlour.gomoku.engine.native cimport allocate_bytes, release

cdef extern from "layers.h":
    const int GRID, JOURNAL, THREAT_KINDS, EDGES, LEAST_THREAT, RANKS, HEADS

# The header cannot read constants.py, so it repeats these.
assert (GRID, JOURNAL, THREAT_KINDS) == (STRIDE, PLIES * CHANGES, MAKES_FIVE + 1)
assert (LEAST_THREAT, LEAST_THREAT + RANKS, HEADS) == (MAKES_THREE, MAKES_FIVE, SITUATIONS)
assert EDGES == (EDGE_SIGHT + 1) * (EDGE_SIGHT + 2) // 2


def kernel_names():
    """The instruction sets that this CPU can run, fastest first."""
    names = []
    while usable_kernels(len(names)):
        names.append(usable_kernels(len(names)).name.decode())
    return names


cdef class Network:
    """The bytes are `Layers` as in layers.h, then a row for each shape. Threads share it."""

    def __init__(self, bytes weights, int shapes, int kernel=0):
        cdef size_t size = sizeof(Layers) + shapes * ROW * sizeof(int16_t)
        if <size_t>len(weights) != size:
            raise ValueError("the weights are for another shape of network")
        self.kernels = usable_kernels(kernel)
        self.layers = <Layers *>allocate_bytes(size)
        if not self.layers:
            raise MemoryError
        memcpy(self.layers, <const char *>weights, size)

    def __dealloc__(self):
        release(self.layers)


cdef class Features:
    """What a network makes of one board: its signals, and a summary for each ply."""

    def __init__(self):
        self.signals = <Signals *>allocate_bytes(sizeof(Signals))
        self.summaries = <int16_t *>allocate_bytes((PLIES + 1) * SUMMARY * sizeof(int16_t))
        if not self.signals or not self.summaries:
            raise MemoryError

    def __dealloc__(self):
        release(self.signals)
        release(self.summaries)

    cdef int16_t *summary(self, int ply) noexcept nogil:
        return self.summaries + ply * SUMMARY
