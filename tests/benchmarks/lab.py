"""The lab's frames in a double rotation, and the opening of a large file."""

import statistics

from game.controls.bindings import RawInput
from game.lab.catalogue import specimen
from game.space.products import duoprism, polygon
from game.storage.files import home, write_atomically
from game.storage.specimens import open_shape
from modes.lab import lab
from modes.launch import make_app
from tests.benchmarks.timing import offscreen, wall_ms
from tests.lab.samples import off_text

FRAMES = 60
SHAPES = ("tesseract", "120-cell", "600-cell", "hypersphere", "torus")


def measure(smoke):
    app = make_app(offscreen(smoke))

    def frame():
        app.tick(RawInput(), 1 / 30)
        app.display.finish()
        assert not app.screens[-1].still, "a shape at rest is not cut again"

    def median_frame():
        return f"{statistics.median(wall_ms(frame) for _ in range(2 if smoke else FRAMES)):.0f} ms"

    def open_file():
        app.go(lab(app.shell, open_shape(file)()))
        frame()

    for shape in map(specimen, SHAPES[: 1 if smoke else None]):
        app.go(lab(app.shell, shape))
        yield shape.title, median_frame()
    file = home() / "large.off"
    sides = (3, 4) if smoke else (120, 125)
    write_atomically(file, off_text(duoprism(*(polygon(count, 1) for count in sides))).encode())
    opening = wall_ms(open_file)
    yield "A file of 15,000 vertices", median_frame()
    yield "Opening that file", f"{opening / 1000:.1f} s"
    app.close()
