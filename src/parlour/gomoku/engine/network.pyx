"""A network's weights in aligned memory, with the kernels that run them."""

from libc.string cimport memcpy

from parlour.gomoku.engine.native cimport allocate_bytes, release


def kernel_names():
    """The instruction sets that this CPU can run, fastest first."""
    names = []
    while usable_kernels(len(names)):
        names.append(usable_kernels(len(names)).name.decode())
    return names


cdef class Network:
    """The bytes are the policy's table of distances, then `Layers` as in simd.h."""

    def __init__(self, bytes weights, int shapes, int kernel=0):
        cdef const char *source = weights
        cdef size_t size = sizeof(Layers) + shapes * CHANNELS * sizeof(int16_t)
        if <size_t>len(weights) != sizeof(self.nearby) + size:
            raise ValueError("the weights are for another shape of network")
        self.kernels = usable_kernels(kernel)
        self.layers = <Layers *>allocate_bytes(size)
        if not self.layers:
            raise MemoryError
        memcpy(self.nearby, source, sizeof(self.nearby))
        memcpy(self.layers, source + sizeof(self.nearby), size)

    def __dealloc__(self):
        release(self.layers)
