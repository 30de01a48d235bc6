"""The [camera] table of a scene file, and its [[camera.key]] tables."""

from itertools import pairwise

from game.errors import BadInputError
from game.space.axes import Plane
from game.toml_advice import parse_toml
from game.world import scene_keys as keys
from game.world.film_camera import CameraKey, FilmCamera, Turns
from game.world.rigid import MAX_BODIES
from game.world.scene import Scene
from game.world.scene_keys import SceneKey, Values, within

MAX_KEYS = 500
MAX_TURNS = 12  # in one facing
MAX_DEGREES = 100_000
MIN_GAP_SECONDS = 0.001  # between two keys
FARTHEST = 1e9  # cells along any axis: as far as the land goes


def _place(value: object) -> tuple[float, ...]:
    return tuple(keys.four(keys.number(-FARTHEST, FARTHEST))(value).tolist())


def _turns(value: object) -> Turns:
    """Unlike the frame that `keys.turn` makes of the same text, these tell 360 degrees from 0."""
    keys.turn(value)
    turns = []
    for part in filter(str.strip, keys.line(value).upper().split(",")):
        name, _, typed = map(str.strip, part.partition("="))
        degrees = keys.number(-MAX_DEGREES, MAX_DEGREES)(typed)
        turns.append((Plane[name], degrees) if name in Plane.__members__ else (Plane[name[::-1]], -degrees))
    if len(turns) > MAX_TURNS:
        raise BadInputError(f"there are {len(turns)} turns, and the limit is {MAX_TURNS}.")
    return tuple(turns)


def _body(value: object) -> str | int:
    if not isinstance(value, str):
        return int(keys.number(1, MAX_BODIES, whole=True)(value))
    if not keys.line(value):
        raise BadInputError("give a body's name, or its number.")
    return keys.line(value)


POSE_KEYS = {
    "at": SceneKey(_place, None),
    "facing": SceneKey(_turns, None),
    "distance": SceneKey(keys.number(0.1, 1000), None),
    "fov": SceneKey(keys.number(1, 170), None),
    "hour": SceneKey(keys.number(0, 48), None),
}
KEY_KEYS = {"seconds": SceneKey(keys.number(0, 3600)), **POSE_KEYS}
KEYS = {
    "follow": SceneKey(_body, None),
    "smoothing": SceneKey(keys.number(0, 10), FilmCamera.smoothing),
    "ease": SceneKey(keys.flag, FilmCamera.ease),
    "ghosts": SceneKey(keys.flag, FilmCamera.ghosts),
    **POSE_KEYS,
    "key": keys.tables(MAX_KEYS),
}


def read_camera(value: object) -> FilmCamera:
    """The pose in [camera] itself is the key at 0 seconds."""
    if not isinstance(value, dict):
        raise BadInputError("it is one table, written [camera]. Each key pose is a [[camera.key]] under it.")
    values = keys.read_table(value, KEYS)
    typed = keys.each("camera.key", values["key"], KEY_KEYS, lambda key: CameraKey(**key))
    poses = sorted(typed, key=lambda key: key.seconds)
    for early, late in pairwise(poses):
        if round(late.seconds - early.seconds, 9) < MIN_GAP_SECONDS:
            raise BadInputError(f"two keys have seconds = {early.seconds:g}. Give each its own time.")
    if opening := {name: values[name] for name in POSE_KEYS if values[name] is not None}:
        first = poses.pop(0) if poses and poses[0].seconds < MIN_GAP_SECONDS else CameraKey(0.0)
        if twice := [name for name in opening if getattr(first, name) is not None]:
            raise BadInputError(f"'{twice[0]}' is given here, and again in the key at 0 seconds. Keep one.")
        poses.insert(0, first._replace(**opening))
    if values["follow"] is not None and any(key.at for key in poses):
        raise BadInputError("at: a camera that follows a body is placed by 'facing' and 'distance' instead.")
    if values["follow"] is None and any(key.distance for key in poses):
        raise BadInputError(
            "distance: it is measured from a body. Add 'follow', or place the camera by 'at'."
        )
    return FilmCamera(tuple(poses), values["follow"], values["smoothing"], values["ease"], values["ghosts"])


def write_camera(camera: FilmCamera) -> Values:
    """The inverse of `read_camera`, as TOML's values."""
    poses = []
    for key in camera.keys:
        pose = {name: value for name, value in key._asdict().items() if value is not None}
        if key.facing is not None:
            pose["facing"] = ",".join(f"{plane}={degrees:.7g}" for plane, degrees in key.facing)
        poses.append(pose)
    table = vars(camera) | {"keys": None, "key": poses}
    return {name: value for name, value in table.items() if value is not None}


def parse_camera_file(text: str, source: object) -> FilmCamera:
    """The camera of any TOML text, whether or not the rest of it is a scene."""
    with within(source):
        table = {key.lower(): value for key, value in parse_toml(text).items()}
        if "camera" not in table:
            raise BadInputError("it has no [camera] table, and no [[camera.key]]. Add the key poses.")
        with within("camera"):
            return read_camera(table["camera"])


def check_camera(scene: Scene) -> None:
    """Refuse a camera that cannot film this scene."""
    if scene.camera:
        with within("camera"):
            scene.camera.followed(scene.bodies)
            if any(key.hour is not None for key in scene.camera.keys):
                raise BadInputError("hour: only the land has a time of day. A scene chooses its 'sky'.")
