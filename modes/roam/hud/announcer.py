"""Telling the player what has happened in a run, in sounds and a few words."""

import math

from game.engine.synth import Sound
from game.roam.bodies import LiveBody
from game.roam.entities.gate import Gate
from game.roam.entities.pickup import Pickup
from game.roam.events import Event, EventKind
from game.roam.run import Run
from game.space.axes import Axis, Face
from game.space.frames import ANA
from game.ui.frame import Ui
from game.ui.keycaps import fill_in_keys
from game.world.halls.plan import KEY_NAMES, TURN
from modes.roam.hud.footsteps import footstep
from modes.screen import Shell

SNAG_IN_SLICE_CELLS = 0.25
SOUNDS = {
    EventKind.LANDED: Sound.LANDING,
    EventKind.BUMP: Sound.BUMP,
    EventKind.TURN: Sound.TURN,
    EventKind.NEW_ROOM: Sound.CHIME,
    EventKind.MARKED: Sound.PLACE,
    EventKind.BLOCKED: Sound.REFUSE,
    EventKind.FELL: Sound.REFUSE,
    EventKind.TAKEN: Sound.PLACE,
    EventKind.PUT_DOWN: Sound.CLICK,
    EventKind.THROWN: Sound.WHOOSH,
    EventKind.DROPPED: Sound.REFUSE,
    EventKind.NO_ROOM_TO_TURN: Sound.REFUSE,
    EventKind.SNAGGED: Sound.BUMP,
    EventKind.KEY: Sound.WIN,
    EventKind.GEM: Sound.WIN,
    EventKind.UNLOCKED: Sound.WHOOSH,
    EventKind.BARRED: Sound.REFUSE,
    EventKind.TAP: Sound.TAP,
    EventKind.KNOCK: Sound.KNOCK,
    EventKind.CRASH: Sound.CRASH,
    EventKind.PRIZE: Sound.CHIME,
    EventKind.SIGNAL: Sound.CHIME,
    EventKind.GYRO: Sound.WHOOSH,
    EventKind.DOOR: Sound.WHOOSH,
    EventKind.SLIPPED: Sound.REFUSE,
    EventKind.SOAKED: Sound.REFUSE,
}
MESSAGES = {
    EventKind.FREED: "Free camera: the horizon may tilt. {FREE_CAMERA} puts it upright again.",
    EventKind.UPRIGHT: "Upright camera.",
    EventKind.WALKING: "On foot.",
    EventKind.FLYING: "Flying.",
    EventKind.NOCLIP: "Flying through walls.",
    EventKind.SOLID: "Walls stop you again.",
    EventKind.TORCH_OFF: "Torch off. {TORCH} lights it again.",
    EventKind.FELL: "You fell out of the world, and are back at the start.",
    EventKind.SLIPPED: "You fell: that slice had no floor there. You are a few steps back.",
    EventKind.SOAKED: "You fell in: that slice had only water there. You are a few steps back.",
    EventKind.WENT_HOME: "At the start. The same again, or the pause menu, takes you back to where you were.",
    EventKind.WENT_BACK: "Back where you were.",
    EventKind.BLOCKED: "Something in the next slice is in the way.",
    EventKind.NO_ROUTE: "This world has no goal.",
    EventKind.NO_WAY: "No way leads to the goal from here. {WALK} changes between walking and flying.",
    EventKind.PILOT_STUCK: "The autopilot cannot get through from here.",
    EventKind.DROPPED: "It was stuck, and you have let go of it.",
    EventKind.NO_ROOM_TO_TURN: "No room to turn it: step back.",
    EventKind.OUT_OF_REACH: "Aim the dot at a loose thing, with nothing in between.",
    EventKind.TOO_FAR: "It is too far away to take: go nearer.",
    EventKind.ONLY_A_GHOST: "That is only a ghost. The thing itself is in another slice.",
    EventKind.CAUGHT_ANA: "Your side is caught on something just ana of this slice.",
    EventKind.CAUGHT_KATA: "Your side is caught on something just kata of this slice.",
    EventKind.NO_GHOST: "There is no ghost to slide to.",
}


