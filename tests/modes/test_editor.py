import subprocess
import sys

import pytest

from game.puzzle.stage import StageBlock
from game.storage.bookmarks import Bookmark
from game.storage.drafts import list_drafts
from game.storage.level_documents import STARTER, LevelDocument
from game.storage.packs import course
from game.storage.puzzles import levels_folder, read_level
from modes.puzzle.editor import edit
from modes.puzzle.editor.report import LevelReport, luck_in_words
from modes.puzzle.editor.screen import Editor
from modes.puzzle.editor.trial import Trial
from modes.puzzle.keys import TURN_ACTIONS
from modes.puzzle.play import open_level
from modes.screen import Go
from tests.driving import ROOT


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "mine.toml").write_text("# mine\n" + STARTER)
    return path


@pytest.fixture
def editor(player, path):
    player.app.display.resize((480, 360))
    player.go(edit(player.shell, LevelDocument.of_file(path)))
    return player.screen


def spot(player, cell, lift=-0.5, on_map=False):
    """The pixel of a cell's floor, or of a point `lift` above its middle."""
    views = player.screen.views
    diorama = next(one for one in views._rooms[on_map][1] if one.w == cell[3])
    return tuple(diorama.scene.project(diorama.place([cell]) + (0, lift, 0))[0] * player.ui.canvas.scale)  # noqa: RUF005


def click(player, *where, **how):
    player.point(*spot(player, *where, **how))
    player.press("mouse1")


def save(player):
    player.press("control+s")
    player.until(lambda: "Saved" in player.words)


def test_the_mouse_paints_the_cell_that_is_previewed(player, editor):
    player.point(*spot(player, (3, 0, 3, 0)))
    assert editor.brush_tool.aim == (3, 0, 3, 0) and not editor.model.changed
    player.press("mouse1")
    player.click("Gyro")
    click(player, (3, 0, 3, 0), 0.5)
    player.click("Height 2")
    click(player, (1, 2, 2, 3), on_map=True)
    stage = editor.model.work.stage
    assert stage[3, 0, 3, 0] is stage[1, 2, 2, 3] is StageBlock.GYRO and editor.model.work.cursor[3] == 3


def test_a_drag_paints_one_layer_and_is_undone_as_one(player, editor):
    before, down = editor.model.work.level, {"held": {"mouse1": 1.0}}
    player.point(*spot(player, (0, 0, 3, 0)), presses=("mouse1",), **down)
    player.tick(3, **down)
    player.point(*spot(player, (3, 0, 3, 0)), **down)
    player.tick()
    added = editor.model.work.stage.blocks != before.stage.blocks
    assert added[:, 0, 3, 0].all() and added.sum() == 4
    player.until(lambda: "4 stones, marked" in player.words)
    player.press("control+z")
    assert editor.model.work.level == before and not list_drafts(player.shell.progress)


@pytest.mark.parametrize(
    "buttons",
    [
        "arrow_up page_up ] shift+2 space",
        "pad_left_y+ pad_dpad_up pad_dpad_right pad_lstick pad_face_a",
    ],
)
def test_the_cursor_goes_anywhere(player, editor, buttons):
    player.press(*buttons.split())
    assert editor.model.work.stage[0, 1, 1, 1] is StageBlock.DIAL and not editor.model.work.turns


def test_a_turn_changes_only_the_view(player, editor):
    player.press("arrow_up", "b")
    assert editor.model.work.turns and not editor.model.changed
    player.wait(0.6)
    player.press("space", "r")
    assert editor.model.work.stage[0, 0, 1, 0] is StageBlock.STONE and not editor.model.work.turns


def test_what_is_wrong_is_said_and_never_saved(player, editor, path):
    player.press("arrow_right", "delete")
    player.until(lambda: "No way to the goal" in player.words)
    player.press("arrow_left", "delete", "control+s", "t")
    assert "The start is in mid-air" in player.words and player.screen is editor
    assert path.read_text() == "# mine\n" + STARTER


def test_saving_keeps_the_text_and_writes_the_true_par(player, editor, path):
    player.press("n", "arrow_right")
    player.tick(text=" 2", presses=("t", "2"))
    player.press("escape")
    save(player)
    assert path.read_text().replace("par = 1\n", "") == "# mine\n" + STARTER.replace("My level", "My level 2")
    assert read_level(path).par == 1 and not list_drafts(player.shell.progress)


def test_a_save_that_comes_before_the_par_waits_for_it(player, editor, path, monkeypatch):
    monkeypatch.setattr(LevelReport, "advance_search", lambda *_: None)
    player.press("arrow_up", "space", "control+s")
    assert "Finding par" in player.words
    player.until(lambda: "Saved" in player.words)
    assert read_level(path).par == 1 and player.screen is editor


