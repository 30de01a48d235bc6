import sys

import pytest

from modes.cli import main


@pytest.fixture
def small(player):
    player.app.display.resize((160, 90))


@pytest.fixture
def long_frames(player):
    player.dt = 0.2


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Runs a command that needs no engine in this process."""
    monkeypatch.chdir(tmp_path)

    def call(line):
        monkeypatch.setattr(sys, "argv", ["anakata", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return call
