"""The measurements behind `anakata bench --land`."""

import math
import statistics
import time
from dataclasses import replace

from game.engine.display import Display
from game.land.scene import Land, land_scene
from game.render.land.volume import LandVolume
from game.render.section.packed import Report
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.roam.command import Command
from game.roam.run import Run
from game.space.axes import Plane
from game.space.frames import Pose
from modes import bench

WALK_FRAMES = 240  # eight seconds of play
TICKS_PER_FRAME = 2
PLAIN_FRAMES = 2  # one ray a pixel takes seconds on software OpenGL


class Walk:
    """On foot from the start: ahead, over any step, while sliding along w and turning into it and back."""

    def __init__(self, land: Land) -> None:
        self._run = Run(land.scene, building=True)

    def advance(self) -> Pose:
        for _ in range(TICKS_PER_FRAME):
            seconds, stopped = self._run.seconds, len(self._run.player.mover.stopped) > 1
            turn = {Plane.XZ: 0.006 * math.cos(0.5 * seconds), Plane.ZW: 0.012 * math.cos(0.9 * seconds)}
            self._run.step(Command((0, float(stopped), 1, 0.6 * math.sin(0.7 * seconds)), turn))
        self._run.take_events()
        return self._run.pose


def measure_land(
    seed: int, pose: Pose | None, fov: float, size: tuple[int, int], quality: Quality, report: Report
) -> dict[str, object]:
    """A frame's time includes the walk's rules and the streaming."""
    display = Display(size, window=False)
    started = time.perf_counter()
    land = land_scene(seed)
    streamer = land.grid.streamer
    walk = Walk(land)
    first = ViewState(pose or walk.advance(), fov, quality)
    streamer.load(first.pose.eye, lambda done: report(0.2 * done))
    volume = LandVolume(display, streamer)
    load = time.perf_counter() - started

    view, drawn = SectionView(display, volume), [first]

    def draw(state: ViewState) -> None:
        state = replace(state, pose=pose or walk.advance(), seconds=len(drawn) / 30)  # so none is cached
        streamer.follow(state.pose.eye)
        view.draw(state)
        drawn.append(state)

    count = bench.FRAMES if pose else WALK_FRAMES
    frames = bench.time_frames(display, [first] * count, draw, lambda done: report(0.2 + 0.5 * done))
    plain = [replace(state, skipping=False) for state in drawn[-PLAIN_FRAMES:]]
    baseline = bench.time_frames(display, plain, view.draw, lambda done: report(0.7 + 0.1 * done))
    view.close()
    figures = bench.view_figures(display, volume, drawn[-PLAIN_FRAMES:], frames, statistics.median(baseline))
    volume.close()
    figures |= bench.game_figures(display, land, load)
    streamer.close()
    return figures
