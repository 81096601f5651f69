"""Trained networks that read trees."""

from typing import Self

from ._call import Call
from ._inputs import Path
from ._library import lib
from ._network import Network
from .errors import ArgumentError
from .plotting import Figure
from .table import TableWithFigures


class Estimator(Network):
    """A trained neural network that estimates parameters from trees.

    To use it, pass it to `estimate` as the option `network`. It cannot be changed, and it can be
    pickled.

    Args:
        source: The path of a weight file, which is the file that stores a network, or the bytes of
            one.
    """

    _kind = "estimator"

    @classmethod
    def bundled(cls, model: str, prior: str | None = None, architecture: str | None = None) -> Self:
        """Return a network that comes with the package."""
        with Call() as call:
            names = map(call.text, (model, prior, architecture))
            return cls._wrap(call.make("estimator", lib.phylonn_estimator_bundled, *names))

    @classmethod
    def import_evonn(cls, gnn: Path, lstm: Path, model: str) -> Self:
        """Import the published networks of EvoNN.

        Args:
            gnn: The weights of its graph network, as a safetensors file.
            lstm: The weights of its network for branching times, as a safetensors file.
            model: The model that they were trained for, which is "bd" or "ddd".
        """
        with Call() as call:
            arguments = (call.path(gnn), call.path(lstm), call.text(model))
            return cls._wrap(call.make("estimator", lib.phylonn_import_evonn, *arguments))

    def history(self) -> TableWithFigures:
        """Return the losses after each epoch of training. A notebook also shows their figure."""
        rows = TableWithFigures(super().history())
        rows.figures = self._table("figures")
        return rows

    def plot(self) -> Figure:
        """Draw the losses after each epoch of training."""
        figures = self._table("figures")
        if not figures.rows:
            raise ArgumentError("this network has no record of its training, so it has no figure")
        return Figure._from_table(figures)

    def __repr__(self) -> str:
        facts = self.describe()
        return f"<phylonn.Estimator: {facts['architecture']} for {facts['model']}>"
