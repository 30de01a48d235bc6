"""The solid textures: every slice of one shows its material, and the shader reads what was made."""

import numpy as np
import pytest

from game.engine import entities
from game.engine.entities import EntityScene
from game.render.section.raycaster import FULLSCREEN_TRIANGLE
from game.render.textures import texture_inputs
from game.render.textures.atlas import texture_atlas
from game.render.textures.pictures import block_picture
from game.space.axes import Face
from game.world.blocks import MATERIALS, Block


def roots(block, face):
    """[deep, up, along, channel]"""
    atlas = texture_atlas()
    return atlas.texels[atlas.layers[block, face], ..., None].view(np.uint8)[..., :3].astype(float)


def test_there_are_sixty_materials_to_build_with_and_room_for_their_layers():
    assert len(MATERIALS) >= 60 and len(texture_atlas().texels) <= 256


def test_each_direction_has_its_own_pattern():
    patterns = np.array([roots(Block.WALL, face)[..., 1].ravel() for face in Face])
    likeness = np.abs(np.corrcoef(patterns) - np.eye(8))
    assert likeness.max() < 0.5
    assert texture_atlas().layers[Block.WALL].tolist() == list(Face)  # as the section's shader takes them


def test_no_slice_of_a_floor_or_upright_slice_of_a_wall_lies_wholly_in_a_joint():
    for block in MATERIALS:
        for face, across in ((Face.PLUS_Y, (0, 1, 2)), (Face.PLUS_Z, (0, 2))):
            texels = roots(block, face).mean(axis=-1)
            for axis in across:
                slices = np.moveaxis(texels, axis, 0).mean(axis=(1, 2))
                assert np.abs(slices / texels.mean() - 1).max() < 0.16, (block, face, axis)


def test_grass_has_a_ragged_fringe_over_soil():
    side = roots(Block.GRASS, Face.ANA)
    green = side[..., 1] > side[..., 0]
    assert green[:, 15].all() and not green[:, :7].any()
    assert all(len(set(depths)) > 2 for depths in green[:, :16].sum(axis=1))


def test_every_block_has_a_picture_of_its_own():
    pictures = [block_picture(block) for block in Block if block is not Block.AIR]
    assert all(picture.mode == "RGBA" and picture.size == (48, 48) for picture in pictures)
    assert all(picture.getpixel((0, 0))[3] == 0 and picture.getbbox() for picture in pictures)
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)


PROBE = """
out vec4 result;
void main() {
    // Two cells of an x face, with z across and y up, an even number of cells from the origin.
    vec2 place = gl_FragCoord.xy / 16.0 - 6.0;
    vec4 position = vec4(3, place.y, place.x, 100.0 + 5.5 / 16.0);
    result = vec4(sqrt(solidAlbedo(textureLayer(BLOCK, 1), 0, position)), 1);
}
"""


@pytest.mark.parametrize("buffered", [True, False])
def test_the_shader_reads_the_texels_that_were_made(display, tmp_path, buffered):
    display.resize((32, 32))
    (probe := tmp_path / "probe.frag").write_text(PROBE)
    defines = {"BUFFERED": int(buffered), "BLOCK": int(Block.BRICK)}
    shader = entities.load_shader(
        display, ["common/fullscreen.vert"], ["common/textures.glsl", str(probe)], defines
    )
    scene = EntityScene(display, 0, depth=False)
    scene.add(entities.make_mesh(FULLSCREEN_TRIANGLE), shader)
    scene.root.set_shader_inputs(**texture_inputs(display, buffered))
    display.draw()
    picture = np.asarray(display.screenshot())
    scene.close()
    assert np.array_equal(picture[::-1], roots(Block.BRICK, Face.PLUS_X)[5])
