"""An expedition's rules: its limits, its satchel, its guide and its saving."""

import math

import msgspec
import numpy as np
import pytest

from game.creatures.points import UP, plus, standing_in
from game.errors import BadInputError
from game.expedition import orders
from game.expedition.journey import Journey
from game.expedition.regions import SIX
from game.formats.land_file import Stance
from game.roam.command import Command, Drag, OneShot
from game.roam.events import EventKind
from game.space.axes import Plane
from game.space.frames import Pose, tilt
from game.world.blocks import Block
from modes.roam.looks.expedition import course_marks


def having(*regions, **fields):
    return Journey(
        won=dict.fromkeys(regions, 0), arrived=dict.fromkeys(regions, 0), destination=None, **fields
    )


def play(player, seconds, **command):
    for _ in range(round(60 * seconds)):
        player.step(Command(**command))


def stand(player, feet):
    player.run.player.stand(Pose(np.array(plus(feet, UP, 1.56)), player.run.pose.frame))


def test_flight_and_the_sandboxs_tools_are_withheld_until_the_end(set_out):
    run = set_out().run
    for one_shot in (OneShot.WALK, OneShot.NOCLIP, OneShot.AUTOPILOT, OneShot.STEP_ANA, OneShot.FREE_CAMERA):
        run.step(Command(one_shots=(one_shot,), turn={Plane.XY: 0.1}))
    assert run.player.mover.walking and not run.player.rig.target.free and not run.navigator.pilot
    assert run.pose.eye[3] == run.scene.start[3]
    run.journey.won["summit"] = 0
    run.do(OneShot.WALK)
    assert not run.player.mover.walking


def test_digging_gives_a_block_and_placing_spends_it(set_out):
    player = set_out(journey=having("meadow"))
    run = player.run
    player.look_at(plus(player.feet, (0, 0, -2, 0)))
    with pytest.raises(BadInputError, match="You have no blocks"):
        run.do(orders.PutBlock())
    run.do(orders.Dig())
    (block,) = run.journey.satchel
    assert run.journey.satchel == {block: 1} and block in (Block.DIRT, Block.CLAY)
    run.do(orders.PutBlock())
    assert run.journey.satchel == {} and run.journey.held is None


def test_a_shrine_cannot_be_changed_and_a_find_only_once_its_gem_is_taken(set_out):
    player = set_out(journey=having("meadow", satchel={Block.BRICK: 1}, held=Block.BRICK))
    run = player.run
    find = run.finds.near[0]
    for placement, refusal in ((run.tasks["meadow"].shrine, "A shrine"), (find, "while its gem")):
        stand(player, standing_in(placement.entrance))
        play(player, 0.6)
        player.look_at(plus(player.feet, UP, -1))
        for order in (orders.Dig(), orders.PutBlock()):
            with pytest.raises(BadInputError, match=refusal):
                run.do(order)
    assert not run.world.land.grid.edits and run.journey.satchel == {Block.BRICK: 1}
    run.player.set_mode(walking=False, noclip=True)
    run.player.stand(Pose(find.prize, run.pose.frame))
    play(player, 0.2)
    assert run.journey.gems == [find.id] and run.expedition.companion.tricks == 2
    assert run.journey.journal[f"find/{find.structure.key}"].line == find.structure.moral
    assert find not in run.finds.waiting


