"""The chambers as a whole game, played by keys and by a gamepad."""

import math
import shutil

import numpy as np
import pytest

from game.roam.checking import Checked, Outcome, check_moves
from game.roam.performer import Performer
from game.storage import chambers
from game.storage.chambers import ChamberFile, ChamberResult, game_chambers
from game.storage.last_played import Game, save_last_played
from game.storage.scenes import read_scene
from game.ui.messages import Slot
from modes.roam.chambers.flat_page import FlatPage
from modes.roam.ending.look_back import EndCard
from modes.roam.ending.passage import Passage
from modes.roam.pages.chambers import ChamberPage, chamber_activity, chamber_list
from modes.roam.screen import Roam
from modes.screen import Go
from tests.modes.roaming import arrive, enter
from tests.roam.test_second_halves import RELEASED
from tests.worlds import prizes

pytestmark = pytest.mark.usefixtures("small")
WALL, CASE = game_chambers().files[:2]


@pytest.mark.parametrize(
    ("choose", "ahead", "ana", "kata"),
    [("enter", "w", "e", "q"), ("pad_face_a", "pad_left_y+", "pad_rshoulder", "pad_lshoulder")],
)
def test_the_first_is_offered_won_saved_and_followed(player, choose, ahead, ana, kata):
    player.dt = 0.1
    save_last_played(player.shell.progress, Game.ROAM)
    player.go(Go.HOME)
    assert "Next chamber" in player.words and "The wall" in player.words
    player.press(choose)
    arrive(player)
    round_the_wall = (ahead, 2.4), (ana, 1.2), (ahead, 0.9)
    for button, seconds in (*round_the_wall, (kata, 2), (ahead, 1.3), (ana, 0.5), (ahead, 0.5)):
        player.hold(button, seconds)
    assert isinstance(player.screen, Passage)
    win = chambers.best_win(player.shell.progress, WALL)
    assert chambers.result_of(player.shell.progress, WALL) == ChamberResult(True, False, win.seconds, win.day)
    assert check_moves(read_scene(WALL.path), win.moves) == Checked(Outcome.WON, win.seconds)
    player.press(choose)
    assert arrive(player).run.scene.name == "The glass case"


def test_the_hints_climb_and_end_in_the_solution_which_wins_nothing(player):
    run = enter(player, chamber_activity(player.shell, CASE, game_chambers())).run
    player.press("h")
    assert "it has two more" in player.words and "lid" not in player.words.split()
    player.press("h")
    assert "has a lid toward ana" in player.words
    player.press("h")
    assert isinstance(player.screen, FlatPage)
    player.press("enter", "h")
    player.dt = 0.25
    player.until(lambda: run.chamber.won)
    player.until(lambda: not run.chamber.won)
    assert isinstance(player.screen, Roam) and not chambers.result_of(player.shell.progress, CASE).won


def test_once_the_gem_is_won_the_hints_begin_again_for_the_harder_prize(player):
    activity = chamber_activity(player.shell, WALL, game_chambers())
    enter(player, activity)
    run = arrive(player).run
    player.press("h")
    assert "Hint 1 of 4" in player.words
    gold, blue = prizes(run)
    run.player.stand(run.pose._replace(eye=gold.at - (0, 0.19, 0.7, 0)))
    arrive(player, Passage)
    player.press("escape")
    player.press("h")
    assert "Blue gem: hint 1 of 3" in player.words and "stair" in player.words
    player.press("h")
    player.until(activity.drawables)
    assert math.dist(activity.drawables()[-1].points[-1], blue.at) < 1.5
    player.press("h")
    player.dt = 0.25
    player.until(lambda: run.chamber.has_extra)
    player.until(lambda: not run.chamber.has_extra)
    result = chambers.result_of(player.shell.progress, WALL)
    assert (result.won, result.extra, result.hints, result.aids) == (True, False, 1, ())


@pytest.mark.parametrize(("extra", "title"), [(False, "Blue gem: hint 1"), (True, "Hint 1")])
def test_on_coming_back_the_hints_are_for_what_is_left_to_win(player, extra, title):
    chambers.save_result(player.shell.progress, CASE, True, extra)
    enter(player, chamber_activity(player.shell, CASE, game_chambers()))
    player.press("h")
    assert title in player.words


def test_the_banner_fades_and_returns_and_glass_is_announced(player):
    enter(player, chamber_activity(player.shell, CASE))
    player.dt = 0.25
    player.hold("w", 3)
    assert "empty stand" in player.words and "Glass is in the way" in player.words
    for key in "sadad":
        player.hold(key, 1)
    assert "empty stand" not in player.words and "Glass" not in player.words
    player.press("escape", "escape")
    player.tick(2)
    assert "empty stand" in player.words


