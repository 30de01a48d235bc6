"""Rigid bodies in the land."""

from dataclasses import replace

import numpy as np
import pytest

from game.roam.building.edits import Fill, PlaceBody
from game.roam.building.toolkit import BuildTool
from game.roam.entities.door import Door
from game.roam.shelf import SHELF
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.entity import of_type
from tests.land.stand_in import FAR, GROUND, PLACES, Starved, eye_at, loaded_run, play, stamp
from tests.land.test_grid import place_part


def drop(run, toy, at, turn="", **more):
    body = replace(SHELF[toy](), at=at, frame=parse_turns(turn), **more)
    return run.bodies.add(body)


@pytest.mark.parametrize("place", PLACES)
def test_bodies_come_to_rest_on_the_ground_and_on_each_other(place):
    run, eye = loaded_run(place), eye_at(place)
    tower = [
        drop(run, "Tesseract", eye + np.array([7.5, height, 7.5, 7.5])) for height in (-1, 0, 1)
    ]  # where 8 chunks meet
    others = [
        drop(run, toy, eye + np.array([-4, 0, 4 * number - 4, 0]), "xy=20,yw=35")
        for number, toy in enumerate(("5-cell", "Ball", "Dumbbell"))
    ]
    play(run, 600)
    assert all(live.asleep and GROUND < live.at[1] < GROUND + 2.1 for live in tower + others)
    for number, live in enumerate(tower):
        assert live.at - eye * (1, 0, 1, 1) == pytest.approx(
            [7.5, GROUND + 0.4 + 0.8 * number, 7.5, 7.5], abs=0.02
        )
    run.do(Fill(stamp(place, (14, GROUND - 3, 14, 14), (4, 3, 4, 4), Block.AIR)))
    play(run, 120)
    assert tower[0].at[1] == pytest.approx(GROUND - 2.6, abs=0.02)


def test_a_thrown_body_waits_at_the_edge_of_the_loaded_land_and_then_flies_on():
    source = Starved()
    run = loaded_run(source=source)
    source.fed.clear()
    try:
        live = drop(run, "Ball", eye_at(0) + np.array([0, 30, -2, 0]), velocity=np.array([0.0, 0, -25, 0]))
        play(run, 120)
        waiting = live.at.copy()
        play(run, 60)
        assert (live.at == waiting).all() and -40 < waiting[2] < -8 and waiting[1] > GROUND + 5
    finally:
        source.fed.set()
    run.player.stand(Pose(eye_at(0) + np.array([0, 0, -40, 0]), np.eye(4)))
    run.scene.blocks.streamer.load(run.pose.eye)
    play(run, 20)
    assert live.at[2] < waiting[2] - 4


def test_a_body_left_far_behind_neither_falls_nor_loads_land():
    run = loaded_run()
    live = drop(run, "Tesseract", eye_at(0) + np.array([0, 0, 3, 0]))
    play(run, 5)
    left = live.at.copy()
    run.player.stand(Pose(eye_at(FAR), np.eye(4)))
    run.scene.blocks.streamer.load(run.pose.eye)
    near = drop(run, "Tesseract", eye_at(FAR) + np.array([0, 0, 3, 0]))
    play(run, 120)
    assert (live.at == left).all() and near.at[1] == pytest.approx(GROUND + 0.4, abs=0.01)


def test_a_plate_opens_a_door_far_out():
    run = loaded_run(FAR)
    place_part(run, BuildTool.PLATE)
    (plate,) = run.scene.entities
    run.player.stand(Pose(eye_at(FAR) + np.array([5, 0, 0, 0]), np.eye(4)))
    place_part(run, BuildTool.DOOR)
    (door,) = of_type(Door, run.entities)
    play(run, 30)
    assert door.openness == 0
    box = replace(SHELF["Tesseract"](), at=plate.at + np.array([0, 0.5, 0, 0]))
    run.do(Fill(stamp(FAR, (7, GROUND, 11, 7), (3, 1, 3, 3), Block.STONE)))
    run.do(PlaceBody(box, Pose(box.at, box.frame)))
    play(run, 120)
    assert door.openness == 1
