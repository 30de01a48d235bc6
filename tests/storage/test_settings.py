import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.controls.actions import Action, Context
from game.controls.bindings import Bindings, Controls, RawInput
from game.controls.buttons import BUTTONS
from game.storage.settings import MAX_BYTES, Settings, SettingsFile


@pytest.fixture
def load(tmp_path):
    def load(data=None):
        if data is not None:
            load.path.write_bytes(data.encode() if isinstance(data, str) else data)
        return SettingsFile(load.path, load.told.append)

    load.path, load.told = tmp_path / "settings.toml", []
    return load


def test_changes_last(load):
    first = load()
    first.change("fov", 100)
    first.rebind({Action.HINT: ("j",)})
    assert (load().values, load().bindings.buttons[Action.HINT], load.told) == (Settings(fov=100), ("j",), [])


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("fov = 500", "a number from 60 to 120"),
        ('volume = "loud"', "a number from 0 to 1"),
        ("invert = 7", "true or false"),
        ('quality = "best"', "one of auto, low, medium, high"),
    ],
)
def test_a_wrong_value_is_answered_with_the_right_ones(load, line, allowed):
    load(line)
    assert allowed in load.told[0]


def test_a_digit_key_needs_no_quotes(load):
    assert (load("[keys]\nhint = 7").bindings.buttons[Action.HINT], load.told) == (("7",), [])


def test_a_file_as_people_type_it(load):
    loaded = load('\ufeff  FOV = "100"\r\n\r\nquality\t= "High" # mine\r\n[Keys]\r\nHint = "J"\r\n')
    assert (loaded.values, loaded.bindings.buttons[Action.HINT], load.told) == (
        Settings(fov=100, quality="high"),
        ("j",),
        [],
    )
    loaded.change("fov", 70)
    loaded.rebind({Action.HINT: ("k",)})
    assert (load().values.fov, load().bindings.buttons[Action.HINT]) == (70, ("k",))
    assert load.path.read_text().lower().count("fov") == 1


@pytest.mark.parametrize(
    "line", ["fov = 500", "fov = nan", 'invert = "maybe"', "fvo = 90", "keys = 3", '[keys]\nmap = "mm"']
)
def test_a_wrong_value_is_named_and_left_in_the_file(load, line):
    text = f"# my own note\nvolume = 0.2\n{line}\n"
    loaded = load(text)
    assert loaded.values == Settings(volume=0.2) and load.path.read_text() == text
    assert len(load.told) == 1 and line.split("\n")[-1].split()[0] in load.told[0]
    loaded.change("volume", 0.5)
    assert load.path.read_text() == text.replace("0.2", "0.5")


def test_a_damaged_file_is_set_aside_and_never_overwritten(load):
    load("fov = = 3").change("invert", True)
    assert load.path.with_name("settings-damaged.toml").read_text() == "fov = = 3"
    assert load().values.invert


def test_a_slip_in_the_file_during_play_costs_no_setting(load):
    loaded = load('fov = 70\n[keys]\nhint = "j"\n')
    load.path.write_text("fov = = 70")
    loaded.reload()
    assert loaded.values.fov == 70 and "line 1" in load.told[0]
    loaded.change("invert", True)
    assert (load().values, load().bindings.buttons[Action.HINT]) == (Settings(fov=70, invert=True), ("j",))


def test_a_newer_file_is_left_alone(load):
    loaded = load("format = 2\nfov = 70\n")
    loaded.change("invert", True)
    assert loaded.values == Settings(invert=True) and load.path.read_text() == "format = 2\nfov = 70\n"
    assert "settings.toml: format 2" in load.told[0]


def test_two_games_keep_each_others_changes(load):
    one, two = load(), load()
    one.change("fov", 70)
    two.change("invert", True)
    assert load().values == Settings(fov=70, invert=True)


SAMPLE = b'format = 1\nfov = 90.0\nquality = "auto"\n[keys]\nmap = ["m", "pad_face_y"]\n'


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0, len(SAMPLE)),
    st.binary(max_size=4) | st.text('[]{}="\n.0a', max_size=5).map(str.encode),
    st.integers(0, 9),
)
def test_any_damage_leaves_usable_settings(load, at, junk, lost):
    loaded = load(SAMPLE[:at] + junk + SAMPLE[at + lost :])
    loaded.change("invert", True)
    loaded.rebind({Action.MAP: ("n",)})
    assert 60 <= loaded.values.fov <= 120 and loaded.values.invert


def test_the_default_keys_are_real_and_never_conflict():
    bindings = Bindings()
    for action in Action:
        assert set(action.defaults) <= BUTTONS
        assert bindings.conflicts(action) == []


def test_a_conflict_is_found_only_on_a_shared_screen():
    assert Bindings({Action.FILL: ("m",), Action.MAP: ("m",)}).conflicts(Action.FILL) == [Action.MAP]
    assert Bindings({Action.UNDO: ("g",), Action.FLARE: ("g",)}).conflicts(Action.UNDO) == []


@given(st.dictionaries(st.sampled_from(Action), st.tuples(st.sampled_from(sorted(Bindings().actions)))))
def test_a_default_gives_way_to_any_key_that_the_player_chose(chosen):
    bindings = Bindings(chosen)
    assert chosen.items() <= bindings.buttons.items()
    assert not any(bindings.conflicts(action) for action in Action if action not in chosen)


def test_a_default_gives_way_only_on_a_shared_screen():
    buttons = Bindings({Action.FILL: ("m",)}).buttons
    assert (buttons[Action.MAP], buttons[Action.PUZZLE_MAP]) == (("tab", "pad_face_y"), ("m", "pad_face_y"))


def test_a_tap_between_two_frames_counts():
    controls = Controls(RawInput(presses=("w",)), Bindings(), [Context.ROAM])
    assert controls.axis(Action.BACKWARD, Action.FORWARD) == 1


def test_ctrl_is_control_and_a_setting_below_the_keys_is_sent_back_up(load):
    loaded = load('hint = "j"\nfvo = 3\n[keys]\nmap = "ctrl+m"\nfov = 100\n')
    assert loaded.bindings.buttons[Action.MAP] == ("control+m",)
    for message, words in zip(load.told, ("below [keys]", "'fov'", "move it above [keys]"), strict=True):
        assert words in message


def test_a_change_never_grows_the_file_past_what_can_be_read(load):
    load("fov = 70\n#".ljust(MAX_BYTES - 1, "-") + "\n").change("invert", True)
    assert load().values.fov == 70 and len(load.told) == 1 and "not saved" in load.told[0]
