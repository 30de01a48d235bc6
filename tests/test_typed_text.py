"""What people are told about the slips that they make in a scene, a level or the settings."""

import pytest

from game.errors import BadInputError
from game.lab.catalogue import shape_name
from game.puzzle.level import parse_level
from game.storage.scenes import read_scene
from game.storage.settings import SettingsFile

HEAD = "format = 1\nsize = 8\n"


@pytest.fixture
def scene(tmp_path):
    def read(text):
        (tmp_path / "a.toml").write_text(text, "utf-8")
        return read_scene(tmp_path / "a.toml")

    return read


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("walk = True", "Write True as true"),
        ("walk = FALSE  # for now", "Write FALSE as false"),
        ("walk = yes", "Write yes as true"),
        ("a = { name = 'True .5', fixed = Off }", "Write Off as false"),
        ("mass = .5", "Write .5 as 0.5"),
        ("at = [1, -.25, 3, 4]", "Write -.25 as -0.25"),
        ("at = [\n  1,\n  2.,\n]", "Write 2. as 2.0"),
        ("mass = 05", "Write 05 as 5"),
        ("mass = 0,5", "Write 0,5 as 0.5"),
        ("mass = 1/2", "one plain number"),
        ("mass = 2 kg", "one plain number"),
        ("shape = ball", 'Put ball between quotes: "ball"'),
        ("shape = 24-cell", 'Put 24-cell between quotes: "24-cell"'),
        ("name = My own level", 'quotes: "My own level"'),
        ("turn = xw=30", 'quotes: "xw=30"'),
        ("colour = #ff0000", 'quotes: "#ff0000"'),
        ("moves = [slide, jump]", 'quotes: "slide"'),
        ("mass =", "Give mass a value"),
        ("mass: 2", "with =, not with a colon"),
        ("at = (1, 2, 3, 4)", "in square brackets"),
        ("at = 1, 2, 3, 4", "in square brackets"),
        ("at = [1 2 3 4]", "comma between"),
        ("mass = 2 // heavy", "comment begins with #"),
        ("```toml", "Remove the lines of backticks"),
        ("mass = 2\rwalk = true", "bare carriage return"),
        ("mass = 2;", "no semicolon"),
        ("mass = 1\nmass = 2", "given twice"),
        ("[body]\n[body]", "[[double brackets]]"),
        ('shape = "models\\my.off"', "backslash"),
        ("name = “Mine”", "left double quotation mark"),
        ('name = "Mine', "Check the quotes"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_slip_in_toml_is_answered_with_its_mend(scene, tmp_path, line, advice, line_end):
    text, told = f"{HEAD}{line}\n".replace("\n", line_end), []
    for read in (scene, lambda text: parse_level(text, "a.toml")):
        with pytest.raises(BadInputError) as error:
            read(text)
        told.append(str(error.value))
    SettingsFile(tmp_path / "a.toml", told.append)
    assert len(told) == 3 and all(advice in message for message in told), told


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((f"[[body]]\n{key} = 1", "at") for key in ("position", "pos", "Center", "location")),
        ("[[body]]\nrotation = 1", "turn"),
        ("[[body]]\nradius = 1", "size"),
        ("[[body]]\nweight = 1", "mass"),
        ("[[body]]\nstatic = 1", "fixed"),
        ("[[body]]\nfrictoin = 1", "friction"),
        ("[[fill]]\nmaterial = 1", "block"),
        ("spawn = 1", "start"),
        ("position = 1", "start"),
        ("[[body]]\nshape = 'sphere'", "ball"),
    ],
)
def test_a_word_is_answered_with_the_one_that_was_meant(scene, text, meant):
    with pytest.raises(BadInputError, match=f"Did you mean '{meant}'"):
        scene(HEAD + text)


@pytest.mark.parametrize("key", ["action", "condition", "section", "motion"])
def test_a_word_that_only_looks_a_little_like_a_key_is_answered_with_them_all(scene, key):
    with pytest.raises(BadInputError, match="Use one of: shape, "):
        scene(f"{HEAD}[[body]]\n{key} = 1")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        *((name, "box") for name in ("hypercube", "Tesseract", "8-cell", "8 cell", "cubic_prism")),
        *((name, "ball") for name in ("hypersphere", "glome", "3-sphere")),
        ("simplex", "5-cell"),
    ],
)
def test_a_scene_knows_a_shape_by_any_name_that_the_lab_does(scene, typed, plain):
    assert shape_name(typed) == shape_name(plain)
    one, other = (scene(f"{HEAD}[[body]]\nshape = '{name}'\nat = [4, 4, 4, 4]") for name in (typed, plain))
    assert one.bodies[0].hypervolume == other.bodies[0].hypervolume
    if plain != "5-cell":
        solid = HEAD + "[[solid]]\nshape = '{}'\nat = [4, 4, 4, 4]\nsize = 2\nblock = 'stone'"
        one, other = (scene(solid.format(name)) for name in (typed, plain))
        assert type(one.shapes[0]) is type(other.shapes[0])
