"""Cutting many polytopes at once."""

import numpy as np

from game.render.things.facets import sections_of
from game.space.frames import Pose, parse_turns
from game.space.regular import REGULAR, UNIT_BOX
from game.world.rigid import part_of


def test_polytopes_cut_together_have_the_sections_that_they_have_alone():
    pose, turned = Pose(np.zeros(4), np.eye(4)), parse_turns("xw=20,yz=40")
    placed = [
        (part_of(name, 1).polytope, np.array([n, 0, 3, 0.05 * n]), turned) for n, name in enumerate(REGULAR)
    ]
    # Boxes that miss the slice, and that have their first or last cell in it.
    placed[2:2] = [(UNIT_BOX, np.array([0, 2, 3, w]), np.eye(4)) for w in (4, 0.5, -0.5)]
    together = sections_of(placed, pose)
    assert [bool(len(cells)) for _, cells in together] == [number != 2 for number in range(len(placed))]
    for each, (rows, cells) in zip(placed, together, strict=True):
        [(rows_alone, cells_alone)] = sections_of([each], pose)
        assert np.array_equal(cells, cells_alone) and np.allclose(rows, rows_alone)
