"""The proof of a chamber: its solution wins, and without its idea there is no way."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.roam.chamber import Chamber
from game.roam.chamber_run import ChamberRun, fallen, inside
from game.roam.command import TICK, Command, Event
from game.roam.limits import Abilities, Ability
from game.roam.movement import JUMP_HEIGHT, STEP_HEIGHT, UPWARD, Mover
from game.roam.parts.pit import Pit
from game.roam.performer import Performer
from game.roam.things import those
from game.space.axes import Cell, Vector, cell_at
from game.space.frames import ANA, FORWARD, RIGHT

AFTERMATH = round(3 / TICK)  # for a last throw to land
LONGEST_JUMP = 3  # cells
INTO_W = {Ability.SLIDE, Ability.TURN, Ability.TILT}


class Verdict(NamedTuple):
    run: ChamberRun
    fault: str  # empty if it won


def perform(chamber: Chamber, abilities: Abilities | None = None, extra: bool = False) -> Verdict:
    """Play the solution, or the harder prize's, from the start."""
    run = ChamberRun(chamber, abilities)
    performer, after = Performer(run), 0
    run.script = performer.play(chamber.extra_solution if extra else chamber.solution)
    while not (run.has_extra if extra else run.won):
        run.step(Command())
        place = ", ".join(f"{part:.2f}" for part in run.player.previous.eye)
        if Event.SLIPPED in run.take_events():
            return Verdict(run, f"the player falls near [{place}]")
        if performer.stuck:
            return Verdict(run, f"'{performer.stuck.text}' cannot be done; the eye is at [{place}]")
        if (after := after + (run.script is None)) > AFTERMATH:
            return Verdict(run, f"it ends at [{place}], without the prize")
    return Verdict(run, "")


def walkable(chamber: Chamber, abilities: Abilities) -> bool:
    """Whether strides and jumps alone reach every main prize, with doors shut and bodies where they begin."""
    run = ChamberRun(chamber, abilities)
    wanted = [prize for prize in chamber.prizes if not prize.extra]
    if any(prize.needs or prize.body for prize in wanted):
        return False
    heading, now = run.player.rig.camera.heading, run.situation
    # A grid along the world's axes, since the start may face anywhere within its slice.
    axes = [
        axis
        for axis in np.eye(4)[[RIGHT, FORWARD, ANA]]
        if abilities & INTO_W or abs(axis @ heading[:, ANA]) < 0.01
    ]
    mover = replace(run.player.mover, obstacles=run.bodies.intrusion if run.bodies.live else None)
    eyes, seen = [mover.eye], {_spot(mover.eye)}
    for eye in eyes:
        here = replace(now, player=replace(mover, eye=eye))
        if not (wanted := [prize for prize in wanted if not prize.touched(here)]):
            return True
        for way in (sign * axis for axis in axes for sign in (1, -1)):
            hops = [(STEP_HEIGHT, 1.0)]
            if Ability.JUMP in abilities:
                hops += [(JUMP_HEIGHT, float(length)) for length in range(1, LONGEST_JUMP + 1)]
            for rise, length in hops:
                if _spot(eye + length * way) in seen and rise == STEP_HEIGHT:
                    continue
                landed = _hop(run, mover, eye, rise, length * way)
                if landed is not None and (spot := _spot(landed)) not in seen:
                    seen.add(spot)
                    eyes.append(landed)
    return False


def _spot(eye: Vector) -> Cell:
    return cell_at(eye * [1, 2, 1, 1])


def _hop(run: ChamberRun, mover: Mover, eye: Vector, rise: float, motion: Vector) -> Vector | None:
    world = run.world
    eye = mover.slide(world, eye, rise * UPWARD).eye
    eye = inside(world, mover.slide(world, eye, motion).eye)
    while not fallen(world, replace(mover, eye=eye)):
        eye, stopped, *_ = mover.slide(world, eye, -UPWARD)
        if any(not pit.body and pit.holds(eye) for pit in those(Pit, run.things)):
            return None
        if stopped:
            return None if fallen(world, replace(mover, eye=eye)) else eye
    return None
