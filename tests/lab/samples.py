"""4OFF files of our own, and a check of a model."""

import numpy as np

from game.lab.catalogue import specimen


def off_text(polytope, shift=0.0, scale=1.0):
    lines = [" ".join(map(repr, vertex)) for vertex in (polytope.vertices * scale + shift).tolist()]
    lines += [" ".join(map(str, (len(row), *row))) for row in (*polytope.faces, *polytope.cells)]
    counts = f"{len(polytope.vertices)} {len(polytope.faces)} 0 {len(polytope.cells)}"
    return "\n".join(["4OFF", counts, *lines, ""])


def enclosed_volume(corners):
    """Checks triangles as a slicer would, which joins corners that are equal as 32-bit numbers."""
    points = np.ascontiguousarray(corners.astype(np.float32).reshape(-1, 3) + 0)
    names = np.unique(points.view("V12"), return_inverse=True)[1].reshape(-1, 3)
    tails, heads = names.ravel(), np.roll(names, -1, axis=1).ravel()
    forward, backward = np.sort(tails * len(points) + heads), np.sort(heads * len(points) + tails)
    assert (tails != heads).all() and (np.diff(forward) > 0).all() and (forward == backward).all()
    return np.linalg.det(corners.astype(float)).sum() / 6


FIVE_CELL = off_text(specimen("5-cell").polytope)
