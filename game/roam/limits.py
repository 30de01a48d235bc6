"""The moves that a chamber may allow, and what is left of a command under them."""

from dataclasses import replace

from game.roam.command import QUARTER_TURNS, Command, OneShot
from game.space.axes import Plane
from game.world.scene import Abilities, Ability

CHAMBER_W_SPEED = 0.45  # of the speed along the other directions

# A one-shot that is not here, such as the autopilot or a step of one cell, is never allowed.
ONE_SHOTS: dict[OneShot, Ability] = {
    **dict.fromkeys(QUARTER_TURNS, Ability.TURN),
    **dict.fromkeys((OneShot.THROW, OneShot.AIM_ANA, OneShot.AIM_KATA), Ability.THROW),
    OneShot.TO_GHOST: Ability.SLIDE,
    OneShot.WALK: Ability.FLY,
    **dict.fromkeys((OneShot.TAKE, OneShot.HOLD_NEARER, OneShot.HOLD_FARTHER), Ability.CARRY),
    OneShot.SQUARE_UP: Ability.TWIST,
}
PLANES = {Plane.XW: Ability.TILT, Plane.ZW: Ability.TILT}
LOOKING = (Plane.XZ, Plane.YZ)


def permits(abilities: Abilities, one_shot: OneShot) -> bool:
    return one_shot in (OneShot.ALIGN, OneShot.TORCH) or ONE_SHOTS.get(one_shot) in abilities


def limited(command: Command, abilities: Abilities, climbing: bool) -> Command:
    right, up, forward, ana = command.move
    rising = climbing or bool(abilities & {Ability.JUMP, Ability.FLY})
    turn = {
        plane: angle
        for plane, angle in command.turn.items()
        if plane in LOOKING or PLANES.get(plane) in abilities
    }
    return replace(
        command,
        move=(right, up * rising, forward, ana * (Ability.SLIDE in abilities)),
        turn=turn,
        one_shots=tuple(one_shot for one_shot in command.one_shots if permits(abilities, one_shot)),
        speed=min(command.speed, 1.0),  # or a jump would clear gaps that it should not
        twist=command.twist if Ability.TWIST in abilities else {},
    )
