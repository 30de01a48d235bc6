import ctypes
from pathlib import Path
from types import SimpleNamespace

import pytest

from modes import file_chooser
from modes.file_chooser import FIELD, FileChooser, first_folder


@pytest.fixture
def chosen(player, small, tmp_path):
    folder = tmp_path / "shapes"
    (folder / "stars").mkdir(parents=True)
    for name in ("24-cell.off", "5-cell.OFF", "notes.txt", ".hidden.off", "stars/<b>é.off"):
        (folder / name).touch()
    chosen = []
    player.go(FileChooser("Open", folder, [".off"], chosen.append))
    return chosen


def test_it_begins_in_the_working_folder_unless_that_is_the_root(monkeypatch, tmp_path):
    for working, first in ((tmp_path, tmp_path), (tmp_path.anchor, Path.home())):
        monkeypatch.chdir(working)
        assert first_folder() == first


def test_files_come_in_natural_order_before_folders_and_others_are_left_out(player, chosen):
    entries = [name for name in player.ui.widgets if name.startswith("entry")]
    assert entries == ["entry 5-cell.OFF", "entry 24-cell.off", "entry stars"]


def test_the_gamepad_goes_into_a_folder_and_chooses(player, chosen, tmp_path):
    player.press("pad_dpad_down", "pad_dpad_down", "pad_face_a", "pad_face_a")
    assert chosen == [tmp_path / "shapes" / "stars" / "<b>é.off"]
    player.click("Up")
    assert "24-cell.off" in player.words


@pytest.mark.parametrize("typed", ["24", '"{}/shapes/24-cell.off" '])
def test_typing_finds_a_name_or_takes_a_pasted_path(player, chosen, tmp_path, typed):
    player.click(FIELD)
    player.tick(text=typed.format(tmp_path))
    player.press("enter")
    assert chosen == [tmp_path / "shapes" / "24-cell.off"]


def test_on_windows_up_from_the_root_lists_the_drives(player, small, tmp_path, monkeypatch):
    kernel32 = SimpleNamespace(GetLogicalDrives=lambda: 0b10100)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(file_chooser, "sys", SimpleNamespace(platform="win32"))
    assert list(map(str, file_chooser.drives())) == ["C:\\", "E:\\"]
    stick, chosen = tmp_path / "E", []
    stick.mkdir()
    (stick / "star.off").touch()
    monkeypatch.setattr(file_chooser, "drives", lambda: [Path(tmp_path.anchor), stick])
    player.go(FileChooser("Open", Path(tmp_path.anchor), [".off"], chosen.append))
    player.click("Up")
    player.tick()
    assert "Drives" in player.words and f"entry {tmp_path.anchor}" in player.ui.widgets
    player.click("entry E")
    player.click("entry star.off")
    assert chosen == [stick / "star.off"]


def test_a_folder_that_cannot_be_read_says_so(player, small, tmp_path):
    player.go(FileChooser("Open", tmp_path / "gone", [".off"], pytest.fail))
    assert "cannot be read" in player.words and "Up" in player.ui.widgets
