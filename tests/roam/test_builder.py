import io

import numpy as np
import pytest

from game.formats.world_file import decode_world, encode_world
from game.roam.building.builder import RefusedEditError
from game.roam.building.edits import Redo, Undo
from game.roam.building.toolkit import Toolkit
from game.roam.command import OneShot
from game.roam.run import Run
from game.space.axes import Face
from game.space.frames import Pose, aligned_frames
from game.world.blocks import Block
from game.world.collider import overlaps
from tests.worlds import do, fill, keep, room

TARGET = (5, 5, 5, 5)


def facing_target(face=Face.MINUS_Z, distance=3):
    world = room()
    world.blocks.array[TARGET] = Block.WALL
    frame = next(f for f in aligned_frames() if np.array_equal(f[:, 2], -face.normal) and f[3, 3] >= 0)
    run = Run(world, pose=Pose(np.add(TARGET, 0.5) + distance * face.normal, frame))
    return run, Toolkit(run)


@pytest.mark.parametrize("face", Face)
def test_a_block_goes_on_the_face_that_is_seen(face):
    run, tools = facing_target(face)
    tools.block = Block.GLASS
    tools.place()
    assert run.scene.blocks.find(Block.GLASS).tolist() == [list(face.beyond(TARGET))]
    tools.remove()
    assert not len(run.scene.blocks.find(Block.GLASS)) and run.scene.blocks.get(TARGET) == Block.WALL


@pytest.mark.parametrize(("side", "face"), [(1, Face.ANA), (-1, Face.KATA)])
def test_the_hidden_faces_are_built_on_by_choice(side, face):
    run, tools = facing_target()
    tools.side = side
    tools.place()
    assert run.scene.blocks.get(face.beyond(TARGET)) == Block.WALL
    tools.remove()
    assert (
        run.scene.blocks.get(face.beyond(TARGET)) == Block.AIR and run.scene.blocks.get(TARGET) == Block.WALL
    )


def test_building_inside_oneself_is_refused():
    run, tools = facing_target(distance=1.2)
    before = run.scene.blocks.array.copy()
    with pytest.raises(RefusedEditError, match="standing there"):
        tools.place()
    assert np.array_equal(run.scene.blocks.array, before) and tools.run.builder.version == 0


def test_a_4d_box_is_filled_between_two_corners_and_undone_at_once():
    run, tools = facing_target()
    tools.block = Block.SAND
    tools.fill_to_here()
    do(run, OneShot.STEP_ANA, OneShot.STEP_ANA)
    tools.fill_to_here()
    sand = run.scene.blocks.find(Block.SAND)
    assert (sand.min(axis=0).tolist(), sand.max(axis=0).tolist(), len(sand)) == (
        [5, 5, 4, 5],
        [5, 5, 9, 7],
        18,
    )
    tools.run.do(Undo())
    assert run.scene.blocks.get(TARGET) == Block.WALL and not len(run.scene.blocks.find(Block.SAND))


def test_an_undo_never_leaves_the_player_in_a_wall():
    run, tools = facing_target()
    tools.remove()
    keep(run, 0.65, 0, 0, 1, 0)
    tools.run.do(Undo())
    assert not overlaps(run.scene, run.player.mover.collider, run.player.mover.eye)


def test_the_start_is_set_returned_to_and_undone():
    run, tools = facing_target()
    here, before = run.player.mover.eye.copy(), run.scene.start
    tools.set_start()
    keep(run, 0.5, 1, 0, 0, 1)
    do(run, OneShot.GO_HOME)
    assert np.array_equal(run.player.mover.eye, here)
    tools.run.do(Undo())
    assert run.scene.start is before


def test_hammering_undo_and_redo_corrupts_nothing():
    rng, (run, tools) = np.random.default_rng(0), facing_target()
    do(run, OneShot.NOCLIP)
    history, now = [run.scene.blocks.array.copy()], 0
    for roll in rng.random(400):
        if roll < 0.3:
            fill(tools.run, *map(tuple, rng.integers(0, 11, (2, 4))), Block(rng.integers(len(Block))))
            history, now = [*history[: now + 1], run.scene.blocks.array.copy()], now + 1
        elif roll < 0.7 and now:
            tools.run.do(Undo())
            now -= 1
        elif now + 1 < len(history):
            tools.run.do(Redo())
            now += 1
        assert np.array_equal(run.scene.blocks.array, history[now])
    assert np.array_equal(decode_world(io.BytesIO(encode_world(run.scene)), "w").blocks.array, history[now])
