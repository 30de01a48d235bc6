"""The names of keys, chords, and mouse and gamepad buttons.

Keys are named as on a US keyboard and mean the physical key, so W A S D lie together on any layout.
Gamepad buttons begin with `pad_`, and each half of a stick's axis counts as a button.
"""

import re
import string

PAD_BUTTONS = (
    *("face_a", "face_b", "face_x", "face_y", "dpad_up", "dpad_down", "dpad_left", "dpad_right"),
    *("lshoulder", "rshoulder", "ltrigger", "rtrigger", "lstick", "rstick", "back", "start"),
)
PAD_STICKS = ("left_x", "left_y", "right_x", "right_y")
CONTROLS = frozenset({"lcontrol", "rcontrol"})
SHIFTS = frozenset({"lshift", "rshift"})
ARROWS = tuple(f"arrow_{direction}" for direction in ("up", "down", "left", "right"))
CHARACTERS = frozenset({*string.ascii_lowercase, *string.digits, *"`-=[]\\;',./<"})
KEYPAD = frozenset(f"keypad_{digit}" for digit in string.digits)
KEYS = frozenset(
    {
        *CHARACTERS,
        *ARROWS,
        *CONTROLS,
        *SHIFTS,
        *(f"f{number}" for number in range(1, 13)),
        *("escape", "enter", "space", "tab", "backspace", "delete", "insert", "home", "end"),
        *("page_up", "page_down", "lalt", "ralt", "caps_lock"),
    }
)
TYPING = CHARACTERS | KEYPAD | SHIFTS | {"space", "backspace", "caps_lock", "ralt"}
BUTTONS = KEYS | {
    *KEYPAD,
    *(f"{held}+{letter}" for held in ("control", "control+shift") for letter in string.ascii_lowercase),
    *(f"shift+{key}" for key in (*ARROWS, *string.digits)),
    *(f"mouse{number}" for number in range(1, 6)),
    *("wheel_up", "wheel_down"),
    *(f"pad_{name}" for name in PAD_BUTTONS),
    *(f"pad_{stick}{sign}" for stick in PAD_STICKS for sign in "+-"),
}
# What people write, and what the screen shows, for some of them.
SYNONYMS = {
    **{"ctrl": "lcontrol", "control": "lcontrol", "shift": "lshift", "alt": "lalt"},
    **{"esc": "escape", "return": "enter", "del": "delete", "pgup": "page_up", "pgdn": "page_down"},
    **{arrow.removeprefix("arrow_"): arrow for arrow in ARROWS},
}


def on_pad(button: str) -> bool:
    return button.startswith("pad_")


def button_named(text: str) -> str | None:
    """The button that a person means by "Ctrl + M", "shift+ctrl+z" or "Page Up", if any."""
    *held, key = ("_".join(part.split()) for part in re.split(r"[+-](?=.)", text.lower().strip()))
    held = sorted("control" if modifier == "ctrl" else modifier for modifier in held)
    button = "+".join([*held, SYNONYMS.get(key, key)])
    return button if button in BUTTONS else None
