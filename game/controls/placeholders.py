"""Placeholders in a text, such as {ANA}, which stand for the key of an action."""

import re

from game.controls.actions import ACTIONS, Action

PLACEHOLDER = re.compile(r"\{\s*([^\W\d][\w -]*?)\s*\}")  # so {4,3,3} and {5} are ordinary text
NAMES = ACTIONS | {action.name.lower(): action for action in Action}


def action_named(name: str) -> Action | None:
    """Case does not matter, and nor does the choice of space, hyphen or underscore."""
    return NAMES.get(re.sub(r"[ -]+", "_", name.lower()))


def unknown_placeholders(text: str) -> list[str]:
    return [name for name in PLACEHOLDER.findall(text) if action_named(name) is None]
