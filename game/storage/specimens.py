"""Finding the shape that was asked for: in a 4OFF file, or by name."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.lab.catalogue import shape_name, specimen
from game.lab.specimens import LabShape
from game.storage.scenes import read_polytope

SHAPE_FILES = (".off", ".4off")


def open_shape(source: Path) -> Callable[[], LabShape]:
    """Whatever is wrong with `source` is raised at once. The function that is returned does the slow rest."""
    if source.suffix.lower() in SHAPE_FILES or len(source.parts) > 1 or os.path.isfile(source):  # noqa: PTH113
        return partial(LabShape.of, source.stem, read_polytope(source))
    return partial(specimen, shape_name(str(source)))
