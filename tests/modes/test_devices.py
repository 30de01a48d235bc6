"""From an empty home folder, each device alone reaches every screen, does its job there, and leaves."""

import inspect
import sys

import pytest

from game.controls.actions import Action, Context
from game.controls.bindings import RawInput
from game.puzzle.moves import Turn
from game.puzzle.solver import solve
from game.render.stage.marks import places
from game.space.axes import Axis, Face
from game.storage.chambers import game_chambers
from game.storage.puzzles import levels_folder
from game.storage.replays import saved_replays
from game.storage.scenes import read_scene
from game.storage.worlds import saved_worlds
from game.ui.keycaps import fill_in_keys
from modes.dialogs import Loading, ShaderWarmup
from modes.lab.page import Tab
from modes.menu.home import PictureMenu
from modes.puzzle.compass import arrows
from modes.puzzle.keys import TURN_ACTIONS
from modes.roam.screen.steering import MOVES
from modes.screen import Go, Screen
from tests.hands import ByGamepad, ByKeyboard, ByMouse
from tests.modes.puzzling import point_at
from tests.modes.roaming import SMALL
from tests.modes.test_editor import click
from tests.storage.test_class import write_mixed_pack

TOP = (0, 0.4, 0)  # from the middle of a block


@pytest.fixture(params=[ByKeyboard, ByMouse, ByGamepad])
def hand(request, player, monkeypatch):
    player.dt = 0.1
    monkeypatch.setattr(player.app.display, "draw", lambda surface=True, wait=True: None)
    player.go(Go.HOME)
    return request.param(player)


def leave_by_the_pause_menu(hand, *answers):
    hand.pause()
    hand.on("Pause")
    hand.choose("Main menu", *answers)
    hand.on("Home")


def solve_the_puzzle(hand):
    player, board = hand.player, hand.player.screen.board
    for move in solve(board.run.stage):
        player.until(lambda: not board.run.animator.busy)
        if isinstance(hand, ByMouse) and isinstance(move, Turn):
            player.wait(1)  # for the camera, which carries the handles
            hand.choose(str(move))
        elif not isinstance(move, Turn):
            step = arrows(board.camera)[Face.of(move.axis, move.sign)]
            hand.tool(step, step.label)
        elif hand.button(TURN_ACTIONS[move]):
            hand.press(TURN_ACTIONS[move])
        else:
            while player.screen._move_input.picked != move:
                hand.press(Action.PICK_TURN)
            hand.press(Action.MAKE_TURN)


def go_to(hand, run, axis, place):
    onward = bool(place > run.pose.eye[axis])
    hand.hold(MOVES[axis][onward], lambda: run.chamber.won or (run.pose.eye[axis] > place) == onward)


def test_settings_and_keys(hand, player):
    hand.choose("Settings")
    hand.on("SettingsPage")
    hand.slide("Field of view", lambda: player.ui.settings.fov == 100)
    hand.choose("tab Aids", "Compass")
    hand.on("SettingsPage", "Minimap")
    assert player.ui.settings.compass
    hand.choose("Change keys", "FORWARD")
    hand.on("ButtonPrompt")
    hand.back("Cancel")
    hand.on("KeysPage")
    assert not player.ui.bindings.chosen
    hand.choose("FORWARD")
    hand.on("ButtonPrompt")
    player.press(button := {ByKeyboard: "f7", ByMouse: "mouse4", ByGamepad: "pad_face_a"}[type(hand)])
    if isinstance(hand, ByGamepad):
        hand.on("Choices", "is in use")
        hand.choose("Swap them")
    hand.on("KeysPage")
    assert player.ui.bindings.buttons[Action.FORWARD][0] == button
    hand.back()
    hand.on("SettingsPage")
    hand.back()
    hand.on("Home")


def test_the_first_puzzle_and_its_replay(hand, player):
    hand.choose(player.ui.focus)
    hand.on("Playing", "Round the corner")
    solve_the_puzzle(hand)
    hand.on("Solved", "Perfect")
    hand.choose("Save replay", "All levels")
    hand.on("LevelSelect")
    hand.choose("Replays")
    hand.on("ReplayList", "Round the corner")
    hand.choose(player.ui.focus)
    hand.on("Watching")
    hand.back()
    hand.on("ReplayList")
    hand.back()
    hand.on("Home")


