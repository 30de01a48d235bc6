"""The settings, and the TOML file that both the game and the player edit."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
import tomlkit
from filelock import FileLock
from tomlkit.exceptions import TOMLKitError

from game.controls.actions import ACTIONS, Action
from game.controls.bindings import Bindings
from game.controls.buttons import BUTTONS, button_named
from game.errors import BadInputError, CannotSaveError, GameError, NewerFormatError, nearest
from game.storage.files import cannot_save, read_limited, rename_as_damaged, write_atomically
from game.toml_advice import parse_toml

FORMAT = 1
MAX_BYTES = 256 * 1024
MAX_NAME_LENGTH = 40
HEADER = "Anakata's settings. Edit them here or in the game; a line that is left out means the default."

QualitySetting = Literal["auto", "low", "medium", "high"]


class Settings(msgspec.Struct, frozen=True):
    fov: Annotated[float, msgspec.Meta(ge=60, le=120)] = 90
    sensitivity: Annotated[float, msgspec.Meta(ge=0.2, le=3)] = 1
    invert: bool = False
    speed: Annotated[float, msgspec.Meta(ge=0.5, le=2)] = 1
    toggle_instead_of_hold: bool = False
    gamepad: bool = True
    fullscreen: bool = False
    vsync: bool = True
    quality: QualitySetting = "auto"
    ui_scale: Annotated[float, msgspec.Meta(ge=0.75, le=1.25)] = 1
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.7
    colour_blind: bool = False
    reduced_motion: bool = False
    compass: bool = False
    gauge: bool = True
    door_markers: bool = True
    side_views: bool = False
    bumps: bool = True
    room_names: bool = True
    minimap: bool = False
    landmarks: bool = True
    grid_lines: bool = False
    key_hints: bool = True
    player: Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)] = ""


TYPES = {field.name: field.type for field in msgspec.structs.fields(Settings)}


def limits(name: str) -> tuple[float, float]:
    bounds = get_args(TYPES[name])[1]
    return bounds.ge, bounds.le


class DamagedSettingsError(BadInputError):
    pass


class SettingsFile:
    """Saves by rewriting only the changed lines of the file as it is at that moment.

    So comments, wrong values and the changes of a second running game all survive.
    """

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.values = Settings()
        self.bindings = Bindings()
        self._report = report
        self._unsaved: dict[str, Any] = {}
        self._unsaved_keys: dict[str, list[str]] = {}
        self.reload()

    def reload(self) -> None:
        try:
            self._apply(self._read().unwrap())
        except GameError as error:
            self._report(f"{error} The file is left as it is, and not used.")

    def change(self, name: str, value: object) -> None:
        self._unsaved[name] = value
        self._save()

    def rebind(self, chosen: dict[Action, tuple[str, ...]]) -> None:
        self._unsaved_keys |= _key_table(chosen)
        self._save()

    def _read(self) -> tomlkit.TOMLDocument:
        if not self.path.exists():
            document = tomlkit.document()
            document.add(tomlkit.comment(HEADER))
            document.update({"format": FORMAT} | msgspec.structs.asdict(Settings()))
            return document
        data = read_limited(self.path, MAX_BYTES)
        try:
            document = _parse(data.decode("utf-8-sig"))
        except BadInputError as error:
            raise DamagedSettingsError(f"{self.path.name} has a mistake, and is {error}") from error
        except UnicodeDecodeError as error:
            raise DamagedSettingsError(f"{self.path.name} is not UTF-8 text.") from error
        version = document.get("format", FORMAT)
        if isinstance(version, int) and version > FORMAT:
            raise NewerFormatError(self.path.name, version, FORMAT)
        return document

    def _save(self) -> None:
        table = msgspec.structs.asdict(self.values)
        table["keys"] = _key_table(self.bindings.chosen)
        self._apply(table)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(".settings.lock"), timeout=2):
                self._write()
        except OSError as error:
            self._report(str(cannot_save(self.path, error.strerror or error)))
        except GameError as error:
            self._report(str(error))

    def _write(self) -> None:
        try:
            document = self._read()
        except DamagedSettingsError:
            self._report(f"The damaged settings file is kept as {rename_as_damaged(self.path).name}.")
            document = self._read()
            self._unsaved = msgspec.structs.asdict(self.values)
            self._unsaved_keys = _key_table(self.bindings.chosen)
        _assign(document, self._unsaved)
        if self._unsaved_keys:
            keys = document.setdefault(_key_as_typed(document, "keys"), tomlkit.table())
            if not isinstance(keys, dict):
                raise cannot_save(self.path, "its 'keys' entry is not a table")
            _assign(keys, self._unsaved_keys)
        data = tomlkit.dumps(document).encode()
        if len(data) > MAX_BYTES:
            raise CannotSaveError(
                f"{self.path}: not saved, as it would pass the limit of {MAX_BYTES:,} bytes."
            )
        write_atomically(self.path, data)
        self._unsaved = {}
        self._unsaved_keys = {}

    def _apply(self, table: dict[str, Any]) -> None:
        table = {name.lower(): value for name, value in table.items()} | self._unsaved
        table.pop("format", None)
        keys = table.pop("keys", {})
        if not isinstance(keys, dict):
            self._report(f"{self.path.name}: 'keys' must be a table. Using the default keys.")
            keys = {}
        self.values = Settings(**self._valid_entries(table, _parse_setting))
        chosen = self._valid_entries(keys | self._unsaved_keys, _parse_buttons)
        self.bindings = Bindings({ACTIONS[name.lower()]: buttons for name, buttons in chosen.items()})

    def _valid_entries(self, table: dict[str, Any], check: Callable[[str, Any], Any]) -> dict[str, Any]:
        valid = {}
        for name, value in table.items():
            try:
                valid[name] = check(name, value)
            except ValueError as error:
                self._report(f"{self.path.name}: {name} = {value!r:.40} is ignored: {error}.")
        return valid


def _parse(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except TOMLKitError as error:
        parse_toml(text)  # it raises with advice, which tomlkit lacks
        raise BadInputError(f"not valid TOML: {error}.") from error


def _key_table(chosen: dict[Action, tuple[str, ...]]) -> dict[str, list[str]]:
    return {action.setting: list(buttons) for action, buttons in chosen.items()}


def _key_as_typed(table: dict[str, Any], name: str) -> str:
    return next((typed for typed in table if typed.lower() == name), name)


def _assign(table: dict[str, Any], changes: dict[str, Any]) -> None:
    for name, value in changes.items():
        table[_key_as_typed(table, name)] = value


def _parse_setting(name: str, value: object) -> Any:
    if name in ACTIONS and name not in TYPES:
        raise ValueError("it is an action, so move it below [keys]")
    if name not in TYPES:
        raise ValueError(f"there is no such setting{nearest(name, TYPES)}")
    if isinstance(value, str) and name != "player":
        value = value.lower()
    try:
        return msgspec.convert(value, TYPES[name], strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(f"it must be {_allowed_values(name)}. Using the default") from error


def _allowed_values(name: str) -> str:
    if TYPES[name] is bool:
        return "true or false"
    if name == "player":
        return f"a name in quotes, of at most {MAX_NAME_LENGTH} characters"
    if TYPES[name] is QualitySetting:
        return f"one of {', '.join(get_args(QualitySetting))}"
    return "a number from {:g} to {:g}".format(*limits(name))


def _parse_buttons(name: str, value: object) -> tuple[str, ...]:
    if name.lower() in (*TYPES, "format") and (name.lower() not in ACTIONS or isinstance(value, bool)):
        raise ValueError("it is a setting, so move it above [keys]")
    if name.lower() not in ACTIONS:
        raise ValueError(f"there is no such action{nearest(name, ACTIONS)}")
    buttons = []
    for typed in map(str, value if isinstance(value, list) else [value]):
        if (button := button_named(typed)) is None:
            raise ValueError(f"there is no button {typed!r:.40}{nearest(typed, BUTTONS)}. Using the default")
        buttons.append(button)
    return tuple(buttons)
