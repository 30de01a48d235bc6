"""Telling the player what has happened in a run, in sounds and a few words."""

import math

from game.engine.synth import Sound
from game.roam.command import Event
from game.roam.run import Run
from game.space.axes import Axis, Face
from game.space.frames import ANA
from game.ui.frame import Ui
from modes.roam.activity import with_keys
from modes.screen import Shell

SOUNDS = {
    Event.STEP: Sound.STEP,
    Event.BUMP: Sound.BUMP,
    Event.TURN: Sound.TURN,
    Event.NEW_ROOM: Sound.CHIME,
    Event.MARKED: Sound.PLACE,
    Event.BLOCKED: Sound.REFUSE,
    Event.FELL: Sound.REFUSE,
    Event.TAKEN: Sound.PLACE,
    Event.PUT_DOWN: Sound.CLICK,
    Event.THROWN: Sound.WHOOSH,
    Event.DROPPED: Sound.REFUSE,
    Event.TAP: Sound.TAP,
    Event.KNOCK: Sound.KNOCK,
    Event.CRASH: Sound.CRASH,
    Event.PRIZE: Sound.CHIME,
    Event.SIGNAL: Sound.CHIME,
    Event.DOOR: Sound.WHOOSH,
    Event.SLIPPED: Sound.REFUSE,
}
MESSAGES = {
    Event.FREED: "Free camera: the horizon may tilt. {FREE_CAMERA} puts it upright again.",
    Event.UPRIGHT: "Upright camera.",
    Event.WALKING: "On foot. {UP} jumps and climbs.",
    Event.FLYING: "Flying.",
    Event.NOCLIP: "Flying through walls.",
    Event.SOLID: "Walls stop you again.",
    Event.TORCH_OFF: "Torch off. {TORCH} lights it again.",
    Event.FELL: "You fell out of the world, and are back at the start.",
    Event.SLIPPED: "Back on firm ground.",
    Event.WENT_HOME: "At the start. {GO_HOME} again, or the pause menu, takes you back to where you were.",
    Event.WENT_BACK: "Back where you were.",
    Event.BLOCKED: "Something is in the way along w.",
    Event.NO_ROUTE: "This world has no goal.",
    Event.PILOT_STUCK: "The autopilot cannot get through from here.",
    Event.DROPPED: "It was stuck, and you have let go of it.",
    Event.OUT_OF_REACH: "Aim at a loose body nearby. {TO_GHOST} slides you to one that is only a ghost.",
    Event.NO_GHOST: "Every loose body is in your slice.",
    Event.PUT_BACK: "A body left the world, and is back where it began.",
}
VERTICAL = {Face.PLUS_Y: "up", Face.MINUS_Y: "down"}


def announce(ui: Ui, shell: Shell, run: Run, events: list[Event]) -> None:
    shell.audio.drone(math.acos(min(1, abs(run.pose.frame[Axis.W, ANA]))) / (math.pi / 2))
    for event in events:
        if event in SOUNDS:
            shell.audio.play(SOUNDS[event])
        if event in MESSAGES:
            shell.tell(with_keys(ui, MESSAGES[event]))
        if event is Event.HINTED:
            shell.tell(with_keys(ui, _route_text(run)))


def _route_text(run: Run) -> str:
    room = run.guide.room_for_hints(run.player.mover.eye)
    door = run.guide.next_door(room) if room else None
    if door is None:
        return "The goal is straight ahead."
    if door in VERTICAL and run.world.walk:
        return f"The way goes {VERTICAL[door]}, by the stairs or the ladder. {{AUTOPILOT}} takes you."
    return f"Straight ahead, through the door {VERTICAL.get(door, f'toward {door}')}."