@pytest.mark.parametrize("region", ["pasture", "caves"])
def test_one_call_and_walking_after_the_companion_reach_a_region_far_along_w(set_out, region):
    player = set_out(journey=having("meadow"))
    run = player.run
    run.do(orders.LeadTo(region))
    run.do(orders.CallCompanion())
    detours = 0
    for _ in range(60 * 70):
        if region in run.journey.arrived:
            break
        if run.expedition.companion.goal is None:  # she has stopped at a find
            detours += 1
            play(player, 1.5)
            run.do(orders.LeadTo(region))
            play(player, 1, move=(0, 0, -1, 0))
            run.do(orders.CallCompanion())
        right, _, forward, _ = np.subtract(run.expedition.companion.goal, player.feet) @ run.pose.frame
        swimming = float(run.player.mover.swimming)
        player.step(Command((0, swimming, 1, 0), {Plane.XZ: -0.1 * math.atan2(right, forward)}, sprint=True))
    assert detours and run.journey.streak
    play(player, 2.5)
    assert run.leader.task is run.tasks[region] and not run.journey.following
    assert tilt(run.pose.frame) < 1e-6 and run.pose.eye[3] == pytest.approx(
        run.tasks[region].site.place[3] + 0.5, abs=0.05
    )


def test_the_slice_stops_following_her_once_the_player_goes_their_own_way(set_out):
    player = set_out(journey=having("meadow"))
    run = player.run
    run.do(orders.LeadTo("pasture"))
    run.do(orders.CallCompanion())
    play(player, 1.5)
    play(player, 0.5, move=(0, 0, 0, 1))
    frame = run.pose.frame
    play(player, 1, move=(0, 0, 1, 0))
    assert np.array_equal(run.pose.frame, frame)


def test_the_companion_makes_way_for_a_block(set_out):
    player = set_out(journey=having("meadow", satchel={Block.BRICK: 1}, held=Block.BRICK))
    play(player, 4)
    pip = player.run.expedition.companion.body
    before = pip.end
    player.look_at(before)
    player.run.do(orders.PutBlock())
    assert pip.end[1] == before[1] + 1


def test_hints_climb_and_only_the_third_has_the_companion_lead(set_out):
    player = set_out(journey=having("meadow"))
    run = player.run
    player.reach("mesas")
    said = []
    for _ in range(3):
        play(player, 0.2)
        assert run.expedition.companion.goal is None
        run.do(OneShot.HINT)
        said += [event.text for event in run.take_events() if event.kind is EventKind.TOLD]
    play(player, 0.2)
    assert tuple(said[:2]) == run.tasks["mesas"].region.hints and run.expedition.companion.goal
    stand(player, plus(run.tasks["mesas"].lights[0], UP, -1.3))
    play(player, 0.3)
    assert run.tasks["mesas"].stage == 1 and run.expedition.companion.goal is None


def test_a_fall_from_the_tree_is_taken_back_but_a_glide_is_not(set_out):
    player = set_out(journey=Journey(arrived={"old_forest": 0}))
    run = player.run
    bough = standing_in(run.tasks["old_forest"].site.course[24])

    def step_off(**command):
        stand(player, bough)
        play(player, 0.4)
        stand(player, plus(bough, (0, 0, 9, 0)))
        play(player, 2.5, **command)

    step_off()
    assert math.dist(player.feet, bough) < 2.5
    run.journey.won["old_forest"] = 0
    step_off(move=(0, 1, 0, 0))
    assert run.player.mover.gliding and 3 < bough[1] - player.feet[1] < 7


def test_on_the_river_a_lily_pad_keeps_the_eyes_well_over_the_water_up_every_step(set_out):
    player = set_out(journey=Journey(arrived={"river": 0}, destination="river"))
    course = player.run.tasks["river"].site.course
    stand(player, standing_in(course[8]))
    for cell in course[9:12]:
        player.walk_to(standing_in(cell), 1)
        play(player, 0.5)
        assert player.run.player.mover.rafting and player.feet[1] == pytest.approx(cell[1] - 0.2, abs=0.05)


