import pytest

from game.controls.actions import Action, Context
from game.controls.bindings import Bindings
from game.controls.buttons import BUTTONS, button_named
from game.controls.keyboard import Keyboard

BUILDING = (Context.ROAM, Context.BUILD)
LAYOUTS = {  # and the physical key that undoes
    "russian": ({"z": "я", "y": "н", "s": "ы"}, "z"),
    "greek": ({"z": "ζ", "q": ";"}, "z"),
    "german": ({"z": "y", "y": "z"}, "y"),
    "french": ({"z": "w", "w": "z"}, "w"),
    "dvorak": ({"z": ";", "/": "z"}, "/"),
    "unknown": ({}, "z"),
}


def strike(keys, chosen=None, layout=(), contexts=BUILDING):
    """The actions pressed, and those held, once all the keys are down."""
    bindings, keyboard = Bindings(chosen), Keyboard()
    keyboard.layout, keyboard.is_bound = dict(layout), lambda button: bool(bindings.meaning(button, contexts))
    for key in keys.split():
        keyboard.press(key)
    return [
        [action for button in buttons for action in bindings.meaning(button, contexts)]
        for buttons in (keyboard.take_presses(), keyboard.held)
    ]


@pytest.mark.parametrize(("layout", "key"), LAYOUTS.values(), ids=LAYOUTS)
def test_ctrl_z_undoes_on_every_layout_and_does_nothing_else(layout, key):
    assert strike(f"lcontrol {key}", layout=layout) == [[Action.UNDO_EDIT]] * 2
    if key != "z":
        assert Action.UNDO_EDIT not in strike("lcontrol z", layout=layout)[0]


@pytest.mark.parametrize("keys", ["lcontrol lshift z", "lshift lcontrol z", "rcontrol rshift z"])
def test_a_chord_fires_neither_its_shorter_chord_nor_its_keys(keys):
    assert strike(keys) == [[Action.REDO_EDIT]] * 2


def test_the_start_of_a_chord_and_an_unbound_chord_do_nothing():
    no_sprint = {Action.SPRINT: ()}
    assert strike("lcontrol lshift", no_sprint) == strike("lcontrol x", no_sprint) == [[], []]
    assert strike("lcontrol lshift") == strike("lcontrol z", contexts=[Context.ROAM]) == [[Action.SPRINT]] * 2


@pytest.mark.parametrize("keys", ["w lcontrol s f", "lcontrol w s f"])
def test_while_sprinting_the_moving_keys_make_no_shortcuts(keys):
    assert set(strike(keys)[1]) == {Action.SPRINT, Action.FORWARD, Action.BACKWARD, Action.LOOK_INTO_W}
    assert strike("lcontrol s")[0] == [Action.SAVE] and Action.UNDO_EDIT in strike("w lcontrol z")[0]


def test_ctrl_with_an_action_of_its_own_lets_other_keys_and_shortcuts_work():
    chosen = {Action.DOWN: ("lcontrol",)}
    assert strike("lcontrol w", chosen)[1] == [Action.DOWN, Action.FORWARD]
    assert strike("lcontrol z", chosen)[1] == [Action.UNDO_EDIT]


def test_shift_makes_a_chord_only_where_it_is_bound():
    assert strike("lshift arrow_left")[1] == [Action.DOWN, Action.LOOK_LEFT]
    assert strike("lshift arrow_left", contexts=[Context.PUZZLE])[1] == [Action.ORBIT_LEFT]


def test_the_keypad_differs_from_the_digits_once_it_is_bound():
    chosen = {Action.MAP: ("keypad_5",)}
    assert (strike("keypad_5", chosen)[0], strike("5", chosen)[0]) == ([Action.MAP], [Action.SLOT_5])
    assert strike("keypad_5")[0] == [Action.SLOT_5]


def test_buttons_are_understood_as_people_write_them():
    typed = {"ctrl+m": "control+m", "Shift + Ctrl + Z": "control+shift+z", "Ctrl-S": "control+s"}
    typed |= {"Page Up": "page_up", "Esc": "escape", "ctrl": "lcontrol", "Keypad 5": "keypad_5", "a+b": None}
    assert {text: button_named(text) for text in typed} == typed
    assert all(button_named(button) == button for button in BUTTONS)


SAME = [
    "FORWARD STEP_UP",
    "BACKWARD STEP_DOWN",
    "LEFT STEP_LEFT",
    "RIGHT STEP_RIGHT",
    "SWAP_KATA XW_MINUS TURN_XW_MINUS LAB_XW_MINUS",
    "SWAP_ANA XW_PLUS TURN_XW_PLUS LAB_XW_PLUS",
    "FACE_KATA ZW_MINUS TURN_ZW_MINUS LAB_ZW_MINUS",
    "FACE_ANA ZW_PLUS TURN_ZW_PLUS LAB_ZW_PLUS",
    "XY_MINUS TURN_XY_MINUS LAB_XY_MINUS",
    "XY_PLUS TURN_XY_PLUS LAB_XY_PLUS",
    "YW_MINUS TURN_YW_MINUS LAB_YW_MINUS",
    "YW_PLUS TURN_YW_PLUS LAB_YW_PLUS",
    "UNDO_EDIT UNDO",
    "REDO_EDIT REDO",
    "HINT PUZZLE_HINT",
    "MAP PUZZLE_MAP",
    "AUTOPILOT WATCH",
    "SAVE SAVE_LEVEL",
    "KATA CUT_KATA CURSOR_KATA",
    "ANA CUT_ANA CURSOR_ANA",
]


@pytest.mark.parametrize("names", SAME)
def test_a_default_key_means_the_same_wherever_there_is_that_action(names):
    first, *others = same = [Action[name] for name in names.split()]
    for key in (key for action in same if action.context in BUILDING for key in action.defaults):
        if not key.startswith("pad_") and key != "tab":  # in puzzles Tab goes on to the next turn
            assert set(Bindings().meaning(key, [other.context for other in others])) <= set(same)
    assert any(key in other.defaults for key in first.defaults if "pad_" not in key for other in others)


@pytest.mark.parametrize(
    "chosen",
    [
        {Action.UNDO: ("z",)},
        {Action.RESTART: ("w",), Action.REDO: ("x",), Action.ORBIT_UP: ("i",)},
        {Action.RESTART: ("p", "m")},
    ],
)
def test_a_key_that_the_player_chose_keeps_its_one_meaning(chosen):
    bindings = Bindings(chosen)
    assert chosen.items() <= bindings.buttons.items()
    assert not any(bindings.conflicts(action) for action in Action if action not in chosen)
    assert bindings.buttons[Action.TURN_ZW_MINUS] and bindings.buttons[Action.TURN_ZW_PLUS]
