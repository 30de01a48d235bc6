"""Times the lab's frames, and the opening of a large file: `python -m tests.benchmarks.lab [SHAPE ...]`."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from game.controls.bindings import RawInput
from game.engine.display import Display
from game.lab.catalogue import specimen
from game.space.products import duoprism, polygon
from game.storage.specimens import prepared
from modes.lab import lab
from modes.launch import make_app
from tests.lab.samples import off_text

SIZE = (1280, 720)
FRAMES = 60
SHAPES = ("tesseract", "120-cell", "600-cell", "hypersphere", "duocylinder", "torus")


def timed(work):
    """Milliseconds on the clock, and of all the processor's threads."""
    start, used = time.perf_counter(), time.process_time()
    work()
    return 1000 * (time.perf_counter() - start), 1000 * (time.process_time() - used)


def time_frames(app, name):
    def frame():
        app.tick(RawInput(), 1 / 30)
        app.display.finish()

    clock, used = zip(*[timed(frame) for _ in range(FRAMES + 5)][5:], strict=True)
    median = statistics.median
    print(
        f"{name:<28} median {median(clock):6.1f} ms   worst {max(clock):6.1f} ms   CPU {median(used):6.1f} ms"
    )


def main(folder):
    app = make_app(Display(SIZE, window=False))
    print(f"A frame of a double rotation at {SIZE[0]}x{SIZE[1]}, on {app.display.renderer}")
    for name in sys.argv[1:] or SHAPES:
        app.go(lab(app.shell, specimen(name)))
        time_frames(app, name)
    file = folder / "large.off"
    file.write_text(off_text(duoprism(polygon(120, 1), polygon(125, 1))))
    clock, used = timed(lambda: (app.go(lab(app.shell, prepared(file)())), app.tick(RawInput(), 0)))
    print(f"Opening a file of 15,000 vertices: {clock:.0f} ms, CPU {used:.0f} ms")
    time_frames(app, "that file")
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        main(Path(os.environ["ANAKATA_HOME"]))
