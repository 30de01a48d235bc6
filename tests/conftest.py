import gc
import os

# Most of Mesa's shaders draw only a few small frames here, so optimising them takes longer than it saves.
os.environ.setdefault("GALLIVM_PERF", "nopt")
# Set before numpy loads. Its idle threads would spin on the cores that the other workers need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ANAKATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ANAKATA_NO_WARMUP", "1")
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="module")
def frozen_heap():
    """Spares the garbage collector the libraries and the tests themselves, whenever a world is left."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def display():
    from game.engine.display import Display
    from tests.glsl import validating

    with validating():
        yield Display((640, 360), window=False)


@pytest.fixture
def clipboard():
    from tests.driving import private_clipboard

    with private_clipboard() as copied:
        yield copied


@pytest.fixture
def player(display, clipboard):
    """An offscreen app with no screen open yet."""
    from tests.driving import Player

    player = Player(display)
    yield player
    player.app.close()


@pytest.fixture
def window(home):
    """A function that starts `anakata` with the given arguments in a real window."""
    from tests.driving import Window, virtual_screen

    started = []
    with virtual_screen() as screen:

        def start(*arguments):
            started.append(Window(screen, home, *arguments))
            return started[-1]

        yield start
        for game in started:
            game.close()


def pytest_collection_modifyitems(items):
    for item in items:
        if {"display", "window"} & set(item.fixturenames):
            item.add_marker("graphics")


@pytest.fixture
def cheap_land(monkeypatch):
    """Every seed gives the stand-in's land, far from the origin."""
    from game.land import generator, streaming
    from game.space.frames import Pose
    from tests.land import stand_in

    monkeypatch.setattr(generator, "generate", lambda _seed, key, level: stand_in.generate(level, key))
    monkeypatch.setattr(generator, "start_pose", lambda _seed: Pose(stand_in.eye_at(stand_in.FAR), np.eye(4)))
    monkeypatch.setattr(streaming, "REACH", stand_in.REACH)