def test_the_gauge_is_explained_after_the_first_slide_and_tells_of_the_worlds_end(player):
    enter(player, chamber_activity(player.shell, CASE))
    player.dt = 0.25
    for key in "adadada":
        player.hold(key, 1)
    assert "Each piece is a slice" not in player.words
    player.hold("e", 2)
    assert "Each piece is a slice" in player.words
    assert "end" in player.words.split() and "The world ends" not in player.words


def test_the_last_ends_the_pack_in_three_lines_and_its_look_back_can_be_still(player, tmp_path):
    shutil.copy(WALL.path, tmp_path)
    pack = chambers.read_chamber_pack(tmp_path)
    roam = enter(player, chamber_activity(player.shell, pack.files[0], pack))
    roam.run.player.stand(roam.run.pose._replace(eye=prizes(roam.run)[0].at - (0, 0.19, 0.7, 0)))
    card = arrive(player, EndCard)
    assert card.title == "You won: The wall" and len(card.text.splitlines()) <= 3
    assert "The end. Chambers won: 1 of 1." in card.text and "Your way from outside" in player.words
    before = roam._ending._look_back.view(still=True)[0].eye
    player.wait(0.3)
    assert (roam._ending._look_back.view(still=True)[0].eye == before).all()


def test_only_the_allowed_keys_are_shown_or_heeded(player):
    roam = enter(player, chamber_activity(player.shell, CASE))
    player.press("f4", "x", "page_up", "/", "p")
    player.wait(0.3)
    assert "slide along" in player.words and "turn into" not in player.words and "jump" not in player.words
    assert not roam.building and roam.run.pose.frame[3, 3] == 1
    assert roam.run.pose.eye[3] == roam.run.scene.start[3]


def test_a_ghosts_distance_is_written_where_the_ghost_is(player):
    roam = enter(player, chamber_activity(player.shell, CASE))
    assert roam.things._view.lens == pytest.approx(1, abs=0.01)  # for 90 degrees


def test_a_folder_is_a_pack_in_which_a_bad_file_is_named(player, tmp_path):
    shutil.copy(WALL.path, tmp_path / "good.toml")
    (tmp_path / "bad.toml").write_text("format = 1\nsize = 4\nmoves = 'slid'")
    player.go(chamber_list(player.shell, chambers.read_chamber_pack(tmp_path)))
    arrive(player, ChamberPage)
    player.click("tab Others")
    assert "bad.toml" in player.words and "'slid' is not known" in player.words
    player.click("tab The garden")
    player.click("good.toml")
    assert arrive(player).run.scene.name == "The wall"


def test_a_chamber_says_which_moves_it_withholds(player):
    plate = ChamberFile(RELEASED / "11-the-plate.toml")
    run = enter(player, chamber_activity(player.shell, plate)).run
    player.press("e", "mouse3")
    assert "There is no" not in player.words
    run.hand.take(run.context.loose()[0])
    for button, words in {"1": "cannot be turned", "space": "no jumping", "mouse3": "no throwing"}.items():
        player.shell.messages.clear(Slot.NEWS)
        player.press(button)
        assert words in player.words


@pytest.mark.parametrize(
    ("name", "eye", "said", "unsaid"),
    [
        ("The floating block", (12, 5, 8.5, 2.5), "Too hot", "no floor"),
        ("The lotus pond", (5, 3.9, 15, 3.5), "no floor", "Too hot"),
    ],
)
def test_a_pit_may_say_why_it_sends_the_player_back(player, name, eye, said, unsaid):
    file = next(file for file in game_chambers().files if file.name == name)
    run = enter(player, chamber_activity(player.shell, file, game_chambers())).run
    run.player.stand(run.pose._replace(eye=np.array(eye, float)))
    player.wait(0.3)
    assert said in player.words and unsaid not in player.words


def test_a_win_leads_on_to_the_next_chamber_with_no_key_pressed(player):
    roam = enter(player, chamber_activity(player.shell, WALL, game_chambers()))
    roam.run.player.stand(roam.run.pose._replace(eye=prizes(roam.run)[0].at - (0, 0.19, 0.7, 0)))
    passage = arrive(player, Passage)
    player.dt = 1.0
    player.until(lambda: player.screen is not passage)
    assert arrive(player).run.scene.name == "The glass case"


def test_the_finale_is_drawn_through_its_turns_and_unfolds_with_no_words_over_it(player):
    finale = game_chambers().files[-1]
    roam = enter(player, chamber_activity(player.shell, finale, game_chambers()))
    run, first = roam.run, roam.run.scene
    for command in Performer(run).play(first.walkthrough.solution[:1]):
        run.step(command)
    player.tick()
    assert roam.picture.backdrop.scene is run.scene is not first
    prizes(run)[0].on = True
    arrive(player, Passage)
    player.tick()
    assert "You won" not in player.words
    player.dt = 5.0
    player.tick(4)
    assert "You won: The tesseract" in player.words and "The end." in player.words
    player.press("escape", "home")
    assert roam.picture.backdrop.scene is first
