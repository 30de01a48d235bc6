"""What Panda3D has no call for, asked of OpenGL itself: writing part of a buffer texture, and flushing."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import CFUNCTYPE, c_ssize_t, c_uint, c_void_p
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from panda3d.core import CallbackNode, PythonCallbackObject, Texture

from game.engine.display import Display
from game.engine.gpu import texels

COPY_WRITE_BUFFER = 0x8F37  # a binding that Panda3D neither uses nor keeps track of
MERGE_GAP_WORDS = 2048  # words between two runs that cost less to send than a second call does
LIBRARIES = {"win32": "opengl32.dll", "darwin": "/System/Library/Frameworks/OpenGL.framework/OpenGL"}
BIND = CFUNCTYPE(None, c_uint, c_uint)
WRITE = CFUNCTYPE(None, c_uint, c_ssize_t, c_ssize_t, c_void_p)


class BufferCalls(NamedTuple):
    bind: Callable[[int, int], None]
    write: Callable[[int, int, int, int], None]


def _library() -> Any:
    """Panda3D leaves its context current on the main thread, so calls act on it."""
    try:
        return ctypes.CDLL(LIBRARIES.get(sys.platform, "libGL.so.1"))
    except OSError:
        return None


def flushing_node() -> CallbackNode:
    """Where it is drawn, the driver sets to work on what it has been given so far."""
    node = CallbackNode("flush")
    if library := _library():
        node.draw_callback = PythonCallbackObject(lambda _: library.glFlush())
    return node


@cache
def _opengl() -> BufferCalls | None:
    if not (library := _library()):
        return None
    bind, write = (_address(library, name) for name in ("glBindBuffer", "glBufferSubData"))
    return BufferCalls(BIND(bind), WRITE(write)) if bind and write else None


def _address(library: Any, name: str) -> int | None:
    """The library of Windows has only OpenGL 1.1, and asks the context's driver for the rest."""
    if sys.platform == "win32":
        library.wglGetProcAddress.restype = c_void_p
        return cast(int | None, library.wglGetProcAddress(name.encode()))
    return ctypes.cast(getattr(library, name), c_void_p).value


def update_texture(
    display: Display, texture: Texture, words: NDArray[np.uint32], starts: NDArray[np.int64], length: int
) -> None:
    """Send the ranges that have changed, as `upload_ranges` does; or if that cannot, all of `words`."""
    if not upload_ranges(display, texture, words, starts, length):
        texels(texture, np.uint32)[: words.size] = words.ravel()


def upload_ranges(
    display: Display, texture: Texture, words: NDArray[np.uint32], starts: NDArray[np.int64], length: int
) -> bool:
    """Send `length` of the flat `words` from each of the sorted `starts`, and say whether it could."""
    prepared = display.gsg.prepared_objects
    if texture.texture_type != Texture.TT_buffer_texture:
        return False
    if not texture.is_prepared(prepared) or texture.was_image_modified(prepared) or not (opengl := _opengl()):
        return False
    breaks = np.flatnonzero(np.diff(starts) > length + MERGE_GAP_WORDS)
    firsts, lasts = np.append(starts[:1], starts[breaks + 1]), np.append(starts[breaks], starts[-1:])
    address, size = words.ctypes.data, words.itemsize
    opengl.bind(COPY_WRITE_BUFFER, texture.prepare_now(0, prepared, display.gsg).get_native_buffer_id())
    for first, end in zip((size * firsts).tolist(), (size * (lasts + length)).tolist(), strict=True):
        opengl.write(COPY_WRITE_BUFFER, first, end - first, address + first)
    opengl.bind(COPY_WRITE_BUFFER, 0)
    return True