def test_a_puzzle_with_gyros_and_its_aids(hand, player):
    hand.choose("Puzzles", "Course", "Gyros", "Level 1")
    hand.on("Playing", "Up the wall")
    hand.tool(Action.PUZZLE_MAP, "Map")
    hand.on("Playing", "shows the map after each turn")
    hand.tool(Action.PUZZLE_MAP, "Shrink")
    for words in ("costs the third star", "again tells the turn", "Turn "):
        hand.tool(Action.PUZZLE_HINT, "Hint")
        hand.on("Playing", words)
    player.until(lambda: player.screen.puzzle.best is not None)
    hand.pause()
    hand.choose("Watch the solution")
    hand.on("Watching")
    hand.back()
    hand.on("Playing")
    solve_the_puzzle(hand)
    hand.on("Solved")
    hand.choose("Next level")
    hand.on("Playing", "Free fall")
    leave_by_the_pause_menu(hand)


def test_a_puzzle_with_a_crate(hand, player):
    hand.choose("Puzzles", "Course", "Crates", "Level 1")
    board = hand.on("Playing", "Mounting block").board
    if isinstance(hand, ByMouse):
        for cell, words in (((1, 0, 0, 0), ""), ((1, 1, 1, 0), "Click to push it")):
            point_at(player, board.views.slice.project(places(board.run.animator.moment, cell)[0] + TOP))
            hand.on("Playing", words)
            player.press("mouse1")
            player.wait(2)
        assert board.run.stage[1, 1, 2, 0].loose
    solve_the_puzzle(hand)
    hand.on("Solved")


def test_endless_puzzles(hand):
    hand.choose("Puzzles", "Endless")
    hand.on("LevelSelect", "Daily puzzle")
    hand.choose("Play")
    hand.on("Playing", "Endless")
    leave_by_the_pause_menu(hand)
    hand.choose("Puzzles", "Daily puzzle")
    hand.on("Playing", "Daily puzzle")
    leave_by_the_pause_menu(hand)


def test_the_editor_and_the_level_that_it_saves(hand, player):
    hand.choose("Puzzles", "Level editor")
    editor = hand.on("Editor", "Par 1")
    if isinstance(hand, ByMouse):
        click(player, (0, 0, 1, 0))
    else:
        hand.press(Action.STEP_UP, Action.PAINT)
    hand.tool(Action.TURN_XW_PLUS, "xw+")
    hand.on("Editor", "You are painting it turned")
    assert editor.model.changed
    hand.tool(Action.TRY_LEVEL, "Play")
    hand.on("Trial")
    hand.back("Editor")
    hand.on("Editor", "Par 1")
    hand.tool(Action.TRY_LEVEL, "Play")
    hand.on("Trial")
    solve_the_puzzle(hand)
    hand.on("TrialSolved", "It works")
    hand.choose("Back to the editor")
    hand.on("Editor", "Par 1")
    if isinstance(hand, ByGamepad):
        hand.pause()
        hand.choose("Turn it back")
        hand.pause()
        hand.choose("Watch the solution")
    else:
        hand.tool(Action.RESTART, "Turn back")
        hand.tool(Action.WATCH, "Solution")
    assert not editor.model.work.turns
    hand.on("Watching")
    hand.back()
    hand.pause()
    hand.choose("Name, hint and size")
    hand.on("Details")
    hand.choose("Done")
    hand.pause()
    hand.choose("Open a level")
    hand.on("LevelChooser")
    hand.back()
    hand.choose("Main menu")
    hand.on("Choices", "unsaved changes")
    hand.choose("Save")
    hand.on("Home")

    (saved,) = levels_folder().iterdir()
    (pack := saved.with_name("A pack")).mkdir()
    saved.rename(pack / saved.name)
    hand.choose("Puzzles", "Course", "Your levels")
    hand.on("LevelSelect", "A pack")
    hand.choose("Pack 1", "Level 1")
    hand.on("Playing", "My level")
    leave_by_the_pause_menu(hand)


def test_the_first_chamber(hand, player):
    hand.choose("Chambers")
    hand.on("ChamberPage")
    hand.choose(player.ui.focus)
    run = hand.on("Roam", "The wall").run
    hand.press(Action.HINT)
    hand.on("Roam", "Hint 1 of 4")
    hand.press(Action.HINT, Action.HINT)
    hand.on("FlatPage")
    hand.choose("Mark my way too")
    hand.on("Roam")
    player.dt = 1 / 30
    for intent in read_scene(game_chambers().files[0].path).walkthrough.solution:
        for axis, place in intent.numbers.items():
            go_to(hand, run, Axis[axis.upper()], place)
    hand.on("Passage", "You won")
    hand.choose("Save the replay", "Stay")
    hand.on("Roam")
    hand.pause()
    hand.choose("All chambers")
    hand.on("ChamberPage", "1 of ")
    hand.back()
    hand.on("Home")


