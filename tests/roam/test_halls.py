"""Mazes of halls: what the generator promises, and playing them by commands."""

import hashlib
import io
from dataclasses import replace
from datetime import date

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from game.errors import BadInputError
from game.formats.stored_halls import hall_arrays
from game.formats.world_file import decode_world, encode_world
from game.roam.command import Command, OneShot
from game.roam.events import EventKind
from game.roam.mazes.hidden_doors import shows_door
from game.roam.mazes.ladder import LADDER, daily, following, ladder
from game.roam.run import Run
from game.roam.snapshot import Observer
from game.space.axes import Face, cell_at
from game.space.frames import Pose, parse_turns
from game.space.rng import Rng
from game.storage import runs
from game.storage.replays import replay_of
from game.world.blocks import SOLID, Block
from game.world.collider import FLYER, overlaps
from game.world.halls.furniture import furniture
from game.world.halls.plan import TURN, Theme
from game.world.halls.quest import START, open_with, plan_quest, winnable
from game.world.maze import MazeRecipe, MazeStyle, carve, make_maze
from game.world.rooms import Rooms, room_looks
from tests.worlds import do, follow_a_hint, heard, keep

FORWARD = (0, 0, 1, 0)
recipes = st.builds(
    MazeRecipe, st.tuples(*[st.integers(1, 3)] * 4), st.integers(0, 10**6), st.just(MazeStyle.HALLS)
)


def halls(size, seed):
    return make_maze(MazeRecipe(size, seed, MazeStyle.HALLS))


def fly(run, until=lambda: False):
    run.step(Command(one_shots=(OneShot.AUTOPILOT,)))
    while run.navigator.pilot and not until():
        assert run.seconds < 600
        run.step(Command())
    return run


def test_a_seed_gives_the_same_halls_in_every_release():
    world = halls((3, 3, 3, 3), 1)
    numbers = [
        world.blocks.array,
        *((4 * table).astype("<i4") for table in hall_arrays(world.halls).values()),
    ]
    assert hashlib.sha256(b"".join(each.tobytes() for each in numbers)).hexdigest()[:16] == "50326aca8038bc2c"


@given(recipes)
def test_in_the_blocks_each_key_then_every_gem_and_the_goal_can_be_reached(recipe):
    world = make_maze(recipe)
    plan, rooms = world.halls, Rooms.of(world)
    assert (rooms.doors >= carve(recipe).doors).all() and not overlaps(world, FLYER, world.start)
    for held in range(len(plan.keys) + 1):
        passable = ~SOLID[world.blocks.array] | (world.blocks.array == Block.GOAL)
        for lock in plan.locks:
            if lock.key >= held:
                at, reach = rooms.doorway(lock.room, lock.face), rooms.door_reach(lock.face)
                passable[tuple(map(slice, cell_at(at - reach), cell_at(at + reach)))] = False
        regions = ndimage.label(passable)[0]
        reached = regions == regions[cell_at(world.start)]
        # Exactly one more key, and the goal only with them all.
        assert [reached[cell_at(key)] for key in plan.keys] == [key <= held for key in range(len(plan.keys))]
        assert reached[tuple(world.blocks.find(Block.GOAL)[0])] == (held == len(plan.keys))
    for gem in plan.gems:
        x, y, z, w = cell_at(gem)
        in_slice = ndimage.label(passable[..., w])[0]
        assert reached[x, y, z, w] and np.count_nonzero(in_slice == in_slice[x, y, z]) == 8


def test_the_proof_refuses_a_key_behind_its_own_gate():
    quest = plan_quest(carve(MazeRecipe(seed=1)), Rng(0))
    assert winnable(quest) and not winnable(replace(quest, keys=(quest.goal, *quest.keys[1:])))


def test_keys_open_loops_that_shorten_the_way():
    for seed in range(8):
        tree = carve(MazeRecipe(seed=seed))
        quest = plan_quest(tree, Rng(seed))
        opened = open_with(quest.rooms, quest.locks, range(3))
        assert opened.distances(START)[quest.goal] < tree.distances(START)[quest.goal]


