"""An expedition is saved as a land is, with its journey and the journal's pictures."""

from dataclasses import replace

import msgspec

from game.expedition.run import ExpeditionRun
from game.formats.land_file import LandSave
from game.storage.lands import LandDocument
from modes.roam.expedition.photos import Photos
from modes.roam.land.saver import LandSaver
from modes.screen import Shell


class ExpeditionSaver(LandSaver):
    def __init__(self, shell: Shell, run: ExpeditionRun, document: LandDocument, photos: Photos) -> None:
        super().__init__(shell, run, run.world.land.grid.edits, document, building=False)
        self._expedition, self._photos = run, photos

    def _with_more(self, save: LandSave) -> LandSave:
        journey = msgspec.json.encode(self._expedition.remembered())
        return replace(save, journey=journey, pictures=dict(self._photos.files))
