import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.roam.command import Command, OneShot
from game.roam.entities.marker import Marker
from game.roam.run import Run
from game.roam.snapshot import Observer
from game.space.axes import Face
from game.space.frames import Pose, parse_turns
from game.world.entity import of_type
from game.world.maze import MazeRecipe, carve, make_maze
from tests.worlds import do, keep, sight


class Newcomer:
    """Knows only the snapshot, which is what the aids draw, and acts only by commands."""

    def __init__(self, run, watch=lambda: None):
        observer = Observer(run)
        self.look = lambda: observer.snapshot().maze
        self.frame = lambda: run.pose.frame
        self.won = lambda: run.at_goal
        self._run, self._watch = run, watch

    def act(self, *move, one_shots=(), ticks=4):
        for tick in range(ticks):
            self._run.step(Command(move or (0, 0, 0, 0), one_shots=one_shots * (tick == 0)))
            self._watch()

    def until(self, condition, *move):
        for _ in range(500):
            if condition():
                return
            self.act(*move)
        raise AssertionError("stuck")

    def go_through(self, door):
        for sign in self.look().hidden_doors:
            if sign.face is door:
                self.act(one_shots=(sign.reveal,), ticks=50)
        assert door not in [sign.face for sign in self.look().hidden_doors]
        here = self.look().room
        for _ in range(200):
            if (seen := self.look()).room != here:
                return
            # The dot on the map says where in the room it is, and the compass how the axes lie.
            direction = 0.6 * door.normal - seen.place
            self.act(*direction @ self.frame() / np.linalg.norm(direction))
        raise AssertionError("stuck")

    def explore(self):
        self.act(one_shots=(OneShot.ALIGN,), ticks=50)
        way_back = []
        while (seen := self.look()).goal is None:
            fresh = [door for door, tried in seen.map.rooms[seen.room].doors.items() if not tried]
            if fresh:
                way_back.append(Face(fresh[0] ^ 1))
            self.go_through(fresh[0] if fresh else way_back.pop())
        while not self.won():
            self.act(*np.clip(self.look().goal, -1, 1), ticks=1)


def test_the_aids_are_enough_for_a_3x3x3x3_maze():
    run = Run(make_maze(MazeRecipe(seed=12)))
    Newcomer(run).explore()
    assert run.at_goal and run.log.fair and len(run.log.visited) > 20


def test_the_sealed_rooms_words_lead_inside_its_case():
    run = Run(sight("sealed-room"))
    player, over_the_sand = Newcomer(run, lambda: None), np.array([7.5, 4, 9.5, 6.5])
    player.act(0, 0, 0, 1, ticks=200)
    for _ in range(200):
        player.act(*(over_the_sand - run.pose.eye) * (1, 1, 1, 0) @ run.pose.frame)
    player.act(0, 0, 0, -1, ticks=200)
    assert run.pose.eye == pytest.approx(over_the_sand, abs=0.4)


WORLD = make_maze(MazeRecipe((2, 2, 2, 2), 5))
DOORS = carve(MazeRecipe((2, 2, 2, 2), 5))
CORNERS = np.array(list(itertools.product((-1, 1), repeat=4)))


@given(
    st.tuples(*[st.integers(0, 1)] * 4),
    st.tuples(*[st.floats(-2, 2)] * 4),
    st.tuples(*[st.integers(-180, 180)] * 3),
    st.booleans(),
)
def test_door_markers_agree_with_the_maze(room, offset, angles, aligned):
    xw, zw, xz = (angle // 90 * 90 if aligned else angle for angle in angles)
    run = Run(WORLD, pose=Pose(DOORS.centre(room) + offset, parse_turns(f"xw={xw},zw={zw},xz={xz}")))
    signs = {sign.face: sign for sign in Observer(run).snapshot().maze.hidden_doors}
    assert set(signs) <= set(DOORS.exits(room))
    for door in DOORS.exits(room):
        corners = DOORS.doorway(room, door) + CORNERS * np.where(door.normal, 0.5, 3.5)
        hidden = run.pose.to_view(corners)[:, 3]
        if hidden.min() > 0 or hidden.max() < 0:
            assert signs[door].side == np.sign(hidden[0])
        elif min(-hidden.min(), hidden.max()) > 0.4:
            assert door not in signs
    for sign in signs.values():
        if sign.reveal is not OneShot.ALIGN:
            again = Run(WORLD, pose=run.pose)
            do(again, sign.reveal)
            assert sign.face not in [other.face for other in Observer(again).snapshot().maze.hidden_doors]


@given(st.lists(st.integers(0, 7), max_size=25))
def test_the_map_agrees_with_the_maze(choices):
    run, seen = Run(WORLD), {(0, 0, 0, 0)}
    observer = Observer(run)
    for choice in choices:
        exits = DOORS.exits(run.room)
        seen.add(room := exits[choice % len(exits)].beyond(run.room))
        run.player.mover.eye = DOORS.centre(room) + 1
        keep(run, 1 / 60, one_shots=(OneShot.MARKER,) * (choice == 7))
        observer.snapshot()
    maze_map = observer.snapshot().maze.map
    assert set(maze_map.rooms) == seen and len(maze_map.trail) == len(choices) + 1
    for room, mapped in maze_map.rooms.items():
        assert mapped.doors == {door: door.beyond(room) in seen for door in DOORS.exits(room)}
        assert mapped.marked == any(DOORS.at(marker.at) == room for marker in of_type(Marker, run.entities))
