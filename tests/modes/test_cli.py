import json
import os
import re
import signal
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import game
from game.formats.world_file import read_world
from game.space.frames import Pose, parse_turns
from game.storage.pictures import write_picture
from game.storage.worlds import saved_worlds
from modes import launch
from modes.cli.commands import app
from modes.failures import CrashError
from modes.roam.activity import Activity
from modes.roam.screen import load_activity
from tests.driving import ROOT
from tests.render.reference import agreement, trace
from tests.worlds import room

FORMATS = Path(__file__).parents[1] / "storage" / "formats"


@pytest.fixture
def call(call):
    assert call("maze --size 2x1x1x1 --room 3 -o maze.npz")[0] == 0
    return call


def spawn(line, **more):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | more
    env["PYTHONPATH"] = str(ROOT)
    command = [sys.executable, "-m", "modes.cli", *line.split()]
    return subprocess.run(command, capture_output=True, text=True, env=env)


def test_a_picture_is_what_its_name_says(tmp_path):
    for name, kind in (("a.JPG", "JPEG"), ("a.png", "PNG"), ("a", "PNG"), ("a.gif", "GIF")):
        write_picture(tmp_path / name, Image.new("RGB", (2, 2)))
        assert Image.open(tmp_path / name).format == kind


def test_a_wrong_flag_points_to_its_own_commands_help(call):
    status, _, error = call("maze --nope")
    assert status == 2 and "anakata maze --help" in error


def test_render_draws_and_reports_what_the_contract_says(call):
    view = "--eye -1.5,2,3.2,2 --turn xz=-70,xw=10 --fov 70 --resolution 47x30"
    done = spawn(f"render maze.npz {view} -o a.png --hits h.npz")
    assert (done.returncode, done.stdout, done.stderr) == (0, "Wrote a.png\n", "")
    assert Image.open("a.png").size == (47, 30)
    pose = Pose(np.array([-1.5, 2, 3.2, 2]), parse_turns("xz=-70,xw=10"))
    with np.load("h.npz") as hits:
        found = hits["cell"], hits["face"], hits["shape"]
    assert agreement(found, trace(read_world(Path("maze.npz")), pose, 70, (47, 30))) >= 0.995
    assert {-1, 0} <= set(found[1].flat)


def test_bench_prints_one_json_object(call):
    figures = json.loads(spawn("bench maze.npz --resolution 64x36 --json").stdout)
    assert figures["renderer"] and figures["p99_ms"] >= figures["frame_ms"] > 0
    assert figures["steps_per_ray"] < figures["baseline_steps_per_ray"]
    assert min(figures[key] for key in ("floor_ms", "python_ms", "load_s", "peak_memory_mb")) > 0


@pytest.mark.parametrize("kind", ["maze-replay-1", "puzzle-replay-1", "chamber-replay-2"])
def test_with_no_display_a_replay_becomes_a_gif(call, kind):
    Path("run.json").write_bytes((FORMATS / f"{kind}.json").read_bytes())
    assert spawn("replay run.json --resolution 160x90").returncode == 0
    assert Image.open("run.gif").n_frames > 1


@pytest.mark.parametrize(
    ("env", "line", "cause"),
    [
        ({}, "", "No display"),
        ({"DISPLAY": "unreadable"}, "roam", "No window could open"),
        ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "render maze.npz -o a.png", "OpenGL 3.2"),
    ],
)
def test_no_graphics_is_status_3_with_a_message(call, env, line, cause):
    done = spawn(line, **env)
    assert done.returncode == 3 and cause in done.stderr and len(done.stderr.splitlines()) <= 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("render gone.npz -o a.png", "gone.npz"),
        ("roam gone.npz", "gone.npz"),
        ("puzzle gone.toml", "gone.toml"),
        ("replay maze.npz", "not a whole replay"),
        ("render . -o a.png", "cannot be read"),
        ("render maze.npz", "--output"),
        ("render maze.npz -o a.png --eye 1,2,3", "--eye"),
        ("render maze.npz -o a.png --eye 1,2,3,nan", "--eye"),
        ("render maze.npz -o a.png --turn xq=3", "xq=3"),
        ("render maze.npz -o a.png --fov 180", "--fov"),
        ("render maze.npz -o a.png --quality best", "best"),
        ("bench --resolution 0x9", "--resolution"),
        ("maze --size 99x99x99x99 -o m.npz", "too large"),
        ("maze --room 0 -o m.npz", "too small"),
        ("maze --style gothic -o m.npz", "gothic"),
        ("maze --size 1x1x1x1 -o maze.npz/m.npz", "not saved"),
        ("render maze.npz -o a.svg", ".svg cannot be written"),
        ("replay gone.json -o a.avi", ".avi cannot be written"),
        ("maze -o m.png", ".png cannot be written"),
        ("generate --par 1 --seed 1 -o l.json", ".json cannot be written"),
        ("maze -o newdir/", "is a folder"),
        ("generate --par 1 --seed 1 -o .", "is a folder"),
        ("roam maze.npz --seed 3", "either"),
        ("roam --frobnicate", "--frobnicate"),
    ],
)
def test_bad_input_is_status_2_with_its_cause(call, line, cause):
    status, out, err = call(line)
    assert (status, out) == (2, "") and cause in err and len(err.splitlines()) <= 2


