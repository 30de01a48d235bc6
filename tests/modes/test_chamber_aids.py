"""What the aids tell a player about a chamber."""

import numpy as np
import pytest

from game.controls.actions import Action
from game.render.palette import GOAL
from game.roam.command import Command
from game.roam.performer import Performer
from game.roam.run import Run
from game.roam.snapshot import Observer
from game.space.axes import Face
from game.space.frames import ANA, parse_turns
from game.storage.chambers import game_chambers
from game.storage.scenes import read_scene
from game.world.blocks import Block
from game.world.intents import read_intents
from modes.roam.ending.look_back import route_to_prize
from modes.roam.hud.aids import lean_direction, side_keys
from modes.roam.hud.gauge import GaugeLabel, floors_along, gauge_marks, place_labels
from tests.worlds import prizes


def begin(name, eye=None):
    run = Run(next(read_scene(file.path) for file in game_chambers().files if file.name == name))
    if eye:
        run.player.stand(run.pose._replace(eye=np.array(eye)))
    return run


def played(name, exploring=""):
    run = begin(name)
    run.script = Performer(run).play(
        (*(read_intents(exploring) if exploring else ()), *run.scene.walkthrough.solution)
    )
    while run.script and not run.chamber.won:
        run.step(Command())
    assert run.chamber.won
    return run


def test_exploring_leaves_no_trace_on_the_route():
    run = played("The wall", "slide w=5.4\nslide w=0.6\nwalk x=12 z=12\nslide w=5\nwalk z=5\nslide w=1.5")
    way = route_to_prize(run, 0.8)
    assert np.ptp(way[:, 3]) < 3.5 and np.diff(way[:, 2]).min() > -0.5


def test_a_detour_that_did_something_is_kept_and_no_short_cut_passes_glass():
    run = played("The glass case")
    way = route_to_prize(run, 0.8)
    assert np.linalg.norm(way - prizes(run)[0].at, axis=1).min() < 1.5
    inside = way[:, 2] > 9
    assert (way[1:][np.diff(inside), 3] < 2).tolist() == [True, True]


def test_the_way_to_fetch_a_body_is_kept():
    run = begin("The plate")
    run.script = Performer(run).play(read_intents("slide w=3.5\ntake weight\nslide w=1.5"))
    while run.script:
        run.step(Command())
    assert route_to_prize(run, 0.8)[:, 3].max() > 3


def test_a_gem_is_set_on_its_stand_from_arms_length():
    run = played("The glass case")
    assert 1.5 < np.linalg.norm(run.player.mover.eye - prizes(run)[0].home) < 2.5


def test_the_gauge_follows_a_ramp_that_the_player_stands_on():
    run = begin("The lotus pond", (14.6, 6, 10.5, 3.5))
    for _ in range(40):
        run.step(Command())
    floors = floors_along(run.scene, run.player.mover.eye, Face.ANA.normal, range(1, 7))
    assert set(floors.values()) == {Block.BLOSSOM}


def test_two_slices_at_one_angle_lean_different_ways():
    leans = [lean_direction(parse_turns(f"xw={angle}")[:, ANA]) for angle in (60, 120, 240)]
    assert leans[0] is leans[2] is not leans[1] and {*leans} == {Face.ANA, Face.KATA}


def test_a_gem_taken_from_the_next_slice_ends_the_way_in_its_own():
    run = begin("The side door", (12.5, 3.56, 24.5, 13.4))
    run.step(Command())
    way = route_to_prize(run, 0.8)
    assert run.chamber.won and way[-2:, 3].tolist() == [13.4, 12.5]


@pytest.mark.parametrize(("name", "key"), [("The moat", Action.FACE_ANA), ("The diagonal", Action.ZW_PLUS)])
def test_the_side_views_offer_a_key_that_works(name, key):
    assert side_keys(Observer(begin(name)).snapshot())[1] is key


def test_the_gauge_has_the_bridge_where_it_would_bear_you_and_water_elsewhere():
    floors = floors_along(
        begin("The bridge").scene, np.array([11.5, 7.58, 11.5, 3]), Face.ANA.normal, range(7)
    )
    assert [cell for cell, floor in floors.items() if floor is Block.WATER] == [0, 1, 4, 5, 6]
    assert floors[2] is floors[3] is Block.SAND


def test_the_harder_prize_is_optional():
    assert [mark.label for mark in gauge_marks(Observer(begin("The bridge")).snapshot())] == [
        "Gem",
        "Optional",
    ]


def test_the_edge_of_the_world_is_told_from_a_thing():
    for eye, at_edge in (((11.5, 3.56, 5, 4.5), True), ((11.5, 3.56, 10, 4.5), False)):
        run = begin("The glass case", eye)
        for _ in range(40):
            run.step(Command((0, 0, 0, 1)))
        snapshot = Observer(run).snapshot()
        assert snapshot.bump > 0.9 and snapshot.at_edge is at_edge


def test_labels_in_one_slice_stand_side_by_side_and_are_not_repeated():
    wanted = [
        ("Gem", 200, 14),
        ("Optional", 200, 26),
        ("Plate", 201, 16),
        ("Plate", 205, 16),
        ("Lock", 200, 16),
    ]
    placed = place_labels((GaugeLabel(text, GOAL, x, half) for text, x, half in wanted), 0, 400)
    assert [(label.text, label.x) for label in placed] == [("Gem", 200), ("Optional", 253), ("Plate", 157)]


def test_a_label_at_the_end_of_the_gauge_moves_inward():
    assert (
        place_labels([GaugeLabel("Gem", GOAL, 340, 14), GaugeLabel("Optional", GOAL, 341, 26)], 0, 400)[1].x
        == 287
    )
    assert place_labels([GaugeLabel("Optional", GOAL, 399, 26)], 0, 400)[0].x == 374
