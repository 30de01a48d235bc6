import base64
import re
import zlib
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from game.errors import BadInputError, NewerFormatError
from game.puzzle.codes import parse_code, write_code
from game.puzzle.level import Level
from game.storage.level_documents import LevelDocument
from game.storage.puzzles import read_level
from tests.puzzle.stages import CAMPAIGN, case, random_stage

CUCKOO = write_code(CAMPAIGN["Cuckoo"])


def code_holding(data):
    packed = zlib.compress(data, 9, -15)
    return "anakata1-" + base64.b32encode(zlib.crc32(packed).to_bytes(4) + packed).decode().rstrip("=")


def test_every_level_of_the_game_travels_whole_as_a_short_word():
    for level in CAMPAIGN.values():
        code = write_code(level)
        assert re.fullmatch(r"anakata1-[a-z2-7]+", code) and len(code) < 500
        assert parse_code(code) == level


def test_a_code_that_has_been_given_out_keeps_its_level():
    code = "anakata1-heiqja43zz6dgubzl5hu6wipbkkgcjeycgwioao46ueieq4mvpodfc4kjmkeusul6ilcyaaa"
    assert parse_code(code) == case(1)


def test_the_largest_level_and_any_text_are_read_in_place_of_a_file():
    level = Level(random_stage(3, 9, loose=True), "Ünï \"名\" '''\\ \x1b 🙂", "<b>{ANA}</b>", 7, "Look.")
    assert read_level(Path(write_code(level))) == level


@pytest.mark.parametrize("gap", [" ", "\n", "\r\n\t", "\u00a0", "\u200b"])
def test_white_space_letter_case_and_quotes_are_ignored(gap, tmp_path):
    broken = f"{gap}`{gap.join(re.findall('.{1,5}', CUCKOO))}`{gap}".upper()
    (file := tmp_path / "code.toml").write_text(broken, "utf-8-sig")
    assert read_level(Path(broken)) == read_level(file) == CAMPAIGN["Cuckoo"]


@pytest.mark.parametrize(
    "message",
    [
        "Try my level: {}.",
        "{}\n\nSent from my phone",
        "[10:32] Ada: **{}** 🙂",
        "```text\n{}\n```",
        "{0}\n{0}",
    ],
)
def test_a_code_is_found_in_the_message_that_it_came_in(message):
    quoted_mail = ">> " + "\r\n> > ".join(re.findall(".{1,40}", CUCKOO))
    for code in (CUCKOO, "\n" + quoted_mail, CUCKOO.replace("-", "–"), CUCKOO.replace("-", "\\-")):
        assert parse_code(message.format(code)) == CAMPAIGN["Cuckoo"]


@pytest.mark.parametrize("marks", ["<{}>", "||{}||", "«{}»", "\u2018{}’", "> {}", "\u202a{}\u202c"])
def test_a_code_in_place_of_a_file_may_keep_the_marks_round_it(marks):
    assert read_level(Path(marks.format(CUCKOO))) == CAMPAIGN["Cuckoo"]


def test_any_changed_lost_or_added_letter_is_refused():
    for place, letter in enumerate(CUCKOO):
        before, after = CUCKOO[:place], CUCKOO[place + 1 :]
        others = [before + other + after for other in "0ab7é" if other != letter]
        for damaged in (*others, before + after, before, before + letter + letter + after):
            with pytest.raises(BadInputError):
                parse_code(damaged)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (bytes(20_000_000), "more than the limit"),
        (b"\x91" * 60_000, "damaged"),
        (msgspec.msgpack.encode([10**6, "SG", False, None, "", "", ""]), "damaged"),
        (msgspec.msgpack.encode([2, "SG", False, None, "", "", ""]), "damaged"),
        (msgspec.msgpack.encode([2, "S" + "." * 15, False, None, "", "", ""]), "no goal"),
        (msgspec.msgpack.encode([2, "SG" + "." * 14, False, None, "", "", ""]), "mid-air"),
    ],
    ids=["too large", "nested", "size", "too few cells", "no goal", "in mid-air"],
)
def test_a_whole_code_of_something_else_is_refused_with_the_cause(data, words):
    with pytest.raises(BadInputError, match=words):
        read_level(Path(code_holding(data)))


def test_a_code_from_a_later_release_says_so():
    with pytest.raises(NewerFormatError):
        parse_code(CUCKOO.replace("1", "2", 1))


def test_the_editor_opens_a_code_as_a_new_level():
    document = LevelDocument.of_file(Path(CUCKOO))
    assert (document.level, document.path) == (replace(CAMPAIGN["Cuckoo"], par=None), None)
