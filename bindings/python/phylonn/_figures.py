"""The figures that a call draws."""

from ._call import Call
from ._inputs import Path
from ._library import Pointer, ffi, lib
from .table import Gathered, sink


class Figures(Gathered):
    """Gathers figures, and saves them if there is a folder.

    The folder is made at once, so that a bad path fails before the work starts.
    """

    def __init__(self, call: Call, folder: Path | None) -> None:
        super().__init__(call)
        self.call, self.folder = call, folder
        self.sink: Pointer = ffi.NULL if folder is None else sink
        self.save()

    def save(self) -> None:
        """Write those gathered so far."""
        if self.folder is not None:
            self.call.run(lib.phylonn_figures_save, self.user[0], self.call.path(self.folder))
