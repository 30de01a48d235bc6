"""Writes the manual's list of actions from the game's own table: python -m docs.make_action_table"""
# ruff: noqa: E501

from pathlib import Path

from game.controls.actions import Action, Context

PAGE = Path(__file__).with_name("actions.md")
INTRODUCTION = """\
# Actions and buttons

F1 lists every action in the game, and rebinds it. This page gives their names, which you need in two places: under `[keys]` in
[the settings file](reference.md#settings), and between braces in [a chamber's hints](chambers.md#keys-in-the-text).

```toml
[keys]
map = ["control+m", "pad_face_y"]
```

## Buttons

Keys are named as on a US keyboard, and mean the key in that place.

| Kind | Names |
|---|---|
| Characters | `a` to `z`, `0` to `9`, `-`, `=`, `[`, `]`, `\\`, `;`, `'`, `,`, `.`, `/`, `<` and `` ` `` |
| Other keys | `escape`, `enter`, `space`, `tab`, `backspace`, `delete`, `insert`, `home`, `end`, `page_up`, `page_down`, `caps_lock`, `f1` to `f12`, `arrow_up`, `arrow_down`, `arrow_left`, `arrow_right` |
| Held keys, alone | `lshift`, `rshift`, `lcontrol`, `rcontrol`, `lalt`, `ralt` |
| Chords | `control+` or `control+shift+` and a letter; `shift+` and an arrow or a digit. On a Mac, Cmd counts as Ctrl. |
| Keypad, on X11 | `keypad_0` to `keypad_9`. Until one is bound, it counts as the digit. |
| Mouse | `mouse1` (left), `mouse2` (middle), `mouse3` (right), `mouse4`, `mouse5`, `wheel_up`, `wheel_down` |
| Gamepad | `pad_` and one of `face_a`, `face_b`, `face_x`, `face_y`, `dpad_up`, `dpad_down`, `dpad_left`, `dpad_right`, `lshoulder`, `rshoulder`, `ltrigger`, `rtrigger`, `lstick`, `rstick`, `back`, `start` |
| Sticks | `pad_left_x`, `pad_left_y`, `pad_right_x` or `pad_right_y`, and then `+` or `-` |

A default key gives way to any key that you have chosen for another action on the same screen. To use one key for both, list it under both.
"""


def page_text() -> str:
    parts = [INTRODUCTION]
    for context in Context:
        rows = [
            f"| `{action.setting}` | {action.label} | {', '.join(map(_code, action.defaults))} |\n"
            for action in Action
            if action.context is context
        ]
        parts.append(f"## {context.value}\n\n| Name | Action | Default |\n|---|---|---|\n{''.join(rows)}")
    return "\n".join(parts)


def _code(button: str) -> str:
    return "`` ` ``" if button == "`" else f"`{button}`"


if __name__ == "__main__":
    PAGE.write_text(page_text(), "utf-8")
