"""Handing freed memory back to the system."""

import ctypes
import gc
import sys


def give_back_memory(in_cycles: bool) -> None:
    """glibc keeps what a closed screen held, in a heap for each thread, until it is asked.

    Python looks for cycles by the count of objects, so a world's few huge arrays could wait long for that.
    """
    if in_cycles:
        gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