def announce(ui: Ui, shell: Shell, run: Run, events: list[Event]) -> None:
    shell.audio.drone(math.acos(min(1, abs(run.pose.frame[Axis.W, ANA]))) / (math.pi / 2))
    for event in events:
        if event.kind in (EventKind.STEP, EventKind.LANDED):
            shell.audio.play(footstep(run.scene, run.player.mover))
        if event.kind in SOUNDS:
            shell.audio.play(SOUNDS[event.kind])
        if text := event.text or _text(run, event):
            shell.tell(fill_in_keys(ui, text))


def _is_mirrored(run: Run) -> bool:
    """Whether gyros have brought back the first floor with w reversed, which mirrors every slice."""
    turn = run.context.orientation.matrix
    return bool(turn[Axis.Y, Axis.Y] == 1 and turn[Axis.W, Axis.W] == -1)


def _text(run: Run, event: Event) -> str:
    match event:
        case Event(EventKind.HINTED):
            return _route_text(run)
        case Event(EventKind.REORIENTED) if _is_mirrored(run):
            return "This is the floor that you began on, but left and right have changed places."
        case Event(EventKind.SNAGGED):
            return _snag_text(run)
        case Event(EventKind.PUT_BACK, LiveBody(body=body)):
            return f"Back where it began: {body.name or 'a body that left the world'}."
        case Event(EventKind.GEM) if halls := run.guide.halls:
            return f"A gem: {halls.gems_taken} of {len(halls.plan.gems)}."
        case Event(EventKind.KEY, Pickup(key=int(key))):
            return f"The {KEY_NAMES[key]} key. Every {KEY_NAMES[key]} gate will open for you now."
        case Event(EventKind.BARRED, Gate(lock=lock) as gate):
            if lock.key == TURN:
                return _facing_text(run, gate)
            return f"This gate needs the {KEY_NAMES[lock.key]} key."
    return MESSAGES.get(event.kind, "")


def _snag_text(run: Run) -> str:
    snags = run.hand.grip.snags if run.hand.grip else None
    if snags is None or not len(snags):
        return "What you carry is caught."
    hidden = float(min(run.pose.to_view(snags)[:, ANA], key=abs))
    where = (
        ""
        if abs(hidden) < SNAG_IN_SLICE_CELLS
        else f", {abs(hidden):.1f} {'ana' if hidden > 0 else 'kata'} of you"
    )
    return f"What you carry is caught at the red mark{where}."


def _facing_text(run: Run, gate: Gate) -> str:
    axis, (eye, frame) = gate.lock.face.axis, run.pose
    toward_ana = math.copysign(1, gate.at[axis] - eye[axis]) * frame[axis, ANA]
    if abs(toward_ana) < 0.5:
        return "This gate opens only to someone who faces it."
    way = "up" if toward_ana > 0 else "down"
    return f"You have slid into a gate. To face it, hold {{LOOK_INTO_W}} and look {way}. Then walk on."


def _route_text(run: Run) -> str:
    room = run.guide.room_for_hints(run.player.mover.eye)
    door = run.guide.next_door(room) if room else None
    if room and (pickup := run.guide.pickup_in(room, run.player.mover.eye, hinting=True)):
        if pickup.key is None:
            return "Follow the green sign to the gem. Its case is open only along w."
        return f"Follow the green sign to the {KEY_NAMES[pickup.key]} key."
    if room and door is not None and not (run.scene.walk and door.axis == Axis.Y):
        key = run.guide.wanted_key(room)
        sought = "the goal" if key is None else f"the {KEY_NAMES[key]} key"
        return f"For {sought}, follow the green sign to the next room."
    if door is None:
        return "Follow the green sign to the goal."
    if door is Face.PLUS_Y:
        return "The way goes up. On the stairs or the ladder, hold {UP}."
    return "The way goes down. On the stairs or the ladder, hold {DOWN}."
