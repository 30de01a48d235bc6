"""Creatures are data: the game's own files, and those that a player adds."""

import re

import pytest

from game.creatures.species import COUNTRIES, Habit, Role, parse_species, shipped_species
from game.errors import BadInputError
from game.land.terrain.countries import Country
from game.storage.creatures import added_creatures
from tests.driving import ROOT

EXAMPLE = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "creatures.md").read_text("utf-8"), re.DOTALL)[1]


def test_each_kind_has_a_call_a_note_and_a_home_and_each_walker_eight_legs():
    kinds = shipped_species().values()
    assert len(kinds) >= 6 and {each.habit for each in kinds} == set(Habit)
    for kind in kinds:
        assert kind.call and kind.note and (kind.countries or kind.habit is Habit.FOLLOW)
        if kind.habit in (Habit.GRAZE, Habit.FOLLOW):
            starts = kind.anatomy.starts[kind.anatomy.roles == Role.LEG]
            assert len(starts) >= 8 and len(starts) % 8 == 0


def test_countries_are_named_as_the_generator_numbers_them():
    assert tuple(country.name.lower().replace("_", " ") for country in Country) == COUNTRIES


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ('"graze"', '"grase"', "habit: 'grase' is not known. Did you mean 'graze'"),
        ("copies = 4", "copies = 3", "copies: a part has 1, 2 or 4 copies"),
        ('"heath"', '"moon"', "countries: 'moon' is not known"),
        ("call = [[", "call = [[1, ", "call: write up to 8 notes"),
        ("format = 1", "format = 2", "comes from a newer Anakata"),
        ("radius = 0.3,", "radius = nan,", "[[part]] 1: radius: nan is not a number"),
    ],
)
def test_a_mistake_is_named_with_its_place(before, after, message):
    assert before in EXAMPLE
    with pytest.raises(BadInputError, match=re.escape(message)):
        parse_species(EXAMPLE.replace(before, after), "beetle", "beetle.toml")


def test_a_players_files_are_read_as_they_are_saved_and_a_bad_one_stops_no_other(home):
    (folder := home / "creatures").mkdir(parents=True)
    (folder / "Beetle.TOML").write_bytes(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    (folder / "._Beetle.toml").write_bytes(b"\0\5")
    (folder / "empty.toml").write_text("")
    (folder / "sheep.toml").write_text(EXAMPLE)
    (beetle,), (empty, taken) = added_creatures()
    assert (beetle.key, len(beetle.anatomy.radii)) == ("beetle", 12)
    assert "empty.toml: 'format' is missing" in empty and "Give yours another" in taken
