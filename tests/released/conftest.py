import sys

import pytest

from modes.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command that must succeed, in this process, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line, *paths):
        monkeypatch.setattr(sys, "argv", ["anakata", *line.split(), *map(str, paths)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        assert not stop.value.code, printed.err
        return printed.out

    return run
