"""The cache of compiled kernels. A package with one small kernel stands in for the real ones."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cpp_runtime import find_cpp_runtime

KERNEL = """
from game.jit import kernel
from stand_in.callee import factor

@kernel
def multiply(x):
    return factor() * x
"""
CALLEE = """
from game.jit import inner
from stand_in.elsewhere import (
    constants as c,
)

@inner
def factor():
    return c.FACTOR
"""
START = """
import pathlib, sys, platformdirs
platformdirs.user_cache_path = lambda *_, **__: pathlib.Path(sys.argv[2])
sys.path.insert(0, sys.argv[1])
from stand_in.kernel import multiply
print(multiply(21), "loaded" if multiply.stats.cache_hits else "compiled")
"""


def install(folder, factor=2):
    (folder / "stand_in/elsewhere").mkdir(parents=True)
    (folder / "stand_in/kernel.py").write_text(KERNEL)
    (folder / "stand_in/callee.py").write_text(CALLEE)
    (folder / "stand_in/elsewhere/constants.py").write_text(f"FACTOR = {factor}")
    (folder / "stand_in/unused.py").write_text(f"NAME = {folder.name!r}")
    return folder


def start(folder, cache):
    command = [sys.executable, "-c", START, folder, cache]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    return done.stdout.strip() or done.stderr


def test_the_cache_follows_the_content_of_the_sources_and_not_their_place(tmp_path):
    assert start(install(tmp_path / "first"), tmp_path / "cache") == "42 compiled"
    assert start(install(tmp_path / "moved"), tmp_path / "cache") == "42 loaded"
    assert start(install(tmp_path / "changed", factor=3), tmp_path / "cache") == "63 compiled"


def test_a_damaged_cache_is_compiled_again(tmp_path):
    game, cache = install(tmp_path / "game"), tmp_path / "cache"
    assert start(game, cache) == "42 compiled"
    (file,) = cache.rglob("multiply-*.kernel")
    whole = file.read_bytes()
    for damaged in (b"", whole[:500] + b"?" * 500 + whole[1000:]):
        file.write_bytes(damaged)
        assert start(game, cache) == "42 compiled"
    assert start(game, cache) == "42 loaded"


def test_with_nowhere_to_keep_them_the_kernels_still_run(tmp_path):
    (tmp_path / "cache").touch()
    assert start(install(tmp_path / "game"), tmp_path / "cache") == "42 compiled"


@pytest.mark.parametrize(("systems_own", "added"), [(None, ["panda3d"]), ("C:/Windows/msvcp140.dll", [])])
def test_windows_without_the_cpp_runtime_borrows_panda3ds(monkeypatch, systems_own, added):
    folders = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("ctypes.util.find_library", {"msvcp140": systems_own}.__getitem__)
    monkeypatch.setattr(os, "add_dll_directory", folders.append, raising=False)
    find_cpp_runtime()
    assert [Path(folder).name for folder in folders] == added