def test_mazes_and_a_replay(hand, player, monkeypatch):
    monkeypatch.setattr("modes.roam.pages.mazes.daily", lambda _: SMALL)
    hand.choose("Free roam", "Mazes", "Daily maze")
    hand.on("Roam", "0:02")
    hand.press(Action.MAP)
    hand.on("Roam")
    hand.press(Action.MAP)
    leave_by_the_pause_menu(hand)
    hand.choose("Free roam", "Mazes", "Mazes in hand")
    hand.on("SavedMazesPage")
    hand.back()
    hand.on("MazePage")
    hand.choose("2×1×2×2")
    hand.on("Roam")
    hand.pause()
    hand.choose("More actions")
    hand.on("ActionPage")
    hand.choose("Autopilot")
    hand.on("Roam", "Autopilot")
    hand.on("EndCard", "You found it")
    hand.choose("Save the replay", "Main menu", "Free roam", "Replays")
    hand.on("ReplayList", "Maze 2×1×2×2, seed 1, halls")
    hand.choose(player.ui.focus)
    hand.on("Watch")
    hand.choose("Hold")
    hand.on("Watch", "Go on")
    hand.back()
    hand.on("ReplayList", "Race")
    hand.choose(f"Race {saved_replays()[0][0].name}")
    hand.on("Roam", "Race it to the goal")
    leave_by_the_pause_menu(hand)
    hand.choose("Free roam", "Replays")
    hand.on("ReplayList")
    hand.back()
    hand.on("Home")


def test_a_class_hands_in_and_collects(hand, player, home, monkeypatch):
    monkeypatch.chdir(write_mixed_pack(home / "week"))
    player.shell.settings.change("player", "Ada")  # only a keyboard can type it
    hand.choose("Class")
    hand.on("ClassPage")
    hand.choose("Open a pack")
    hand.on("FileChooser", "3-maze.npz")
    hand.choose("Play this folder")
    hand.on("LevelSelect", "Lawn")
    hand.choose("Hand in")
    hand.on("HandInPage", "0 of 3")
    hand.choose("Save it in", "Use this folder", "Hand in")
    hand.on("Choices", "Handed in")
    hand.choose("Done", "Main menu", "Class", "Collect", "Collect this folder")
    hand.on("ClassTable", "Ada")
    hand.choose("Pupil 1")
    hand.on("PupilPage", "Not solved")
    hand.back()
    hand.on("ClassTable")
    hand.back()
    hand.on("ClassPage")
    assert (home / "week" / "class.csv").exists()


def test_the_sights_of_the_toy_box(hand, player):
    hand.choose("Free roam", "Toy box", "Next page", "09-hyperspheres")
    hand.on("Roam", "Hyperspheres")
    hand.press(Action.PAUSE)
    hand.choose("Next scene")
    hand.on("Roam", "The sealed room")
    hand.press(Action.FLOOR_PLAN)
    hand.on("Roam")
    hand.press(Action.FLOOR_PLAN)
    leave_by_the_pause_menu(hand)


def test_the_sandbox(hand, player):
    hand.choose("Free roam", "Sandbox", "Open a file")
    hand.on("FileChooser")
    hand.back("Cancel")
    hand.on("SandboxPage")
    hand.choose("Empty plain")
    builder = hand.on("Roam", "for tools").run.builder
    hand.press(Action.TOOLS)
    hand.choose("Box")
    hand.on("ToolPanel", "Size along w")
    for tab, words in {"Selection": "corners", "Things": "Prize", "Blocks": "Building"}.items():
        hand.choose(f"tab {tab}")
        hand.on("ToolPanel", words)
    hand.choose("Glass")
    if player.screen.contexts == (Context.MENU,):  # for a mouse the blocks stay open
        hand.choose("Done")
    hand.on("Roam", "Glass box")
    hand.press(Action.PLACE)
    assert builder.version
    hand.press(Action.FILL)
    hand.hold(Action.LEFT, lambda: "Box of" in player.words)
    hand.on("Roam", "Box of")
    hand.press(Action.PLACE, Action.BUILD_MODE)
    hand.on("Roam")
    hand.pause()
    hand.choose("Main menu", "Save")
    hand.on("NamePrompt")
    hand.choose("Save", "Free roam", "Sandbox")
    hand.on("SandboxPage", "Rename")
    assert len(saved_worlds()) == 1
    hand.back()
    hand.on("GroupMenu", "Free roam")
    hand.back()
    hand.on("Home")


