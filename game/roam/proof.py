"""The proof of a chamber: its solution wins, and without its idea there is no way."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.roam.chamber import fallen
from game.roam.command import TICK, Command
from game.roam.entities.pit import Pit
from game.roam.entities.prize import Prize
from game.roam.events import EventKind
from game.roam.movement import JUMP_HEIGHT, STEP_HEIGHT, UPWARD, Mover, inside
from game.roam.performer import Performer
from game.roam.run import Run
from game.space.axes import Axis, Cell, Vector, cell_at
from game.space.frames import ANA
from game.world.entity import of_type
from game.world.scene import Abilities, Ability, Scene

LANDING_TICKS = round(3 / TICK)  # for a last throw to land
LONGEST_JUMP = 3  # cells
FALLS = (EventKind.SLIPPED, EventKind.SOAKED)
INTO_W = {Ability.SLIDE, Ability.TURN, Ability.TILT}


class Verdict(NamedTuple):
    run: Run
    fault: str  # empty if it won


def perform(scene: Scene, abilities: Abilities | None = None, extra: bool = False) -> Verdict:
    """Play the solution, or the harder prize's, from the start."""
    run = Run(scene, abilities=scene.abilities if abilities is None else abilities)
    assert run.chamber
    performer = Performer(run)
    run.script = performer.play(scene.walkthrough.extra_solution if extra else scene.walkthrough.solution)
    ticks_after = 0
    while not (run.chamber.has_extra if extra else run.chamber.won):
        run.step(Command())
        place = ", ".join(f"{part:.2f}" for part in run.player.previous.eye)
        if any(event.kind in FALLS for event in run.take_events()):
            return Verdict(run, f"the player falls near [{place}]")
        if performer.stuck:
            return Verdict(run, f"'{performer.stuck.text}' cannot be done; the eye is at [{place}]")
        if run.script is None:
            ticks_after += 1
        if ticks_after > LANDING_TICKS:
            return Verdict(run, f"it ends at [{place}], without the prize")
    return Verdict(run, "")


def false_start_fault(scene: Scene) -> str:
    """Empty if the obvious plan is played to its end, or to a fall, and does not win."""
    run = Run(scene)
    assert run.chamber
    performer = Performer(run)
    run.script = performer.play(scene.walkthrough.false_start, rest=0.5)
    while run.script and not any(event.kind in FALLS for event in run.take_events()):
        run.step(Command())
    if performer.stuck:
        return f"'{performer.stuck.text}' cannot be done"
    return "it wins" if run.chamber.won else ""


def walkable(scene: Scene, abilities: Abilities) -> bool | None:
    """Whether strides and jumps alone reach every main prize, with doors shut and bodies where they begin.

    None means that it was not checked: a walk cannot settle a prize that waits for a signal or a body, or
    a chamber that has a gyro.
    """
    run = Run(scene, abilities=abilities)
    wanted = [prize for prize in of_type(Prize, run.entities) if not prize.extra]
    if any(prize.needs or prize.body for prize in wanted) or scene.turns:
        return None
    heading = run.player.rig.camera.heading
    # A grid along the world's axes, since the start may face anywhere within its slice.
    axes = [
        axis
        for axis in np.eye(4)[[Axis.X, Axis.Z, Axis.W]]
        if abilities & INTO_W or abs(axis @ heading[:, ANA]) < 0.01
    ]
    mover = replace(run.player.mover, obstacles=run.bodies.intrusion if run.bodies.live else None)
    clear, bodies = replace(mover, obstacles=None), run.bodies.live.values()
    centres = np.reshape([live.at for live in bodies], (-1, 4))
    radii = np.array([live.body.radius for live in bodies])
    eyes, seen = [mover.eye], {_spot(mover.eye)}
    for eye in eyes:
        run.player.mover.eye = eye
        if not (wanted := [prize for prize in wanted if not prize.touched(run.context)]):
            return True
        # The bodies are the dear part of a stride, so they count only where one is near.
        near = (np.linalg.norm(centres - eye, axis=1) < radii + LONGEST_JUMP + 2).any()
        strider = mover if near else clear
        for direction in (sign * axis for axis in axes for sign in (1, -1)):
            if _spot(eye + direction) in seen:
                continue  # whatever a jump reaches from here, one from there reaches too
            landings = [_hop(run, strider, eye, STEP_HEIGHT, direction)]
            if Ability.JUMP in abilities and (
                landings[0] is None or math.dist(landings[0], eye + direction) > 0.05
            ):
                landings += [
                    _hop(run, strider, eye, JUMP_HEIGHT, n * direction) for n in range(1, LONGEST_JUMP + 1)
                ]
            for landed in landings:
                if landed is not None and (spot := _spot(landed)) not in seen:
                    seen.add(spot)
                    eyes.append(landed)
    return False


def _spot(eye: Vector) -> Cell:
    return cell_at(eye * [1, 2, 1, 1])


def _hop(run: Run, mover: Mover, eye: Vector, rise: float, motion: Vector) -> Vector | None:
    scene = run.scene
    eye = mover.slide(scene, eye, rise * UPWARD).eye
    eye = inside(scene, mover.slide(scene, eye, motion).eye)
    while not fallen(scene, replace(mover, eye=eye)):
        above, (eye, stopped, *_) = eye, mover.slide(scene, eye, -UPWARD)
        if any(not pit.body and pit.holds(eye) for pit in of_type(Pit, run.entities)):
            return None
        if stopped or (above - eye) @ UPWARD < 0.01:  # on the edge of a shape, no face may be named
            return None if fallen(scene, replace(mover, eye=eye)) else eye
    return None
