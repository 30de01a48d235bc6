"""Writing a surface for a 3D printer or a modelling program."""

from pathlib import Path

import numpy as np

from game.space.surfaces import Surface
from game.storage.files import write_atomically

MODEL_FORMATS = (".stl", ".obj")
STL_TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def write_model(path: Path, surface: Surface) -> None:
    """The coordinates are the section's own, and triangles run anticlockwise by the right-hand rule."""
    write_atomically(path, _obj(surface) if path.suffix.lower() == ".obj" else _stl(surface))


def _stl(surface: Surface) -> bytes:
    corners = surface.points[surface.triangles] + 0.0  # readers that compare bytes tell -0 from 0
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    records = np.zeros(len(corners), STL_TRIANGLE)
    records["corners"] = corners
    records["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
    return b"A section, from Anakata".ljust(80) + len(records).to_bytes(4, "little") + records.tobytes()


def _obj(surface: Surface) -> bytes:
    lines = ["# A section, from Anakata"]
    lines += [f"v {x:z.12g} {y:z.12g} {z:z.12g}" for x, y, z in surface.points.tolist()]
    lines += [f"f {a} {b} {c}" for a, b, c in (surface.triangles + 1).tolist()]
    return "\n".join([*lines, ""]).encode()
