"""The eight directions stay apart for the three common kinds of colour blindness."""

from itertools import combinations

import numpy as np
import pytest

from game.render.palette import COLOUR_BLIND, STANDARD
from game.space.axes import Face

# In linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_WHITE_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def lab(linear, vision):
    x, y, z = np.cbrt(TO_WHITE_XYZ @ np.clip(vision @ np.transpose(linear), 0.003, 1))
    return np.transpose([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("palette", [STANDARD, COLOUR_BLIND], ids=["standard", "colour-blind"])
def test_no_two_directions_merge(palette, vision):
    seen = lab([colour.linear for colour in palette.faces], VISIONS[vision])
    for one, other in combinations(Face, 2):
        assert np.linalg.norm(seen[one] - seen[other]) > 18, (one, other)
    assert (seen[1::2, 0] > seen[::2, 0] + 10).all()  # plus is the lighter
