"""The land as a grid of blocks, and the rules that are played on it."""

import numpy as np
import pytest

from game.errors import BadInputError
from game.land.day import hour_after
from game.land.dimensions import EXTENT
from game.roam.building import selection
from game.roam.building.built_blocks import BuiltBlocks
from game.roam.building.edits import Fill, SetEntities, Undo
from game.roam.building.export import selection_as_world
from game.roam.building.placer import EntityPlacer
from game.roam.building.toolkit import BuildTool, Toolkit
from game.roam.command import TICK, OneShot
from game.roam.entities.beam import Beam
from game.roam.entities.flare import Flare
from game.roam.entities.pit import Pit
from game.roam.entities.sign import Sign
from game.roam.events import EventKind
from game.space.frames import Pose
from game.world.blocks import Block
from game.world.collider import WALKER, free_spot, overlaps
from game.world.entity import of_type
from game.world.stamps import KEEP, CellBox, Stamp
from game.world.trace import Mask, trace
from tests.land.stand_in import (
    FAR,
    GROUND,
    PLACES,
    Starved,
    box_at,
    eye_at,
    generated,
    loaded_run,
    make_land,
    play,
    stamp,
    stored,
)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("loaded", (False, True))
def test_reads_and_writes_across_borders_equal_those_of_one_array(place, loaded):
    rng, grid = np.random.default_rng(0), make_land(place).grid
    if loaded:
        grid.streamer.load(eye_at(place))
    box = box_at(place, (-20, -4, 20, -9), (40, 136, 30, 20))
    expected = generated(box)
    for _ in range(8):
        low = rng.integers((0, 4, 0, 0), (30, 120, 20, 10))
        blocks = rng.choice([KEEP, Block.AIR, Block.BRICK], rng.integers(1, 10, 4)).astype(np.uint8)
        grid.write(Stamp(tuple((low + box.low).tolist()), blocks))
        np.copyto(expected[CellBox(low, blocks.shape).window], blocks, where=blocks != KEEP)
    assert np.array_equal(grid.read(box), expected)
    assert np.array_equal(grid.is_edited(box), expected != generated(box))
    cells = rng.integers(0, box.size, (5, 40, 4))
    wanted = expected[tuple(np.moveaxis(cells, -1, 0))]
    assert np.array_equal(grid.take(cells + box.low), wanted)
    assert [grid.get(tuple(cell)) for cell in (cells[0] + box.low).tolist()] == wanted[0].tolist()
    assert (
        sorted((grid.find(Block.BRICK) - box.low).tolist()) == np.argwhere(expected == Block.BRICK).tolist()
    )


def test_an_edit_shows_at_once_and_outlives_its_chunks_in_every_level():
    run = loaded_run()
    grid, streamer = run.scene.blocks, run.scene.blocks.streamer
    run.do(Fill(stamp(0, (14, 40, 14, 14), (4, 1, 4, 4), Block.BRICK)))
    assert stored(streamer.store, 0, (1, 1, 1))[0, 0, 0, 40] == Block.BRICK
    streamer.load(eye_at(2000))
    assert not grid.is_loaded(eye_at(0)) and grid.get((17, 40, 17, 17)) == Block.BRICK
    streamer.load(eye_at(0))
    for level, (key, index) in enumerate(((1, 0), (0, 8), (0, 4))):
        assert stored(streamer.store, level, (key,) * 3)[index, index, index, 40] == Block.BRICK
    streamer.load(eye_at(2000))
    run.do(Undo())
    assert not grid.edits


def test_a_starved_generator_makes_a_runner_a_faller_and_a_flare_wait_at_the_edge():
    source = Starved()
    run = loaded_run(source=source)
    grid = run.scene.blocks
    source.fed.clear()
    try:
        play(run, 900, move=(0, 0, 0, -1))
        edge = run.pose.eye
        assert -40 < edge[3] < -8 and edge[1] == pytest.approx(eye_at(0)[1]) and not grid.is_loaded(edge)
        run.player.stand(Pose(high := eye_at(512) + np.array([0, 30, 0, 0]), np.eye(4)))
        run.do(OneShot.FLARE)
        for _ in range(60):
            grid.streamer.follow(run.pose.eye)
            play(run, 1)
        (flare,) = of_type(Flare, run.entities)
        assert (run.pose.eye == high).all() and (flare.at == high).all()
    finally:
        source.fed.set()
    grid.streamer.load(high)
    play(run, 180)
    assert run.pose.eye == pytest.approx(eye_at(512), abs=1e-3) and GROUND < flare.at[1] < high[1] - 10


@pytest.mark.parametrize("place", PLACES[1:])
def test_a_walk_far_out_is_the_walk_at_the_origin(place):
    def walk(place):
        run, path = loaded_run(place), []
        for move in [(1, 0, 0, 0)] * 4 + [(1, 1, 0, 0), (0, 0, 1, 0.3), (-1, 0, -1, 1), (-1, 1, 0, -1)]:
            run.scene.blocks.streamer.load(run.pose.eye)
            play(run, 60, move=move)
            path.append(run.pose.eye - eye_at(place))
        return np.array(path)

    near = walk(0)
    assert near[:, 0].max() > 16 and np.allclose(walk(place), near, rtol=0, atol=1e-4)


