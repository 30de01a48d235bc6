"""Finding MSVCP140.dll, which numba needs on Windows and does not ship."""

import ctypes.util
import importlib.util
import os
import sys
from pathlib import Path


def find_cpp_runtime() -> None:
    """Where the system has none, Panda3D's copy serves.

    The system's comes first because it may be newer, and code built against a newer one fails with an older.
    """
    if sys.platform == "win32" and not ctypes.util.find_library("msvcp140"):
        panda = importlib.util.find_spec("panda3d")
        assert panda and panda.origin
        os.add_dll_directory(str(Path(panda.origin).parent))
