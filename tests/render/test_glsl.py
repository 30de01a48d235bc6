"""Every shader that any test compiles is validated when the display closes. These add the rarer options."""

import itertools

import pytest

from game.engine import gpu
from game.render.section import shaders
from game.render.section.packed import PackedWorld
from game.render.section.software import shaders as tiled
from game.render.section.software.polygons import Batch, Finish
from game.render.section.state import Quality
from game.render.section.volume import Volume
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from tests.glsl import faults
from tests.worlds import sight


def test_the_validator_refuses_what_came_after_glsl_150():
    vertex = "#version 150\nvoid main() { gl_Position = vec4(0); }"
    fragment = "#version 150\nout vec4 colour; void main() { colour = vec4(%s); }"
    assert faults([(vertex, fragment % "1")]) == "" and "ERROR" in faults(
        [(vertex, fragment % "bitCount(3)")]
    )


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("#define A 0\n#if A\n#elif A == B\n#endif", "B is not defined"),
        ("#define A True\n#if A\n#endif", "True is not defined"),
        ("flat out mat4 a, b;\nout vec2 c[7], d;", "16 vectors"),
        (
            f"uniform sampler2D {', '.join('abcdefghijklmnop')};\nuniform usamplerBuffer q;",
            "too many samplers",
        ),
    ],
)
def test_what_only_mesa_would_forgive_is_refused(lines, fault):
    vertex = f"#version 150\n{lines}\nvoid main() {{ gl_Position = vec4(0); }}"
    assert fault in faults([(vertex, "#version 150\nvoid main() {}")])


def every_program(volume, options):
    for variant in shaders.Variant:
        yield shaders.section_program(volume, options, variant)
        yield tiled.mixed_program(volume, options, variant, without_shapes=False)
    for survey in tiled.Survey:
        yield tiled.survey_program(volume, options, survey)
    yield tiled.sky_program(volume, options)
    friezes = shaders.has_friezes(volume)
    for tile_class in {
        each for quality in Quality for each in tiled.plane_passes(friezes, True, True, quality)
    }:
        yield tiled.plane_program(volume, options, tile_class)
    if volume.packed.scene.shapes:
        yield tiled.mixed_program(volume, options, shaders.Variant.AS_LOADED, without_shapes=True)
        for batch in itertools.product(Finish, [True, False]):
            yield tiled.polygon_program(volume, options, Batch(*batch))


@pytest.mark.parametrize("buffered", [True, False])
def test_the_section_is_glsl_150_across_its_options(display, monkeypatch, buffered):
    if not buffered:
        monkeypatch.setattr(gpu, "buffer_limit", lambda _: 4096)
    worlds = [make_maze(MazeRecipe((1, 2, 1, 1), 0, style)) for style in (MazeStyle.GLASS, MazeStyle.MIRRORS)]
    recipes = []
    for world in [*worlds, sight("turned-mirror")]:
        volume = Volume(display, PackedWorld(world))
        for choices in itertools.product([True, False], repeat=3):
            if sum(choices) != 1:  # none, all, and each left out
                recipes += every_program(volume, shaders.Options(*choices))
        volume.close()
    sources = [[gpu.shader_source(files, defines) for files in stages] for *stages, defines in recipes]
    assert len(sources) > 100 and faults(sources) == ""
