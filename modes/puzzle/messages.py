"""The one line under the stage: why a move was refused, a dead end, a hint, or what a turn would do."""

from game.controls.actions import Action
from game.puzzle.hints import Hint
from game.puzzle.moves import Turn
from game.puzzle.rules import Refusal, play
from game.puzzle.run import Help, PuzzleRun
from game.space.axes import Axis, Plane
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import key_name
from modes.puzzle.hud import Message
from modes.puzzle.keys import TURN_ACTIONS, spoken


def message_for(
    ui: Ui, run: PuzzleRun, preview: Turn | None, picked: bool, pointed: Turn | None
) -> Message | None:
    if run.stage.won and run.seeking_par:
        return Message("Solved, and saved. Working out the par…", theme.ACCENT)
    if run.refusal:
        return Message(f"{run.refusal.reason.value}.", theme.BAD)
    if held := run.animator.scrub:
        return Message(
            "Let go to make the turn." if run.will_commit else f"Keep dragging to turn {spoken(held[0])}."
        )
    if run.dead_end and run.history.can_undo and run.animator.settled:
        return Message(
            f"A dead end: the goal cannot be reached from here. Undo with {key_name(ui, Action.UNDO)}.",
            theme.BAD,
        )
    if (hint := run.hint) and not picked:
        return Message(_hint_text(ui, run, hint), theme.ACCENT)
    if preview:
        make = f" {key_name(ui, Action.MAKE_TURN)} makes the turn." if picked else ""
        return Message(f"{spoken(preview)} {_effect(preview)}.{make}")
    if pointed and isinstance(refusal := play(run.stage, pointed), Refusal):
        return Message(f"{refusal.reason.value}.", theme.MUTED)
    if run.stage.flat and not run.history.score.turns and any(turn.counts for turn in run.options.turns):
        keys = " or ".join(key_name(ui, action) for action in (Action.TURN_XW_MINUS, Action.TURN_XW_PLUS))
        return Message(f"To turn, drag along the ring or press {keys}.", theme.MUTED)
    return None


def price_of(ui: Ui, asked: Action) -> Message:
    """What is said before the first help of an attempt is given."""
    wanted = "A hint" if asked is Action.PUZZLE_HINT else "Watching the solution"
    return Message(
        f"{wanted} costs the third star. Press {key_name(ui, asked)} again to go on.", theme.ACCENT
    )


def _hint_text(ui: Ui, run: PuzzleRun, hint: Hint) -> str:
    if hint.turn is None:
        return "No more turns are needed. Follow the dots to the goal."
    if run.help is Help.PLACE:
        go = "This is the place" if len(hint.trail) == 1 else "Walk to the marked block"
        return f"{go}. {key_name(ui, Action.PUZZLE_HINT)} again tells the turn."
    where = "here" if len(hint.trail) == 1 else "on the marked block"
    return f"Turn {spoken(hint.turn)} {where}, with {key_name(ui, TURN_ACTIONS[hint.turn])}."


def _effect(turn: Turn) -> str:
    first, second = turn.plane.value
    if turn.plane is Plane.XZ:
        return "only spins the stage, and is not counted"
    if turn.tips:
        return (
            "swaps up with the hidden w"
            if second is Axis.W
            else "tips the stage, so that a wall becomes the floor"
        )
    return f"swaps {first} with the hidden w: ghosts come, and blocks that shrink go"
