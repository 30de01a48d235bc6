"""Brushes, strokes, selections, ghosts and fittings."""

import io
from dataclasses import replace

import numpy as np
import pytest

from game.errors import BadInputError
from game.roam.building import selection
from game.roam.building.builder import Builder, RefusedEditError
from game.roam.building.built_blocks import BuiltBlocks
from game.roam.building.fittings import ShutDoor, chamber_of, standing
from game.roam.building.outfitter import Outfitter
from game.roam.building.toolkit import BRUSHES, THINGS, BuildTool, Toolkit
from game.roam.chamber_run import ChamberRun
from game.roam.command import Command, OneShot
from game.roam.run import Run
from game.roam.things import those
from game.space.axes import Axis, Plane
from game.space.frames import Pose
from game.space.rotations import rotation
from game.world import stamps
from game.world.blocks import Block
from game.world.landscape import make_lakeland, make_plain
from game.world.scene import Sign
from game.world.stamps import KEEP, CellBox
from game.world.world_file import decode_world, encode_world
from tests.worlds import do, keep

AHEAD = (16, 1, 17, 16)  # the cell on the ground under the crosshair


@pytest.fixture
def tools():
    return Toolkit(Builder(Run(make_plain())))


def blocks_of(tools):
    return tools.builder.run.world.blocks


def stand(tools, *eye):
    run = tools.builder.run
    run.player.stand(Pose(np.array(eye, float), run.world.facing))


@pytest.mark.parametrize("tool", BRUSHES)
@pytest.mark.parametrize(("side", "distance"), [(0, 0), (1, 0), (-1, 9), (0, 4)])
def test_a_click_writes_what_the_preview_showed_and_is_one_step(tools, tool, side, distance):
    do(tools.builder.run, OneShot.NOCLIP)
    stand(tools, 16.5, 6.5, 4.5, 16.5)
    blocks_of(tools)[:, 0, :, 17] = Block.AIR
    tools.tool, tools.side, tools.distance = tool, side, distance
    before, whole = blocks_of(tools).copy(), CellBox((0, 0, 0, 0), blocks_of(tools).shape)
    shown = tools.plan(tools.aim()).over(whole)
    tools.place()
    assert np.array_equal(blocks_of(tools), np.where(shown == KEEP, before, shown))
    assert (blocks_of(tools) != before).any()
    tools.builder.undo()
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
    assert tools.builder.run.world.find(Block.WALL).tolist() == [[16, 8, 10, 16]]
    for _ in range(5):
        tools.reach_by(-1)
    assert tools.distance == 0


def test_painting_changes_blocks_and_adds_none_and_picking_takes_their_kind(tools):
    tools.tool, tools.painting, tools.block = BuildTool.BALL, True, Block.SLATE
    tools.place()
    assert set(tools.builder.run.world.find(Block.SLATE)[:, Axis.Y]) == {0}
    tools.block = Block.LAMP
    tools.pick_block()
    assert tools.block is Block.SLATE and tools.hotbar.count(Block.SLATE) == 1


def test_a_stroke_stays_in_its_layer_and_is_one_step(tools):
    run = tools.builder.run
    tools.place()
    for _ in range(40):
        run.step(Command((0, 0, -0.5, 1)))
        if tools.stroke_has_moved:
            tools.place(onward=True)
    built = run.world.find(Block.WALL)
    assert len(set(built[:, Axis.W])) > 1 and set(built[:, Axis.Y]) == {1}
    tools.builder.undo()
    assert not len(run.world.find(Block.WALL))
    tools.builder.redo()
    assert np.array_equal(run.world.find(Block.WALL), built)


@pytest.fixture
def chosen(tools):
    """An uneven box of random blocks, away from the player."""
    box = tools.builder.selection = CellBox((4, 1, 20, 8), (5, 2, 4, 3))
    blocks_of(tools)[box.window] = np.random.default_rng(1).choice([0, 1, 6, 13], box.size)
    return tools


