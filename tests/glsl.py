"""Mesa accepts more than GLSL 1.50, and other drivers do not, so Khronos's validator reads each shader."""

import contextlib
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from game.engine import gpu


def faults(sources):
    """What the validator says of these pairs of a vertex and a fragment shader; nothing if all are right."""
    with tempfile.TemporaryDirectory() as folder:
        stages = {
            (stage, text) for pair in sources for stage, text in zip(("vert", "frag"), pair, strict=True)
        }
        names = []
        for number, (stage, text) in enumerate(sorted(stages)):
            names.append(f"{number}.{stage}")
            Path(folder, names[-1]).write_text(text, "utf-8")
        done = subprocess.run(["glslangValidator", *names], cwd=folder, capture_output=True, text=True)
    return done.stdout if names and done.returncode else ""


@contextlib.contextmanager
def validating():
    """Validate, at the end, every shader that the driver has accepted meanwhile, with whatever options."""
    real, made = gpu.Shader, []

    def make(language, *sources):
        made.append((shader := real.make(language, *sources), sources))
        return shader

    with patch.object(gpu, "Shader", SimpleNamespace(make=make, SL_GLSL=real.SL_GLSL)):
        yield
    assert faults([sources for shader, sources in made if not shader.get_error_flag()]) == ""