@pytest.mark.parametrize("theme", Theme)
def test_furniture_changes_at_every_step_along_every_axis(theme):
    blocks = furniture(theme)
    for axis in (0, 2, 3):
        assert np.moveaxis(np.diff(blocks, axis=axis), axis, 0).reshape(6, -1).any(axis=1).all()


def test_rooms_have_names_of_their_own_and_neighbours_differ():
    world = halls((3, 3, 3, 3), 2)
    looks = room_looks(world)
    assert len({looks.name(room) for room in np.ndindex(3, 3, 3, 3)}) >= 72
    assert all(np.diff(world.halls.themes, axis=axis).all() for axis in range(4))


@pytest.mark.parametrize(
    "size", [(1, 1, 1, 1), (1, 1, 1, 5), (1, 3, 2, 1), (2, 1, 2, 2), (2, 2, 2, 2), (3, 1, 3, 3)]
)
@pytest.mark.parametrize("seed", range(3))
def test_the_autopilot_wins(size, seed):
    run = fly(Run(halls(size, seed)))
    assert run.at_goal and len(run.guide.halls.held) == len(run.scene.halls.keys)


@pytest.mark.parametrize("seed", range(4))
def test_hints_lead_to_the_goal_from_an_awkward_place(seed):
    world = halls((2, 2, 2, 2), seed)
    run = Run(world, pose=Pose(np.random.default_rng(seed).uniform(1.4, 7.6, 4), parse_turns("xw=25,xz=70")))
    while not run.at_goal:
        assert run.seconds < 400
        follow_a_hint(run)
    assert run.log.aids == {"hints"}


def before_gate(key):
    world = halls((1, 1, 1, 5), 1)
    lock = next(lock for lock in world.halls.locks if lock.key == key)
    return Run(world, pose=Pose(Rooms.of(world).centre(lock.room) + 2.5 * Face.ANA.normal, np.eye(4))), lock


def test_a_gate_stays_shut_until_its_key_is_held():
    run, lock = before_gate(0)
    keep(run, 1, 0, 0, 0, 1)
    do(run, OneShot.STEP_ANA, OneShot.FACE_ANA)
    keep(run, 1, *FORWARD)
    assert run.room == lock.room and EventKind.BARRED in heard(run)
    assert Observer(run).snapshot().maze.map.rooms[run.room].locks[Face.ANA] == 0
    run.log.finds["key 0"] = 0
    keep(run, 0.6, *FORWARD)
    assert run.room == lock.rooms[1]


def test_a_turn_gate_stops_a_slide_and_opens_when_faced():
    run, lock = before_gate(TURN)
    keep(run, 1, 0, 0, 0, 1)
    assert run.room == lock.room
    do(run, OneShot.FACE_ANA)
    keep(run, 0.6, *FORWARD)
    assert run.room == lock.rooms[1]


def test_the_goal_is_not_won_from_a_slice_that_misses_it():
    world = halls((1, 1, 1, 1), 0)
    goal = world.blocks.find(Block.GOAL)[0] + 0.5
    inward = (4.5 - goal) / 2
    run = Run(world, pose=Pose(goal + 0.85 * inward, np.eye(4)))
    run.step(Command())
    assert run.at_goal
    run.player.rig.cut_to(parse_turns("xw=90" if inward[0] else "zw=90"))
    run.step(Command())
    assert not run.at_goal


def test_a_door_beside_the_slice_is_signed_and_sliding_shows_it():
    world = halls((2, 1, 1, 1), 0)
    run = Run(world, pose=Pose(np.array([4.5, 6.5, 4.5, 7.5]), np.eye(4)))
    (sign,) = Observer(run).snapshot().maze.hidden_doors
    assert (sign.face, sign.reveal) == (Face.PLUS_X, OneShot.STEP_KATA)
    do(run, sign.reveal)
    assert not Observer(run).snapshot().maze.hidden_doors


