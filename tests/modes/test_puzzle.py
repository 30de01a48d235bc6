"""Playing a puzzle, offscreen through raw input."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from game.controls.actions import Action
from game.engine.synth import Sound
from game.puzzle.history import History, write_history
from game.puzzle.moves import Step, Turn, write_moves
from game.puzzle.rules import play_all
from game.puzzle.run import PuzzleRun
from game.puzzle.solver import solve
from game.puzzle.stage import StageBlock
from game.render.stage.marks import places
from game.space.axes import Plane
from game.storage.packs import course
from game.storage.puzzles import Results
from modes.puzzle import level_select
from modes.puzzle.entry import LevelEntry
from modes.puzzle.play import Playing
from tests.modes.puzzling import KEYS, point_at, start, type_moves, win
from tests.puzzle.stages import CAMPAIGN, case

pytestmark = pytest.mark.usefixtures("long_frames")


HELD = {"mouse1": 1.0}
UNTURNED = np.eye(4)


def settle(player):
    player.until(lambda: not player.screen.puzzle.animator.busy)


def drag(player, plane, quarters):
    ring = next(ring for ring in player.screen.board.views.rings if ring.plane is plane)
    point_at(player, ring.scene.project(ring.points(ring.knob)), presses=("mouse1",), held=HELD)
    point_at(player, ring.scene.project(ring.points(ring.knob + quarters * math.pi / 2)), held=HELD)


def click_block(player, cell):
    board = player.screen.board
    top = places(board.run.animator.moment, cell)[0] + np.array([0, 0.45, 0])
    point_at(player, board.views.slice.project(top), presses=("mouse1",))


def test_every_campaign_level_is_won_by_keys_typed_faster_than_it_animates(player):
    player.dt = 1.5
    player.go(level_select(player.shell))
    player.click("Start")
    for pack in course():
        for name in [file.name for file in pack.files if not file.extra]:
            assert name in player.words
            win(player)
            assert "Perfect" in player.words
            player.press("enter")
        if pack != course()[-1]:
            assert f"{pack.title} is complete" in player.words
            player.press("enter")
    assert "The end of the course" in player.words and all(wing.built for wing in player.screen.wings)


@pytest.mark.parametrize("quarters", range(4))
def test_arrows_step_as_the_screen_suggests_from_any_side(player, quarters):
    run = start(player, CAMPAIGN["The free game"])
    while player.screen.board.camera.framing.yaw < quarters * math.pi / 2:
        player.hold(Action.ORBIT_RIGHT.defaults[0], 0.2)
    camera = player.screen.board.camera
    for right, away in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        step = camera.step_toward(right, away)
        ends = player.screen.board.views.slice.project([(0, 0, 0), step.sign * np.eye(3)[step.axis]])
        across, down = (ends[1] - ends[0]) / camera.framing.scale
        assert across * right - down * away > 0.4
    player.press("arrow_left", "arrow_right")
    assert set(run.history.moves) <= {camera.step_toward(-1, 0), camera.step_toward(1, 0)}
    assert run.history.moves


@pytest.mark.parametrize(("quarters", "made"), [(0.4, ""), (0.6, "xw+"), (-0.8, "xw-")])
def test_a_drag_scrubs_the_turn_and_commits_only_past_half_way(player, quarters, made):
    run = start(player, case(7))
    drag(player, Plane.XW, quarters)
    assert run.animator.moment.progress == pytest.approx(abs(quarters), abs=0.03)
    assert run.history.moves == ()
    player.tick()
    settle(player)
    assert write_moves(run.history.moves) == made
    assert run.animator.moment.turn is None


def test_a_turn_by_mouse_shows_its_result_until_the_pointer_comes_back(player):
    run = start(player, CAMPAIGN["One more dimension"])
    player.tick()
    player.click("xw+")
    settle(player)
    player.wait(1)
    assert write_moves(run.history.moves) == "xw+" and "slice that you would have" not in player.words
    player.point(1, 1)
    point_at(player, np.array(player.ui.widgets["xw+"].centre))
    assert "slice that you would have" in player.words


def test_previews_begin_with_a_turn_that_counts_and_give_way_to_a_hint(player):
    start(player, CAMPAIGN["One more dimension"])
    player.press("tab")
    assert "slice that you would have" in player.words
    player.press("h", "h", "h")
    assert "Turn xw" in player.words and "makes the turn" not in player.words


def test_enter_makes_a_hinted_turn_only_where_it_is_to_be_made(player):
    run = start(player, case(4))
    player.press("h", "h", "h", "enter")
    assert run.history.moves == ()
    run.walk_to(run.hint.place)
    player.until(lambda: "or Enter" in player.words)
    player.press("enter")
    assert str(run.history.moves[-1]) == "zw+"


def test_a_hint_names_a_push_by_its_key_and_a_gem(player):
    start(player, case(15))
    player.press("h", "h", "h")
    assert "Push from" in player.words and "with Arrow Right" in player.words
    start(player, case(21))
    type_moves(player, "zw+")
    player.press("h", "h")
    assert "Follow the dots to the gem" in player.words


@pytest.mark.parametrize(("pull", "made"), [(0, "xy-"), (40, ""), (110, "xy-")])
def test_a_handle_makes_its_turn_when_clicked_or_pulled_past_half_way(player, pull, made):
    run = start(player, case(10))
    player.tick()
    handle = np.array(player.ui.widgets["xy-"].centre)
    point_at(player, handle, presses=("mouse1",), held=HELD)
    point_at(player, np.add(handle, (0, pull)), held=HELD)
    assert run.history.moves == () and (run.animator.moment.progress > 0) == (pull > 0)
    player.tick()
    assert write_moves(run.history.moves) == made


def test_a_ring_does_not_turn_on_stone_and_says_why(player):
    run = start(player, case(1))
    drag(player, Plane.XW, 0.9)
    player.tick()
    assert run.history.moves == ()
    assert "needs a dial" in player.words


def test_clicking_a_block_walks_there_if_it_can(player):
    run = start(player, case(1))
    click_block(player, (1, 0, 2, 0))
    assert "No walk leads there" in player.words
    run = start(player, case(9))
    click_block(player, (2, 0, 1, 0))
    assert write_moves(run.history.moves) == "x+ x+ z+"


def test_a_refusal_is_explained_marked_in_red_and_heard(player, monkeypatch):
    def red_pixels():
        red, green, _ = np.asarray(player.screenshot().crop((160, 150, 480, 320)), int).T
        return np.count_nonzero((red > 230) & (green < 110))

    heard = []
    monkeypatch.setattr(player.shell.audio, "play", heard.append)
    start(player, case(5))
    player.wait(0.4)
    assert red_pixels() == 0
    player.press("arrow_right")
    assert "too high to climb" in player.words
    assert red_pixels() > 50
    win(player)
    assert heard[0] is Sound.REFUSE
    assert {Sound.STEP, Sound.TURN, Sound.WIN} <= set(heard)


def test_a_dead_end_is_told_only_when_asked_and_that_counts_as_a_hint(player):
    def words_after(act):
        act()
        player.until(lambda: not (run.searching or run.animator.busy))
        player.tick()
        return player.words

    player.shell.settings.rebind({Action.UNDO: ("u",)})
    run = start(player, case(3))
    assert "A dead end" not in words_after(lambda: type_moves(player, "x+ x+"))
    assert solve(run.stage)
    assert "A dead end" not in words_after(lambda: type_moves(player, "x+"))
    assert solve(run.stage) is None
    assert "costs the third star" in words_after(lambda: player.press("h"))
    assert "A dead end" in words_after(lambda: player.press("h"))
    assert run.hints == 1 and "Undo with U." in player.words
    assert "A dead end" not in words_after(lambda: player.press("u"))


def test_a_levels_clue_is_its_first_hint_and_stays(player):
    run = start(player, replace(case(4), clue="Look up."))
    player.press("h")
    assert "Look up." not in player.words
    player.press("h")
    assert "Look up." in player.words and (run.hints, run.hint) == (1, None)
    player.press("h")
    assert "Look up." in player.words and "Walk to the marked block" in player.words


def test_hints_tell_the_place_then_the_turn_and_cost_the_third_star(player):
    run = start(player, case(4))
    player.press("h")
    assert "A hint costs the third star. Press H again" in player.words
    assert (run.hints, run.hint) == (0, None)
    player.press("h")
    assert "Walk to the marked block" in player.words
    player.press("h")
    assert "Turn zw+ on the marked block" in player.words
    player.press("h", "r")
    win(player)
    assert "Solved at par" in player.words
    assert Results(player.shell.progress).record(case(4)).hints == 2


def test_help_that_was_not_confirmed_costs_nothing(player):
    run = start(player, case(1))
    player.press("p")
    assert "Watching the solution costs the third star" in player.words
    player.press("h", "arrow_right", "h", "backspace")
    assert run.hints == 0 and "costs" not in player.words
    win(player)
    assert "Perfect" in player.words


def test_a_held_undo_or_redo_pauses_at_a_restart(player):
    run = start(player, case(1))
    type_moves(player, "x+ xw+")
    player.press("r", "arrow_right")
    player.tick(20, repeats=("backspace",))
    assert write_history(run.history) == "x+ xw+ restart | x+"
    player.press("backspace")
    player.tick(20, repeats=("backspace",))
    assert write_history(run.history) == "| x+ xw+ restart x+"
    player.shell.settings.rebind({Action.REDO: ("y",)})
    player.tick(20, repeats=("y",))
    assert write_history(run.history) == "x+ xw+ | restart x+"


def test_a_win_before_the_par_is_known_is_kept_and_judged_later(player, monkeypatch):
    results = Results(player.shell.progress)
    with monkeypatch.context() as slow:
        slow.setattr(PuzzleRun, "advance_search", lambda *_: None)
        start(player, case(1))
        type_moves(player, "x+ xw+ x- z+ z+ x+")
        player.wait(3)
        assert "Working out the par" in player.words
        assert results.record(case(1)).stars == 1
        assert results.attempt(case(1))[0].stage.won  # all that a kill would leave
    start(player, case(1))
    player.until(lambda: "Perfect" in player.words)
    assert results.record(case(1)).stars == 3
    assert not results.has_attempt(case(1).key)


@pytest.mark.parametrize(("stated", "words"), [(0, "fewer turns"), (1, "Perfect"), (None, "No better")])
def test_where_the_search_finds_no_par_the_files_is_used(player, monkeypatch, stated, words):
    monkeypatch.setattr(PuzzleRun, "par", None)
    start(player, replace(case(1), par=stated))
    win(player)
    assert words in player.words


def test_the_best_solution_can_be_watched_and_the_attempt_waits(player):
    run = start(player, case(1))
    player.press("arrow_right", "p", "p")
    player.until(lambda: player.screen.finished)
    assert player.screen.puzzle.stage.won
    player.press("escape")
    assert player.screen.puzzle is run
    assert (write_moves(run.history.moves), run.hints) == ("x+", 1)


def test_a_gamepad_alone_picks_a_level_and_tips_a_gyro(player):
    player.go(level_select(player.shell))
    player.press("pad_rshoulder", "pad_dpad_right", "pad_face_a")
    assert player.screen.entry.level in course()[1].levels
    start(player, CAMPAIGN["Up the wall"])
    player.press("pad_dpad_left", "pad_dpad_left")
    while "xy+: left becomes the floor" not in player.words:
        player.press(Action.PICK_TURN.defaults[-1])
    assert "Pad A makes the turn" in player.words
    player.press("pad_face_a", *["pad_dpad_left"] * 3)
    player.until(lambda: "Perfect" in player.words)


def test_each_move_is_stored_as_it_is_made(player):
    run = start(player, case(1))
    type_moves(player, "x+ xw+ x-")
    player.press("backspace")
    assert Results(player.shell.progress).attempt(case(1)) == (run.history, 0)
    assert run.history != History.begin(case(1).stage)


def test_a_flat_stage_is_also_walked_by_clicking_its_whole_picture(player):
    run = start(player, CAMPAIGN["Zigzag"])
    views = player.screen.board.views
    dial = views._globe
    point_at(player, views.globe.project(((2, -0.55, 0, 0) - dial.middle)[dial.shown]), presses=("mouse1",))
    assert write_moves(run.history.moves) == "x+ x+"


def test_stone_has_no_handles_and_a_preview_there_says_what_the_turn_needs(player):
    start(player, case(1))
    player.press("tab")
    assert "needs a dial" in player.words and "xw+" not in player.ui.widgets
    player.press("arrow_right")
    settle(player)
    player.tick()
    assert {str(handle.turn) for handle in player.screen.board.handles} == {"xw+", "xw-", "zw+", "zw-"}


def test_a_solution_can_be_held(player):
    start(player, case(1))
    player.press("p", "p", "enter")
    player.wait(3)
    assert player.screen.puzzle.history.moves == ()
    player.press("enter")
    player.until(lambda: player.screen.finished)
    assert player.screen.puzzle.stage.won


@pytest.mark.parametrize("size", [(800, 600), (1680, 720), (600, 800)])
def test_buttons_stay_on_the_screen_and_apart(player, size):
    player.app.display.resize(size)
    player.shell.settings.change("ui_scale", 1.25)
    for screen in (
        level_select(player.shell),
        Playing(player.shell, LevelEntry(CAMPAIGN["The free game"], "")),
    ):
        player.go(screen)
        player.tick()
        rects = list(player.ui.widgets.values())
        assert len(rects) > 10
        for rect in rects:
            assert player.ui.area.contains(rect[:2])
            assert player.ui.area.contains((rect.right, rect.bottom))
            assert sum(other.contains(rect.centre) for other in rects) == 1


@pytest.mark.parametrize("level", [CAMPAIGN["The free game"], case(19)], ids=["gyros", "a crate"])
def test_random_input_in_mid_animation_never_parts_the_picture_from_the_rules(player, level, monkeypatch):
    monkeypatch.setattr(PuzzleRun, "advance_search", lambda *_: None)
    player.dt, rng, seen = 0.07, random.Random(4), set()
    player.app.display.resize((320, 180))
    run = start(player, level)
    undo, redo = (action.defaults[0] for action in (Action.UNDO, Action.REDO))
    buttons = [*KEYS.values(), *KEYS.values(), undo, undo, redo, "r", "tab", "enter", "mouse1"]
    for _ in range(70):
        player.pointer = (rng.uniform(100, 310), rng.uniform(0, 130))
        player.tick(presses=tuple(rng.sample(buttons, 2)), held=rng.choice([{}, HELD]))
        seen |= {type(move) for move in run.history.moves}
        # The stage that is drawn is the level, turned just as the colours on it say.
        drawn, frame = run.animator.moment.stage, player.screen.board.options(player.ui).frame
        assert fixed_cells(drawn) == fixed_cells(level.stage, frame)
    player.tick()
    settle(player)
    assert seen == {Step, Turn}
    # The player is drawn just as far from where they were as the rules have moved them.
    start_at = run.animator.moment.body
    stages, _ = play_all(level.stage, run.history.moves)
    assert stages[-1] == run.stage == run.animator.moment.stage
    for _ in run.history.moves:
        run.undo()
    settle(player)
    assert start_at - run.animator.moment.body == pytest.approx(transition(stages, run.history.future))


def fixed_cells(stage, frame=UNTURNED):
    cells = np.argwhere((stage.blocks > 0) & (stage.blocks <= StageBlock.GYRO))
    return set(map(tuple, ((2 * cells - stage.size + 1) @ frame.T).tolist()))


def transition(stages, entries):
    total = np.zeros(4)
    for before, after, entry in zip(stages, stages[1:], entries, strict=False):
        total += np.subtract(
            after.player, (before.turned(entry.move) if isinstance(entry.move, Turn) else before).player
        )
    return total[:3]


def test_a_gamepad_reaches_the_solution_from_the_pause_menu_and_is_told_its_price(player):
    run = start(player, case(1))
    player.press("pad_start")
    assert "costs a star" in player.words
    player.press("pad_dpad_down", "pad_face_a")
    player.until(lambda: player.screen.finished)
    assert player.screen.puzzle.stage.won and run.hints == 1
