"""The proof of a chamber: its solution wins, and its obvious plan does not."""

from typing import NamedTuple

from game.roam.command import TICK, Command
from game.roam.events import EventKind
from game.roam.performer import Performer
from game.roam.run import Run
from game.world.scene import Abilities, Scene

LANDING_TICKS = round(3 / TICK)  # for a last throw to land
FALLS = (EventKind.SLIPPED, EventKind.SOAKED)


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
