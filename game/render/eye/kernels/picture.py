"""The picture on a 4D eye's retina. Importing this does not import numba."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SOLID_OPACITY = 0.9  # things have more, and no outline of the ground has as much


class Picture(NamedTuple):
    # [layer, column, row], from kata, the left and the bottom. Each is BGRA, multiplied by its opacity.
    texels: NDArray[np.uint32]
    # [all that shows or only the things, layer, first or end, column or row]
    bounds: NDArray[np.int64]
