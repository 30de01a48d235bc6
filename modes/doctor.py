"""What a report of a fault needs: versions, the driver, limits, devices, folders and a test picture."""

import os
import platform
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import numpy as np

from game.engine.boot import attached_devices, has_display
from game.engine.display import Display
from game.kernel_cache import cache_root
from game.physics.warmup import is_compiled
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView, find_hits
from game.render.section.volume import Volume
from game.space.frames import FORWARD, RIGHT, UP, Pose, parse_turns
from game.storage.files import home
from game.storage.pictures import write_picture
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene
from game.world.trace import Mask, trace

Finding = tuple[str, str]
LIBRARIES = ("anakata", "ursina", "panda3d", "numpy", "scipy", "numba", "pillow")
SIZE = (320, 180)
SAMPLE_STRIDE = 20  # one pixel in this many, each way


def system() -> Iterator[Finding]:
    yield "System", f"{platform.platform()}, {platform.machine()}, {os.cpu_count()} cores"
    yield "Python", platform.python_version() + (" (in the download)" if hasattr(sys, "frozen") else "")
    yield "Versions", ", ".join(f"{name} {metadata.version(name)}" for name in LIBRARIES)
    session = [f"{name}={os.environ[name]}" for name in ("DISPLAY", "WAYLAND_DISPLAY") if name in os.environ]
    yield "Display", " ".join(session) or ("present" if has_display() else "none")
    nearest = next(folder for folder in (home().absolute(), *home().absolute().parents) if folder.exists())
    writable = nearest.is_dir() and os.access(nearest, os.W_OK)
    yield "Game's folder", f"{home()} ({'writable' if writable else 'NOT writable'})"
    yield "Physics cache", f"{cache_root()} ({'compiled' if is_compiled() else 'not yet compiled'})"


def driver(display: Display) -> Iterator[Finding]:
    gsg = display.gsg
    yield "Driver", f"{display.renderer}, by {gsg.driver_vendor}"
    yield "OpenGL", gsg.driver_version
    yield (
        "Texture limits",
        f"{gsg.max_texture_dimension:,} on a side, {gsg.max_buffer_texture_size:,} in a buffer",
    )


def devices() -> Iterator[Finding]:
    pads, sound = attached_devices()
    yield "Gamepads", ", ".join(pads) or "none"
    yield "Sound", "a device is open" if sound else "no device"


def check_picture(display: Display, path: Path) -> bool:
    """Draw a room at a slant, and compare what the shader's rays met with the same rays cast in Python."""
    blocks = np.pad(np.zeros((5, 4, 6, 5), np.uint8), 1, constant_values=Block.WALL)
    blocks[2, 2, 5, 3] = Block.LAMP
    blocks[4, 1, 4, 2:5] = Block.WOOD
    world = Scene(DenseGrid(blocks))
    pose = Pose(np.array([3.3, 2.9, 1.6, 3.4]), parse_turns("xw=12,xz=8,yz=6"))
    state = ViewState(pose, fov=90)
    volume = Volume(display, PackedWorld(world))
    view = SectionView(display, volume)
    view.draw(state)
    display.draw()
    picture = display.screenshot()
    write_picture(path, picture)
    hits = find_hits(display, volume, state, SIZE)
    width, height = SIZE
    view.close()
    volume.close()

    def agrees(column: int, row: int) -> bool:
        across, up = (2 * column + 1 - width) / width, (height - 2 * row - 1) / width
        ray = pose.frame[:, FORWARD] + across * pose.frame[:, RIGHT] + up * pose.frame[:, UP]
        found = trace(world, pose.eye, ray / np.linalg.norm(ray), Mask.AIM)
        return found is not None and (found.cell, found.face) == (
            tuple(hits.cell[row, column]),
            hits.face[row, column],
        )

    sampled = [
        agrees(column, row)
        for column in range(0, width, SAMPLE_STRIDE)
        for row in range(0, height, SAMPLE_STRIDE)
    ]
    return bool(np.mean(sampled) > 0.98 and np.asarray(picture).std() > 10)
