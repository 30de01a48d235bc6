from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.errors import BadInputError, NewerFormatError
from game.puzzle.level import MAX_BYTES, Level, parse_level, write_level
from game.puzzle.stage import StageBlock
from game.storage.puzzles import read_level
from tests.puzzle.stages import CASES, case, random_stage

CLEAN = (CASES / "01_first_turn.toml").read_text()


def test_rows_are_z_panels_are_w_and_characters_are_x():
    level = case(2)
    assert (level.name, level.par) == ("Keep an axis", 2)
    assert (level.stage.player, level.stage.goal) == ((0, 1, 0, 0), (2, 1, 2, 2))
    assert level.stage[2, 0, 1, 1] is StageBlock.DIAL


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("  ", "\t"),
        CLEAN.replace("\n", "\n    "),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace(".  .", ".\xa0."),
        CLEAN.replace("S..", "s..").replace(".G.", ".g.").replace("#o.", "#O."),
        CLEAN.replace("y1", "Y1").replace("size", "Size").replace("[layers]", "[LAYERS]"),
        CLEAN.replace("'''", '"""').rstrip(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_level(text, tmp_path):
    (tmp_path / "level.toml").write_bytes(text.encode())
    assert read_level(tmp_path / "level.toml") == case(1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("...  .#.  ...", "...  .#x  ...", "layer y0, row 2, panel 2: 'x' means nothing"),
        ("...  .#.  ...", "...  .#.  ....", "layer y0, row 2, panel 3: .* 3 characters here, not 4"),
        ("...  .#.  ...", "...  .#.", "layer y0, row 2: .* 3 panels here, not 2"),
        ("...  .#.  ...\n", "", "layer y0: .* 3 rows here, not 2"),
        (".G.  ...", ".G.  S..", "layer y1, row 3, panel 2: a second start"),
        (".G.", "...", "no goal"),
        ("#o.", ".o.", "layer y1, row 1, panel 1: the start S is in mid-air"),
        ("y1 =", "y3 =", "'y3' cannot be a layer"),
        ("y1 =", "Y0 =", "'y0' cannot be a layer"),
        ("y1 =", "flat = true\ny1 =", "other keys go above"),
        ("size = 3", "size = 10", "<= 9 - at `size`"),
        ("size = 3", "", "missing required field `size`"),
        ("par = 1", "parr = 1", "unknown field `parr`"),
        ("par = 1", "flat = true", "layer y0, row 2, panel 2: in a flat level"),
        ('turn"', "turn", "not valid TOML.*line 3.*Check the quotes"),
        ("S..", "Sc.", "layer y1, row 1, panel 1: 'c' needs format = 2"),
        ("...  .#.  ...", "…  .#.  ...", "row 2, panel 1: '…' .horizontal ellipsis, in place of '...'"),
        ("...  .#.  ...", "...  .\uff03.  ...", "panel 2: .*fullwidth number sign, in place of '#'"),
        ("#o.", "#\u043e.", "panel 1: .*cyrillic small letter o"),
        ("#o.", "#o.\u200b", "panel 1: .*zero width space"),
        ("...  .#.  ...", "...  .#.  ...  # the bridge", "row 2, panel 4: .*'#' starts a comment"),
        ("...  .#.  ...", "...  .#.  ...  #1 way", "row 2, panel 4: .*'#' starts a comment"),
        ("y0 = '''", "y0 = ''' # floor", "layer y0, row 1, panel 1: .*'#' starts a comment"),
        ("...  .#.  ...", "#bridge\n...  .#.  ...", "row 2, panel 1: .*'#' starts a comment"),
        ("...  .#.  ...", "...  .#.  ... // bridge", "row 2, panel 4: '/' means nothing"),
        ('"First turn"', "“First turn”", "Line 3 has '“' .left double quotation mark, in place of '.'"),
        ('turn"', "turn”", "Line 3 has '”'"),
        ("'''\ny0", "\u2019\u2019\u2019\ny0", "Line 12 has .*right single quotation mark"),
        ("size = 3", "size\xa0= 3", "Line 4 has .*no-break space, in place of ' '"),
        ("size = 3", "size = \uff13", "Line 4 has .*fullwidth digit three, in place of '3'"),
        ("par = 1", "par = \u20131", "Line 5 has .*en dash, in place of '-'"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, message):
    with pytest.raises(BadInputError, match=f"^mine.toml: .*{message}"):
        parse_level(CLEAN.replace(old, new), "mine.toml")


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(NewerFormatError, match="format 3"):
        parse_level("format = 3\nportals = []", "mine.toml")


@pytest.mark.parametrize(
    ("data", "message"), [(CLEAN.encode("utf-16"), "not UTF-8"), (b"#" * (MAX_BYTES + 1), "larger than")]
)
def test_other_encodings_and_oversized_files_are_refused(data, message, tmp_path):
    (tmp_path / "level.toml").write_bytes(data)
    with pytest.raises(BadInputError, match=message):
        read_level(tmp_path / "level.toml")


@pytest.mark.parametrize("size", [2, 5, 9])
def test_a_written_level_reads_back_the_same(size):
    level = Level(random_stage(1, size, flat=size == 5), "<b> \"Дом\" '''", "a \\ hint", 4)
    assert parse_level(write_level(level), "") == level


@pytest.mark.parametrize("seed", range(6))
def test_the_newest_format_is_always_written(seed):
    level = Level(random_stage(seed, 4, loose=True))
    assert parse_level(write_level(level).upper(), "") == level
    assert write_level(level).startswith("format = 2")
    assert write_level(Level(random_stage(seed))).startswith("format = 2")


def test_a_loose_block_must_stand_on_something():
    with pytest.raises(BadInputError, match="row 1, panel 1: the loose dial d is in mid-air"):
        parse_level(CLEAN.replace("format = 1", "format = 2").replace("S..", "S.d"), "")


def test_gems_are_part_of_the_key():
    assert Level(replace(case(21).stage, gems=frozenset())).key != case(21).key


def test_the_key_follows_the_blocks_and_not_the_name():
    assert parse_level(CLEAN.replace("First", "Other"), "").key == case(1).key
    assert parse_level(CLEAN.replace("#o.", "#oo"), "").key != case(1).key


@settings(max_examples=150)
@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 12),
    st.text("SG#o@.'\"=[]{}y019 \n\0ßİ", max_size=6) | st.text(),
)
@example(0, 0, "a = " + "[" * 5000)
@example(0, 0, "a = " + "9" * 5000)
def test_damage_gives_a_level_or_a_clear_error(start, cut, noise):
    try:
        level = parse_level(CLEAN[:start] + noise + CLEAN[start + cut :], "mine.toml")
    except BadInputError as error:
        assert str(error).startswith("mine.toml: ")
    else:
        assert level.stage.underfoot
