# PyInstaller's recipe. download.py runs it, and first writes the launcher and the icon into the work folder.
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_all, collect_data_files, collect_submodules, copy_metadata

root, work = Path(SPECPATH).parent, Path(DISTPATH).parent
icon = str(work / "anakata.png")
UNUSED = ("p3ffmpeg", "libav", "libsw", "p3assimp", "p3ptloader", "vision", "fmod", "models")
# The graphics driver is the system's, and needs the system's own C++ library and X11.
SYSTEMS_OWN = ("libstdc++", "libgcc_s.", "libGL", "libEGL", "libX11", "libxcb.", "libXau.", "libXdmcp.")


def used(files):
    return [file for file in files if not any(word in file[0].split("panda3d")[-1] for word in UNUSED)]


datas, binaries, hidden = collect_all("panda3d", filter_submodules=lambda name: name.endswith(("3d", "core")))
datas = used(datas) + collect_data_files("ursina") + collect_data_files("assets")
analysis = Analysis(
    [str(work / "anakata.py")],
    pathex=[str(root)],
    binaries=used(binaries),
    datas=datas + copy_metadata("anakata", recursive=True),
    hiddenimports=hidden + [name for top in ("game", "modes", "assets") for name in collect_submodules(top)],
    excludes=["tkinter", "pytest", "mypy"],
    module_collection_mode={"game": "py", "ursina": "py"},  # numba and Ursina read their sources
)
analysis.binaries = [entry for entry in analysis.binaries if not entry[0].startswith(SYSTEMS_OWN)]
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="anakata",
    icon=icon,
    console=sys.platform != "darwin",
    hide_console="hide-early",
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="Anakata")
version = metadata.version("anakata")
BUNDLE(folder, name="Anakata.app", icon=icon, bundle_identifier="org.anakata.game", version=version)
