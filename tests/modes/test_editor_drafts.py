"""Two copies of the game, with one home folder, each with the editor open."""

import pytest

from game.storage.drafts import list_drafts
from modes.screen import Go
from tests.driving import Player

SIZE = (320, 240)


@pytest.fixture
def games(display):
    """Two games at the main menu, which offers both the same draft."""
    earlier = Player(display, SIZE)
    earlier.go(Go.EDITOR)
    earlier.press("arrow_up", "space")
    earlier.app.close()
    games = []
    for _ in range(2):
        games.append(Player(display, SIZE, dt=0.2))
        games[-1].go(Go.HOME)
    yield games
    for game in games:
        game.app.close()


def paint(game, brush):
    game.press("arrow_up", "arrow_up", f"shift+{brush}", "space")
    return game.screen.model.work.level


def stored(game):
    """What a kill would leave."""
    return [draft.level for draft in list_drafts(game.shell.progress)]


def test_a_draft_that_is_taken_up_is_not_doubled(games):
    games[0].click("Go on editing")
    level = paint(games[0], "2")
    assert stored(games[0]) == [level]


def test_both_keep_their_work_on_one_draft(games):
    for game in games:
        game.click("Go on editing")
    levels = [paint(game, brush) for game, brush in zip(games, "23", strict=True)]
    assert stored(games[0]) == levels[::-1]


@pytest.mark.parametrize("answer", ["Save", "Discard the changes"])
def test_leaving_one_editor_leaves_the_others_work(games, answer):
    first, second = games
    for game in games:
        game.click("Go on editing")
    level = paint(first, "2")
    paint(second, "3")
    second.press("escape")
    second.click("Main menu")
    second.click(answer)
    second.until(lambda: "Free roam" in second.words)
    assert stored(first) == [level]


@pytest.mark.parametrize("answer", ["Go on with it", "Not now", "Discard it"])
def test_an_offer_that_is_out_of_date_spares_the_newer_work(games, answer):
    first, second = games
    first.click("Go on editing")
    first.tick()
    second.go(Go.EDITOR)
    level = paint(first, "2")
    second.tick()
    second.click(answer)
    assert level in stored(first)


@pytest.mark.parametrize("elsewhere", [(), ("escape",), ("t",)], ids=["editing", "paused", "in a trial"])
def test_an_open_editor_stores_its_draft_again_if_the_other_discards_it(games, elsewhere):
    first, second = games
    first.click("Go on editing")
    level = paint(first, "2")
    first.press(*elsewhere)
    second.go(Go.EDITOR)
    second.tick()
    second.click("Discard it")
    assert stored(first) == []
    first.wait(1.4)
    assert stored(first) == [level]
