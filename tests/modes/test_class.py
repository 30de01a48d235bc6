"""A mixed pack played through, handed in and collected, on the real screens."""

import pytest

from game.errors import BadInputError
from game.storage.collecting import collect
from game.storage.files import home
from game.storage.packs import copy_pack, lesson, read_pack
from game.storage.proofs import Check
from modes.puzzle import next_puzzle
from modes.screen import HandIn, InPack
from tests.modes.puzzling import win
from tests.storage.test_class import write_mixed_pack


def wait_for(player, kind, words=""):
    player.until(lambda: type(player.screen).__name__ == kind and words in player.words)
    player.wait(0.6)  # the time of a double click


def test_a_mixed_pack_leads_from_each_kind_to_the_next_and_its_wins_are_checked(player, tmp_path):
    player.dt = 0.1
    player.go(InPack(write_mixed_pack(tmp_path / "week")))
    player.click("Start")
    win(player)
    assert next_puzzle(player.shell)[:2] == ("Continue", "Lawn")
    player.click("Next level")
    wait_for(player, "Roam", "Lawn")
    player.tick(presses=("arrow_up",), held={"arrow_up": 1.0})
    while type(player.screen).__name__ == "Roam":
        player.tick(held={"w": 1.0})
    wait_for(player, "Passage")
    player.click("Walk on")
    wait_for(player, "Roam", "3-maze")
    player.press("p")
    wait_for(player, "EndCard")
    player.click("Back to the pack")
    wait_for(player, "LevelSelect", "Finished")
    assert player.words.count("Won") == 2

    player.click("Hand in")
    wait_for(player, "HandInPage", "3 of 3 solved")
    player.press("enter")
    assert "needs your name" in player.words
    player.tick(text="Zoë")
    player.press("enter")
    wait_for(player, "Choices", "Handed in")
    assert player.shell.settings.values.player == "Zoë"
    rows = collect(home() / "hand-ins", None).rows
    assert [row.check for row in rows] == [Check.CHECKED, Check.CHECKED, Check.AUTOPILOT]
    player.click("Done")
    wait_for(player, "LevelSelect")


def test_a_pack_that_has_gone_or_has_a_bad_file_leaves_the_player_in_a_list(player, tmp_path):
    folder = write_mixed_pack(tmp_path / "week")
    (folder / "3-maze.npz").write_bytes(b"junk")
    player.go(InPack(folder, folder / "3-maze.npz"))
    wait_for(player, "LevelSelect", "not a whole world file")
    player.go(HandIn(tmp_path / "gone"))
    wait_for(player, "LevelSelect", "not a folder")
    player.go(InPack(tmp_path / "gone"))
    wait_for(player, "LevelSelect", "not a folder")


def test_the_lesson_is_copied_whole_but_never_over_other_files(tmp_path):
    copy_pack(lesson(), tmp_path / "mine")
    copy = read_pack(tmp_path / "mine")
    assert (copy.title, copy.levels, copy.errors) == (lesson().title, lesson().levels, [])
    with pytest.raises(BadInputError, match="holds files already"):
        copy_pack(lesson(), tmp_path / "mine")
