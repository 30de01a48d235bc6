"""Brushes, strokes, selections, ghosts and parts."""

import io
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from game.errors import BadInputError
from game.formats.world_file import decode_world, encode_world
from game.roam.building import selection
from game.roam.building.builder import RefusedEditError
from game.roam.building.built_blocks import BuiltBlocks
from game.roam.building.edits import Redo, Undo
from game.roam.building.placer import EntityPlacer
from game.roam.building.toolkit import BRUSHES, ENTITY_TOOLS, BuildTool, Toolkit
from game.roam.command import Command, OneShot
from game.roam.entities.door import Door
from game.roam.entities.plate import Plate
from game.roam.entities.sign import Sign
from game.roam.run import Run
from game.space.axes import Axis, Plane
from game.space.frames import Pose
from game.space.rotations import rotation
from game.world import stamps
from game.world.blocks import Block
from game.world.entity import of_type
from game.world.plain import make_plain
from game.world.scene_keys import read_table
from game.world.stamps import KEEP, CellBox
from tests.worlds import do, fill, keep

AHEAD = (16, 1, 17, 16)  # the cell on the ground under the crosshair


@pytest.fixture
def tools():
    return Toolkit(Run(make_plain()))


def blocks_of(tools):
    return tools.run.scene.blocks.array


def stand(tools, *eye):
    run = tools.run
    run.player.stand(Pose(np.array(eye, float), run.scene.facing))


@pytest.mark.parametrize("tool", BRUSHES)
@pytest.mark.parametrize(("side", "distance"), [(0, 0), (1, 0), (-1, 9), (0, 4)])
def test_a_click_writes_what_the_preview_showed_and_is_one_step(tools, tool, side, distance):
    do(tools.run, OneShot.NOCLIP)
    stand(tools, 16.5, 6.5, 4.5, 16.5)
    blocks_of(tools)[:, 0, :, 17] = Block.AIR
    tools.tool, tools.side, tools.distance = tool, side, distance
    before, whole = blocks_of(tools).copy(), CellBox((0, 0, 0, 0), blocks_of(tools).shape)
    shown = tools.plan(tools.aim()).over(whole)
    tools.place()
    assert np.array_equal(blocks_of(tools), np.where(shown == KEEP, before, shown))
    assert (blocks_of(tools) != before).any()
    tools.run.do(Undo())
    assert np.array_equal(blocks_of(tools), before)


def test_a_ball_is_round_in_four_directions_and_a_cylinder_in_three():
    ball, cylinder = (shape((15,) * 4, Block.WALL) != KEEP for shape in (stamps.ball, stamps.cylinder))
    assert ball.sum() == pytest.approx(np.pi**2 / 2 * 7.5**4, rel=0.03)
    assert cylinder.sum() == pytest.approx(4 / 3 * np.pi * 7.5**3 * 15, rel=0.03)
    assert np.array_equal(ball, ball.swapaxes(0, 3)) and (cylinder == cylinder[:, :1]).all()


def test_mid_air_is_at_the_chosen_distance_and_ends_below_two(tools):
    stand(tools, 16.5, 10.2, 4.5, 16.5)
    for _ in range(3):
        tools.reach_by(1)
    tools.place()
    assert tools.run.scene.blocks.find(Block.WALL).tolist() == [[16, 8, 10, 16]]
    for _ in range(5):
        tools.reach_by(-1)
    assert tools.distance == 0


def test_painting_changes_blocks_and_adds_none_and_picking_takes_their_kind(tools):
    tools.tool, tools.painting, tools.block = BuildTool.BALL, True, Block.SLATE
    tools.place()
    assert set(tools.run.scene.blocks.find(Block.SLATE)[:, Axis.Y]) == {0}
    tools.block = Block.LAMP
    tools.pick_block()
    assert tools.block is Block.SLATE and tools.hotbar.count(Block.SLATE) == 1


def test_a_stroke_stays_in_its_layer_and_is_one_step(tools):
    run = tools.run
    tools.place()
    for _ in range(40):
        run.step(Command((0, 0, -0.5, 1)))
        if tools.stroke_has_moved:
            tools.place(onward=True)
    built = run.scene.blocks.find(Block.WALL)
    assert len(set(built[:, Axis.W])) > 1 and set(built[:, Axis.Y]) == {1}
    tools.run.do(Undo())
    assert not len(run.scene.blocks.find(Block.WALL))
    tools.run.do(Redo())
    assert np.array_equal(run.scene.blocks.find(Block.WALL), built)


@pytest.fixture
def chosen(tools):
    """An uneven box of random blocks, away from the player."""
    box = tools.run.builder.selection = CellBox((4, 1, 20, 8), (5, 2, 4, 3))
    blocks_of(tools)[box.window] = np.random.default_rng(1).choice([0, 1, 6, 13], box.size)
    return tools


