import numpy as np
import pytest
from panda3d.core import CardMaker, Shader

from game.engine import gpu
from game.render.section.packed import PackedWorld
from game.render.section.projection import NEAR
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from tests.render.reference import nearest, pixel_rays
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("each_backend")

SIZE, FOV, AHEAD = (320, 180), 70, 6.0
PLACES = {
    "matrix": "p3d_ModelViewProjectionMatrix * p3d_Vertex",
    "project": "project((p3d_ModelMatrix * p3d_Vertex).xyz)",
}


def green_card(place):
    """Square to the eye, over the right half of the picture up to 2 cells above its middle."""
    maker = CardMaker("card")
    maker.set_frame((0, -9, AHEAD), (9, -9, AHEAD), (9, 2, AHEAD), (0, 2, AHEAD))
    vertex = gpu.shader_source(["common/projection.glsl"], {"NEAR": NEAR}) + (
        "uniform mat4 p3d_ModelViewProjectionMatrix, p3d_ModelMatrix; in vec4 p3d_Vertex;"
        f"void main() {{ gl_Position = {place}; }}"
    )
    fragment = "#version 150\nout vec4 result; void main() { result = vec4(0, 1, 0, 1); }"
    return maker.generate(), Shader.make(Shader.SL_GLSL, vertex, fragment)


@pytest.mark.parametrize(("place", "scale"), [("matrix", 1), ("project", 1), ("matrix", 0.5)])
def test_a_mesh_shows_through_glass_but_not_through_walls_or_mirrors(display, place, scale):
    world = room(7)
    world.blocks.array[5, 4, 4], world.blocks.array[5, 3, 4], world.blocks.array[5, 5, 4] = (
        Block.GLASS,
        Block.MIRROR,
        Block.WALL,
    )
    pose = Pose(np.array([4.3, 4.4, 1.2, 4.5]), parse_turns("xz=-12,xw=9"))
    display.resize(SIZE)
    view = SectionView(display, Volume(display, PackedWorld(world)), depth=True)
    card, shader = green_card(PLACES[place])
    card = view.scene.attach_new_node(card)
    card.set_shader(shader)
    card.set_two_sided(True)
    view.draw(ViewState(pose, FOV), scale=scale)
    display.draw()
    view.close()
    shown = (np.abs(np.asarray(display.screenshot(), int) - (0, 255, 0)).max(-1) < 70)[2::4, 2::4]

    rays = pixel_rays(pose.frame, FOV, SIZE).reshape(180, 320, 4)[2::4, 2::4].reshape(-1, 4)
    right, up, forward, _ = (rays @ pose.frame).T
    on_card = (right > 0) & (up / forward * AHEAD < 2)
    clear = nearest(world, np.tile(pose.eye, (len(rays), 1)), rays)[0] * forward > AHEAD
    assert (on_card & clear).mean() > 0.05 and (on_card & ~clear).mean() > 0.05
    assert np.mean(shown.ravel() == (on_card & clear)) > (0.999 if scale == 1 else 0.98)