CHANGES = {
    "fill": lambda builder: selection.fill(builder, Block.SAND),
    "hollow": lambda builder: selection.hollow(builder, Block.SAND),
    "replace": lambda builder: selection.replace(builder, Block.WOOD, Block.SAND),
    "mirror": lambda builder: selection.mirror(builder, Axis.W),
    "turn": lambda builder: selection.turn(builder, Plane.XW),
    "extrude": lambda builder: selection.extrude(builder, -3),
}


@pytest.mark.parametrize("name", CHANGES)
def test_each_change_of_a_selection_is_one_step(chosen, name):
    builder, before, box = chosen.builder, blocks_of(chosen).copy(), chosen.builder.selection
    CHANGES[name](builder)
    after, selected = blocks_of(chosen).copy(), builder.selection
    builder.undo()
    assert (after != before).any() and np.array_equal(blocks_of(chosen), before) and builder.selection == box
    builder.redo()
    assert np.array_equal(blocks_of(chosen), after) and builder.selection == selected


@pytest.mark.parametrize("plane", Plane)
def test_a_turn_follows_the_convention_and_four_come_back(chosen, plane):
    def centred():
        copied = selection.copy(chosen.builder)
        return np.argwhere(copied == Block.WOOD) - (np.array(copied.shape) - 1) / 2

    before, cells = blocks_of(chosen).copy(), centred()
    selection.turn(chosen.builder, plane)
    assert sorted(centred().tolist()) == sorted((cells @ rotation(plane, np.pi / 2).round().T).tolist())
    for _ in range(3):
        selection.turn(chosen.builder, plane)
    assert np.array_equal(blocks_of(chosen), before)


def test_a_turn_that_would_lose_blocks_is_refused(tools):
    tools.builder.selection = CellBox((0, 0, 0, 0), (1, 1, 9, 1))
    with pytest.raises(RefusedEditError, match="would not fit"):
        selection.turn(tools.builder, Plane.XZ)


def test_replacing_mirroring_and_extruding(chosen):
    builder, old = chosen.builder, selection.copy(chosen.builder)
    selection.replace(builder, Block.WOOD, Block.SAND)
    new = np.where(old == Block.WOOD, Block.SAND, old)
    selection.mirror(builder, Axis.Y)
    new = np.where(new == Block.LOWER_HALF, Block.UPPER_HALF, new)[:, ::-1]
    selection.extrude(builder, 2)
    selection.extrude(builder, -15)  # as far as the world goes
    assert np.array_equal(selection.copy(builder), new[..., [0] * 9 + [1] + [2] * 3])


def test_a_copy_is_pasted_turned_and_leaves_its_source(chosen):
    source = selection.copy(chosen.builder)
    selection.copy_to(chosen)
    chosen.take(BuildTool.PASTE)
    selection.turn_held(chosen, Plane.ZW)
    box = chosen.plan(chosen.aim()).box
    chosen.place()
    assert np.array_equal(blocks_of(chosen)[box.window], np.rot90(source, axes=(2, 3)))
    assert np.array_equal(selection.copy(chosen.builder), source)


def test_only_built_blocks_with_nothing_before_them_leave_ghosts():
    world = make_plain()
    world.blocks[5, 1, 5, 6:8] = world.blocks[6, 1, 5, 3] = world.blocks[7, 1, 5, 4:7] = Block.BRICK
    world.blocks[8, 1, 5, 6] = Block.STONE
    built = BuiltBlocks(world)
    world.blocks[9, 1, 5, 4] = Block.STONE
    ghosts = sorted((built.beside((5, 2, 2, 5), Axis.W) - 0.5).tolist())
    assert ghosts == [[5, 1, 5, 6], [6, 1, 5, 3], [9, 1, 5, 4]]


def test_a_houses_end_walls_do_not_fog_its_inside_but_show_from_beyond_it():
    world = make_plain()
    world.blocks[2:9, 0:5, 2:9, 3:8] = stamps.hollow((7, 5, 7, 5), Block.BRICK)
    world.blocks[4, 1, 4, 6] = Block.LAMP
    built = BuiltBlocks(world)
    assert (built.beside((5, 2, 5, 5), Axis.W) - 0.5).tolist() == [[4, 1, 4, 6]]
    assert len(built.beside((5, 2, 5, 8), Axis.W)) == 7 * 4 * 7


