"""Which actions a chamber's moves allow, and the key hints for them."""

from game.controls.actions import Action
from game.roam.command import OneShot
from game.roam.limits import permits
from game.ui.keycaps import KeyHint
from game.world.scene import Abilities, Ability
from modes.roam.hud.key_hints import ALONG_W, FACE_W, MOVE, RISE

# Any one of the abilities will do.
NEEDED = {
    **dict.fromkeys((Action.KATA, Action.ANA), frozenset({Ability.SLIDE})),
    **dict.fromkeys(
        (Action.ZW_MINUS, Action.ZW_PLUS, Action.XW_MINUS, Action.XW_PLUS), frozenset({Ability.TILT})
    ),
    Action.UP: frozenset({Ability.JUMP, Ability.FLY}),
    Action.TURN_BODY: frozenset({Ability.TWIST}),
}
NEVER = (Action.BUILD_MODE, Action.SAVE, Action.MAP)
KEY_HINTS = (
    MOVE,
    KeyHint((Action.LOOK_LEFT, Action.LOOK_RIGHT), "look"),
    ALONG_W._replace(label="slide kata/ana"),
    FACE_W,
    KeyHint((Action.SWAP_KATA, Action.SWAP_ANA), "turn sideways"),
    RISE,
)
TILT_KEYS = (
    KeyHint((Action.ZW_MINUS, Action.ZW_PLUS), "tilt"),
    KeyHint((Action.XW_MINUS, Action.XW_PLUS), "tilt sideways"),
)
TILT_PAD = (KeyHint((Action.LOOK_INTO_W,), "hold, and look to tilt"),)
SQUARE_UP = KeyHint((Action.ALIGN,), "square up")


def allows(abilities: Abilities, action: Action) -> bool:
    if action.name in OneShot.__members__ and action is not Action.HINT:
        return permits(abilities, OneShot[action.name])
    if action in NEEDED:
        return bool(NEEDED[action] & abilities)
    return action not in NEVER


def key_hints(abilities: Abilities, on_pad: bool, hint_key: Action) -> tuple[KeyHint, ...]:
    tilting = (*(TILT_PAD if on_pad else TILT_KEYS), SQUARE_UP) if Ability.TILT in abilities else ()
    return (*KEY_HINTS, *tilting, KeyHint((hint_key,), "hint"))
