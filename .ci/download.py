"""Makes the download for this system in dist/: the game, Python and every library, with icon and licences.

uv run --extra download .ci/download.py
"""

import platform
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement

from game.ui.emblem import emblem

ROOT = Path(__file__).resolve().parents[1]
WORK, DIST = ROOT / "build" / "download", ROOT / "dist"
NOTICES = ("licen", "copying", "notice")
LAUNCHER = """
import multiprocessing, os, runpy, sys

# PyInstaller has put the download's libraries on this path. The system's programs, such as ffmpeg and
# xclip, must not load them, and a second copy of the game must set the path for itself.
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

multiprocessing.freeze_support()  # for the processes that check a class's hand-ins
if sys.argv[1:2] == ["-m"]:  # the physics is compiled by a second process, started as "python -m" would be
    runpy.run_module(sys.argv[2], run_name="__main__")
else:
    from modes.cli import main

    main()
"""


def libraries(name: str, seen: set[str]) -> Iterator[metadata.Distribution]:
    """A distribution and all that it needs."""
    library = metadata.distribution(name)
    if library.name not in seen:
        seen.add(library.name)
        yield library
        for needed in map(Requirement, library.requires or ()):
            if needed.marker is None or needed.marker.evaluate({"extra": ""}):
                yield from libraries(needed.name, seen)


def licences() -> str:
    parts = [f"Python {platform.python_version()}\n\n{sys.copyright}\nhttps://docs.python.org/3/license.html"]
    for library in libraries("anakata", set()):
        files = [file for file in library.files or () if file.name.lower().startswith(NOTICES)]
        texts = [file.locate().read_text("utf-8", "replace") for file in files]
        stated = library.metadata.get("License-Expression") or library.metadata.get("License") or ""
        parts.append("\n\n".join([f"{library.name} {library.version}", *(texts or [stated])]))
    return f"\n\n{'=' * 78}\n\n".join(parts)


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    icon, version, mac = WORK / "anakata.png", metadata.version("anakata"), sys.platform == "darwin"
    emblem(512).save(icon)
    (WORK / "anakata.py").write_text(LAUNCHER)
    paths = ["--distpath", str(WORK / "made"), "--workpath", str(WORK / "work")]
    PyInstaller.__main__.run([str(ROOT / ".ci" / "anakata.spec"), *paths, "--log-level", "WARN"])

    folder = WORK / "made" / "Anakata"
    if mac:
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(WORK / "made" / "Anakata.app", folder)
    else:
        shutil.copy(icon, folder)
    (folder / "LICENCES.txt").write_text(licences(), "utf-8")
    name = f"anakata-{version}-{platform.system()}-{platform.machine()}".lower()
    # Only a tar keeps the links and the permission to run.
    print(
        shutil.make_archive(
            str(DIST / name), "zip" if sys.platform == "win32" else "gztar", folder.parent, "Anakata"
        )
    )


if __name__ == "__main__":
    main()
