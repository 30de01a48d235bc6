"""Models to print: sections, the wire frame of a projection, and the tesseract's net."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.errors import BadInputError
from game.lab.nets import net
from game.lab.perspective import EYE_4D, NET_EYE, in_perspective
from game.lab.specimens import LabShape, Slice
from game.space.axes import Matrix
from game.space.meshes import Mesh, side_by_side, voxel_boundary
from game.space.surfaces import surface
from game.space.wire_frames import wire_frame

USUAL_MM = 60
MIN_WIRE_FRAME_MM = 20
MIN_ROD_MM = 1.25  # a little over three lines from a printer's usual nozzle of 0.4 mm
ROD_SHARES = (1 / 64, 1 / 16)  # the least and the most that a rod's thickness is of the model's size
MAX_ROD_LENGTH = 2000  # of all the rods together, in model sizes; far short of this they fuse into a lump
MIN_VOXELS_ACROSS_MODEL = 100
MIN_VOXELS_ACROSS_ROD = 3
TILE_THICKNESS = 0.12  # of the shape's radius, for a flat section
GROOVE = 0.04  # of a cube's edge, which shows where one cube of the net meets the next


class Model(NamedTuple):
    mesh: Mesh
    rod_mm: float | None = None  # a wire frame's thickness

    @property
    def dimensions(self) -> str:
        """Its size in words, if it was made in millimetres."""
        box = " by ".join(f"{round(side, 1):g}" for side in self.mesh.size.tolist())
        return f"{box} mm, with rods {self.rod_mm:.1f} mm thick" if self.rod_mm else f"{box} mm"


def section_model(slices: Sequence[Slice], mm: float | None = None) -> Model:
    """The sections that are solid, side by side at one scale.

    Without `mm`, a lone one keeps the size and the place that the shape's file gives it.
    """
    meshes = [mesh for mesh in map(_section_mesh, slices) if mesh]
    if not meshes:
        first = slices[0]
        low, high = first.specimen.placed_range(first.pose)
        place = f"{first.specimen.hidden_axis} = {first.placed_offset:zg}"
        cause = (
            f"The cut at {place} leaves no solid" if len(slices) == 1 else "None of the cuts leaves a solid"
        )
        raise BadInputError(f"{cause}. Turned this way, the shape lies between {low:zg} and {high:zg}.")
    mesh = meshes[0] if len(slices) == 1 else side_by_side(meshes)
    return Model(mesh.scaled_to(mm) if mm else mesh)


def projection_model(shape: LabShape, pose: Matrix, mm: float) -> Model:
    """The shape's edges as the projection shows them, or the lines that are drawn on a curved shape."""
    edges = shape.curved.lines if shape.curved else shape.vertices[shape.polytope.edges]
    return _wire_frame_model(in_perspective(edges @ pose.T / shape.radius, EYE_4D), mm)


def net_wire_frame_model(opened: float, mm: float) -> Model:
    """The edges of the tesseract's net, in perspective, at any stage of unfolding."""
    squares = in_perspective(net(4, opened), NET_EYE)
    edges = np.stack([squares, np.roll(squares, 1, axis=2)], axis=3).reshape(-1, 2, 3)
    middles = edges.mean(axis=1).round(9) + 0.0
    return _wire_frame_model(edges[np.unique(middles, axis=0, return_index=True)[1]], mm)


def net_model(mm: float) -> Model:
    """The tesseract's eight cubes, unfolded. Each is 27 uneven voxels, less those along its edges."""
    middles = net(4, 1).mean(axis=(1, 2))[:, :3].round().astype(int)
    cubes = np.zeros(np.ptp(middles, axis=0) + 3, bool)
    cubes[tuple((middles - middles.min(axis=0) + 1).T)] = True
    grooved = (np.indices((3, 3, 3)) != 1).sum(axis=0) <= 1
    grid_points, triangles = voxel_boundary(np.kron(cubes, grooved).astype(bool))
    cube, step = np.divmod(grid_points, 3)
    return Model(Mesh(cube + np.array([0, GROOVE, 1 - GROOVE])[step], triangles).scaled_to(mm))


def _section_mesh(found: Slice) -> Mesh | None:
    shape = found.specimen
    points, triangles, _ = surface(found.section)
    if found.degenerate or not len(triangles):
        return None
    if shape.dimension == 3:
        return Mesh(points * (1, 1, TILE_THICKNESS * shape.radius), triangles)
    return Mesh(points + found.pose[:3] @ shape.middle, triangles)


def _wire_frame_model(edges: Matrix, mm: float) -> Model:
    if mm < MIN_WIRE_FRAME_MM:
        raise BadInputError(
            f"A wire frame of {mm:g} mm is too small to print. Make it {MIN_WIRE_FRAME_MM} mm or more."
        )
    size = np.ptp(edges, axis=(0, 1)).max()
    if not size > 0:
        raise BadInputError("The shape's edges have no length, so they make no wire frame.")
    length = np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1).sum() / size
    if length > MAX_ROD_LENGTH:
        raise BadInputError(
            f"The edges are too dense for a wire frame: end to end they are {length:,.0f} times as long as "
            f"the model, and the limit is {MAX_ROD_LENGTH:,}."
        )
    # The more rods there are the thinner they must be, so that all frames are about as open to the eye.
    rod_mm = max(MIN_ROD_MM, mm * float(np.clip(0.22 / length**0.5, *ROD_SHARES)))
    voxel = min(rod_mm / MIN_VOXELS_ACROSS_ROD, mm / MIN_VOXELS_ACROSS_MODEL)
    return Model(wire_frame(edges * ((mm - rod_mm) / size), rod_mm / 2, voxel).scaled_to(mm), rod_mm)
