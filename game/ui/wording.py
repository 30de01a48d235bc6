"""Wording that several screens share."""

import math
from collections.abc import Collection
from pathlib import Path

from game.roam.log import Aid
from game.typed_text import valid_text
from game.ui import theme
from game.ui.frame import Ui

AID_NAMES: dict[str, str] = {
    Aid.AUTOPILOT: "the autopilot",
    Aid.SOLUTION: "the solution",
    Aid.HINTS: "hints",
    Aid.SPEED: "extra speed",
    Aid.BUILDING: "building",
    Aid.NOCLIP: "flight through walls",
    Aid.FLYING: "flight",
}


def format_time(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def path_text(ui: Ui, path: Path | str, width: float = math.inf) -> str:
    """As much of a path's end as fits the width in small type. A path need not be valid text, but this is."""
    text = valid_text(path)
    while len(text) > 2 and ui.canvas.width(text, theme.SMALL) > width:
        text = "…" + text[8:]
    return text


def aids_text(aids: Collection[str]) -> str:
    """A phrase such as "the autopilot and hints"."""
    names = [name for aid, name in AID_NAMES.items() if aid in aids]
    if len(names) < len(set(aids)):
        names.append("other help" if names else "help")
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
