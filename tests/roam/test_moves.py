"""Moves as bytes, and checking a win by them."""

import math
import random
import zlib
from dataclasses import replace
from itertools import islice

import msgspec
import numpy as np
import pytest

from game.roam import moves
from game.roam.building.edits import Help, Reset, Undo
from game.roam.checking import Checked, Outcome, Playback, check_moves
from game.roam.command import Command, CursorCommand, Drag, OneShot
from game.roam.performer import Performer
from game.roam.shelf import SHELF
from game.space.axes import Plane
from game.storage import chambers, runs
from game.storage.progress import Progress
from game.storage.scenes import read_scene
from game.storage.wins import Win
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from tests.winning import chamber_run, chamber_win, maze_win, recorded_run, send, toward_the_goal

MAZE = MazeRecipe((2, 1, 1, 2), 1)
WALL = chambers.game_chambers().files[0]


@pytest.fixture(scope="module")
def wall():
    return read_scene(WALL.path)


@pytest.fixture(scope="module")
def win():
    return maze_win(MAZE)


def random_commands(seed, ticks):
    rng = random.Random(seed)
    for _ in range(ticks):
        yield Command(
            tuple(rng.uniform(-1, 1) for _ in range(4)),
            {plane: rng.gauss(0, 0.05) for plane in rng.sample(list(Plane), 2)},
            tuple(rng.choices(list(OneShot), k=rng.choice([0] * 20 + [1, 3]))),
            rng.uniform(0.5, 2),
            rng.random() < 0.1,
            {rng.choice(list(Plane)): rng.gauss(0, 0.05)},
            rng.choice([None, CursorCommand((0.1, 0.2), notches_ana=rng.randint(-1, 1))]),
            rng.choice([None, Drag(*(rng.gauss(0, 0.1) for _ in range(3)))]),
            rng.random() < 0.5,
        )


def played_back(scene, encoded):
    playback = Playback(scene)
    for move in moves.decode_moves(encoded):
        playback.play(move)
    return playback


def tampered(encoded, change):
    segments = msgspec.msgpack.decode(encoded, type=moves.Segments)
    segment = msgspec.msgpack.decode(zlib.decompress(segments.compressed[0]), type=moves.Segment)
    change(segment)
    segments.compressed[0] = zlib.compress(msgspec.msgpack.encode(segment))
    return msgspec.msgpack.encode(segments)


@pytest.mark.parametrize("style", [MazeStyle.PLAIN, MazeStyle.STOREYS, MazeStyle.HALLS])
def test_any_input_plays_back_to_the_last_bit_across_segments_and_breaks(style, monkeypatch):
    monkeypatch.setattr(moves, "SEGMENT_TICKS", 70)
    recipe = MazeRecipe((2, 2, 1, 2), 3, style)
    scene = make_maze(recipe)
    run = recorded_run(scene)
    for visit in range(2):
        send(run, random_commands(visit, 140))
        run.do(OneShot.GO_BACK)
        saved = msgspec.json.encode(runs.SavedRun.of(recipe, run))
        run = msgspec.json.decode(saved, type=runs.SavedRun).resumed(scene)
    send(run, random_commands(2, 50))
    again = played_back(scene, run.recorder.encoded())
    assert again.drifted_at is None and again.run.log == run.log
    assert all(map(np.array_equal, again.run.pose, run.pose))


def test_rounding_loses_none_of_a_slow_turn_and_keeps_a_quarter_exact(wall):
    recorder = recorded_run(wall).recorder
    slow = [recorder.rounded(Command(turn={Plane.XZ: 1e-4})).turn.get(Plane.XZ, 0) for _ in range(1000)]
    assert sum(slow) == pytest.approx(0.1, abs=moves.ANGLE_STEP)
    assert recorder.rounded(Command()) == Command()
    assert recorder.rounded(Command(twist={Plane.XW: math.pi / 2})).twist == {
        Plane.XW: pytest.approx(math.pi / 2, abs=1e-15)
    }


def test_a_win_is_found_with_its_time_and_the_autopilot_with_it(win):
    assert check_moves(make_maze(MAZE), win.moves) == Checked(Outcome.WON, win.seconds)
    piloted = maze_win(MAZE, autopilot=True)
    assert check_moves(make_maze(MAZE), piloted.moves) == Checked(
        Outcome.WON, piloted.seconds, 0, ("autopilot",)
    )


def test_a_copy_of_the_stored_solution_counts_as_the_autopilot(wall):
    assert check_moves(wall, chamber_win(wall).moves).aids == ()
    assert check_moves(wall, chamber_win(wall, copied=True).moves).aids == ("autopilot",)
    run = send(recorded_run(wall), [Command()] * 50)
    run.script = Performer(run).play(wall.walkthrough.solution, rest=3)
    while not run.won:
        run.step(Command())
    assert check_moves(wall, run.recorder.encoded()) == Checked(Outcome.WON, run.seconds, 0, ("autopilot",))


