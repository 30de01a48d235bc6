"""The projection that a section shares with the meshes that stand in it.

Their scene is the section as the eye sees it: the first three columns of `Pose.to_view`, with x to the right,
y up and z ahead. The depth written is 1 - NEAR / z, of the first surface that is opaque or a mirror.
A vertex shader may use `p3d_ModelViewProjectionMatrix`, or `project` from common/projection.glsl.
"""

import math
from typing import Any

from panda3d.core import PerspectiveLens

from game.engine.entities import EntityScene

NEAR = 0.04  # cells


def fit_camera(scene: EntityScene, fov: float, size: tuple[int, int]) -> None:
    """Give the scene's camera, and its `lens` input, the projection of a picture of `size`."""
    half_width = math.tan(math.radians(fov) / 2)
    half_height = half_width * size[1] / size[0]
    lens = PerspectiveLens()
    lens.set_fov(fov, math.degrees(2 * math.atan(half_height)))
    lens.set_near_far(NEAR, math.inf)
    camera: Any = scene.root.find("camera").node()
    camera.set_lens(lens)
    scene.root.set_shader_input("lens", (1 / half_width, 1 / half_height))
