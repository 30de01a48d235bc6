from math import pi

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from game.errors import BadInputError
from game.lab import models
from game.lab.catalogue import specimen
from game.lab.models import GROOVE, net_model, net_wire_frame_model, projection_model, section_model
from game.space.wire_frames import wire_frame
from tests.lab.samples import enclosed_volume


def components(count, tails, heads):
    return connected_components(coo_array((np.ones(len(tails)), (tails, heads)), (count, count)), False)[0]


def checked(mesh):
    """The volume, the pieces and the tunnels of a mesh, which must be a closed and oriented manifold."""
    volume = enclosed_volume(mesh.points[mesh.triangles])
    count = len(mesh.points)
    tails, heads, thirds = (np.roll(mesh.triangles, -shift, axis=1).ravel() for shift in range(3))
    # Round each point the triangles make one fan: each edge that leaves it leads on to the next.
    order = np.argsort(tails * count + heads)
    following = order[np.searchsorted((tails * count + heads)[order], tails * count + thirds)]
    assert components(len(tails), np.arange(len(tails)), following) == count
    pieces = components(count, tails, heads)
    return volume, pieces, pieces - (count - len(mesh.triangles) // 2) // 2


def test_a_rod_is_round_and_as_thick_as_was_asked():
    ends = np.array([[(0, 0, 0), (6, 8, 0.0)]])
    mesh = wire_frame(ends, 1, 2 / 3)
    along = np.clip(mesh.points @ (0.6, 0.8, 0), 0, 10)
    assert np.linalg.norm(mesh.points - along[:, None] * (0.6, 0.8, 0), axis=1) == approx(1, abs=0.07)
    assert checked(mesh) == (approx(pi * (10 + 4 / 3), rel=0.1), 1, 0)


@pytest.mark.parametrize("seed", range(10))
def test_a_tangle_of_rods_that_graze_each_other_is_still_a_manifold(seed):
    assert checked(wire_frame(np.random.default_rng(seed).uniform(0, 24, (40, 2, 3)), 1.5, 1))[0] > 0


def test_the_tesseracts_frame_is_one_piece_with_a_tunnel_for_each_loop_of_edges():
    model = projection_model(specimen("tesseract"), np.eye(4), 60)
    assert checked(model.mesh)[1:] == (1, 32 - 16 + 1)
    assert model.mesh.size == approx([60, 60, 60]) and "60 by 60 by 60 mm, with rods 2.8" in model.dimensions


@pytest.mark.parametrize(("name", "part", "mm"), [("tesseract", "vertex", 20), ("120-cell", "cell", 60)])
def test_edges_that_cross_or_coincide_fuse_into_one_printable_piece(name, part, mm):
    shape = specimen(name)
    model = projection_model(shape, shape.first_pose(part), mm)
    volume, pieces, tunnels = checked(model.mesh)
    assert pieces == 1 and tunnels > len(shape.polytope.edges) / 3
    assert model.rod_mm >= 1.2 and model.mesh.size.max() == approx(mm)
    assert 0 < volume < 0.15 * mm**3


def test_too_many_rods_are_refused(monkeypatch):
    monkeypatch.setattr(models, "MAX_ROD_LENGTH", 10)
    with pytest.raises(BadInputError, match="too dense"):
        projection_model(specimen("tesseract"), np.eye(4), 60)


def test_the_net_is_eight_grooved_cubes_in_one_piece():
    model = net_model(80)
    core = 1 - 2 * GROOVE
    assert checked(model.mesh) == (approx(8 * 20**3 * (core**3 + 6 * GROOVE * core**2)), 1, 0)
    assert model.mesh.size == approx([60, 80, 60])
    assert checked(net_wire_frame_model(0.5, 60).mesh)[1] == 1


def test_a_set_of_sections_keeps_one_scale_and_leaves_out_what_is_not_solid():
    shape = specimen("tesseract")
    slices = [shape.slice(shape.first_pose("vertex"), at) for at in (-1, -0.5, 0, 0.5, 1)]
    assert checked(section_model(slices).mesh) == (approx(1 / 3 + 4 / 3 + 1 / 3), 3, 0)
