import numpy as np
import pytest

from game.engine import entities, gpu
from game.engine.display import Pixels
from game.errors import NoGraphicsError

SOURCES = {
    "plain.vert": """uniform mat4 p3d_ModelViewProjectionMatrix; in vec4 p3d_Vertex, p3d_Color; out vec4 tone;
        void main() { gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex; tone = p3d_Color; }""",
    "plain.frag": "in vec4 tone; out vec4 result; void main() { result = tone; }",
    "broken.frag": "void main() { nonsense }",
}
RED, GREEN = (1, 0, 0, 1), (0, 1, 0, 1)
TRIANGLE = np.array([(-0.3, -0.3, 0), (0.3, -0.3, 0), (0, 0.4, 0)])


@pytest.fixture
def scene(display, monkeypatch):
    monkeypatch.setattr(gpu, "shader_source", lambda files, _: "#version 150\n" + SOURCES[files[0]])
    display.resize((320, 180))
    scene = entities.EntityScene(display, 10)
    scene.place(Pixels(100, 20, 200, 100))
    yield scene
    scene.close()


def colour_at(display, pixel):
    display.draw()
    return display.screenshot().getpixel(tuple(map(int, pixel)))


@pytest.mark.parametrize("fov", [0, 40])
def test_the_nearer_entity_shows_where_the_camera_projects_and_picks_it(display, scene, fov):
    shader = entities.load_shader(display, ["plain.vert"], ["plain.frag"], {})
    near, far = (
        scene.add(entities.make_mesh(size * TRIANGLE, colors=[colour] * 3), shader)
        for size, colour in ((1, RED), (9, GREEN))
    )
    near.position, far.position = (1, 0.5, -1), (1, 0.5, 1)
    scene.aim((0, 0, 0), np.eye(3), 4, fov)
    pixel = scene.project((1, 0.5, -1))
    assert pixel[0] > 220 and pixel[1] < 60
    assert colour_at(display, pixel) == (255, 0, 0)
    start, direction = scene.ray(pixel)
    assert np.cross((1, 0.5, -1) - start, direction) == pytest.approx(0, abs=1e-3)
    entities.update_mesh(near.model, ())
    assert colour_at(display, pixel) == (0, 255, 0)


def test_a_mistake_in_a_shader_is_an_error(display, scene):
    with pytest.raises(NoGraphicsError, match=r"broken\.frag"):
        entities.load_shader(display, ["plain.vert"], ["broken.frag"], {})