@pytest.mark.parametrize("place", PLACES[1:])
def test_rays_far_out_meet_what_they_meet_at_the_origin(place):
    rng, near, far = np.random.default_rng(0), make_land().scene, make_land(place).scene
    shift, hits = eye_at(place) - eye_at(0), 0
    for _ in range(150):  # from grid lines, along edges and through corners
        start = rng.integers((0, 2 * GROUND, 80, 0), (32, 2 * GROUND + 8, 100, 32)) / 2
        way = rng.integers(-2, 3, 4) + np.array([0, -0.0, 0, 0])
        way = way / np.linalg.norm(way) if way.any() else np.array([0.0, -1, 0, 0])
        one, other = trace(near, start, way, Mask.AIM, 12), trace(far, start + shift, way, Mask.AIM, 12)
        assert (one is None) == (other is None)
        if one:
            hits += 1
            assert (one.distance, one.face) == (other.distance, other.face)
            assert np.array_equal(np.subtract(other.cell, one.cell), shift.round())
    assert hits > 50


def test_a_level_ray_ends_and_the_player_stops_at_the_lands_edge():
    run = loaded_run(EXTENT - 10)
    assert (
        trace(run.scene, run.pose.eye + np.array([0, 50, 0, 0]), np.array([0.0, 0, -1, 0]), Mask.AIM) is None
    )
    play(run, 90, move=(1, 0, 0, 1))
    assert run.pose.eye[[0, 3]].tolist() == [EXTENT + 0.5] * 2 and run.pose.eye[1] > GROUND


def test_someone_deep_in_the_rock_is_put_on_the_ground():
    world = make_land(FAR).scene
    spot = free_spot(world, WALKER, eye_at(FAR) - (0, 19, 0, 0))
    assert not overlaps(world, WALKER, spot) and spot == pytest.approx(eye_at(FAR), abs=1e-3, rel=0)


def test_a_box_that_is_too_large_is_refused_at_once():
    tools = Toolkit(loaded_run())
    with pytest.raises(BadInputError, match="128 cells a side"):
        tools.fill(CellBox((0, 30, 0, 0), (10**6, 1, 10**6, 10**6)), Block.BRICK)
    with pytest.raises(BadInputError, match="too large"):
        tools.run.scene.blocks.copy()
    assert not tools.run.scene.blocks.edits


def test_only_what_was_built_leaves_ghosts():
    run = loaded_run(FAR)
    run.do(Fill(stamp(FAR, (5, GROUND, 44, 9), (1, 1, 1, 1), Block.STONE)))
    ghosts = BuiltBlocks(run.scene).beside((FAR + 8, GROUND, FAR + 44, FAR + 8), 3)
    assert ghosts.tolist() == [[FAR + 5.5, GROUND + 0.5, FAR + 44.5, FAR + 9.5]]


def test_the_autopilot_finds_a_goal_that_was_placed():
    run = loaded_run(FAR)
    run.do(Fill(stamp(FAR, (8, GROUND, 13, 10), (1, 1, 1, 1), Block.GOAL)))
    run.do(OneShot.AUTOPILOT)
    for _ in range(900):
        play(run, 1)
        if run.at_goal:
            break
    assert run.at_goal


def place_part(run, tool):
    tools = Toolkit(run)
    tools.distance = 4
    tools.take(tool)
    EntityPlacer(tools).place()


def test_a_beam_far_out_shines_at_once_and_follows_an_edit():
    run = loaded_run(FAR)
    place_part(run, BuildTool.BEAM)
    play(run, 1)
    (beam,) = of_type(Beam, run.entities)
    assert beam.points[0].tolist() == [FAR + 8.5, GROUND + 1.5, FAR + 12.5, FAR + 8.5]
    assert FAR + 39 < beam.points[-1][2] < FAR + 200
    run.do(Fill(stamp(FAR, (8, GROUND + 1, 20, 8), (1, 1, 1, 1), Block.BRICK)))
    play(run, 1)
    assert beam.points[-1][2] == FAR + 20


def test_a_pit_sends_the_player_back_but_never_traps():
    run = loaded_run()
    place_part(run, BuildTool.PIT)
    (pit,) = of_type(Pit, run.entities)
    play(run, 200, move=(0, 0, 1, 0))
    assert run.pose.eye[2] < pit.at[2] and EventKind.SLIPPED in [event.kind for event in run.take_events()]
    pit.size = np.full(4, 12.0)
    play(run, 200, move=(0, 0, 1, 0))
    assert run.pose.eye[2] > pit.at[2] + 6


def test_a_selected_box_becomes_a_world_with_the_signs_in_it():
    run = loaded_run(FAR)
    run.builder.select(box := box_at(FAR, (10, GROUND - 2, 12, 14), (9, 3, 8, 7)))
    selection.replace(run, Block.AIR, Block.GLASS)
    signs = [Sign(at=np.add(box.low, offset), text="Here") for offset in (1.5, -1.5)]
    run.do(SetEntities(tuple(signs)))
    world = selection_as_world(run)
    assert world.blocks.array.shape == box.size and (world.blocks.array[:, 2] == Block.GLASS).all()
    assert [sign.at.tolist() for sign in world.entities] == [[1.5] * 4]
    assert not overlaps(world, WALKER, world.start)


def test_a_day_lasts_twenty_minutes():
    hour, ticks = 0.0, 1
    while (later := hour_after(hour, TICK)) > hour:
        hour = later
        ticks += 1
    assert ticks * TICK == pytest.approx(20 * 60, abs=1)