def test_a_trial_leaves_no_trace(player, editor):
    player.press("t", "arrow_right")
    assert isinstance(player.screen, Trial) and player.screen.puzzle.history.moves
    player.press("t")
    assert player.screen is editor
    player.press("t")
    for move in editor.model.report.solution:
        player.screen.puzzle.make(move)
    player.dt = 0.2
    player.until(lambda: "1 turn, 5 steps; par 1" in player.words)
    player.press("escape")
    assert player.screen is editor and not player.shell.progress.keys("puzzle/")


def test_every_turn_has_the_key_that_it_has_in_play(player, editor):
    for turn, action in TURN_ACTIONS.items():
        player.press("r", action.defaults[0])
        assert editor.model.work.turns == (turn,)


def test_each_degree_of_luck_has_its_own_words():
    words = [luck_in_words(luck, 2) for luck in (0.01, 0.125, 0.25, 0.5)]
    assert len({line.partition(". ")[2] for line in words}) == 4
    assert "1 time in 8." in words[1] and "1 time in 2." in words[3]


def test_a_file_that_changed_meanwhile_is_not_overwritten_unasked(player, editor, path):
    player.press("arrow_up", "space")
    path.write_text(theirs := STARTER.replace("My level", "Theirs"))
    player.press("control+s")
    assert "The file has changed" in player.words
    player.click("Save mine as a new file")
    player.until(lambda: player.screen is editor)
    assert path.read_text() == theirs and read_level(path.with_name("mine-2.toml")).stage[0, 0, 1, 0]


def test_with_nothing_to_lose_a_changed_file_is_loaded(player, editor, path):
    path.write_text(STARTER.replace("My level", "Theirs"))
    player.tick()
    assert editor.model.name == "Theirs" and not editor.model.changed


@pytest.mark.parametrize(
    ("answer", "saved", "kept"), [("Save", 1, 0), ("Keep it for later", 0, 1), ("Discard the changes", 0, 0)]
)
def test_leaving_asks(player, editor, path, answer, saved, kept):
    player.press("arrow_up", "space", "escape")
    player.click("Main menu")
    player.click(answer)
    player.until(lambda: "Free roam" in player.words)
    assert (read_level(path).stage[0, 0, 1, 0], len(list_drafts(player.shell.progress))) == (saved, kept)
    assert "Go on editing" not in player.words


def test_the_games_own_levels_are_only_copied(player):
    file = course()[6].files[0]
    before = file.path.read_bytes()
    player.go(open_level(player.shell, Bookmark(key=file.level.key)))
    player.press("escape")
    player.click("Edit a copy")
    assert player.screen.model.work.stage == file.level.stage
    save(player)
    assert b"# Idea" in before
    assert [copy.read_bytes() for copy in levels_folder().iterdir()] == [before] == [file.path.read_bytes()]


def test_an_empty_file_is_a_new_level(player, path):
    path.write_text("")
    player.go(edit(player.shell, LevelDocument.of_file(path)))
    save(player)
    assert read_level(path).par == 1


def test_a_gamepad_tips_the_stage_from_the_menu(player, editor):
    player.press("pad_start")
    player.click("Tip the stage")
    player.click("yw+")
    assert player.screen is editor and list(map(str, editor.model.work.turns)) == ["yw+"]


def test_a_file_that_does_not_exist_is_a_new_level(player, tmp_path):
    player.go(edit(player.shell, LevelDocument.of_file(path := tmp_path / "class" / "new.toml")))
    assert not path.exists()
    save(player)
    assert read_level(path).par == 1


def test_a_mistake_is_named_before_a_window_opens(path):
    path.write_text(STARTER.replace("##o.", "##x."))
    command = [sys.executable, "-m", "modes.cli", "edit", path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    assert done.returncode == 2 and "layer y0, row 1, panel 1" in done.stderr


def test_another_level_opens_from_the_menu(player):
    player.go(Go.EDITOR)
    player.press("escape")
    player.click("Open a level")
    player.click("Level 2")
    assert isinstance(player.screen, Editor) and player.screen.model.name == course()[0].files[1].name


def test_a_drag_that_a_trial_interrupts_is_over_when_the_editor_returns(player, editor):
    down = {"mouse1": 1.0}
    player.point(*spot(player, (3, 0, 3, 0)), presses=("mouse1",), held=down)
    player.tick(presses=("t",), held=down)
    assert isinstance(player.screen, Trial)
    player.tick(presses=("t",), held=down)
    painted = editor.model.work.stage
    player.point(100, 200, held=down)
    assert player.screen is editor and editor.model.work.stage == painted
