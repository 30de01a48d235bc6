"""Wording that several screens share."""

from collections.abc import Collection

from game.roam.log import Aid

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


def aids_text(aids: Collection[str]) -> str:
    """A phrase such as "the autopilot and hints"."""
    names = [name for aid, name in AID_NAMES.items() if aid in aids]
    if len(names) < len(set(aids)):
        names.append("other help" if names else "help")
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
