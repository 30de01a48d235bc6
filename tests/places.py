"""Where the random player begins. Each function takes a `Player` to a place that chance seldom reaches."""

import shutil
from pathlib import Path

import numpy as np
import pyperclip

from game.expedition.regions import REGIONS, SIX
from game.puzzle.codes import write_code
from game.puzzle.solver import solve
from game.roam.command import OneShot
from game.roam.entities.gyro import Gyro
from game.roam.performer import Performer
from game.space.frames import Pose
from game.storage import chambers
from game.storage.files import home
from game.storage.packs import campaign, course, lesson
from game.storage.replays import replay_of, replays_folder, write_replay
from game.storage.scenes import toy_box
from game.world.entity import of_type
from game.world.maze import MazeRecipe, MazeStyle
from modes.classroom.table import collect_from
from modes.puzzle.ending import Tesseract
from modes.puzzle.entry import entry_in
from modes.puzzle.play import Playing
from modes.roam.activity import Activity
from modes.roam.expedition.activity import ExpeditionActivity
from modes.roam.land.activity import LandActivity
from modes.roam.mazes.activity import MazeActivity
from modes.roam.pages.chambers import chamber_activity
from modes.roam.replays.watch import race_file, watch_file
from modes.roam.scene_activity import SceneActivity
from modes.screen import Go, HandIn, InPack
from tests import winning
from tests.modes import puzzling
from tests.modes.roaming import enter
from tests.worlds import yard

MENUS = [each for each in Go if each not in (Go.BACK, Go.RESUME, Go.QUIT, Go.EDIT_PLAYED)]
SAMPLES = Path(__file__).parent / "storage" / "formats"
LONG_AGO = -1000  # ticks, so that no ceremony follows


def menu(player, rng):
    player.go(rng.choice(MENUS))


def maze(player, rng):
    recipe = MazeRecipe((2, 1, 2, 2), rng.randrange(1000), style=rng.choice(list(MazeStyle)))
    return _enter_in_any_view(player, rng, MazeActivity(player.shell, recipe))


def maze_ending(player, rng):
    _play_to_the_end(player, maze(player, rng), lambda run: run.do(OneShot.AUTOPILOT))


def building(player, rng):
    _enter_in_any_view(player, rng, Activity("Yard", yard, building=True))


def toys(player, rng):
    _enter_in_any_view(player, rng, SceneActivity(player.shell, rng.choice(toy_box())))


def chamber(player, rng, last=0):
    """Any of them, or else one of the `last` few."""
    pack = chambers.game_chambers()
    return _enter_in_any_view(
        player, rng, chamber_activity(player.shell, rng.choice(pack.files[-last:]), pack)
    )


def chamber_ending(player, rng):
    _play_to_the_end(player, chamber(player, rng, rng.choice([0, 0, 1])), _perform_the_solution)


def gyro(player, rng):
    """While a gyro turns the chamber."""
    while not of_type(Gyro, (run := chamber(player, rng, last=5)).entities):
        player.go(Go.HOME)
    _perform_the_solution(run)
    player.dt = 0.25
    player.until(lambda: run.context.turning)
    run.script = None


def land(player, rng):
    _enter_in_any_view(player, rng, LandActivity(player.shell, rng.randrange(3), building=True))


def expedition(player, rng):
    """With some regions won, and at the beginning or the shrine of any."""
    run = _enter_in_any_view(player, rng, ExpeditionActivity(player.shell, rng.randrange(3)))
    won = rng.sample(list(REGIONS), rng.choice([0, 3, len(SIX), len(REGIONS)]))
    run.journey.won = dict.fromkeys(won, LONG_AGO)
    task = rng.choice(list(run.tasks.values()))
    eye = rng.choice([task.at.copy(), np.add(task.site.place, (0.5, 1.6, 0.5, 0.5))])
    run.world.land.grid.streamer.load(eye, seconds=0)
    run.player.stand(Pose(eye, run.pose.frame))
    player.press(rng.choice(["j", "g", "f3", "c"]))


def puzzle(player, rng):
    pack = rng.choice(campaign())
    player.go(Playing(player.shell, entry_in(pack, rng.choice(pack.files))))


def puzzle_ending(player, rng):
    """The card after a win, which for the daily puzzle has more to it."""
    pack = rng.choice(course()[:4])
    player.go(rng.choice([Go.DAILY_PUZZLE, Playing(player.shell, entry_in(pack, rng.choice(pack.files)))]))
    run = puzzling.arrive(player).puzzle
    run.restart()
    for move in solve(run.stage):
        run.make(move)
    player.dt = 0.25
    player.until(lambda: len(player.app.screens) > 1)


def course_ending(player, rng):
    player.go(Tesseract(player.shell, chapter=rng.choice(course()), at_end=rng.random() < 0.5))


def pasted_code(player, rng):
    pyperclip.copy(write_code(rng.choice(rng.choice(campaign()).levels)))
    player.go(rng.choice([Go.PUZZLES, Go.EDITOR]))
    player.press("control+v")


def lesson_pack(player, rng):
    pack = lesson()
    player.go(rng.choice([InPack(pack.folder), InPack(pack.folder, rng.choice(pack.files).path)]))


def hand_in(player, rng):
    player.go(HandIn(lesson().folder))


def class_table(player, rng):
    (folder := home() / "class").mkdir(parents=True, exist_ok=True)
    for sample in SAMPLES.glob("*-1.json"):  # one is a hand-in
        shutil.copy(sample, folder)
    player.go(collect_from(player.shell, folder))


def replay(player, rng):
    player.go(watch_file(player.shell, rng.choice(sorted(SAMPLES.glob("[cm]*-replay-*.json")))))


def race(player, rng):
    """Against the autopilot."""
    run = winning.maze_run(MazeRecipe((2, 1, 2, 2), rng.randrange(1000)), autopilot=True)
    write_replay(path := replays_folder() / "race.json", replay_of(run, "Ada"))
    player.go(race_file(player.shell, path))


def lab_export(player, rng):
    player.go(Go.LAB)
    for name in (rng.choice(["Shapes", "Cube", "Net"]), "Export"):
        player.dt = 0.2
        player.wait(0.6)  # the time of a double click
        player.click(name)


def _enter_in_any_view(player, rng, activity):
    run = enter(player, activity).run
    player.press(*rng.choice([(), (), ("g",), ("f3",)]))
    return run


def _perform_the_solution(run):
    run.script = Performer(run).play(run.scene.walkthrough.solution)


def _play_to_the_end(player, run, begin):
    begin(run)
    player.dt = 0.25
    player.until(lambda: len(player.app.screens) > 1)


QUICK_PLACES = [menu, menu, menu, menu, maze, building, chamber, puzzle, course_ending, pasted_code]
PLACES = [*QUICK_PLACES, maze_ending, toys, chamber_ending, gyro, land, expedition, puzzle_ending]
PLACES += [lesson_pack, hand_in, class_table, replay, race, lab_export]
