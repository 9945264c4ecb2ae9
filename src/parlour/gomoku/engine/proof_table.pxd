cimport cython
from libc.stdint cimport int16_t, uint32_t, uint64_t

from parlour.gomoku.engine.native cimport allocate, prefetch, release, wipe


# `win` and `loss` are the proof and disproof numbers of the side to move. One is 0 once settled.
cdef struct Entry:
    uint64_t key
    float win, loss
    uint32_t work  # Nodes spent below it.
    uint32_t listed_at
    int16_t count  # Of its children.
    int16_t plies, move  # The win, or the longest defence so far.


cdef struct Child:
    int cell
    uint32_t work
    float win, loss  # Of the side to move after it: a guess until it is visited.
    float scale  # Its numbers count this much dearer to its parent...
    float fatigue  # ...and this much again when the parent picks a child to visit.


cdef inline Entry *allocate_entries(size_t count) noexcept:
    cdef uint64_t *memory = allocate(count * sizeof(Entry))
    if memory:
        wipe(memory, count * sizeof(Entry))
    return <Entry *>memory


cdef inline Child *allocate_children(size_t count) noexcept:
    return <Child *>allocate(count * sizeof(Child))


@cython.final
cdef class ProofTable:
    cdef Entry *entries
    cdef Child *children
    cdef uint32_t positions, room, written

    cdef uint64_t _bucket(self, uint64_t key) noexcept nogil
    cdef void expect(self, uint64_t key) noexcept nogil
    cdef Entry *find(self, uint64_t key) noexcept nogil
    @cython.locals(victim=uint64_t, slot=uint64_t)
    cdef void store(self, Entry *entry) noexcept nogil
    cdef void keep_children(self, Entry *entry, Child *children) noexcept nogil
    @cython.locals(age=uint32_t)
    cdef bint _has_children(self, Entry *entry) noexcept nogil
    cdef void update_child(self, Entry *entry, int index, Child *child) noexcept nogil
    cdef bint fetch_children(self, Entry *entry, Child *children) noexcept nogil
