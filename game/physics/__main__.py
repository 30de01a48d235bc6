"""The process that `Warmup` starts: it fills the cache, and gives up when its input closes."""

import os
import sys
import threading


def _end_with_parent() -> None:
    os.read(0, 1)  # returns when the other end of the pipe closes
    os._exit(0)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from game.physics.simulation import load_kernels

    load_kernels()
