"""The key hints that several ways to play share."""

from game.controls.actions import Action
from game.ui.keycaps import KeyHint

MOVE = KeyHint((Action.FORWARD, Action.LEFT, Action.BACKWARD, Action.RIGHT), "move")
RISE = KeyHint((Action.UP, Action.DOWN), "up/down")
ALONG_W = KeyHint((Action.KATA, Action.ANA), "kata/ana")
FACE_W = KeyHint((Action.FACE_KATA, Action.FACE_ANA), "face kata/ana")
MAP = KeyHint((Action.MAP,), "map")
HINT = KeyHint((Action.HINT,), "hint")
ALL_KEYS = KeyHint((Action.SHOW_KEYS,), "keys")
