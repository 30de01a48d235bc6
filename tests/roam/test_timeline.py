"""A chamber's replay shows what was seen in play, with no physics."""

import numpy as np
import pytest

from game.errors import BadInputError, CannotSaveError
from game.render.things.drawables import Beam, GhostBoxes
from game.roam import timeline
from game.roam.building.edits import Reset
from game.roam.command import Command
from game.roam.entities.flight import Flight
from game.roam.performer import Performer
from game.roam.timeline import BodyState, BodyTrack, Timeline
from game.roam.timeline_player import TimelinePlayer
from game.storage.chambers import game_chambers
from game.storage.replays import read_replay, replay_of, replay_scene, write_replay
from game.storage.scenes import read_scene
from modes.roam.looks.table import drawables_of
from tests.winning import recorded_run


def chamber(name):
    return read_scene(next(file for file in game_chambers().files if file.name == name).path)


def picture(entities):
    """A row of numbers for each thing that is drawn."""

    def numbers(each):
        if isinstance(each, Beam):
            return [*each.colour, *each.points.flat]
        if isinstance(each, GhostBoxes):
            return [*each.colour, *each.centres.flat]
        look = [*(each.colour or ()), each.glow, each.opacity, each.ghost, each.highlight, len(each.parts)]
        return [*look, *each.at, *each.frame.flat]

    return [np.array(numbers(each), float) for each in drawables_of(entities)]


def assert_shows_the_solution(scene, path):
    run, seen = recorded_run(scene), {}
    run.script = Performer(run).play(scene.walkthrough.solution, rest=3)
    while not run.won:
        run.step(Command())
        if run.log.ticks % 20 == 1:
            found = [entity for entity in run.found_entities() if not isinstance(entity, Flight)]
            seen[run.log.sample_count - 1] = run.pose.eye, picture(found), bool(run.context.turning)
    write_replay(path, replay_of(run))
    replay = read_replay(path)
    player = TimelinePlayer(replay_scene(replay, "replay"), replay.path, replay.timeline)
    for sample, (eye, rows, turning) in reversed(seen.items()):
        moment = player.moment(sample)
        shown = picture(moment.entities)
        assert moment.pose.eye == pytest.approx(eye, abs=1e-3) and (moment.sky_turn is not None) == turning
        assert len(shown) == len(rows)
        assert all(any(len(a) == len(b) and np.allclose(a, b, atol=2e-3) for b in shown) for a in rows)
    last = player.scene(player.turns).blocks.array
    assert np.array_equal(last, run.scene.blocks.array)


@pytest.mark.parametrize("name", ["The orchard", "The wrong hand"])
def test_bodies_doors_locks_and_gyros_show_as_they_did(name, tmp_path):
    assert_shows_the_solution(chamber(name), tmp_path / "replay.json")


def test_saving_twice_changes_nothing_and_a_restart_begins_anew():
    run = recorded_run(chamber("The orchard"))
    run.play_back([Command((0, 0, 1, 0))] * 30)
    first = replay_of(run)
    assert replay_of(run).timeline == first.timeline and first.timeline.bodies
    run.do(Reset(restart=True))
    assert len(replay_of(run).path) == 1


def test_a_timeline_that_is_full_is_refused(monkeypatch):
    monkeypatch.setattr(timeline, "MAX_STATES", 1)
    run = recorded_run(chamber("The orchard"))
    run.step(Command())
    with pytest.raises(CannotSaveError, match="longer than a replay"):
        replay_of(run)


@pytest.mark.parametrize(
    ("bodies", "cause"),
    [
        ([BodyTrack("body 99", [])], "does not have"),
        ([BodyTrack("body 0", [])] * 500, "more bodies"),
        ([BodyTrack("body 0", [BodyState(0, [9.0] * 20)])], "not a rotation"),
    ],
)
def test_a_timeline_that_does_not_fit_its_world_is_refused(bodies, cause):
    path = [[0, 0, 0, 0, *np.eye(4).flat]]
    with pytest.raises(BadInputError, match=cause):
        TimelinePlayer(chamber("The orchard"), path, Timeline(bodies))
