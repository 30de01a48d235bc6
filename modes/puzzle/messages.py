"""The one line under the stage: why a move was refused, a dead end, a hint, or what a turn would do."""

from game.controls.actions import Action
from game.puzzle.hints import Hint
from game.puzzle.moves import Step, Turn
from game.puzzle.rules import Reason, Refusal, play, stuck
from game.puzzle.run import HintLevel
from game.puzzle.stage import StageBlock
from game.render.stage.draw_options import preview_turn
from game.space.axes import Axis, Face
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import key_name
from modes.puzzle.board import Board
from modes.puzzle.compass import arrows
from modes.puzzle.hud import Message
from modes.puzzle.keys import TURN_ACTIONS, turn_label
from modes.puzzle.layout import Enlarged
from modes.puzzle.move_input import MoveInput
from modes.puzzle.turn_words import change_in_words

SHORT_REFUSALS = {
    Reason.NEEDS_DIAL: "It needs a dial underfoot",
    Reason.NEEDS_GYRO: "It needs a gyro underfoot",
}
BLOCK_DESCRIPTIONS = {
    StageBlock.STONE: "Stone.",
    StageBlock.DIAL: "A dial: stand on it to turn.",
    StageBlock.GYRO: "A gyro: stand on it to turn, or to change what is down.",
    StageBlock.CRATE: "A crate: you push it if it can go, and climb it if not.",
    StageBlock.LOOSE_DIAL: "A loose dial: push it like a crate, or stand on it to turn.",
}


def message_for(ui: Ui, board: Board, move_input: MoveInput) -> Message | None:
    run = board.run
    picked = move_input.picked is not None
    if run.stage.won and run.computing_par:
        return Message("Solved, and saved. Working out the par…", theme.ACCENT)
    if run.refusal:
        return Message(f"{run.refusal.reason.value}.", theme.BAD)
    if held := run.animator.scrub:
        return Message(
            "Let go to make the turn." if run.will_commit else f"Keep dragging to turn {turn_label(held[0])}."
        )
    if run.dead_end and not run.history.moves:
        return Message("The goal of this level cannot be reached.", theme.BAD)
    if run.dead_end and run.animator.settled:
        return Message(
            f"A dead end: the goal cannot be reached from here. Undo with {key_name(ui, Action.UNDO)}.",
            theme.BAD,
        )
    if (hint := run.hint) and not picked:
        return Message(_hint_text(ui, board, hint), theme.ACCENT)
    if preview := move_input.preview:
        return _preview_message(ui, board, preview, picked)
    *earlier, last = run.history.past[-2:]
    if earlier and isinstance(last.move, Step) and (why := stuck(earlier[0].stage, last.move)):
        return Message(f"{why.reason.value}. You climbed it.", theme.TEXT)
    if (block := move_input.pointer.block) and not ui.on_pad:
        other = "A gem: the goal opens when you hold them all." if block in run.stage.gems else "The goal."
        what = BLOCK_DESCRIPTIONS.get(run.stage[block], other)
        return Message(f"{what} {key_name(ui, Action.PUZZLE_MARK)} marks it.")
    if board.enlarged is Enlarged.MAP:
        pointing = "" if ui.on_pad else "Point at a block to see the steps from it. "
        return Message(f"{pointing}{key_name(ui, Action.PICK_TURN)} shows the map after each turn.")
    if board.handles and run.par == 1 and not run.history.score.turns:
        how = (
            "Press a handle's button"
            if ui.on_pad
            else "Point at a handle to preview, and click it or press its key"
        )
        return Message(f"{how} to turn.")
    if board.layout(ui).map and run.par == 1 and not (run.history.moves or ui.on_pad):
        return Message("Point at a block on the map to see the steps from it. An arc is a step along w.")
    return None


def star_cost_warning(ui: Ui, asked: Action) -> Message:
    """What is said before the first help of an attempt is given."""
    wanted = "A hint" if asked is Action.PUZZLE_HINT else "Watching the solution"
    return Message(
        f"{wanted} costs the third star. Press {key_name(ui, asked)} again to go on.", theme.ACCENT
    )


def _hint_text(ui: Ui, board: Board, hint: Hint) -> str:
    if hint.gem:
        return "Follow the dots to the gem."
    if hint.turn is None and hint.push is None:
        return "No more turns are needed. Follow the dots to the goal."
    here = len(hint.trail) == 1
    if board.run.help is HintLevel.PLACE:
        go = "This is the place" if here else "Walk to the marked block"
        return f"{go}. {key_name(ui, Action.PUZZLE_HINT)} again tells the {'turn' if hint.turn else 'push'}."
    if hint.turn:
        ways = [TURN_ACTIONS[hint.turn], Action.MAKE_TURN] if here else [TURN_ACTIONS[hint.turn]]
        keys = " or ".join(
            key_name(ui, action) for action in [*filter(ui.button_for, ways)] or [Action.MAKE_TURN]
        )
        return f"Turn {turn_label(hint.turn)} {'here' if here else 'on the marked block'}, with {keys}."
    assert hint.push is not None
    key = key_name(ui, arrows(board.camera)[Face.of(hint.push.axis, hint.push.sign)])
    return f"Push from {'here' if here else 'the marked block'}, with {key}."


def _preview_message(ui: Ui, board: Board, turn: Turn, picked: bool) -> Message:
    stage = board.run.stage
    change = f"{turn_label(turn)}: {change_in_words(turn, board.camera)}."
    if isinstance(refusal := play(stage, turn), Refusal):
        return Message(f"{change} {SHORT_REFUSALS.get(refusal.reason, refusal.reason.value)}.", theme.TEXT)
    outcome = preview_turn(stage, turn)
    remark = "This is the slice that you would have." if turn.counts else ""
    if turn.tips and outcome.settled:
        drop = outcome.turned.player[Axis.Y] - outcome.settled.player[Axis.Y]
        remark = (
            "You fall into the goal."
            if outcome.settled.won
            else f"You fall {drop}, to the mark."
            if drop
            else "You do not fall."
        )
    make = f" {key_name(ui, Action.MAKE_TURN)} makes the turn." if picked else ""
    return Message(" ".join(f"{change} {remark}{make}".split()))
