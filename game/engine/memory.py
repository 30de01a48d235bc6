"""Handing freed memory back to the system."""

import ctypes
import platform


def give_back_memory() -> None:
    """glibc keeps what a closed world held, in a heap for each thread, until it is asked."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
