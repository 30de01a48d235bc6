"""A gyro turns a whole chamber, and all in it but the player and what they carry."""

from dataclasses import replace

import numpy as np
import pytest

from game.errors import BadInputError
from game.formats.scene_file import parse_scene
from game.roam.building.edits import Reset
from game.roam.command import Command
from game.roam.entities.door import Door
from game.roam.entities.gyro import Gyro
from game.roam.entities.plate import Plate
from game.roam.events import EventKind
from game.roam.performer import Performer
from game.roam.run import Run
from game.space.axes import Axis, Face, cell_at
from game.space.frames import aligned_frames
from game.world.blocks import Block
from game.world.entity import of_type
from game.world.intents import read_intents
from game.world.reorientation import Reorientation
from modes.roam.ending.net import legs_of, unfolded

ROOM = """
format = 1
size = [9, 8, 10, 7]
start = [4.5, 2.56, 2, 3.5]
moves = ["slide", "carry", "jump"]
fill = [
    {{ from = [0, 0, 0, 0], to = [8, 7, 9, 6], block = "{shell}" }},
    {{ from = [0, 0, 0, 0], to = [8, 0, 9, 6], block = "grass" }},
    {{ from = [1, 1, 1, 1], to = [7, 6, 8, 5], block = "air" }},
]
gyro = [{{ name = "gyro", at = [4.5, 2.9, 4.5, 3.5], floors = {floors} }}]
body = [{{ name = "bar", shape = "box", size = [0.6, 0.5, 0.7, 0.9], at = [3, 1.25, 3.5, 3.5], mass = 5 }}]
"""


def room(floors='["-y", "+x"]', more="", shell="brick"):
    return parse_scene(ROOM.format(floors=floors, shell=shell) + more, "room", None)


def played(scene, lines):
    run = Run(scene)
    performer = Performer(run)
    for command in performer.play(read_intents(lines.split(";"))):
        run.step(command)
    assert not performer.stuck
    return run


def test_every_turn_takes_each_block_and_shape_where_it_takes_its_points():
    scene = room(more='solid = [{ shape = "box", size = [1, 2, 3, 1], at = [3, 4, 5, 2], turn = "xw=20" }]')
    scene.blocks.array[:] = np.random.default_rng(1).integers(0, 60, scene.blocks.array.shape)
    points = np.random.default_rng(2).random((20, 4)) * scene.blocks.bounds.size
    for matrix in aligned_frames():
        turn = Reorientation.of(matrix, scene)
        turned = turn.scene(scene)
        assert (turned.blocks.at(turn.point(points)) == scene.blocks.at(points)).all()
        assert turned.shapes[0].distance(turn.point(points)) == pytest.approx(
            scene.shapes[0].distance(points)
        )


@pytest.mark.parametrize("side", ["+x", "-x", "+z", "-z", "+w", "-w"])
def test_the_named_side_becomes_the_floor_and_loose_things_fall_on_it(side):
    run = played(room(f'["-y", "{side}"]'), "ride gyro; wait seconds=1")
    orientation, normal = run.context.orientation, Face.of(Axis[side[1].upper()], int(f"{side[0]}1")).normal
    assert orientation.matrix @ normal == pytest.approx(Face.MINUS_Y.normal)
    assert run.scene.blocks.get(cell_at(run.player.mover.feet - (0, 0.5, 0, 0))) == Block.BRICK
    assert run.context.loose()[0].at[Axis.Y] < 1.5


@pytest.mark.parametrize(
    ("there", "back", "long_axis"), [(True, True, 3), (False, False, 3), (True, False, 1)]
)
def test_only_a_body_carried_one_way_ends_turned(there, back, long_axis):
    lines = ["take bar" * there, "ride gyro", "put" * (not back), "walk z=2", "ride gyro", "wait seconds=1"]
    run = played(room('["-y", "+w"]'), ";".join(lines))
    assert run.context.orientation.matrix == pytest.approx(np.eye(4))
    assert np.abs(run.context.loose()[0].frame[:, Axis.W]).argmax() == long_axis


