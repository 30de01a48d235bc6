import numpy as np
import pytest
from scipy.spatial import ConvexHull

from game.render.palette import STANDARD, Colour
from game.render.things.drawables import Solid
from game.render.things.facets import cell_colours, projection_of
from game.render.things.ghosts import MAX_GHOSTS, ghost_opacities
from game.render.things.pieces import pieces_of
from game.render.things.surroundings import floors_under
from game.space.frames import Pose, parse_turns
from game.space.regular import REGULAR, UNIT_BOX, regular
from game.world.blocks import Block
from game.world.rigid import part_of
from game.world.shapes import Box
from tests.worlds import any_frame, yard

HERE = Pose(np.zeros(4), np.eye(4))


@pytest.mark.parametrize("name", REGULAR)
@pytest.mark.parametrize("frame", [np.eye(4), any_frame(np.random.default_rng(1))])
def test_a_ghost_is_the_hull_of_the_flattened_vertices(name, frame):
    polytope = regular(name)
    rows = projection_of(polytope, np.array([0, 0, 0, 3]), frame, HERE).reshape(-1, 5, 4)
    assert np.abs(rows[..., 3]).max() < 1e-9 and (np.vecdot(rows[:, 0], rows[:, 3]) > 0).all()
    volume = np.abs(np.linalg.det(rows[:, :3, :3])).sum() / 6
    assert volume == pytest.approx(ConvexHull((polytope.vertices @ frame.T)[:, :3]).volume, 1e-3)


def test_a_box_has_the_colours_of_the_directions():
    assert cell_colours(UNIT_BOX, None, STANDARD) == pytest.approx(
        np.array([c.linear for c in STANDARD.faces])
    )


@pytest.mark.parametrize("name", REGULAR)
@pytest.mark.parametrize("colour", [None, Colour(0.8, 0.2, 0.1), Colour(0, 0, 0)])
def test_no_two_cells_have_one_colour(name, colour):
    colours = cell_colours(regular(name), colour, STANDARD)
    assert len(np.unique(colours, axis=0)) == len(colours)


def test_a_crowd_leaves_few_ghosts_and_they_change_gradually():
    parts = (part_of("ball", 0.5),)
    solids = [Solid(parts, at) for at in np.random.default_rng(0).uniform(-4, 4, (100, 4))]
    poses = [Pose(np.array([w, 0, 0, w]), np.eye(4)) for w in np.arange(0, 1, 0.004)]
    strengths = np.array([ghost_opacities(solids, pieces_of(solids), pose)[0] for pose in poses])
    assert np.count_nonzero(strengths, axis=1).max() == MAX_GHOSTS
    assert np.abs(np.diff(strengths, axis=0)).max() < 0.3


def test_the_floor_is_the_nearest_block_or_fixed_box():
    ramp = Box(np.array([8.0, 2, 8, 8]), np.array([2, 0.1, 1, 1]), axes=parse_turns("xy=30"))
    world = yard(shapes=(ramp,))
    world.blocks.array[2, 1, 2, 2] = Block.LOWER_HALF
    points = np.array([[4.5, 3, 4.5, 4.5], [2.5, 3, 2.5, 2.5], [8, 4, 8, 8], [-3, 3, 0, 0]])
    drops, normals, on_blocks = floors_under(world, points)
    assert drops == pytest.approx([2, 1.5, 2 - 0.1 / np.cos(np.pi / 6), np.inf])
    assert normals[2] == pytest.approx(ramp.axes[:, 1]) and on_blocks[:3].tolist() == [True, True, False]


def test_a_ghost_within_or_behind_a_section_has_no_label():
    parts = (part_of("ball", 1),)
    places = [(0, 0, 4, 0), (0, 0, 4, 1), (0, 0, 6, 2), (3, 0, 6, -3)]
    solids = [Solid(parts, np.array(at, float)) for at in places]
    strengths, ghosts = ghost_opacities(solids, pieces_of(solids), HERE)
    assert np.sign(strengths).tolist() == [0, 0, 1, -1]
    assert [ghost.offset for ghost in ghosts] == [-3]
