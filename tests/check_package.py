"""Installs a wheel, an sdist or a git URL in a new venv, and uses it from another folder as a player would.

python -m tests.check_package PYTHON REQUIREMENT
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

from tests.driving import ROOT, virtual_screen


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("[!.]*") if path.is_file())
    return {path for path in paths if "__pycache__" not in path.parts}


def check(python, requirement, folder):
    env = {
        name: value
        for name, value in os.environ.items()
        if name not in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    }
    env["ANAKATA_HOME"] = str(folder / "home")

    def run(*command):
        return subprocess.check_output(command, cwd=folder, env=env, text=True)

    run(python, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "-q", "--no-compile", "--disable-pip-version-check", requirement)
    (installed,) = folder.glob("venv/lib/*/site-packages/assets")
    missing = files_in(ROOT / "assets") - files_in(installed)
    assert not missing, f"the package lacks {sorted(missing)}"
    anakata = "venv/bin/anakata"
    run(anakata, "maze", "--size", "2x1x2x2", "-o", "maze.npz")
    run(anakata, "render", "maze.npz", "--resolution", "320x180", "-o", "maze.png")
    assert np.asarray(Image.open(folder / "maze.png")).std() > 20
    level = min(installed.glob("levels/01-*/*.toml"))
    run(anakata, "check", level, json.loads(run(anakata, "solve", level, "--json"))["moves"])

    with virtual_screen() as screen:
        game = subprocess.Popen([anakata], cwd=folder, env=env | {"DISPLAY": screen}, stderr=subprocess.PIPE)
        try:
            deadline = time.monotonic() + 60
            while np.asarray(ImageGrab.grab(xdisplay=screen)).std() < 30:
                assert game.poll() is None and time.monotonic() < deadline, "the menu did not appear"
                time.sleep(0.2)
        finally:
            game.terminate()
        assert game.communicate()[1] == b""
    print(f"{run(anakata, '--version').strip()} works from {requirement} on {run(python, '-V').strip()}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(*sys.argv[1:], Path(scratch))
