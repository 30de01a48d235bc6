"""The measurements behind `anakata bench`."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from game.controls.bindings import RawInput
from game.engine import gpu
from game.engine.display import Display
from game.render.section.drivers import AnyVolume
from game.render.section.packed import PackedWorld, Report
from game.render.section.state import Quality, ViewState
from game.render.section.view import find_hits
from game.render.section.volume import Volume
from game.roam.run import Run
from game.roam.tour import tour
from game.space.axes import Plane
from game.space.frames import Pose
from game.space.rotations import rotation
from game.world.scene import Scene
from modes.backdrop import Loaded
from modes.launch import make_app
from modes.roam.activity import Activity
from modes.roam.looks.scene_view import SceneView
from modes.roam.screen import Roam

FRAMES = 48
SWAY_RADIANS = 1e-4  # a small part of a pixel
LABELS = {
    "renderer": "Renderer",
    "resolution": "Resolution",
    "quality": "Quality",
    "frame_ms": "Median frame (ms)",
    "p99_ms": "99th-percentile frame (ms)",
    "steps_per_ray": "Steps a ray",
    "baseline_ms": "The same, cell by cell (ms)",
    "baseline_steps_per_ray": "Steps a ray, cell by cell",
    "floor_ms": "An empty shader (ms)",
    "python_ms": "Python a frame, aids on (ms)",
    "load_s": "Lighting and loading (s)",
    "peak_memory_mb": "Peak memory (MB)",
}


def measure(
    scene: Scene, pose: Pose | None, fov: float, size: tuple[int, int], quality: Quality, report: Report
) -> dict[str, object]:
    display = Display(size, window=False)
    started = time.perf_counter()
    packed = PackedWorld(scene, lambda done: report(0.2 * done))
    volume = Volume(display, packed)
    load = time.perf_counter() - started

    poses = swaying(pose, FRAMES) if pose else tour(scene, FRAMES)
    states = [ViewState(at, fov, quality, buried=scene.buries(at.eye)) for at in poses]
    cell_by_cell = [replace(state, skipping=False) for state in states]
    view = SceneView(display, volume)
    frames = time_frames(display, states, view.draw, lambda done: report(0.2 + 0.25 * done))
    baseline = time_frames(display, cell_by_cell, view.draw, lambda done: report(0.45 + 0.45 * done))
    view.close()
    figures = view_figures(display, volume, states[::4], frames, statistics.median(baseline))
    volume.close()
    return figures | game_figures(display, packed, load)


def view_figures(
    display: Display, volume: AnyVolume, samples: list[ViewState], frames: list[float], baseline_ms: float
) -> dict[str, object]:
    """`samples` are some of the states whose times are `frames`."""
    width, height = display.size

    def steps(skipping: bool) -> float:
        coarse = (max(1, width // 4), max(1, height // 4))
        found = (find_hits(display, volume, replace(state, skipping=skipping), coarse) for state in samples)
        return round(statistics.mean(float(hits.steps.mean()) for hits in found), 2)

    return {
        "renderer": display.renderer,
        "resolution": f"{width}x{height}",
        "quality": samples[0].quality.name.lower(),
        "frame_ms": round(statistics.median(frames), 2),
        "p99_ms": round(float(np.percentile(frames, 99)), 2),
        "steps_per_ray": steps(skipping=True),
        "baseline_ms": round(baseline_ms, 2),
        "baseline_steps_per_ray": steps(skipping=False),
        "floor_ms": round(_empty_frame_ms(display, samples[:1] * FRAMES), 2),
    }


def game_figures(display: Display, loaded: Loaded, load_seconds: float) -> dict[str, object]:
    python = round(_python_frame_ms(display, loaded), 2)
    return {"python_ms": python, "load_s": round(load_seconds, 3), "peak_memory_mb": _peak_memory_mb()}


def swaying(pose: Pose, count: int) -> list[Pose]:
    """The pose for `count` frames, each turned a hair from the last, as a still view is not cast again.

    The turn lies within the section, so every frame shows the same slice.
    """
    swayed = Pose(pose.eye, pose.frame @ rotation(Plane.XZ, SWAY_RADIANS))
    return [swayed if number % 2 else pose for number in range(count)]


def time_frames(
    display: Display,
    states: Sequence[ViewState],
    draw: Callable[[ViewState], None],
    report: Report = lambda _: None,
) -> list[float]:
    """Milliseconds for each finished frame, after two that let the driver compile."""
    times = []
    for number, state in enumerate([*states[:2], *states]):
        started = time.perf_counter()
        draw(state)
        display.draw()
        display.finish()
        times.append(1000 * (time.perf_counter() - started))
        report(number / len(states))
    return times[2:]


def _empty_frame_ms(display: Display, states: Sequence[ViewState]) -> float:
    viewport = display.viewport(0)
    blank = gpu.triangles(1)
    blank.set_shader(gpu.compile_shader(display, ["common/fullscreen.vert"], ["common/blank.frag"], {}))
    blank.reparent_to(viewport.scene)
    times = time_frames(display, states, lambda _: None)
    viewport.close()
    return statistics.median(times)


def _python_frame_ms(display: Display, loaded: Loaded) -> float:
    """The real game at 30 frames a second with default settings, flying and turning, less the drawing."""
    with tempfile.TemporaryDirectory() as home:
        app = make_app(display, Path(home))
        app.go(Roam(app.shell, Activity("Benchmark", lambda: loaded.scene), loaded, Run(loaded.scene)))
        times = []
        for _ in range(4 * FRAMES):
            started = time.perf_counter()
            app.update(RawInput(held={"w": 1.0, "l": 0.2}, motion=(6, 0)), 1 / 30)
            times.append(1000 * (time.perf_counter() - started))
        app.close()
    return statistics.median(times)


def _peak_memory_mb() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    return round(
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    )
