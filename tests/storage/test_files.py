import os
import stat
from pathlib import Path

import pytest

from game.errors import BadInputError, CannotSaveError
from game.storage import files
from game.storage.worlds import WorldDocument, path_for, remove_world, rename_world, saved_worlds
from tests.worlds import room

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and pipes")


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_overwriting_keeps_the_permissions_and_the_link(tmp_path, monkeypatch, mode):
    (path := tmp_path / "a").write_text("old")
    path.chmod(mode)
    os.utime(path, (0, 0))
    (link := tmp_path / "link").symlink_to(path)
    while_writing = []
    monkeypatch.setattr(os, "fsync", lambda file: while_writing.append(stat.S_IMODE(os.fstat(file).st_mode)))
    files.write_atomically(link, b"new")
    assert (path.read_text(), mode_of(path), while_writing) == ("new", mode, [mode])
    assert link.is_symlink() and path.stat().st_mtime > 0


def test_a_read_only_file_is_not_overwritten(tmp_path, monkeypatch):
    (path := tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # an administrator may write to any file
    with pytest.raises(CannotSaveError, match="read-only"):
        files.write_atomically(path, b"new")
    assert path.read_text() == "old"


@posix
def test_a_renamed_world_keeps_its_permissions():
    WorldDocument().save(room(3), "Old").chmod(0o600)
    assert mode_of(rename_world(saved_worlds()[0], "New")) == 0o600


def test_moving_a_file_waits_for_a_virus_scanner(monkeypatch, home):
    replace, tries = Path.replace, []

    def scanned(source, target):
        tries.append(source)
        if tries.count(source) < 3:
            raise PermissionError(13, "in use by another process")
        tries.clear()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)
    monkeypatch.setattr(Path, "rename", scanned)
    monkeypatch.setattr(files, "REPLACE_WAIT_SECONDS", 0)
    WorldDocument().save(room(3), "Old")
    assert rename_world(saved_worlds()[0], "New") == path_for("New")
    assert files.rename_as_damaged(remove_world(path_for("New"))).exists()


def test_saving_a_recovered_world_spares_the_autosave_of_a_game_that_is_still_running():
    running = WorldDocument()
    running.autosave(room(3))
    recovered = WorldDocument(saved_worlds()[0].path)
    running.autosave(room(4))
    recovered.save(room(3), "Mine")
    assert sorted(saved.autosave for saved in saved_worlds()) == [False, True]


@posix
def test_a_broken_link_is_not_an_unused_name(tmp_path):
    (tmp_path / "a.json").symlink_to("gone")
    assert files.unused_path(tmp_path / "a.json").name == "a-2.json"


def test_a_path_that_no_system_allows_is_a_mistake(tmp_path):
    with pytest.raises(BadInputError, match="cannot be read"):
        files.read_limited(tmp_path / "a\0.off", 10)


@posix
def test_a_list_survives_a_pipe_and_a_reader_that_fails(tmp_path):
    os.mkfifo(pipe := tmp_path / "a.toml")
    assert "not an ordinary file" in files.read_or_error(pytest.fail, pipe)[1]
    assert "ZeroDivisionError" in files.read_or_error(lambda _: 1 / 0, tmp_path / "b.toml")[1]


def test_what_a_killed_game_left_half_written_is_removed_and_nothing_else(tmp_path):
    kept = {tmp_path / name for name in ("essay.draft", ".notes.draft")}
    for path in (*kept, tmp_path / f".{'5e' * 16}.draft"):
        path.write_text("half")
    files.write_atomically(tmp_path / "a", b"new")
    assert set(tmp_path.iterdir()) == {*kept, tmp_path / "a"}


@posix
def test_a_write_survives_another_game_that_starts_and_removes_its_draft(tmp_path, monkeypatch):
    starts = [files.remove_drafts.__wrapped__] * 3
    monkeypatch.setattr(os, "fsync", lambda _: starts and starts.pop()(tmp_path))
    files.write_atomically(tmp_path / "a", b"new")
    assert not starts and [path.read_text() for path in tmp_path.iterdir()] == ["new"]