def test_markers_are_named_led_to_and_travelled_to_once_that_is_earned(set_out):
    player = set_out(journey=having("meadow"))
    run = player.run
    play(player, 1.5, move=(0, 0, 0, 1))
    left = run.player.body_pose
    run.do(OneShot.MARKER)
    run.do(orders.NameMarker(0, "{ANA} <b>"))
    run.do(OneShot.GO_HOME)
    with pytest.raises(BadInputError, match="cannot travel"):
        run.do(orders.TravelTo(0))
    run.do(orders.LeadTo(0))
    assert run.expedition.companion.goal == pytest.approx(plus(tuple(left.eye), UP, -1.55))
    run.journey.won["caves"] = 0
    run.do(orders.TravelTo(0))
    assert np.allclose(run.pose.eye, left.eye) and [each.name for each in run.journey.markers] == [
        "{ANA} <b>"
    ]


def test_a_resumed_expedition_goes_on_exactly_as_it_would_have(set_out):
    first = set_out()
    play(first, 9)
    play(first, 1.3, move=(0, 0, 1, 0.3))
    saved = msgspec.json.decode(msgspec.json.encode(first.run.remembered()), type=Journey)
    assert sum(len(flock.members) for flock in saved.flocks.values()) > 3
    second = set_out(journey=saved, stance=Stance.of(first.run.player.body_pose, True))
    for player in (first, second):
        play(player, 4)
    assert np.allclose(second.run.pose.eye, first.run.pose.eye, rtol=0, atol=1e-9)
    for key, flock in first.run.journey.flocks.items():
        ends = [each.end for each in second.run.journey.flocks[key].members]
        assert np.allclose(ends, [each.end for each in flock.members], rtol=0, atol=1e-6)
    assert second.run.journey.journal == first.run.journey.journal != {}


def test_each_polytope_gives_its_own_instrument():
    for region in SIX:
        assert [each for each in SIX if having(region.key).uses(each.instrument)] == [region]


def test_the_first_turn_cannot_be_overshot_or_made_askew_and_ends_on_the_path(set_out):
    player = set_out()
    run, meadow = player.run, player.run.tasks["meadow"]
    *_, corner, end = meadow.site.course
    meadow.stage = len(meadow.site.course) - 1
    stand(player, plus(standing_in(corner), run.pose.frame[:, 2], -2))
    play(player, 12)
    way = run.gesture.only_toward
    assert way == np.sign(end[3] - corner[3])
    play(player, 2, drag=Drag(rightward=0.02, upward=way * 0.04))
    play(player, 3)
    assert run.pose.frame[3, 2] > 0.95 if way > 0 else run.pose.frame[3, 2] < -0.95
    assert run.expedition.offset(standing_in(end)) == pytest.approx(0, abs=0.3)
    assert "turned" in run.journey.told and not run.gesture.only_toward


def test_a_call_in_a_region_faces_the_next_light_and_keeps_the_slice(set_out):
    player = set_out(journey=having("meadow"))
    player.reach("mesas")
    run = player.run
    play(player, 0.5, turn={Plane.XZ: 0.07})
    hidden = run.pose.frame[:, 3]
    run.do(orders.CallCompanion())
    play(player, 2)
    seen = np.subtract(run.leader.task.next_mark, run.pose.eye) @ run.player.rig.level_view
    assert seen[2] > 1 and seen[0] == pytest.approx(0, abs=0.1)
    assert run.pose.frame[:, 3] == pytest.approx(hidden)


def test_night_hurries_by_only_while_a_task_is_in_hand(set_out):
    for journey, is_light in ((Journey(), True), (having("meadow"), False)):
        player = set_out(journey=journey)
        player.run.scene.hour = 4.0
        play(player, 4)
        assert bool(player.run.leader.task) == is_light == (6 <= player.run.scene.hour < 6.2)


def test_the_gauge_shows_a_courses_shrine_once_its_lights_are_lit(set_out):
    run = set_out(journey=having("meadow")).run
    run.journey.arrived["river"] = 0
    river = run.tasks["river"]
    run.player.stand(Pose(np.array(river.lights[0]), run.pose.frame))
    assert [mark.label for mark in course_marks(river)] == ["Light"]
    river.stage = len(river.lights)
    assert [mark.label for mark in course_marks(river)] == ["Shrine"]
