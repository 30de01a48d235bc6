"""Every shader that any test compiles is validated when the display closes. These add the rarer options."""

import itertools

import pytest

from game.engine import gpu
from game.render.section import shaders
from game.render.section.packed import PackedWorld
from game.render.section.polygons import Batch, Finish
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


@pytest.mark.parametrize("buffered", [True, False])
def test_the_section_is_glsl_150_across_its_options(display, monkeypatch, buffered):
    if not buffered:
        monkeypatch.setattr(gpu, "buffer_limit", lambda _: 4096)
    worlds = [make_maze(MazeRecipe((1, 2, 1, 1), 0, style)) for style in (MazeStyle.GLASS, MazeStyle.MIRRORS)]
    recipes = []
    for world in [*worlds, sight("turned-mirror")]:
        volume = Volume(display, PackedWorld(world))
        for options in itertools.product([True, False], repeat=4):
            if sum(options) in (0, 3, 4):  # none, all, and each left out
                style = shaders.Style(*options)
                recipes += [shaders.tracer(volume, style, variant) for variant in shaders.Tracer]
                sorts = {
                    sort for quality in Quality for sort in shaders.plane_sorts(True, True, True, quality)
                }
                if not shaders.has_friezes(volume):
                    sorts = {sort & ~shaders.Sort.BANDED for sort in sorts}
                if world.shapes:
                    recipes += [
                        shaders.polygons(volume, style, Batch(finish, round))
                        for finish in Finish
                        for round in (True, False)
                    ]
                recipes += [
                    *(shaders.survey(volume, style, variant) for variant in shaders.Survey),
                    *(shaders.plane(volume, style, sort) for sort in sorts),
                ]
        volume.close()
    sources = [[gpu.shader_source(files, defines) for files in stages] for *stages, defines in recipes]
    assert len(sources) > 100 and faults(sources) == ""
