"""Writing a mesh for a 3D printer or a modelling program."""

from pathlib import Path

import numpy as np

from game.space.meshes import Mesh
from game.storage.files import write_atomically

MODEL_FORMATS = (".stl", ".obj")
STL_TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def write_model(path: Path, mesh: Mesh) -> None:
    """Neither format has a unit, and printers take theirs for millimetres."""
    write_atomically(path, _obj(mesh) if path.suffix.lower() == ".obj" else _stl(mesh))


def _stl(mesh: Mesh) -> bytes:
    corners = mesh.points[mesh.triangles] + 0.0  # readers that compare bytes tell -0 from 0
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    records = np.zeros(len(corners), STL_TRIANGLE)
    records["corners"] = corners
    records["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
    return b"A model, from Anakata".ljust(80) + len(records).to_bytes(4, "little") + records.tobytes()


def _obj(mesh: Mesh) -> bytes:
    lines = ["# A model, from Anakata"]
    lines += [f"v {x:z.12g} {y:z.12g} {z:z.12g}" for x, y, z in mesh.points.tolist()]
    lines += [f"f {a} {b} {c}" for a, b, c in (mesh.triangles + 1).tolist()]
    return "\n".join([*lines, ""]).encode()
