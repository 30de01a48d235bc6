"""The process that `Warmup` starts: it fills the cache, and gives up when its input closes."""

import os
import sys
import threading


def end_with_parent() -> None:
    """On Windows, loading numpy or scipy hangs while a thread reads the standard input, so move the pipe."""
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)  # returns when the other end closes
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    end_with_parent()
    from game.physics.simulation import load_kernels

    load_kernels()
