"""How an expedition looks: its shrines, the lights on its trails and courses, and its finds."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from game.expedition.context import ExpeditionContext
from game.expedition.course import CourseTask
from game.expedition.finds import Finds
from game.expedition.pasture import PastureTask, Stage
from game.expedition.pen import WALL
from game.expedition.placement import Placement
from game.expedition.regions import SIX, Instrument
from game.expedition.sparks import Sparks
from game.expedition.summit import CEREMONY_TICKS, SummitTask
from game.expedition.task import Task
from game.render.palette import Colour
from game.render.things.drawables import Capsules, Drawable, Solid
from game.render.things.ghosts import GHOST_REACH
from game.roam.movement import UPWARD
from game.space.axes import Matrix, Plane, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP
from game.space.rotations import ease, rotation
from game.ui import theme
from game.world.entity import TICKS_PER_SECOND
from game.world.scene import Spotlight
from modes.roam.looks.colours import GEM
from modes.roam.looks.look import GaugeMark, shaped
from modes.roam.looks.polytopes import prize, rods, section_of, tumbling

SHOWN_CELLS = 58.0
GAUGED_CELLS = 20.0
POLYTOPE_CELLS, GEM_CELLS = 2.3, 1.0
MEETS_CELLS = 2.5  # that a polytope comes out of its own slice, to be in the player's
LIGHT_POWER = 6.0
MAX_LIT_RATIO = 0.05  # of its distance: a lit light hangs at eye level, and must not fill the view
TAKING_TICKS = 70
ORBIT_CELLS = 2.5
GLINT_HEIGHT, GLINT_SLICES, GLINT_RANGE = 4.0, 10.0, 300.0  # cells
WOOL = Colour.of("fffaf0")
MAX_WOOLLY_GAPS = 6
TUFT_CELLS = 1.4  # to either side along w, so that the slices beside a gap have its wool too
TUFTS = np.array(
    [
        (
            0.5 * math.cos(angle) + 0.06 * (n % 3 - 1),
            0.52 + 0.05 * (n % 2),
            0.5 * math.sin(angle) + 0.05 * (n // 2 - 1),
            0,
        )
        for angle in (0.3, 2.2, 4.3)
        for n in range(5)
    ]
)
BURST = np.array(
    [
        (math.cos(2.4 * n) * (1 - y * y) ** 0.5, y, math.sin(2.4 * n) * (1 - y * y) ** 0.5, 0)
        for n, y in enumerate(np.linspace(-1, 1, 28))
    ]
)


def _toward_the_slice(expedition: ExpeditionContext, at: Vector, cells: float) -> Vector:
    pose = expedition.player.pose
    return at - min(max(pose.to_view(at)[ANA], -cells), cells) * pose.frame[:, ANA]


def _ornaments(placement: Placement, tick: float) -> Iterator[Solid]:
    for body in placement.ornaments:
        frame = body.frame
        for plane, rate in zip(Plane, body.spin.tolist(), strict=True):
            frame = rotation(plane, rate * tick / TICKS_PER_SECOND) @ frame if rate else frame
        yield Solid(body.parts, body.at, frame, Colour(*body.colour) if body.colour else None, ghost=False)


def _is_near(task: Task, cells: float = SHOWN_CELLS) -> bool:
    return math.dist(task.at, task.expedition.player.pose.eye) < cells


def shrine_look(task: Task) -> Iterator[Drawable]:
    if not _is_near(task):
        return
    expedition, tick = task.expedition, task.shown_tick
    yield from _ornaments(task.shrine, tick)
    at = _toward_the_slice(expedition, task.at, MEETS_CELLS) + 0.1 * math.sin(tick / 40) * UPWARD
    if not task.won:
        if task.is_open:
            yield from prize(task.region, at, tick, POLYTOPE_CELLS, expedition.player.pose.frame)
    elif (taken := (tick - expedition.journey.won[task.region.key]) / TAKING_TICKS) < 1.2:
        eye, frame = expedition.player.pose
        held = eye + 2.6 * frame[:, FORWARD] - 0.6 * frame[:, RIGHT] + 0.3 * UPWARD
        amount = ease(min(max(1.5 * taken, 0), 1))
        at += (held - at) * amount
        yield from prize(task.region, at, tick, POLYTOPE_CELLS - 0.8 * amount, frame)
        yield _lights(at + 1.7 * max(taken, 0) ** 0.5 * BURST @ frame.T, 0.03, Colour.of(task.region.colour))


def shrine_marks(task: Task) -> Iterable[GaugeMark]:
    if not task.won and _is_near(task, GAUGED_CELLS):
        yield GaugeMark(task.at, Colour.of(task.region.colour), "Shrine")


def _lights(places: Matrix, radius: float, colour: Colour, ghost: bool = False) -> Capsules:
    return rods(places, places, radius, colour, 1, ghost)


def sparks_look(sparks: Sparks) -> Iterator[Drawable]:
    expedition = sparks.expedition
    if sparks.line and (ahead := sparks.ahead()):
        places = np.array(
            [_toward_the_slice(expedition, np.array(at), sparks.line.leeway) for at in ahead.values()]
        )
        places[:, 1] += 0.15 * np.sin(sparks.shown_tick / 14 - np.array([*ahead]))
        distances = np.linalg.norm(places - expedition.player.pose.eye, axis=1)
        yield rods(places, places, (0.02 * distances).clip(0.07, 0.2), theme.ACCENT, 1, ghost=1)


def course_look(task: CourseTask) -> Iterator[Drawable]:
    yield from shrine_look(task)
    expedition, tick = task.expedition, task.shown_tick
    eye = expedition.player.pose.eye
    colour, ghost = Colour.of(task.region.colour), expedition.journey.uses(Instrument.GHOSTS)
    for lit, lights in ((True, task.lights[: task.stage]), (False, task.lights[task.stage :])):
        near = (np.array(light) for light in lights if math.dist(light, eye) < SHOWN_CELLS)
        if places := [_toward_the_slice(expedition, light, 0.7 * task.rules.reach) for light in near]:
            bobbing = np.array(places) + (0.12 * math.sin(tick / 25) + 1.2 * lit) * UPWARD
            if lit:
                radii = (MAX_LIT_RATIO * np.linalg.norm(bobbing - eye, axis=1)).clip(0.01, 0.16)
                yield rods(bobbing, bobbing, radii, theme.ACCENT, 1)
            else:
                yield _lights(bobbing, 0.4 + 0.03 * math.sin(tick / 9), colour.toward(WOOL, 0.3), ghost)


def course_spotlights(task: CourseTask) -> Iterator[Spotlight]:
    """The next light colours the ground round it."""
    expedition = task.expedition
    for light in task.lights[task.stage :][:1]:
        if math.dist(light, expedition.feet) < SHOWN_CELLS:
            at = _toward_the_slice(expedition, np.array(light), 0.7 * task.rules.reach)
            red, green, blue = LIGHT_POWER * np.array(Colour.of(task.region.colour).linear)
            yield Spotlight(at, (red, green, blue))


def course_marks(task: CourseTask) -> Iterable[GaugeMark]:
    in_hand = not task.won and task.holds(task.expedition.feet)
    lights_left = task.stage < len(task.lights)
    if lights_left or not in_hand:
        yield from shrine_marks(task)
    if in_hand:
        name = "Light" if lights_left else "Shrine"
        yield GaugeMark(np.array(task.next_mark), Colour.of(task.region.colour), name)


def pasture_look(task: PastureTask) -> Iterator[Drawable]:
    """Wool clings to the edges of each gap."""
    yield from shrine_look(task)
    if (
        _is_near(task)
        and not task.is_open
        and task.stage >= Stage.MENDING
        and (gaps := task.gaps[:MAX_WOOLLY_GAPS])
    ):
        places = np.vstack([task.pen.place(gap) + TUFTS for gap in gaps])
        long = np.array([0, 0, 0, TUFT_CELLS])
        radii = np.resize([0.1, 0.065, 0.08, 0.055, 0.09], len(places))
        yield rods(places - long, places + long, radii, WOOL, 0.15, task.shows_the_way)


def pasture_marks(task: PastureTask) -> Iterable[GaugeMark]:
    if task.is_open:
        yield from shrine_marks(task)
    elif task.holds(task.expedition.feet):
        for end in (-WALL, WALL) if task.stage == Stage.MENDING else ():
            yield GaugeMark(np.array(task.pen.place((0, 0, end))), theme.MUTED, "Pen's end")
        yield from (
            GaugeMark(np.array(each.end), WOOL, "Sheep")
            for each in task.outside
            if task.stage == Stage.HERDING
        )


def _glint(task: SummitTask) -> Iterator[Drawable]:
    """Nothing is drawn as far away as the summit, so its light stands in the same direction, and nearer."""
    pose = task.expedition.player.pose
    seen = pose.to_view(task.at + GLINT_HEIGHT * UPWARD)
    if not task.won and abs(seen[ANA]) < GLINT_SLICES and (distance := math.hypot(*seen)) < GLINT_RANGE:
        at = pose.eye + pose.frame[:, :ANA] @ seen[:ANA] * SHOWN_CELLS / distance
        size = (1 + 0.2 * math.sin(task.shown_tick / 20)) * (1 - (seen[ANA] / GLINT_SLICES) ** 2)
        rays = size * 2.6 * np.array([pose.frame[:, RIGHT], pose.frame[:, UP]])
        yield rods(at - rays, at + rays, 0.12 * size, theme.ACCENT, 1)
        yield _lights(at[None], 0.7 * size, Colour.of(task.region.colour))


def summit_look(task: SummitTask) -> Iterator[Drawable]:
    """The polytopes that have been won circle the shrine. At the end they close into one light."""
    if not _is_near(task):
        yield from _glint(task)
        return
    expedition, tick, journey = task.expedition, task.shown_tick, task.expedition.journey
    yield from _ornaments(task.shrine, tick)
    done = min((tick - journey.won[task.region.key]) / CEREMONY_TICKS, 1) if task.won else 0.0
    eye, frame = expedition.player.pose
    middle = _toward_the_slice(expedition, task.at, 2 * MEETS_CELLS)
    middle += (eye + 7 * frame[:, FORWARD] - middle) * ease(min(4 * done, 1))
    standing = ease(min(3 * done, 1)) * math.pi / 2  # the ring tips up to face the player
    across = frame[:, FORWARD] * math.cos(standing) + frame[:, UP] * math.sin(standing)
    for number, region in enumerate(SIX):
        if region.key in journey.won and done < 1:
            angle = number * math.tau / len(SIX) + tick / 200 + 14 * done**3
            spoke = frame[:, RIGHT] * math.cos(angle) + across * math.sin(angle)
            yield section_of(region, middle + ORBIT_CELLS * (1 - done**4) * spoke, tick, 1.3)
    if done < 1:
        yield _lights(middle[None], 0.15 + 1.6 * done**5, Colour.of(task.region.colour))


def finds_look(finds: Finds) -> Iterator[Drawable]:
    tick, expedition = finds.shown_tick, finds.expedition
    ghost = expedition.journey.uses(Instrument.GHOSTS)
    if 0 < (taken := (tick - finds.taken_tick) / TAKING_TICKS) < 1:
        eye, frame = expedition.player.pose
        held = eye + frame @ (0, 0.5 * taken - 0.25, 1.1, 0)
        yield Solid(shaped("16-cell", GEM_CELLS / 2), held, tumbling(9 * tick), GEM, glow=0.6, ghost=False)
        yield _lights(held + 0.7 * taken**0.5 * BURST @ frame.T, 0.012, GEM)
    for find in finds.near:
        yield from _ornaments(find, tick)
    for find in finds.waiting:
        if abs(expedition.player.pose.to_view(find.prize)[ANA]) < (GHOST_REACH if ghost else 1):
            at = _toward_the_slice(expedition, find.prize, 0.5)
            yield Solid(shaped("16-cell", GEM_CELLS), at, tumbling(2 * tick), GEM, glow=0.6, ghost=ghost)


def finds_marks(finds: Finds) -> Iterable[GaugeMark]:
    eye = finds.expedition.player.pose.eye
    return [
        GaugeMark(each.prize, GEM, "Gem")
        for each in finds.waiting
        if math.dist(each.prize, eye) < GAUGED_CELLS
    ]