CHANGES = {
    "fill": lambda run: selection.fill(run, Block.SAND),
    "hollow": lambda run: selection.hollow(run, Block.SAND),
    "replace": lambda run: selection.replace(run, Block.WOOD, Block.SAND),
    "mirror": lambda run: selection.mirror(run, Axis.W),
    "turn": lambda run: selection.turn(run, Plane.XW),
    "extrude": lambda run: selection.extrude(run, -3),
}


@pytest.mark.parametrize("name", CHANGES)
def test_each_change_of_a_selection_is_one_step(chosen, name):
    run, builder = chosen.run, chosen.run.builder
    before, box = blocks_of(chosen).copy(), chosen.run.builder.selection
    CHANGES[name](run)
    after, selected = blocks_of(chosen).copy(), builder.selection
    run.do(Undo())
    assert (after != before).any() and np.array_equal(blocks_of(chosen), before) and builder.selection == box
    run.do(Redo())
    assert np.array_equal(blocks_of(chosen), after) and builder.selection == selected


@pytest.mark.parametrize("plane", Plane)
def test_a_turn_follows_the_convention_and_four_come_back(chosen, plane):
    def centred():
        copied = selection.copy(chosen.run)
        return np.argwhere(copied == Block.WOOD) - (np.array(copied.shape) - 1) / 2

    before, cells = blocks_of(chosen).copy(), centred()
    selection.turn(chosen.run, plane)
    assert sorted(centred().tolist()) == sorted((cells @ rotation(plane, np.pi / 2).round().T).tolist())
    for _ in range(3):
        selection.turn(chosen.run, plane)
    assert np.array_equal(blocks_of(chosen), before)


@pytest.mark.parametrize("plane", [plane for plane in Plane if Axis.Y in plane.value])
@pytest.mark.parametrize("held", [False, True])
def test_two_turns_upside_down_flip_half_blocks_as_mirrors_do(chosen, plane, held):
    expected = np.flip(selection.copy(chosen.run), plane.value)
    expected = np.where(expected == Block.LOWER_HALF, Block.UPPER_HALF, expected)
    if held:
        selection.copy_to(chosen)
        chosen.take(BuildTool.PASTE)
    selection.turn_held(chosen, plane)
    selection.turn_held(chosen, plane)
    if not held:  # the turn that flipped them is undone and made again
        chosen.run.do(Undo())
        assert Block.UPPER_HALF not in selection.copy(chosen.run)
        selection.turn_held(chosen, plane)
    assert np.array_equal(chosen.clipboard if held else selection.copy(chosen.run), expected)


def test_turning_upside_down_by_way_of_two_planes_flips_half_blocks(chosen):
    for plane in (Plane.XY, Plane.XW, Plane.YW):  # up goes to -x, then to -w, and then back to +y
        selection.turn(chosen.run, plane)
    assert Block.UPPER_HALF not in selection.copy(chosen.run)
    for plane in (Plane.XY, Plane.XZ, Plane.XZ, Plane.XZ, Plane.YZ):
        selection.turn(chosen.run, plane)
    assert Block.LOWER_HALF not in selection.copy(chosen.run)


def test_a_turn_that_would_lose_blocks_is_refused(tools):
    tools.run.builder.selection = CellBox((0, 0, 0, 0), (1, 1, 9, 1))
    with pytest.raises(RefusedEditError, match="would not fit"):
        selection.turn(tools.run, Plane.XZ)


def test_replacing_mirroring_and_extruding(chosen):
    run, old = chosen.run, selection.copy(chosen.run)
    selection.replace(run, Block.WOOD, Block.SAND)
    new = np.where(old == Block.WOOD, Block.SAND, old)
    selection.mirror(run, Axis.Y)
    new = np.where(new == Block.LOWER_HALF, Block.UPPER_HALF, new)[:, ::-1]
    selection.extrude(run, 2)
    selection.extrude(run, -15)  # as far as the world goes
    assert np.array_equal(selection.copy(run), new[..., [0] * 9 + [1] + [2] * 3])


def test_a_copy_is_pasted_turned_and_leaves_its_source(chosen):
    source = selection.copy(chosen.run)
    selection.copy_to(chosen)
    chosen.take(BuildTool.PASTE)
    selection.turn_held(chosen, Plane.ZW)
    box = chosen.plan(chosen.aim()).box
    chosen.place()
    assert np.array_equal(blocks_of(chosen)[box.window], np.rot90(source, axes=(2, 3)))
    assert np.array_equal(selection.copy(chosen.run), source)


