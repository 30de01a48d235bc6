"""What creatures and bodies add to a frame of the land. The cases take turns frame by frame."""

import math
import statistics
import time

import numpy as np

from game.creatures.creature import Creature
from game.creatures.ground import Ground
from game.creatures.herd import new_flock
from game.creatures.points import ZERO, plus, point_of
from game.creatures.species import shipped_species
from game.expedition.journey import Journey
from game.expedition.land import expedition_land
from game.expedition.run import ExpeditionRun
from game.land.scene import land_scene
from game.render.land.things import LandEnvironment
from game.render.land.volume import LandVolume
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.things.drawables import Solid
from game.render.things.surroundings import UPWARD
from game.render.things.view import ThingsView
from game.roam.command import Command
from game.space.frames import ANA, RIGHT, Pose, levelled, parse_turns
from game.world.trace import Mask, trace
from modes.roam.looks.wildlife import capsules_of
from tests.benchmarks.bodies import TWELVE
from tests.benchmarks.timing import cpu_ms, finish_frame, offscreen
from tests.land.stand_in import make_land

FRAMES = 60
SEED = 7
KINDS = ("pip", *["sheep"] * 9, *["hare"] * 4, *["bird"] * 4, *["tortoise"] * 2)


def flocks(scene, view, offsets):
    """Twenty creatures on the ground ahead, and in turn this far toward ana."""
    right, ana = (point_of(view.frame[:, axis]) for axis in (RIGHT, ANA))
    members = {}
    for number, (kind, ahead) in enumerate(zip(KINDS, np.linspace(3, 20, len(KINDS)), strict=True)):
        aside = ahead * ((number * 0.618 + 0.5) % 1 - 0.5) * 1.5
        start = view.eye + view.frame @ (aside, 12, ahead, offsets[number % len(offsets)])
        start -= UPWARD * trace(scene, start, -UPWARD, Mask.OPAQUE).distance
        creature = Creature(point_of(start), point_of(start + right), number, ends=4 * FRAMES)
        creature.forward = creature.forward_before = right
        creature.ana = creature.ana_before = ana
        members.setdefault(shipped_species()[kind], []).append(creature)
    ground = Ground(scene.blocks)
    return lambda frame: [
        capsules_of(species, each, ground, frame, *np.ones((2, len(each))))
        for species, each in members.items()
    ]


def polytopes(view, count):
    places = [
        view.eye + view.frame @ (1.5 * (n % 4) - 2.2, -0.3, 4 + 1.5 * (n // 4), 0) for n in range(count)
    ]

    def tumbling(frame):
        turned = parse_turns(f"xw={20 + frame},yz={2 * frame}")
        return [Solid(parts, at, turned) for parts, at in zip(TWELVE, places, strict=False)]

    return tumbling


def frame_rows(smoke):
    display = offscreen(smoke)
    land = make_land() if smoke else land_scene(SEED)
    view = Pose(land.scene.start, levelled(land.scene.facing))
    land.grid.streamer.load(view.eye)
    volume = LandVolume(display, land.grid.streamer)
    section = SectionView(display, volume, depth=True)
    things = ThingsView(display, LandEnvironment(display, volume, land), section)
    cases = {
        "The land alone": lambda frame: [],
        "20 creatures in the slice": flocks(land.scene, view, [0]),
        "20 creatures, half of them ghosts": flocks(land.scene, view, [0, 1.5, 0, -2]),
        "3 polytopes tumbling": polytopes(view, 3),
        "12 bodies tumbling": polytopes(view, 12),
    }

    def frame(state, make, number):
        section.draw(state)
        things.draw(state, make(number))
        finish_frame(display, section)

    times = np.empty((2 if smoke else FRAMES, len(cases)))
    for number, case in np.ndindex(times.shape):
        state = ViewState(view, seconds=number + case / 10)
        times[number, case] = cpu_ms(frame, state, [*cases.values()][case], number)
    things.close()
    section.close()
    volume.close()
    land.grid.streamer.close()
    for name, each in zip(cases, times.T, strict=True):
        added = statistics.median(each / times[:, 0]) - 1
        yield name, f"{statistics.median(each):.1f} ms" + (f", {added:.0%} more" if added else "")


def tick_rows(smoke):
    """A hundred round a player who walks and slides among them, so that they shy, bolt and follow."""
    world = expedition_land(SEED, reach=(8.0,) if smoke else (48.0,))
    run = ExpeditionRun(world, Journey())
    world.land.grid.streamer.load(run.pose.eye)
    ground, flocks, scout = run.expedition.ground, run.journey.flocks, Creature(ZERO, ZERO, SEED)
    while sum(len(flock.members) for flock in flocks.values()) < (5 if smoke else 100):
        home = ground.under_trees(plus(run.expedition.feet, scout.any_direction(), 4 + 16 * scout.random()))
        species = world.species[KINDS[1 + 7 * len(flocks) % (len(KINDS) - 1)]]
        if flock := new_flock(species, ground, home, scout.random_state, 0, 5):
            flocks[str(scout.random_state)] = flock
    times = []
    tick = run.wildlife.tick

    def timed(context):
        began = time.thread_time()
        tick(context)
        times.append(1000 * (time.thread_time() - began))

    run.wildlife.tick = timed
    for number in range(5 if smoke else 1800):
        run.step(Command((math.cos(number / 90), 0, math.sin(number / 90), 0.4 * math.sin(number / 130))))
    world.land.grid.streamer.close()
    count = sum(map(len, run.wildlife.by_kind().values()))
    yield f"A tick of {count} creatures, mean", f"{statistics.mean(times):.2f} ms"
    yield "The same, 99th percentile", f"{np.percentile(times, 99):.2f} ms"


def measure(smoke):
    yield from frame_rows(smoke)
    yield from tick_rows(smoke)
