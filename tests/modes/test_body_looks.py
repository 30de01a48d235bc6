"""A body in hand must not hide what it is aimed at."""

from dataclasses import replace
from pathlib import Path

from game.roam.bodies import as_they_begin
from game.storage.scenes import read_scene
from modes.roam.looks.table import drawables_of

(VAULT,) = Path(__file__).parents[2].glob("assets/levels/chambers/*-the-vault.toml")


def test_only_a_carried_body_of_one_part_is_see_through():
    bodies = {live.body.name: live for live in as_they_begin(read_scene(VAULT))}
    for live in (bodies["ball"], bodies["mirror"]):
        loose, aimed_at, carried = drawables_of(
            [live, replace(live, aimed_at=True), replace(live, carried=True)]
        )
        assert loose.opacity == aimed_at.opacity == 1
        assert 0.3 < carried.opacity < 0.7 if live is bodies["ball"] else carried.opacity == 1
