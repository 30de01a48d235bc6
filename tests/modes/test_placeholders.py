"""An action's name in braces stands for its key."""

from pathlib import Path

import pytest

from game.controls.actions import Action
from game.ui.keycaps import _caps, fill_in_keys

CHAMBER = """\
format = 1
size = 8
start = [2, 2, 2, 2]
prize = [{ at = [4, 2, 2, 2] }]
solution = "walk x=4"
"""


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{ANA} {ana} { Ana }", "E E E"),
        ("{face ana} {Face-Ana} {face_ana}", "X X X"),
        ("{ghost} {NOCLIP}", "Ctrl+N Ctrl+N"),
        ("{4,3,3} {5} {} {NONSENSE}", "{4,3,3} {5} {} {NONSENSE}"),
    ],
)
def test_a_name_is_filled_in_however_it_is_typed(player, text, shown):
    assert fill_in_keys(player.ui, text) == shown


def test_all_four_directions_of_one_device_share_a_cap_with_no_arrows(player):
    orbit = (Action.ORBIT_LEFT, Action.ORBIT_RIGHT, Action.ORBIT_UP, Action.ORBIT_DOWN)
    for player.ui.on_pad, name in ((True, "R-stick"), (False, "Shift+arrows")):
        assert [cap for cap, _ in _caps(player.ui, orbit)] == [(name, ())]
        assert [len(cap.arrows) for cap, _ in _caps(player.ui, orbit[:2])] == [2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('hint = "Press {NONSENSE}."', "hint: {NONSENSE} is not an action"),
        ('clue = "Press {anna}."', "Did you mean {ANA}?"),
        ('extra_clue = "Press {Q}."', "extra_clue: {Q}"),
        ('pit = [{ at = [6, 6, 6, 6], size = 1, says = "{oops}" }]', "says: {oops}"),
    ],
)
def test_check_names_one_that_is_no_action(call, line, cause):
    Path("a.toml").write_text(CHAMBER + line)
    status, _, error = call("check a.toml")
    assert status == 2 and cause in error


def test_check_passes_real_names_and_other_braces(call):
    Path("a.toml").write_text(CHAMBER + 'hint = "Press {ana} to see {4,3,3}."')
    assert call("check a.toml")[0] == 0