def test_a_plate_and_a_door_work_on_a_wall_that_has_become_the_floor():
    parts = """
plate = [{ name = "plate", at = [8, 2.9, 4.5, 3.5], turn = "xy=90" }]
door = [{ at = [2, 2, 7.5, 3.5], size = [1, 2, 1, 1], needs = "plate", seconds = 0.1 }]
"""
    run = played(room(more=parts), "ride gyro")
    (plate,), (door,) = of_type(Plate, run.entities), of_type(Door, run.entities)
    leaf = next(live for live in run.bodies.live.values() if live.owner is door)
    assert plate.on and run.context.orientation.point_before(leaf.at) == pytest.approx((2, -0.02, 7.5, 3.5))


def test_a_clamp_holds_its_body_through_a_turn_until_it_is_signalled():
    clamp = 'clamp = [{ at = [3, 1.25, 3.5, 3.5], body = "bar", needs = "far" }]\n'
    run = played(
        room(more=clamp + 'plate = [{ name = "far", at = [8, 5, 7, 3.5], turn = "xy=90" }]'), "ride gyro"
    )
    (held,) = run.bodies.live.values()
    assert run.context.orientation.point_before(held.at) == pytest.approx((3, 1.25, 3.5, 3.5))
    for command in Performer(run).play(read_intents("walk y=5 z=7"), rest=1):
        run.step(command)
    assert run.context.loose()[0].at[Axis.Y] < 1.5


def test_a_turn_on_to_nothing_is_taken_back():
    run = Run(room(shell="air"))
    while not any(event.kind is EventKind.SLIPPED for event in run.take_events()):
        assert run.seconds < 10
        run.step(Command((0, 0, 1, 0)))
    assert run.context.orientation.matrix == pytest.approx(np.eye(4))
    assert run.scene.blocks.get(cell_at(run.player.mover.feet - (0, 0.5, 0, 0))) == Block.GRASS


def test_a_restart_undoes_the_turns_and_the_file_is_never_changed():
    scene = room()
    run = played(scene, "ride gyro")
    assert run.scene is not scene and scene.entities[0].floors == ("-y", "+x")
    run.do(Reset(restart=True))
    assert run.scene is scene and run.pose.eye == pytest.approx(scene.start)


@pytest.mark.parametrize("floors", ['["-y", "+y"]', '["-y"]', '["-y", "left"]', '["-y", ""]', "3"])
def test_floors_must_be_two_sides_that_meet(floors):
    with pytest.raises(BadInputError, match="floors"):
        room(floors)


def test_the_eight_sides_unfold_into_a_flat_cross():
    centres = np.vstack([unfolded(side, side.normal[None], 1) for side in Face])
    cross = {(0, 0, 0), (2, 0, 0), (-2, 0, 0), (0, 2, 0), (0, -2, 0), (0, 0, 2), (0, 0, -2), (0, -4, 0)}
    assert centres[:, Axis.W] == pytest.approx([-1] * 8)
    assert set(map(tuple, centres[:, :3].round().tolist())) == cross


def test_the_way_is_drawn_on_the_sides_that_were_walked_and_is_unbroken():
    first, second = legs_of(played(room(), "ride gyro; walk z=2"))
    assert (first.side, second.side) == (Face.MINUS_X, Face.MINUS_Y)
    assert first.points[-1] == pytest.approx(second.points[0])
    assert (first.points[:, Axis.X] == -1).all() and (second.points[:, Axis.Y] == -1).all()


@pytest.mark.parametrize("turn", ["", "xw=180", "yw=180,xz=40"])
def test_a_lock_that_swivels_takes_a_plain_box_whichever_way_it_has_been_turned_over(turn):
    lock = f'name = "lock"\nat = [3, 1.5, 3.5, 3.5]\nbody = "bar"\nswivels = true\nturn = "{turn}"'
    assert played(room(more=f"[[lock]]\n{lock}"), "wait lock").context.signalled(("lock",))


def test_a_gyro_in_another_slice_is_hidden_only_while_there_is_a_choice():
    def shown(*floors):
        scene = room(more="discover = true")
        (gyro,) = scene.entities
        scene.entities = tuple(
            replace(gyro, at=np.array([4.5, 2.9, 4.5, 1.5]), floors=each) for each in floors
        )
        return len(of_type(Gyro, Run(scene).found_entities()))

    assert shown(("-y", "+x"), ("+x", "+w")) == 1
    assert shown(("-y", "+x"), ("-y", "+w")) == 0
