"""The sizes of the land and its chunks, on which saves depend. Importing this does not import numba."""

SIDE = 16  # columns along each of x, z and w, in a chunk
HEIGHT = 128  # cells
LEVELS = 3  # of detail: a column of level n is 2**n cells wide
EXTENT = 1_000_000_000  # cells each way from 0 along x, z and w
CHUNK_SHAPE = (SIDE, SIDE, SIDE, HEIGHT)  # x, z, w and y. Saves count a chunk's cells in this order.

ChunkKey = tuple[int, int, int]  # x, z and w, in chunks of its level
