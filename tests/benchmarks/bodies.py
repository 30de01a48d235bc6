"""What live things add to a frame of a yard under the sky. The cases take turns frame by frame."""

import statistics

import numpy as np

from game.render.palette import GOAL
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.render.things.drawables import Beam, GhostBoxes, Solid
from game.render.things.view import ThingsView
from game.space.frames import Pose, parse_turns
from game.space.regular import REGULAR
from game.world.rigid import part_of
from modes.bench import swaying
from tests.benchmarks.timing import cpu_ms, finish_frame, offscreen
from tests.worlds import yard

FRAMES = 40
POSE = Pose(np.array([6, 2.56, 0.5, 5.5]), parse_turns("yz=10"))
TWELVE = [(part_of(shape, 0.7 if shape == "box" else 1),) for shape in (*REGULAR, *["ball", "box"] * 3)]
BALL = (part_of("ball", 0.4),)


def twelve(turn, w=5.5):
    frame = parse_turns(f"xw={turn},yz={2 * turn}")
    places = [(3.6 + 1.5 * (n % 4) + 0.3 * (n // 4), 1.55, 4.5 + 1.5 * (n // 4), w) for n in range(12)]
    return [Solid(parts, np.array(at), frame) for parts, at in zip(TWELVE, places, strict=True)]


def pit(frame):
    places = np.argwhere(np.ones((8, 2, 6, 4))) * 0.41 + (4.5, 1.2 + 0.001 * frame, 4, 5)
    return [Solid(BALL, at) for at in places]


WALL = GhostBoxes(np.argwhere(np.ones((12, 5, 5, 1))) + np.array([0.5, 1.5, 7.5, 6.5]))
PATH = Beam(np.array([(2 + n / 5, 1.5, 5 + np.sin(n / 3), 5.5 + n // 20) for n in range(40)]), GOAL)
CASES = {
    "12 bodies at rest": lambda frame: twelve(20),
    "12 bodies tumbling": lambda frame: twelve(20 + frame),
    "12 ghosts tumbling": lambda frame: twelve(20 + frame, 7),
    "384 balls moving": pit,
    "300 ghost boxes": lambda frame: [WALL],
    "A beam of 40 points": lambda frame: [PATH],
}


def measure(smoke):
    display = offscreen(smoke)
    volume = Volume(display, PackedWorld(yard()))
    section = SectionView(display, volume)
    cases = {"The yard alone": (section, None, lambda frame: [])}
    for name, make in CASES.items():
        section = SectionView(display, volume, depth=True)
        cases[name] = section, ThingsView(display, volume, section), make

    def frame(section, things, state, drawables):
        section.draw(state)
        if things:
            things.draw(state, drawables)
        finish_frame(display, section)

    times = {name: [] for name in cases}
    for number, pose in enumerate(swaying(POSE, 2 if smoke else FRAMES)):
        for name, (section, things, make) in cases.items():
            times[name].append(cpu_ms(frame, section, things, ViewState(pose), make(number)))
            section.hide()
    for name, (section, things, _) in cases.items():
        if things:
            things.close()
        section.close()
        yield name, f"{statistics.median(times[name]):.1f} ms"
    volume.close()
