"""No picture may depend on a result that GLSL leaves undefined: each driver gives its own."""

from dataclasses import replace
from importlib import resources

import numpy as np

from game.engine import entities, gpu
from game.engine.display import Pixels
from game.engine.entities import EntityScene
from game.engine.picture_view import PictureView
from game.render.eye.contents import finite_ground
from game.render.eye.retina import Sight
from game.render.eye.view import RetinaCamera, RetinaView
from game.render.ground.camera import OrbitCamera
from game.render.ground.survey import survey
from game.render.ground.view import GroundRenderer
from game.render.land.things import LandEnvironment
from game.render.land.volume import LandVolume
from game.render.palette import STANDARD, Colour
from game.render.section.packed import PackedWorld
from game.render.section.raycaster import FULLSCREEN_TRIANGLE
from game.render.section.state import Orb, Quality, ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.render.stage import themes
from game.render.stage.sky import StageSky
from game.render.things.drawables import Beam, GhostBoxes, Solid
from game.render.things.view import ThingsView
from game.space.frames import Pose, parse_turns
from game.storage.puzzles import read_level
from game.ui.pictures import shipped_picture
from game.world.blocks import Block
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.rigid import part_of
from game.world.scene import Spotlight
from game.world.sky import SKIES
from modes.screen import Go
from tests.driving import ROOT, Player
from tests.land.stand_in import GROUND, eye_at, make_land, stamp
from tests.modes.puzzling import start
from tests.render.hostile_glsl import UNDEFINED, hostile_driver
from tests.render.things.studio import capsules
from tests.worlds import some_shapes, yard

SIZE = (272, 150)
GARBAGE = -37.25
EYE = np.array([5.5, 2.5, 1.5, 5.5])


def shot(display):
    display.draw()
    return np.asarray(display.screenshot(), int)


def section_pictures(display, world, states, drawables=()):
    display.resize(SIZE)
    volume = Volume(display, PackedWorld(world))
    view = SectionView(display, volume, depth=bool(drawables))
    things = ThingsView(display, volume, view) if drawables else None
    for state in states:
        view.draw(state, scale=0.67 if state.torch else 1)
        if things:
            things.draw(state, drawables)
        yield shot(display)
    if things:
        things.close()
    view.close()


