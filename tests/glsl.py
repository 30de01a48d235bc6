"""Mesa accepts more than GLSL 1.50, and other drivers do not, so each shader is checked in other ways."""

import contextlib
import re
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from game.engine import gpu

# What OpenGL 3.2 promises to each stage: vectors passed on, and samplers.
MAX_VARYINGS, MAX_SAMPLERS = 15, 16


def faults(sources):
    """What is wrong with these pairs of a vertex and a fragment shader; nothing if all are right."""
    stages = sorted(
        {(stage, text) for pair in sources for stage, text in zip(("vert", "frag"), pair, strict=True)}
    )
    if not stages:
        return ""
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number}.{stage}" for number, (stage, _) in enumerate(stages)]
        for name, (_, text) in zip(names, stages, strict=True):
            Path(folder, name).write_text(text, "utf-8")
        validated, expanded = (
            subprocess.run(["glslangValidator", *flags, *names], cwd=folder, capture_output=True, text=True)
            for flags in ([], ["-E"])
        )
    if validated.returncode:
        return validated.stdout
    found = {fault for _, text in stages for fault in _undefined_macros(text)}
    texts = expanded.stdout.split("#version")[1:]
    assert len(texts) == len(stages)
    return "\n".join(sorted(found.union(*map(_excesses, texts))))


def _undefined_macros(text):
    """Mesa and the validator take an undefined name in `#if` for 0, but macOS refuses the shader."""
    macros = {}
    for directive, rest in re.findall(r"^#(define|if|elif) (.*)", re.sub("//.*", "", text), re.MULTILINE):
        names = re.findall(r"\b[A-Za-z_]\w*", rest)
        if directive == "define":
            macros[names[0]] = names[1:]
            continue
        for name in names:  # which grows as they are expanded
            if name in macros:
                names += macros[name]
            else:
                yield f"{name} is not defined in: #{directive} {rest}"


def _excesses(text):
    """The limits that a preprocessed shader passes. Tiles are drawn only on software, which has more room."""
    if "tileView" in text:
        return
    outputs = re.findall(r"^\s*(?:flat |noperspective )?out (\w+) ([^;()]*);", text, re.MULTILINE)
    vectors = sum(
        (int(kind[3]) if kind.startswith("mat") else 1) * int(length or 1)
        for kind, names in outputs
        for length in re.findall(r"\w+\s*(?:\[\s*(\d+)\s*\])?", names)
    )
    if vectors > MAX_VARYINGS:
        yield f"{vectors} vectors are passed on by: {outputs}"
    samplers = ",".join(re.findall(r"uniform \w*sampler\w+ ([^;]*);", text))
    if samplers.count(",") >= MAX_SAMPLERS:
        yield f"too many samplers: {samplers}"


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