@pytest.mark.usefixtures("cheap_land")
def test_the_land(hand, player):
    hand.choose("Free roam", "Sandbox", "New land")
    run = hand.on("Roam", "no end").run
    hand.pause()
    hand.choose("Time of day")
    hand.on("ClockPage")
    hand.choose("Sunset", "Done")
    assert 17 < run.scene.hour < 18


def test_the_expedition(hand, player, monkeypatch):
    monkeypatch.setattr("game.land.streaming.REACH", (10.0, 12.0, 14.0))
    monkeypatch.setattr("modes.roam.pages.expeditions.fresh_seed", lambda: 1)
    hand.choose("Free roam", "Expedition")
    hand.on("ExpeditionPage")
    hand.choose("Set out")
    run = hand.on("Roam", "Follow Pip").run
    run.player.stand(run.pose._replace(eye=run.tasks["meadow"].at.copy()))
    hand.on("RewardCard", "The 5-cell")
    hand.choose("Stay a while")
    hand.on("Roam")
    hand.press(Action.JOURNAL)
    hand.on("Journal")
    hand.choose("region/river", "Lead me there")
    hand.on("Roam", "Follow Pip to the river")
    leave_by_the_pause_menu(hand)


def test_the_toy_box(hand, player):
    hand.choose("Free roam", "Toy box")
    hand.on("ToyBoxPage")
    hand.choose(player.ui.focus)
    run = hand.on("Roam").run
    hand.pause()
    hand.choose("Shelf of toys")
    hand.on("ShelfPage")
    hand.choose(player.ui.focus)
    hand.on("Roam", "Goal 600")
    toy = run.cursor.held
    assert toy.number == 6
    hand.press(Action.PUSH, Action.SLOW_MOTION)
    hand.on("Roam", "Slow motion")
    assert not run.cursor.held and not toy.carried
    leave_by_the_pause_menu(hand)


def test_the_lab(hand, player):
    hand.choose("Lab")
    lab = hand.on("Lab")
    assert lab.tab is Tab.TOUR
    hand.choose("Shapes")
    hand.on("Lab", "Tesseract")
    hand.choose("Other shapes")
    hand.on("Lab", "duoprism")
    hand.choose("24-cell", "Export")
    dialog = hand.on("ExportDialog", "Export")
    hand.choose("tab Film")
    first = dialog.export
    hand.choose("Subject")
    assert dialog.export is not first
    hand.choose("Save")
    assert type(player.screen).__name__ == "Filming"
    hand.back("Cancel")
    hand.back()
    hand.choose("Tour")
    hand.on("Lab")
    hand.slide(lab.page.first_focus, lambda: lab.page.attempt.done)
    hand.on("Lab", "Next")
    hand.choose("Next", "Match")
    hand.on("Lab", "Round 1")
    hand.choose("Hint")
    hand.on("Lab", "Next round")
    for tab in ("Cube", "Net", "Rays"):
        hand.choose(tab)
        assert hand.on("Lab").tab is Tab[tab.upper()]
    leave_by_the_pause_menu(hand)


def test_no_screen_is_left_out():
    def kinds(base):
        return {found for kind in base.__subclasses__() for found in (kind, *kinds(kind))}

    source = inspect.getsource(sys.modules[__name__])
    names = {kind.__name__ for kind in kinds(Screen) if kind.__module__.startswith("modes.")}
    left_out = {name for name in names if f'"{name}"' not in source}
    # The first two go by themselves, and the last is only a base.
    assert left_out == {Loading.__name__, ShaderWarmup.__name__, PictureMenu.__name__}


@pytest.mark.parametrize(
    ("action", "contexts", "words"),
    [
        ("ANA", [Context.ROAM], "RB"),
        ("ZW_PLUS", [Context.ROAM], "LT + R-stick up"),
        ("TORCH", [Context.ROAM], "“Torch” (Start, More actions)"),
        ("MAP", [Context.ROAM], "Pad Y"),
        ("MAP", [Context.ROAM, Context.BODIES], "“Map and panels” (Start, More actions)"),
    ],
)
def test_a_sentence_names_what_works_on_a_gamepad(player, action, contexts, words):
    ui = player.ui
    ui.begin(RawInput(presses=("pad_face_a",)), 0, contexts, ui.settings, ui.bindings)
    assert fill_in_keys(ui, f"{{{action}}}") == words