def test_a_restart_begins_the_moves_again_and_help_is_among_them(wall):
    run = send(recorded_run(wall), random_commands(1, 30))
    run.play_back([Reset(restart=True), Help(), Help(), Help(solution=True)])
    send(run, [Command((0, 0, 0, 1))])
    checked = check_moves(wall, run.recorder.encoded())
    assert checked == Checked(Outcome.NO_WIN, 1 / 60, 2, ("solution", "speed"), "the moves do not win")


@pytest.mark.parametrize(("cells", "outcome"), [(1e-13, "WON"), (0.06, "WON"), (6, "DIVERGED")])
def test_a_small_drift_is_put_right_and_a_large_one_accuses_nobody(cells, outcome):
    run = recorded_run(scene := make_maze(MAZE))
    send(run, islice(toward_the_goal(run), 30))
    run.player.mover.eye = run.player.mover.eye + cells * run.player.mover.velocity / 5
    send(run, toward_the_goal(run))
    assert run.won and check_moves(scene, run.recorder.encoded()).outcome is Outcome[outcome]


def test_moves_that_are_damaged_or_impossible_do_not_win(win):
    def too_fast(segment):
        segment.columns = b"\x7f" * len(segment.columns)

    bomb = msgspec.msgpack.encode(moves.Segments(1, 1, [zlib.compress(bytes(20_000_000))]))
    bad = [b"", b"junk", bomb, win.moves[:-1], bytes(moves.MAX_BYTES + 1)]
    bad += [msgspec.msgpack.encode(moves.Segments(1, ticks, [])) for ticks in (0, 5, 10**9)]
    bad += [win.moves[:at] + bytes([win.moves[at] ^ 16]) + win.moves[at + 1 :] for at in range(20, 200, 30)]
    for change in (
        too_fast,
        lambda segment: segment.one_shots.extend([(0, "STEP_ANA")] * 9),
        lambda segment: segment.one_shots.append((0, "TELEPORT")),
        lambda segment: segment.between_ticks.append((0, "NOCLIP")),
        lambda segment: setattr(segment, "ticks", 3),
    ):
        bad.append(tampered(win.moves, change))
    scene = make_maze(MAZE)
    assert {check_moves(scene, each).outcome for each in bad} == {Outcome.NO_WIN}
    assert check_moves(scene, msgspec.msgpack.encode([2, 0, []])).outcome is Outcome.DIVERGED


def test_a_chamber_cannot_be_resumed(wall):
    encoded = tampered(chamber_run(wall).recorder.encoded(), lambda each: setattr(each, "resumed", True))
    assert check_moves(wall, encoded).outcome is Outcome.NO_WIN


def test_a_run_that_is_built_in_or_too_long_has_no_moves(wall, monkeypatch):
    among_bodies = recorded_run(replace(wall, bodies=(SHELF["Tesseract"](),), moves=None, entities=()))
    assert not Win.of(send(among_bodies, [Command(cursor=CursorCommand((0, 0)))])).moves
    run = recorded_run(make_maze(MAZE))
    run.recorder.add(Undo())
    assert Win.of(run).moves == b""
    monkeypatch.setattr(moves, "MAX_TICKS", 3)
    run = send(recorded_run(run.scene), [Command()] * 3)
    assert Win.of(run).moves and not Win.of(send(run, [Command()])).moves


def test_the_best_win_is_fair_then_proven_then_unhinted_then_quick(tmp_path, win):
    progress = Progress(tmp_path / "progress.sqlite", pytest.fail)
    chambers.save_result(progress, WALL, True, True)
    assert chambers.best_win(progress, WALL) is None
    day = win.day
    ever_better = [Win(1, day, 0, ("solution",), b"a"), Win(2, day), Win(9, day, 2, (), b"b")]
    ever_better += [Win(20, day, 0, (), b"c"), Win(19, day, 0, (), b"d")]
    for number, best in enumerate(ever_better):
        for each in (best, *ever_better[:number]):
            chambers.save_result(progress, WALL, True, False, each)
        assert chambers.best_win(progress, WALL) == best
        expected = chambers.ChamberResult(True, True, best.seconds, day, best.hints, best.aids)
        assert chambers.result_of(progress, WALL) == expected


def test_a_slower_win_is_the_proof_of_a_maze_and_its_old_best_time_stays(tmp_path, win):
    progress = Progress(tmp_path / "progress.sqlite", pytest.fail)
    runs.save_result(progress, MAZE, runs.BestTime(1, 2))
    other = MazeRecipe((2, 2, 2, 3), 77, MazeStyle.HALLS)
    for recipe in (MAZE, other):
        runs.save_win(progress, recipe, win)
    assert runs.best_time(progress, MAZE) == runs.BestTime(1, 2) and runs.best_win(progress, MAZE) == win
    assert runs.won_mazes(progress) == [MAZE, other]
