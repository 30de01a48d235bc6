"""The projection that a section shares with the meshes that stand in it.

Their scene is the section as the eye sees it: the first three columns of `Pose.sees`, with x to the right,
y up and z ahead. The depth written is 1 - NEAR / z, of the first surface that is opaque or a mirror.
A vertex shader may use `p3d_ModelViewProjectionMatrix`, or `project` from projection.glsl.
"""

import math

from panda3d.core import PerspectiveLens

from game.engine.display import Viewport

NEAR = 0.04  # cells


def fit_camera(viewport: Viewport, fov: float, size: tuple[int, int]) -> None:
    """Give the viewport's camera, and its scene's `lens` input, the projection of a picture of `size`."""
    half_width = math.tan(math.radians(fov) / 2)
    half_height = half_width * size[1] / size[0]
    lens = PerspectiveLens()
    lens.set_fov(fov, math.degrees(2 * math.atan(half_height)))
    lens.set_near_far(NEAR, math.inf)
    viewport.camera.node().set_lens(lens)
    viewport.scene.set_shader_input("lens", (1 / half_width, 1 / half_height))