def put(tools, outfitter, tool, z=12.5):
    stand(tools, 16.5, 2.61, z, 16.5)
    tools.take(tool)
    outfitter.place()


@pytest.mark.parametrize("tool", THINGS)
def test_each_thing_is_placed_saved_removed_and_undone(tools, tool):
    builder, outfitter = tools.builder, Outfitter(tools)
    put(tools, outfitter, BuildTool.PLATE, z=2.5)
    count = len(builder.run.things)
    tools.distance = 4
    put(tools, outfitter, tool)
    keep(builder.run, 1 / 60, 0, 0, 0, 0)
    world = replace(builder.run.world, bodies=builder.run.bodies.as_they_are())
    chamber = chamber_of(decode_world(io.BytesIO(encode_world(world)), "w"))
    loose = [body for body in chamber.scene.bodies if not body.fixed]
    assert len(chamber.parts) + len(chamber.scene.signs) + len(loose) == 2
    for step, more in ((outfitter.remove, 0), (builder.undo, 1), (builder.undo, 0), (builder.redo, 1)):
        step()
        keep(builder.run, 1 / 60, 0, 0, 0, 0)
        assert len(builder.run.things) == count + more


def test_a_door_needs_its_plate_and_opens_for_it_in_play(tools):
    outfitter, world = Outfitter(tools), tools.builder.run.world
    with pytest.raises(BadInputError, match="red wire needs a plate"):
        put(tools, outfitter, BuildTool.DOOR)
    put(tools, outfitter, BuildTool.PLATE, z=9.5)
    put(tools, outfitter, BuildTool.DOOR)
    put(tools, outfitter, BuildTool.PRIZE, z=15.5)
    stand(tools, 16.5, 2.61, 9.5, 16.5)
    with pytest.raises(BadInputError, match="take it away last"):
        outfitter.remove()
    assert len(those(ShutDoor, tools.builder.run.things)) == 1 and not world.bodies

    def wins():
        keep(run := ChamberRun(chamber_of(world)), 4, 0, 0, 1, 0)
        return run.won

    assert wins()
    world.start = np.array([16.5, 2.61, 16.0, 16.5])  # past the plate
    assert not wins()


def test_a_part_that_has_lost_its_body_says_so():
    world = replace(make_plain(), fittings={"plate": [{"at": [1, 1, 1, 1], "body": "key"}]})
    (fitting,) = standing(world)
    assert isinstance(fitting.thing, Sign) and "no body is named 'key'" in fitting.thing.text


def test_a_room_goes_round_a_body_and_an_undo_lifts_one_clear(tools):
    builder, run, outfitter = tools.builder, tools.builder.run, Outfitter(tools)
    put(tools, outfitter, BuildTool.BODY)
    tools.take(BuildTool.ROOM)
    tools.place()
    builder.undo()
    builder.fill((16, 0, 17, 16), AHEAD, Block.AIR)
    keep(run, 0.35, 0, 0, 0, 0)
    assert run.bodies.live[0].at[Axis.Y] < 1
    builder.undo()
    assert run.bodies.live[0].at[Axis.Y] > 1.35
    with pytest.raises(RefusedEditError, match="body is in the way"):
        builder.fill(AHEAD, AHEAD, Block.WALL)


@pytest.mark.parametrize("seed", range(3))
def test_the_lakeland_changes_ahead_as_one_slides_and_nothing_stops_the_slide(seed):
    world = make_lakeland(seed)
    x, y, z, w = world.start.astype(int)
    assert (world.blocks[x, y - 2, z] == Block.GRASS).all() and not world.blocks[x, y - 1 :, z].any()
    here, there = (world.blocks[:, :, z:, place] for place in (w, w + 3))
    for kinds in ([Block.WATER], [Block.LEAVES, Block.BLOSSOM, Block.HEDGE], [Block.GRASS]):
        first, second = np.isin(here, kinds), np.isin(there, kinds)
        assert (first ^ second).sum() > 0.4 * (first | second).sum() > 0
