from dataclasses import replace

import numpy as np
import pytest

from game.errors import BadInputError
from game.physics.playback import Playback, sample_times
from game.physics.series import COLUMNS, body_labels, check_series, series_rows
from tests.physics.scenes import empty, floored, toy, v


def table(scene, seconds, every):
    return [
        dict(zip(COLUMNS, row, strict=True)) for row in series_rows(scene, Playback(scene), seconds, every)
    ]


@pytest.mark.parametrize(
    ("seconds", "every", "times"),
    [
        (0.3, 0.1, [0, 0.1, 0.2, 0.3]),
        (0.35, 0.1, [0, 0.1, 0.2, 0.3]),
        (2.1, 0.7, [0, 0.7, 1.4, 2.1]),
        (1, 5, [0]),
        (0, 0.1, [0]),
    ],
)
def test_times_are_those_that_a_person_would_count(seconds, every, times):
    assert sample_times(seconds, every) == times


def test_the_last_time_is_never_lost_to_rounding():
    for count in range(1, 400):
        for every in (0.01, 0.07, 0.3):
            seconds = round(count * every, 2)
            assert sample_times(seconds, every)[count:] == [seconds]


@pytest.mark.parametrize("every", [0.001, 0.013, 0.1])
def test_each_row_of_a_throw_is_true_for_its_own_time(every):
    ball = toy("ball", (8, 12, 8, 8), velocity=v(1, 3, 0, -2))
    rows = table(replace(floored(), bodies=(ball,), drag=0), 0.3, every)
    for row in rows:
        t = row["seconds"]
        expected = [8 + t, 12 + 3 * t - 4.9 * t * t, 8 - 2 * t, 3 - 9.8 * t]
        assert [row[key] for key in ("x", "y", "w", "vy")] == pytest.approx(expected, abs=1e-7)
        assert row["total_energy"] == pytest.approx(ball.mass * (7 + 9.8 * 12))


def test_a_tumbling_plate_keeps_its_spin_energy():
    plate = toy("box", (0, 0, 0, 0), v(2, 1, 0.5, 0.2), spin=v(1, 0, 0, 0, 0, 0))
    tumbling = replace(plate, spin=v(1, 2, 0.5, -1, 3, 0.2))
    rows = table(replace(empty(1), bodies=(plate, replace(tumbling, at=v(9, 0, 0, 0))), drag=0), 1, 0.25)
    assert rows[0]["spin_energy"] == pytest.approx(plate.mass * (4 + 1) / 12 / 2)
    assert rows[1]["spin_xz"] != pytest.approx(rows[-1]["spin_xz"], abs=5)
    assert [row["spin_energy"] for row in rows[1::2]] == pytest.approx([rows[1]["spin_energy"]] * 5)


def pile():
    boxes = (toy("box", (8 + 0.2 * n, 2 + 1.2 * n, 8, 8), turn=f"xy={9 * n},yw={5 * n}") for n in range(4))
    return replace(floored(), bodies=tuple(boxes))


def test_looking_between_ticks_changes_nothing_that_follows():
    watched = Playback(pile())
    for time in sample_times(1.505, 0.007):
        watched.poses_at(time)
    assert watched.result_at(1.505)["bodies"] == Playback(pile()).result_at(1.505)["bodies"]


def test_a_moment_after_a_tick_bodies_in_contact_have_not_jumped():
    playback = Playback(pile())
    for tick in range(1, 120):
        before = playback.poses_at(tick / 60)
        for moment in (1e-6, 1e-4, 1e-3):
            after = playback.poses_at(tick / 60 + moment)
            assert np.abs(after.at - before.at).max() < 10 * moment
            assert np.abs(after.velocities).max() < np.abs(before.velocities).max() + 1


def test_fixed_and_lost_bodies_keep_their_rows():
    bodies = (toy("box", (3, 5, 3, 3), fixed=True), toy("ball", (-9, 0, 0, 0), velocity=v(0, -200, 0, 0)))
    wall, ball, _, lost = table(replace(floored(), bodies=bodies), 8, 8)
    assert (wall["y"], wall["speed"], wall["total_energy"]) == (5, 0, None)
    assert (ball["lost"], lost["lost"], lost["number"]) == (0, 1, 2) and lost["y"] < -1000


def test_every_body_has_a_label_of_its_own():
    names = ["ice", "", "puck", "Puck", "2", "puck (3)"]
    labels = body_labels([toy("ball", (0, 0, 0, 0), name=name) for name in names])
    assert labels == ["ice", "2 (2)", "puck (3) (3)", "Puck (4)", "2 (5)", "puck (3) (6)"]


@pytest.mark.parametrize("every", [0, -1, float("nan"), float("inf"), 1e-300, 0.01])
def test_an_impossible_interval_or_too_many_rows_is_refused(every):
    with pytest.raises(BadInputError, match="--every"):
        check_series(pile(), 3600, every)
