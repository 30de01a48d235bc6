"""The proof of a chamber: its solution wins, and its obvious plan does not."""

import math
from typing import NamedTuple

from game.roam.command import TICK, Command
from game.roam.events import EventKind
from game.roam.performer import Performer
from game.roam.run import Run
from game.world.intents import Verb
from game.world.scene import Abilities, Scene

LANDING_TICKS = round(3 / TICK)  # for a last throw to land
STALLED_TICKS = round(4 / TICK)  # with nothing moving, after which a run that lacks a move is given up
STILL_CELLS = 1e-3  # in a tick
FALLS = (EventKind.SLIPPED, EventKind.SOAKED)
REFUSED_TAKES = {
    EventKind.TOO_FAR: "the body is too far away",
    EventKind.ONLY_A_GHOST: "the body is not in the player's slice",
    EventKind.OUT_OF_REACH: "no such body is in reach and in sight",
}
WHY_STUCK = {
    **dict.fromkeys(
        (Verb.WALK, Verb.SLIDE, Verb.JUMP), "something is in the way, or the moves do not allow it"
    ),
    Verb.PUT: "the body or the player is caught on something",
    Verb.WAIT: "it does not happen within 20 seconds",
}


class Verdict(NamedTuple):
    run: Run
    fault: str  # empty if it won


def perform(scene: Scene, abilities: Abilities | None = None, extra: bool = False) -> Verdict:
    """Play the solution, or the harder prize's, from the start."""
    run = Run(scene, abilities=scene.abilities if abilities is None else abilities)
    assert run.chamber
    performer = Performer(run)
    run.script = performer.play(scene.walkthrough.extra_solution if extra else scene.walkthrough.solution)
    ticks_after = still_ticks = 0
    refusal = "the moves do not allow carrying, or another body is in the way"
    while not (run.chamber.has_extra if extra else run.chamber.won):
        run.step(Command())
        still_ticks = still_ticks + 1 if abilities is not None and _is_still(run) else 0
        if still_ticks > STALLED_TICKS:
            return Verdict(run, "it comes to a stop")
        happened = {event.kind for event in run.take_events()}
        refusal = next((words for kind, words in REFUSED_TAKES.items() if kind in happened), refusal)
        if happened.intersection(FALLS):
            when = f"during '{performer.doing.text}'" if performer.doing else "at the start"
            return Verdict(
                run, f"the player falls or steps on water {when}, and is put back at [{_place(run)}]"
            )
        if stuck := performer.stuck:
            why = (
                refusal if stuck.verb is Verb.TAKE else WHY_STUCK.get(stuck.verb, "it takes over 20 seconds")
            )
            return Verdict(run, f"'{stuck.text}' cannot be done, as {why}; the eye is at [{_place(run)}]")
        if run.script is None:
            ticks_after += 1
        if ticks_after > LANDING_TICKS:
            return Verdict(run, f"it ends at [{_place(run)}], without the prize")
    return Verdict(run, "")


def _place(run: Run) -> str:
    """The eye, in the file's axes."""
    return ", ".join(f"{part:.2f}" for part in run.context.orientation.point_before(run.player.previous.eye))


def _is_still(run: Run) -> bool:
    moved = (math.dist(live.at, live.previous.eye) for live in run.bodies.live.values() if live.previous)
    return max([math.dist(run.pose.eye, run.player.previous.eye), *moved]) < STILL_CELLS


def false_start_fault(scene: Scene) -> str:
    """The fault in the obvious plan: none if it is played to its end, or to a fall, and does not win."""
    run = Run(scene)
    assert run.chamber
    performer = Performer(run)
    run.script = performer.play(scene.walkthrough.false_start, rest=0.5)
    while run.script and not any(event.kind in FALLS for event in run.take_events()):
        run.step(Command())
    if performer.stuck:
        return f"'{performer.stuck.text}' cannot be done"
    return "it wins" if run.chamber.won else ""
