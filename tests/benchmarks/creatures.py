"""What creatures and bodies add to a frame of the land. The cases take turns frame by frame."""

import statistics

import numpy as np

from game.creatures.creature import Creature
from game.creatures.points import point_of
from game.creatures.posing import pose
from game.creatures.species import shipped_species
from game.land.scene import land_scene
from game.render.land.things import LandEnvironment
from game.render.land.volume import LandVolume
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.things.drawables import Capsules, Solid
from game.render.things.surroundings import UPWARD
from game.render.things.view import ThingsView
from game.space.frames import ANA, RIGHT, Pose, levelled, parse_turns
from game.world.trace import Mask, trace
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
    return lambda frame: [capsules(species, each, frame) for species, each in members.items()]


def capsules(species, members, tick):
    count, parts = len(members), species.anatomy
    posed = pose(species, members, tick, np.ones(count))
    return Capsules(
        posed.starts.reshape(-1, 4),
        posed.ends.reshape(-1, 4),
        posed.radii.ravel(),
        np.tile(parts.colours, (count, 1)),
        np.tile(parts.glows, count),
        np.ones(posed.radii.size),
        np.insert(posed.feet, 4, species.radius, axis=1),
        np.arange(count).repeat(len(parts.radii)),
    )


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


def measure(smoke):
    yield from frame_rows(smoke)
