"""Handing freed memory back to the system."""

import ctypes
import gc
import sys


def release_memory(in_cycles: bool) -> None:
    """Return freed memory to the system. glibc keeps it, in a heap for each thread, until it is asked.

    Python looks for cycles by the count of objects, so a world's few huge arrays could wait long for that.
    """
    if in_cycles:
        gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
