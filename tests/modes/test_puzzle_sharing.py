"""Codes on the command line and the clipboard, the daily streak, and what a finished chapter builds."""

from datetime import date, timedelta

import pyperclip
import pytest

from game.puzzle.codes import parse_code, write_code
from game.puzzle.moves import Score
from game.puzzle.stars import Record
from game.storage.bookmarks import Bookmark
from game.storage.packs import course, own_levels
from game.storage.puzzles import Results
from modes.puzzle.entry import daily_entry, entry_at
from modes.puzzle.play import Playing
from modes.screen import Go
from tests.modes.puzzling import win
from tests.puzzle.stages import CAMPAIGN

A_WIN = Record(3, Score(1, 1), "")


def test_a_shared_code_is_solved_checked_and_shared_again(call):
    path = next(file.path for file in course()[6].files if file.name == "As you were")
    status, code, _ = call(f"share {path}")
    assert status == 0 and len(code.split()) == code.count("\n") == 1 and len(code) > 255
    assert call(f"solve {code} --json") == call(f"solve {path} --json")
    assert call(f"share {code}")[1] == code
    assert call(f"check {code} x+")[0] == 1
    assert "Give its moves" in call(f"check {code}")[2]
    for command in ("solve", "share", "check", "puzzle", "edit"):
        for damaged in (code.strip()[:-3], code[1:]):
            status, output, error = call(f"{command} {damaged}")
            assert (status, output) == (2, ""), error


@pytest.mark.usefixtures("small")
def test_a_level_copied_in_the_editor_is_pasted_in_the_list_once(player, clipboard):
    player.go(Go.EDITOR)
    player.until(lambda: "Par 1" in player.words)
    player.press("arrow_up", "space", "control+c")
    edited = player.screen.model.work.stage
    assert parse_code(clipboard[-1]).stage == edited
    for _ in range(2):
        player.go(Go.PUZZLES)
        player.press("control+v")
        assert player.screen.entry.level.stage == edited
    assert [level.stage for level in own_levels().levels] == [edited]
    clipboard.append(write_code(CAMPAIGN["Stile"])[:-4])
    player.go(Go.PUZZLES)
    player.click("Paste a code")
    assert "damaged or cut short" in player.words and len(own_levels().files) == 1


@pytest.mark.usefixtures("small")
def test_with_no_clipboard_a_copy_goes_to_a_file(player, home, monkeypatch):
    def refuse(*_):
        raise pyperclip.PyperclipException

    monkeypatch.setattr(pyperclip, "copy", refuse)
    player.go(Go.EDITOR)
    player.press("control+c")
    assert parse_code((home / "copied.txt").read_text()).stage == player.screen.model.work.stage


@pytest.mark.usefixtures("small", "long_frames")
def test_a_daily_win_extends_the_streak_and_its_first_result_is_copied(player, clipboard):
    day = date(2027, 1, 4)
    results = Results(player.shell.progress)
    results.add_daily_win(day - timedelta(1), A_WIN)
    for help_asked in (("h", "h"), ()):
        player.go(Playing(player.shell, daily_entry(day)))
        player.press(*help_asked)
        win(player)
        assert "Streak: 2 days." in player.words
        player.click("Copy result")
        assert clipboard.pop() == "Anakata daily 2027-01-04 ★★☆ 2 turns (par 2), 1 hint. Streak: 2 days."


@pytest.mark.usefixtures("small", "long_frames")
def test_finishing_a_chapter_builds_its_wing_and_lights_its_lanterns(player):
    def play_last():
        player.go(Playing(player.shell, entry_at(Bookmark(key=last.key))))
        lanterns = player.screen.board.options(player.ui).look.lanterns
        win(player)
        return lanterns

    *earlier, last = course()[0].levels
    assert not play_last() and "Chapter done" not in player.words
    player.shell.progress.delete(f"puzzle/record/{last.key}")
    for level in earlier:
        Results(player.shell.progress).add_win(level, A_WIN)
    assert not play_last()
    player.click("Chapter done")
    assert "Flatland is complete" in player.words
    assert [wing.built for wing in player.screen.wings] == [True] + [False] * (len(course()) - 1)
    player.click("Next level")
    assert player.screen.entry.level == course()[1].levels[0]
    assert play_last() and "Chapter done" not in player.words