def test_keys_gems_and_gates_survive_a_file_and_continuing():
    recipe = MazeRecipe((2, 1, 2, 2), 3, MazeStyle.HALLS)
    world = decode_world(io.BytesIO(encode_world(make_maze(recipe))), "maze")
    run = Run(world)
    fly(run, until=lambda: "key 0" in run.log.finds)
    assert {name.split()[0] for name in run.log.finds} == {"key", "gem", "gate"} and not world.warnings
    kept = msgspec.json.decode(msgspec.json.encode(runs.SavedRun.of(recipe, run)), type=runs.SavedRun)
    again = kept.resumed(make_maze(recipe))
    assert again.log.finds == run.log.finds == replay_of(run).finds
    assert fly(again).at_goal and again.log.finds["key 0"] == run.log.finds["key 0"]


@pytest.mark.parametrize(
    ("key", "rows"),
    [
        ("halls", [[13, 0]] * 8),
        ("halls", [[1, 0]]),
        ("locks", [[1, 0, 0, 0, 0, 0]]),
        ("locks", [[0, 0, 0, 0, 0, 2]]),
        ("gems", [[99, 1, 1, 1]]),
    ],
)
def test_a_plan_that_does_not_fit_its_maze_is_named(key, rows):
    file = io.BytesIO()
    np.savez(file, **{**np.load(io.BytesIO(encode_world(halls((2, 1, 2, 2), 1)))), key: rows})
    with pytest.raises(BadInputError, match=f"'{key}'"):
        decode_world(file, "maze")


def test_halls_have_one_size_of_room():
    with pytest.raises(BadInputError, match="rooms of 7"):
        make_maze(MazeRecipe(style=MazeStyle.HALLS, room=9))


def test_each_ladder_goes_on_in_its_own_style_and_a_day_has_one_maze():
    plain = ladder(MazeStyle.PLAIN)
    assert (following(LADDER[0]), following(plain[0])) == (LADDER[1], plain[1])
    assert daily(date(2027, 1, 3)) == MazeRecipe((3, 3, 3, 3), 20270103, MazeStyle.HALLS)


@pytest.mark.parametrize("rung", range(len(LADDER)))
def test_the_way_through_every_rung_forks(rung):
    rooms = carve(LADDER[rung])
    depths = rooms.distances((0, 0, 0, 0))
    room = tuple(map(int, np.unravel_index(depths.argmax(), depths.shape)))
    forks = 0
    while depths[room]:
        room = min((face.beyond(room) for face in rooms.exits(room)), key=depths.__getitem__)
        forks += sum(depths[face.beyond(room)] > depths[room] for face in rooms.exits(room)) > 1
    assert forks >= (2, 3, 3, 5, 5, 7, 7, 10, 10, 10)[rung]


@pytest.mark.parametrize("style", [MazeStyle.HALLS, MazeStyle.PLAIN])
@pytest.mark.parametrize("size", [(2, 1, 2, 2), (1, 1, 1, 3), (3, 1, 1, 1)])
@pytest.mark.parametrize("seed", range(4))
def test_the_start_faces_a_door(style, size, seed):
    run = Run(make_maze(MazeRecipe(size, seed, style)))
    rooms = run.guide.rooms
    doors = [face for face in rooms.exits(run.room) if shows_door(rooms, run.room, face, run.pose)]
    seen = [run.pose.to_view(rooms.doorway(run.room, face)) for face in doors]
    assert any(np.hypot(right, up) < 0.6 * forward for right, up, forward, _ in seen)


def test_a_hint_leads_to_a_gem_only_from_beside_it():
    run = Run(make_maze(LADDER[0]))
    gem = run.scene.halls.gems[0]
    room = run.guide.rooms.at(gem)
    near, far = gem - (0, 0, 0, 2), gem - (0, 0, 0, 3)
    assert np.array_equal(run.guide.pickup_in(room, near, hinting=True).at, gem)
    assert run.guide.pickup_in(room, far, hinting=True) is None
    assert np.array_equal(run.guide.pickup_in(room, far, hinting=False).at, gem)
