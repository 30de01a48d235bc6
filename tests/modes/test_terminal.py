"""Names stay text in the terminal, whichever command prints them."""

import json
import os
from pathlib import Path

import pytest

from game.storage.level_documents import STARTER

NAME = "a\x1b]0;title\x07\x9b2J\x08\u202e界"
SHOWN = r"a\x1b]0;title\x07\x9b2J\x08\u202e界"
TYPED = json.dumps(NAME)


def test_the_name_of_a_body(call):
    Path("a.toml").write_text(
        f"format = 1\nsize = 8\nbody = [{{shape = 'ball', at = [4, 4, 4, 4], name = {TYPED}}}]"
    )
    status, out, _ = call("simulate a.toml --seconds 0.1")
    assert status == 0 and SHOWN in out


def test_a_name_in_a_mistake(call):
    Path("a.toml").write_text(f"{TYPED} = 1\n{STARTER}")
    status, _, error = call("solve a.toml")
    assert status == 2 and SHOWN.lower() in error


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no such name")
def test_the_name_of_a_file(call):
    Path(f"{NAME}.toml").write_text(STARTER)
    assert SHOWN in call(f"check {NAME}.toml x+")[2]
    assert SHOWN in call(f"results -o {NAME}.csv")[1]
