"""The chambers' solutions, played with W A S D, Q and E, the mouse, and the one held key."""

import math

import numpy as np
import pytest

from game.controls.actions import Context
from game.controls.bindings import Bindings, RawInput
from game.roam.command import QUARTER_TURNS, TICK, Command, OneShot
from game.roam.limits import CHAMBER_W_SPEED
from game.roam.performer import Performer
from game.space.axes import Plane
from game.storage.settings import Settings
from game.world.intents import Verb
from modes.roam.screen import steering
from tests.roam.test_second_halves import begun

MOVE_KEYS = (("a", "d"), ("lshift", "space"), ("s", "w"), ("q", "e"))
CLICKS = {OneShot.TAKE: "mouse1", OneShot.THROW: "mouse3"}
SHORTFALL_DEGREES = 12  # by which the hand misses each quarter
WOBBLE_PIXELS = 2


class Hands(Performer):
    """It finds its way as the performer does, but makes all turns into w by dragging."""

    def _do(self, intent):
        numbers = intent.numbers
        if intent.verb is Verb.TURN:
            plane, sign = QUARTER_TURNS[OneShot[intent.word.upper().replace(" ", "_")]]
            yield from self._drag(plane.name.lower(), 90 * sign)
        elif intent.verb in (Verb.TILT, Verb.TWIST):
            for plane, degrees in numbers.items():
                yield from self._drag(
                    "wheel" if (intent.verb, plane) == (Verb.TWIST, "zw") else plane, degrees
                )
        elif intent.verb is Verb.THROW:
            yield from self._drag("xw", numbers.get("ana", 0) - self._run.hand.aim)
            yield Command(one_shots=(OneShot.THROW,))
        elif intent.verb is not Verb.ALIGN:
            yield from super()._do(intent)

    def _drag(self, way, degrees):
        held = {"f": 1.0}
        if way == "wheel":
            for _ in range(round(abs(degrees) / 30)):
                yield RawInput(presses=("wheel_up" if degrees > 0 else "wheel_down",), held=held)
                yield from [RawInput(held=held)] * 8
        elif degrees:
            if degrees % 90 == 0:
                degrees -= math.copysign(SHORTFALL_DEGREES, degrees)
            pixels = math.radians(degrees) / steering.DRAG_RADIANS_PER_PIXEL / 20
            for tick in range(20):
                astray = WOBBLE_PIXELS * (tick % 3 == 0)
                yield RawInput(held=held, motion=(pixels, astray) if way == "xw" else (astray, -pixels))
        yield from [RawInput()] * 50


def as_input(command, owed):
    """A key is down or up, so it is tapped for part of full speed. `owed` is what is left over."""
    owed += np.divide(command.move, (1, 1, 1, CHAMBER_W_SPEED))
    signs = owed.round().clip(-1, 1)
    owed -= signs
    held = {keys[int(sign > 0)]: 1.0 for keys, sign in zip(MOVE_KEYS, signs, strict=True) if sign}
    motion = (-command.turn.get(Plane.XZ, 0), command.turn.get(Plane.YZ, 0))
    presses = tuple(CLICKS[one_shot] for one_shot in command.one_shots)
    return RawInput(presses, held=held, motion=tuple(angle / steering.RADIANS_PER_PIXEL for angle in motion))


CHAMBERS = """the-wall the-side-door two-turns the-diagonal the-side-chapels the-slab the-wrong-hand the-rings
    the-stair skittles the-beam the-eclipse the-vault"""


@pytest.mark.parametrize("name", CHAMBERS.split())
def test_a_chamber_is_won(player, name):
    run, ui, wheel, owed = begun(name), player.ui, steering.Steering(), np.zeros(4)
    hands, settings, bindings = Hands(run), Settings(), Bindings()
    for step in hands.play(run.scene.walkthrough.solution, rest=0.5):
        raw = step if isinstance(step, RawInput) else as_input(step, owed)
        ui.begin(raw, TICK, (Context.ROAM, Context.BODIES), settings, bindings)
        for command in wheel.commands(ui, CHAMBER_W_SPEED):
            run.step(command)
    assert run.chamber.won, hands.stuck