def test_help_has_an_example_for_each_command_and_the_version_is_told(call):
    for command in app.registered_commands:
        name = command.name or command.callback.__name__
        assert f"Example: anakata {name}" in call(f"{name} --help")[1]
    assert call("--version")[1] == f"anakata {metadata.version('anakata')}\n"


def test_the_command_line_loads_neither_the_engine_nor_scipy():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, modes.cli.commands; print(*sys.modules)"], text=True
    )
    assert not {"ursina", "panda3d", "scipy"} & set(loaded.split())


def test_every_part_of_scipy_that_play_imports_late_is_preloaded():
    sources = "".join(path.read_text("utf-8") for path in Path(game.__file__).parent.rglob("*.py"))
    late = {
        module if module != "scipy" else f"scipy.{name}"
        for module, name in re.findall(r"from (scipy\S*) import (\w+)", sources)
    }
    code = "import sys, modes.launch; modes.launch.preload(); print(*sys.modules)"
    assert late and late <= set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_an_unexpected_error_saves_the_work_and_names_its_log(player, monkeypatch, home):
    def build_then_fail():
        player.until(lambda: hasattr(player.screen, "build_mode"))
        player.press("mouse1")
        raise ZeroDivisionError("oops")

    monkeypatch.setattr(launch, "make_app", lambda: player.app)
    monkeypatch.setattr(player.app, "run", build_then_fail)
    with monkeypatch.context() as patch, pytest.raises(CrashError) as crash:
        patch.setattr(player.ui.canvas, "close", lambda: None)  # that is left to the fixture
        launch.play(lambda shell: load_activity(shell, Activity("Room", room, building=True)))
    (log,) = (home / "logs").iterdir()
    assert str(log) in str(crash.value) and "ZeroDivisionError: oops" in log.read_text()
    assert [saved.autosave for saved in saved_worlds()] == [True]


@pytest.mark.parametrize(
    "line",
    [
        "render maze.npz -o v.png --hits maze.npz",
        "render maze.npz -o v.png --hits ./link",
        "render maze.npz -o link",
        "render maze.npz -o v --hits sub/../v",
        "replay run.json -o run.json",
    ],
)
def test_an_output_is_never_an_input_or_another_output(call, line):
    Path("link").symlink_to("maze.npz")
    Path("run.json").write_bytes((FORMATS / "maze-replay-1.json").read_bytes())
    before = {file: file.read_bytes() for file in Path().iterdir()}
    status, _, error = call(line)
    assert status == 2 and "written over" in error
    assert before == {file: file.read_bytes() for file in Path().iterdir()}


def test_a_tilde_is_the_home_folder_and_an_odd_extension_will_do(call, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    assert (
        call("maze --size 1x1x1x1 --output=~/t.world")[0] == call("generate --par 1 --seed 1 -o ~/l")[0] == 0
    )
    assert call("solve ~/l")[0] == 0 and (tmp_path / "me" / "t.world").exists() and not Path("~").exists()


@pytest.mark.parametrize("line", [f"solve {FORMATS / 'level-1.toml'}", "--version"])
def test_a_closed_pipe_ends_a_command_quietly(line):
    read, write = os.pipe()
    os.close(read)
    command = [sys.executable, "-m", "modes.cli", *line.split()]
    done = subprocess.run(command, stdout=write, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(write)
    assert (done.returncode, done.stderr) == (128 + signal.SIGPIPE, b"")


def test_ctrl_c_while_the_libraries_load_is_quiet():
    script = """
import signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == "numpy" and signal.raise_signal(2))
signal.signal(2, signal.default_int_handler)
from modes.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script, "--version"], capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, b"")
