"""A download that is double-clicked has no stderr, and must still say why it stopped."""

import ctypes
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from game.engine import message_box
from game.engine.boot import NO_OPENGL
from game.errors import NoGraphicsError
from modes import failures, launch
from modes.cli import commands, main

TEXT = '-n "Łukasz" <b> & $(date)\nsecond line'


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setattr(failures, "show_message_box", shown.append)
    return shown


def exit_status(monkeypatch, *arguments, frozen):
    monkeypatch.setattr(sys, "argv", ["anakata", *arguments])
    if frozen:
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(SystemExit) as stop:
        main()
    return stop.value.code


@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize(
    ("error", "status"),
    [(NoGraphicsError(NO_OPENGL), 3), (OSError("no driver"), 70)],
)
def test_a_failure_to_start_is_logged_and_the_download_shows_it(
    monkeypatch, home, boxes, frozen, error, status
):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(launch, "Display", fail)
    monkeypatch.setattr(sys, "stderr", None)
    assert exit_status(monkeypatch, frozen=frozen) == status
    (log,) = (home / "logs").iterdir()
    assert str(error) in log.read_text()
    assert [str(error) in box and str(log) in box for box in boxes] == ([True] if frozen else [])


def test_a_library_that_fails_to_load_is_logged_and_shown(monkeypatch, home, boxes):
    monkeypatch.setattr(commands, "run", lambda: __import__("a_missing_library"))
    assert exit_status(monkeypatch, frozen=True) == 70
    (log,) = (home / "logs").iterdir()
    assert "a_missing_library" in log.read_text() and "a_missing_library" in boxes[0]


def test_a_script_that_runs_the_download_is_never_held_up_by_a_box(monkeypatch, home, boxes, capsys):
    assert exit_status(monkeypatch, "solve", str(home / "missing.toml"), frozen=True) == 2
    assert "missing.toml" in capsys.readouterr().err and not boxes


def test_the_box_on_windows(monkeypatch):
    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda _, text, title, kind: shown.append(text))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    message_box.show_message_box(TEXT)
    assert shown == [TEXT]


@pytest.mark.parametrize(
    ("system", "program"), [("darwin", "osascript"), ("linux", "zenity"), ("linux", "xmessage")]
)
def test_elsewhere_a_program_shows_the_box_and_is_given_the_text_whole(monkeypatch, system, program):
    run = []
    monkeypatch.setattr(shutil, "which", lambda name: name == program)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: run.append(command))
    monkeypatch.setattr(sys, "platform", system)
    message_box.show_message_box(TEXT)
    (command,) = run
    assert command[0] == program and command[-1].endswith(TEXT)
    assert not any("Łukasz" in word for word in command[:-1])
