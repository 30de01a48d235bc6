"""Writing part of a buffer texture. Panda3D can only upload a whole one, so this asks OpenGL itself."""

import ctypes
import sys
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Texture

from game.engine.display import Display

COPY_WRITE_BUFFER = 0x8F37  # a binding that Panda3D neither uses nor keeps track of
GAP = 2048  # words between two runs that cost less to send than a second call does


@cache
def _opengl() -> Any:
    """Only where this has been tried. Elsewhere the whole texture goes up."""
    if sys.platform != "linux":
        return None
    try:
        library = ctypes.CDLL("libGL.so.1")
    except OSError:
        return None
    library.glBufferSubData.argtypes = (ctypes.c_uint, ctypes.c_ssize_t, ctypes.c_ssize_t, ctypes.c_void_p)
    return library


def write_runs(
    display: Display, texture: Texture, words: NDArray[np.uint32], starts: NDArray[np.int64], length: int
) -> bool:
    """Send `length` of the flat `words` from each of the sorted `starts`, and say whether it could."""
    opengl, prepared = _opengl(), display.gsg.prepared_objects
    if not opengl or texture.texture_type != Texture.TT_buffer_texture:
        return False
    if not texture.is_prepared(prepared) or texture.was_image_modified(prepared):
        return False
    breaks = np.flatnonzero(np.diff(starts) > length + GAP)
    firsts, lasts = np.append(starts[:1], starts[breaks + 1]), np.append(starts[breaks], starts[-1:])
    address, size = words.ctypes.data, words.itemsize
    opengl.glBindBuffer(
        COPY_WRITE_BUFFER, texture.prepare_now(0, prepared, display.gsg).get_native_buffer_id()
    )
    for first, end in zip((size * firsts).tolist(), (size * (lasts + length)).tolist(), strict=True):
        opengl.glBufferSubData(COPY_WRITE_BUFFER, first, end - first, address + first)
    opengl.glBindBuffer(COPY_WRITE_BUFFER, 0)
    return True