def test_only_built_blocks_with_nothing_before_them_leave_ghosts():
    world = make_plain()
    world.blocks.array[5, 1, 5, 6:8] = world.blocks.array[6, 1, 5, 3] = world.blocks.array[7, 1, 5, 4:7] = (
        Block.BRICK
    )
    world.blocks.array[8, 1, 5, 6] = Block.STONE
    built = BuiltBlocks(world)
    world.blocks.array[9, 1, 5, 4] = Block.STONE
    ghosts = sorted((built.beside((5, 2, 2, 5), Axis.W) - 0.5).tolist())
    assert ghosts == [[5, 1, 5, 6], [6, 1, 5, 3], [9, 1, 5, 4]]


def test_a_houses_end_walls_do_not_fog_its_inside_but_show_from_beyond_it():
    world = make_plain()
    world.blocks.array[2:9, 0:5, 2:9, 3:8] = stamps.hollow((7, 5, 7, 5), Block.BRICK)
    world.blocks.array[4, 1, 4, 6] = Block.LAMP
    built = BuiltBlocks(world)
    assert (built.beside((5, 2, 5, 5), Axis.W) - 0.5).tolist() == [[4, 1, 4, 6]]
    assert len(built.beside((5, 2, 5, 8), Axis.W)) == 7 * 4 * 7


def put(tools, placer, tool, z=12.5):
    stand(tools, 16.5, 2.61, z, 16.5)
    tools.take(tool)
    placer.place()


@pytest.mark.parametrize("tool", ENTITY_TOOLS)
def test_each_thing_is_placed_saved_removed_and_undone(tools, tool):
    run, placer = tools.run, EntityPlacer(tools)
    put(tools, placer, BuildTool.PLATE, z=2.5)
    tools.distance = 4
    put(tools, placer, tool)
    keep(run, 1 / 60, 0, 0, 0, 0)
    world = replace(run.scene, bodies=run.bodies.as_they_are())
    chamber = decode_world(io.BytesIO(encode_world(world)), "w")
    assert len(chamber.entities) + len(chamber.bodies) == 2
    undo, redo = partial(run.do, Undo()), partial(run.do, Redo())
    for step, more in ((placer.remove, 0), (undo, 1), (undo, 0), (redo, 1)):
        step()
        keep(run, 1 / 60, 0, 0, 0, 0)
        assert len([each for each in run.entities if not getattr(each, "owner", None)]) == 1 + more


def test_a_door_needs_its_plate_and_opens_for_it_in_play(tools):
    placer, world = EntityPlacer(tools), tools.run.scene
    with pytest.raises(BadInputError, match="red wire needs a plate"):
        put(tools, placer, BuildTool.DOOR)
    put(tools, placer, BuildTool.PLATE, z=9.5)
    put(tools, placer, BuildTool.DOOR)
    put(tools, placer, BuildTool.PRIZE, z=15.5)
    stand(tools, 16.5, 2.61, 9.5, 16.5)
    with pytest.raises(BadInputError, match="take it away last"):
        placer.remove()
    assert len(of_type(Door, tools.run.entities)) == 1 and not world.bodies

    def wins():
        keep(run := Run(world), 4, 0, 0, 1, 0)
        return run.chamber.won

    assert wins()
    world.start = np.array([16.5, 2.61, 16.0, 16.5])  # past the plate
    assert not wins()


def test_a_part_that_has_lost_its_body_says_so():
    plate = Plate.of(read_table({"at": [1, 1, 1, 1], "body": "key"}, Plate.KEYS))
    world = replace(make_plain(), entities=(plate,))
    (sign,) = Run(world, building=True).entities
    assert isinstance(sign, Sign) and "no body is named 'key'" in sign.text
    with pytest.raises(BadInputError, match="no body is named 'key'"):
        Run(world)


def test_a_room_goes_round_a_body_and_an_undo_lifts_one_clear(tools):
    run, placer = tools.run, EntityPlacer(tools)
    put(tools, placer, BuildTool.BODY)
    tools.take(BuildTool.ROOM)
    tools.place()
    run.do(Undo())
    fill(run, (16, 0, 17, 16), AHEAD, Block.AIR)
    keep(run, 0.35, 0, 0, 0, 0)
    assert run.bodies.live[0].at[Axis.Y] < 1
    run.do(Undo())
    assert run.bodies.live[0].at[Axis.Y] > 1.35
    with pytest.raises(RefusedEditError, match="body is in the way"):
        fill(run, AHEAD, AHEAD, Block.WALL)


def test_a_dug_doorway_is_not_glazed_by_the_wall_beside_it():
    world = make_plain()
    world.blocks.array[2:9, 1:5, 6, 3:8] = Block.BRICK
    world.blocks.array[4:6, 1:3, 6, 5] = Block.AIR
    assert not len(BuiltBlocks(world).beside((5, 2, 2, 5), Axis.W))
