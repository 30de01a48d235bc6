"""Telling the player what has happened in a run, in sounds and a few words."""

import math

from game.engine.synth import Sound
from game.roam.chamber_run import ChamberRun
from game.roam.command import Event
from game.roam.mazes.halls import Halls
from game.roam.run import Run
from game.space.axes import Axis, Face
from game.space.frames import ANA
from game.ui.frame import Ui
from game.ui.keycaps import with_keys
from game.world.halls.plan import KEY_NAMES, TURN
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
    Event.NO_ROOM_TO_TURN: Sound.REFUSE,
    Event.SNAGGED: Sound.BUMP,
    Event.KEY: Sound.WIN,
    Event.GEM: Sound.WIN,
    Event.UNLOCKED: Sound.WHOOSH,
    Event.BARRED: Sound.REFUSE,
    Event.TAP: Sound.TAP,
    Event.KNOCK: Sound.KNOCK,
    Event.CRASH: Sound.CRASH,
    Event.PRIZE: Sound.CHIME,
    Event.SIGNAL: Sound.CHIME,
    Event.DOOR: Sound.WHOOSH,
    Event.SLIPPED: Sound.REFUSE,
    Event.SOAKED: Sound.REFUSE,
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
    Event.SLIPPED: "You fell: that slice had no floor there. You are a few steps back.",
    Event.SOAKED: "You fell in: that slice had only water there. You are a few steps back.",
    Event.WENT_HOME: "At the start. The same again, or the pause menu, takes you back to where you were.",
    Event.WENT_BACK: "Back where you were.",
    Event.BLOCKED: "Something is in the way along w.",
    Event.NO_ROUTE: "This world has no goal.",
    Event.NO_WAY: "No way leads to the goal from here. {WALK} changes between walking and flying.",
    Event.PILOT_STUCK: "The autopilot cannot get through from here.",
    Event.DROPPED: "It was stuck, and you have let go of it.",
    Event.NO_ROOM_TO_TURN: "No room to turn it: step back.",
    Event.OUT_OF_REACH: "Aim the dot at a loose thing, with nothing in between.",
    Event.TOO_FAR: "It is too far away to take: go nearer.",
    Event.ONLY_A_GHOST: "That is only a ghost. The thing itself is in another slice.",
    Event.SNAGGED: "What you carry is caught on something, in this slice or beside it.",
    Event.CAUGHT_ANA: "Your side is caught on something just ana of this slice. Slide a little kata.",
    Event.CAUGHT_KATA: "Your side is caught on something just kata of this slice. Slide a little ana.",
    Event.NO_GHOST: "There is no ghost to slide to.",
    Event.PUT_BACK: "A body left the world, and is back where it began.",
}
VERTICAL = {Face.PLUS_Y: "up", Face.MINUS_Y: "down"}


def announce(ui: Ui, shell: Shell, run: Run, events: list[Event]) -> None:
    shell.audio.drone(math.acos(min(1, abs(run.pose.frame[Axis.W, ANA]))) / (math.pi / 2))
    for event in events:
        if event in SOUNDS:
            shell.audio.play(SOUNDS[event])
        if event is Event.SLIPPED and isinstance(run, ChamberRun) and run.why_back:
            shell.tell(with_keys(ui, run.why_back))
        elif event in MESSAGES:
            shell.tell(with_keys(ui, MESSAGES[event]))
        if event is Event.HINTED:
            shell.tell(with_keys(ui, _route_text(run)))
        if (halls := run.guide.halls) and event in (Event.KEY, Event.GEM, Event.BARRED):
            shell.tell(with_keys(ui, _hall_text(halls, event)))


def _hall_text(halls: Halls, event: Event) -> str:
    contents, gate = halls.contents, halls.barred_by
    if event is Event.GEM:
        return f"A gem: {contents.gems_taken(halls.finds)} of {len(contents.plan.gems)}."
    if event is Event.BARRED and gate:
        if gate.lock.key == TURN:
            return "This gate opens only to someone who faces it. {FACE_KATA} and {FACE_ANA} turn you."
        return f"This gate needs the {KEY_NAMES[gate.lock.key]} key."
    name = KEY_NAMES[max(contents.held(halls.finds), key=lambda key: halls.finds[f"key {key}"])]
    return f"The {name} key. Every {name} gate will open for you now."


def _route_text(run: Run) -> str:
    room = run.guide.room_for_hints(run.player.mover.eye)
    door = run.guide.next_door(room) if room else None
    if room and (treasure := run.guide.treasure_in(room)):
        if treasure.key is None:
            return "Follow the line to the gem. Its case is open only along w."
        return f"Follow the line to the {KEY_NAMES[treasure.key]} key."
    if room and door is not None and run.guide.by_cells:
        key = run.guide.wanted_key(room)
        sought = "the goal" if key is None else f"the {KEY_NAMES[key]} key"
        return f"For {sought}, follow the line through the door {VERTICAL.get(door, f'toward {door}')}."
    if door is None:
        return "Follow the line to the goal." if run.guide.by_cells else "The goal is straight ahead."
    if door in VERTICAL and run.world.walk:
        return (
            f"The way goes {VERTICAL[door]}. On the stairs or the ladder, hold {{{VERTICAL[door].upper()}}}."
        )
    return f"Straight ahead, through the door {VERTICAL.get(door, f'toward {door}')}."