def every_block(display):
    """Aligned views put rays exactly along axes and through centres, where most hazards lie."""
    world = yard(sky=SKIES[-1])
    for block in Block:
        world.blocks.array[1 + block % 10, 1 + block // 10, 7] = block
    ahead = ViewState(Pose(EYE, np.eye(4)))
    flare = {
        "orbs": [Orb(np.add(EYE, (1, 0, 2, 0)), 0.3, (1, 1, 1))],
        "spotlights": [Spotlight(EYE, (2, 2, 2))],
    }
    states = [
        ahead,
        replace(ahead, quality=Quality.LOW, pose=Pose(EYE, parse_turns("xw=30,yz=-20"))),
        replace(ahead, quality=Quality.HIGH),
        replace(ahead, **flare),
        replace(ahead, aim=((4, 1, 7, 5), (6, 2, 7, 5)), torch=True),
        replace(ahead, buried=True, pose=Pose(EYE - (0, 2, 0, 0), parse_turns("yz=-45"))),
        replace(ahead, pose=Pose(EYE - (0, 0, 20, 0), np.eye(4))),
    ]
    return section_pictures(display, world, states)


def maze(display):
    world = make_maze(MazeRecipe((2, 1, 2, 1), 1, MazeStyle.GLASS))
    poses = [Pose(world.start, world.facing), Pose(world.start, parse_turns("xz=140,xw=20"))]
    return section_pictures(display, world, map(ViewState, poses))


def shapes(display):
    materials = (Block.MIRROR, Block.GLASS, Block.BRICK)
    world = yard(shapes=some_shapes(np.random.default_rng(1), 6, (3, 1, 4, 5), (8, 4, 7, 6), materials))
    poses = [Pose(EYE, np.eye(4)), Pose(world.shapes[0].centre - (0, 0, 3, 0), np.eye(4))]
    return section_pictures(display, world, map(ViewState, poses))


def things(display):
    world = yard()
    world.blocks.array[:, 1:5, 8] = Block.MIRROR
    world.blocks.array[3, 1:3, 3] = Block.ROSE_GLASS
    drawables = [
        Solid((part_of(shape, 1.0),), np.add(EYE, (x, y, 4, w)), colour=colour, opacity=opacity)
        for shape, y in (("ball", 0), ("box", -1))
        for x, w, colour, opacity in [
            (0, 0, None, 1),
            (-2, 0, Colour(1, 0, 0), 0.5),
            (2, 2, None, 1),
            (3, -2, None, 1),
        ]
    ]
    drawables += [
        Solid((part_of("ball", 0.5),), np.add(EYE, (0, 0, 0, 2))),  # its ghost lies round the eye
        GhostBoxes(EYE + np.array([(0, 2, 4, 0), (1, 2, 4, 0), (-2, 2, 4, 3)])),
        Beam(EYE + np.array([(0, -1, -1, 0), (0, -1, 3, 0), (0, -1, 3, 2), (2, 1, 3, -2)]), Colour(1, 1, 0)),
    ]
    poses = [Pose(EYE, np.eye(4)), Pose(EYE, parse_turns("xw=15,yz=10"))]
    return section_pictures(display, world, map(ViewState, poses), drawables)


def things_in_land(display):
    display.resize(SIZE)
    land, eye = make_land(), eye_at(0)
    land.grid.write(stamp(0, (6, GROUND, 11, 8), (1, 1, 1, 1), Block.LAMP))
    land.grid.streamer.load(eye)
    volume = LandVolume(display, land.grid.streamer)
    view = SectionView(display, volume, depth=True)
    things = ThingsView(display, LandEnvironment(display, volume, land), view)
    view.draw(state := ViewState(Pose(eye, np.eye(4))))
    places = {"ball": (-1, -1, 3, 0), "box": (1, -1, 3, 0)}
    solids = [Solid((part_of(shape, 1.0),), eye + at) for shape, at in places.items()]
    # A ball, one that points at the eye, one along w, one that passes the eye, and a ghost on each side.
    middles = eye + np.array(
        [(0, 1, 3, 0), (0, 0, 3, 0), (1, 0, 3, 0), (1, 0, 0, 0), (-1, 0, 3, 2), (2, 0, 3, -2)]
    )
    halves = np.eye(4)[[0, 2, 3, 2, 0, 0]] * np.array([0, 1, 1, 2, 0.3, 0.3])[:, None]
    things.draw(state, [*solids, capsules(middles - halves, middles + halves, 0.3, glow=0.6, ghost=1)])
    yield shot(display)
    things.close()
    view.close()
    volume.close()


def skylines(display):
    display.resize(SIZE)
    sky = StageSky(display)
    theme = next(iter(themes.THEMES.values()))
    for skyline in themes.Skyline:
        sky.show(replace(theme, skyline=skyline))
        yield shot(display)
    sky.close()


def ground_and_picture(display):
    display.resize(SIZE)
    ground, picture = GroundRenderer(display, 0), PictureView(display, shipped_picture("menu", "lab"))
    blocks, camera = survey(yard(), (5, 1, 1, 5), 6, on_foot=True), OrbitCamera(np.eye(3), 0, 0.5)
    ball = Solid((part_of("ball", 1.0),), np.add(EYE, (0, 0, 2, 0)))
    ground.draw(Pixels(0, 0, *SIZE), blocks, camera, Pose(EYE, np.eye(4)), 5, [ball], STANDARD)
    picture.show(Pixels(0, 0, 40, 40), 4)
    yield shot(display)
    picture.viewport.close()
    ground.close()


def four_d_eye(display):
    display.resize(SIZE)
    view, world = RetinaView(display, 0), yard()
    ball = Solid((part_of("ball", 1.0),), np.add(EYE, (0, 0, 3, 0)))
    sight = Sight(finite_ground(world.blocks.array, np.zeros(4)), Pose(EYE, np.eye(4)), 0.0, [ball])
    view.show_picture(sight.picture((5, 32, 20)))
    view.draw(Pixels(0, 0, *SIZE), RetinaCamera(np.ones(3), 0.4, -0.2, (0, 0), (0.5, 0.8)), 1)
    yield shot(display)
    view.close()


def puzzles_and_lab(display):
    player = Player(display)
    player.shell.settings.change("reduced_motion", True)
    for name in ("10_gyro_wall", "20_carry_the_dial", "21_gems_open_the_goal"):
        start(player, read_level(ROOT / f"tests/puzzle/cases/{name}.toml"))
        player.tick(2)
        yield shot(display)
    player.go(Go.LAB)
    player.tick(2)
    yield shot(display)
    player.app.close()


def check(display, scene, tmp_path, monkeypatch):
    """Returns the shader files that the scene used."""
    monkeypatch.setenv("ANAKATA_HOME", str(tmp_path / "first"))
    expected = list(scene(display))
    monkeypatch.setenv("ANAKATA_HOME", str(tmp_path / "second"))
    with hostile_driver(GARBAGE) as files:
        pictures = list(scene(display))
    for number, (picture, usual) in enumerate(zip(pictures, expected, strict=True)):
        assert usual.std() > 5
        # The compiler may order the sums differently, and so move a pixel or two across an edge.
        assert np.sum(np.abs(picture - usual).max(axis=-1) > 2) <= 4, f"picture {number}"
    return files


def shader_files(folder):
    return {f"{folder}/{file.name}" for file in (resources.files("assets") / "shaders" / folder).glob("*.*")}


def test_the_plain_section_and_its_things(display, tmp_path, monkeypatch):
    monkeypatch.setattr(display, "software", False)
    used = set().union(
        *(
            check(display, each, tmp_path, monkeypatch)
            for each in (every_block, maze, shapes, things, things_in_land)
        )
    )
    unused = set().union(*map(shader_files, ("section", "land", "things", "common"))) - used
    assert unused == {"common/blank.frag"}  # which calls nothing


def test_the_tiled_section(display, tmp_path, monkeypatch):
    monkeypatch.setattr(display, "software", True)
    monkeypatch.setattr(display, "renderer", "llvmpipe")
    scenes = (every_block, maze, shapes, things_in_land)
    used = set().union(*(check(display, each, tmp_path, monkeypatch) for each in scenes))
    assert shader_files("section/software") | shader_files("land/software") <= used


def test_the_stage_the_lab_the_ground_and_the_canvas(display, tmp_path, monkeypatch):
    scenes = (skylines, ground_and_picture, four_d_eye, puzzles_and_lab)
    used = set().union(*(check(display, each, tmp_path, monkeypatch) for each in scenes))
    assert set().union(*map(shader_files, ("stage", "lab", "ground", "eye", "ui"))) <= used


# For each stand-in, a call that is undefined where `zero` is 0.
CALLS = {
    "clamp": f"clamp({GARBAGE}, zero, -99.0)",
    "smoothstep": "smoothstep(1.0, zero, 0.5)",
    "pow": "pow(zero - 1.0, 2.0)",
    "sqrt": "sqrt(zero - 1.0)",
    "inversesqrt": "inversesqrt(zero)",
    "log": "log(zero)",
    "log2": "log2(zero)",
    "asin": "asin(zero + 2.0)",
    "acos": "acos(zero + 2.0)",
    "atan": "atan(zero, zero)",
    "mod": "mod(1.0, zero)",
    "normalize": "normalize(vec3(zero)).x",
    "texelFetch": "texelFetch(table, 1 + int(zero)).x",
}


def test_each_stand_in_gives_garbage_where_the_result_is_undefined(display, monkeypatch):
    assert UNDEFINED.keys() < CALLS.keys()
    tests = " && ".join([*(f"{call} == {GARBAGE}" for call in CALLS.values()), "round(zero + 0.5) == 1.0"])
    header = "uniform float zero; uniform samplerBuffer table; out vec4 result;"
    source = f"#version 150\n{header} void main() {{ result = vec4({tests} ? 1 : 0); }}"
    real = gpu.shader_source
    monkeypatch.setattr(
        gpu, "shader_source", lambda files, defines: source if files == ["probe"] else real(files, defines)
    )
    with hostile_driver(GARBAGE):
        shader = entities.load_shader(display, ["common/fullscreen.vert"], ["probe"], {})
    scene = EntityScene(display, 0, depth=False)
    scene.add(entities.make_mesh(FULLSCREEN_TRIANGLE), shader)
    scene.root.set_shader_inputs(zero=0.0, table=gpu.float_buffer_texture(1))
    picture = shot(display)
    scene.close()
    assert (picture == 255).all()
