"""What the aids tell a player about a chamber."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.controls.actions import Action
from game.render.palette import GOAL
from game.roam.command import Command
from game.roam.entities.prize import Prize
from game.roam.performer import Performer
from game.roam.run import Run
from game.roam.snapshot import Observer
from game.space.axes import Face
from game.space.frames import ANA, parse_turns
from game.storage.chambers import game_chambers
from game.storage.scenes import read_scene
from game.world.blocks import Block
from game.world.entity import of_type
from game.world.intents import read_intents
from modes.roam.ending.look_back import route_to_prize
from modes.roam.hud.aids import ana_text, side_keys
from modes.roam.hud.gauge import SAME_DOT_WIDTH, GaugeLabel, floors_along, gauge_marks, place_labels
from modes.roam.hud.turn_mark import explanation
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
    assert np.linalg.norm(way - of_type(Prize, run.scene.entities)[0].at, axis=1).min() < 1.5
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
    texts = [ana_text(parse_turns(f"xw={angle}")[:, ANA]) for angle in (0, 60, 90, 120)]
    assert texts == ["ana is +w", "ana is −x and +w", "ana is −x", "ana is −x and −w"]


def test_a_gem_taken_from_the_next_slice_ends_the_way_in_its_own():
    run = begin("The side door", (13.2, 3.56, 15.5, 13.4))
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
        "Bonus",
    ]


def test_the_edge_of_the_world_is_told_from_a_thing():
    for eye, at_edge in (((11.5, 3.56, 5, 4.5), True), ((11.5, 3.56, 10, 4.5), False)):
        run = begin("The glass case", eye)
        for _ in range(40):
            run.step(Command((0, 0, 0, 1)))
        snapshot = Observer(run).snapshot()
        assert snapshot.bump > 0.9 and snapshot.at_edge is at_edge


def labels_of(wanted):
    placed = place_labels([GaugeLabel(text, GOAL, x) for text, x in wanted], lambda text: 7 * len(text))
    return [(label.text, label.x) for label in placed]


def test_things_in_one_slice_share_a_label_and_a_crowded_one_is_left_out():
    wanted = [("Gem", 200), ("Plate", 201), ("Plate", 203), ("Weight", 225), ("Lock", 300)]
    assert labels_of(wanted) == [("Gem + Plate", 200), ("Lock", 300)]


@given(st.lists(st.tuples(st.sampled_from(["Gem", "Plate", "Weight", "Optional"]), st.integers(0, 290))))
def test_every_label_stands_at_its_own_dot_and_clear_of_the_others(wanted):
    placed = labels_of(wanted)
    assert bool(placed) == bool(wanted)
    for text, x in placed:
        for name in text.split(" + "):
            assert any(name == other and abs(x - dot) < SAME_DOT_WIDTH for other, dot in wanted)
    for (one, x), (other, y) in combinations(placed, 2):
        assert abs(x - y) > 3.5 * (len(one) + len(other))


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        ("zw=90", "You see a new slice. Ana now means your old backward, and kata your old forward."),
        ("xw=-90", "You see a new slice. Ana now means your old right, and kata your old left."),
        (
            "xw=40",
            "Your slice is slanted. Ana is now partly your old left, and kata your old right.",
        ),
        ("zw=180", "Ana and kata have changed places."),
        ("xz=70,zw=5", ""),
    ],
)
def test_after_a_turn_ana_is_named_by_what_the_player_saw(turn, words):
    before = parse_turns("xw=90,xz=30")
    assert explanation(before, before @ parse_turns(turn)) == words


def test_a_slice_that_was_squared_up_is_not_called_slanted():
    assert explanation(parse_turns("zw=35"), np.eye(4)) == "Your slice is square again."
