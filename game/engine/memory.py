"""Handing freed memory back to the system."""

import ctypes
import gc
import platform


def give_back_memory(in_cycles: bool) -> None:
    """glibc keeps what a closed screen held, in a heap for each thread, until it is asked.

    Python looks for cycles by the count of objects, so a world's few huge arrays could wait long for that.
    """
    if in_cycles:
        gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
