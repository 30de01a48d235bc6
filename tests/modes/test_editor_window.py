from game.storage.level_documents import STARTER
from game.storage.puzzles import read_level


def test_unsaved_work_survives_a_kill_even_when_it_is_no_level_yet(window, tmp_path):
    (path := tmp_path / "mine.toml").write_text(typed := "# mine\n" + STARTER)
    game = window("edit", path)
    game.press("Up", "shift+3", "space", "Down", "Delete")
    game.see("The start is in mid-air")
    game.close()  # with SIGKILL
    assert path.read_text() == typed

    game = window()
    game.click("Go on editing")
    game.see("The start is in mid-air")
    game.press("Up", "Up", "shift+2", "space")
    game.close()

    game = window("edit", path)
    game.click("Go on with it")
    game.see("The start is in mid-air")
    game.press("space", "ctrl+s")
    game.see("Saved")
    assert path.read_text().startswith("# mine\n")
    assert read_level(path).stage.blocks[0, 0, :, 0].tolist() == [1, 3, 2, 0]
