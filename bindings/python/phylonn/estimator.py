"""Trained networks that read trees."""

from typing import Self

from ._call import Call
from ._inputs import Path
from ._library import lib
from ._network import Network


class Estimator(Network):
    """A trained network, which never changes. Pass it to `estimate` as `network`. It pickles.

    Args:
        source: The path of a weight file, or its bytes.
    """

    _kind = "estimator"

    @classmethod
    def bundled(cls, model: str, prior: str | None = None, architecture: str | None = None) -> Self:
        """Give a network that comes with the package."""
        with Call() as call:
            names = map(call.text, (model, prior, architecture))
            return cls._wrap(call.make("estimator", lib.phylonn_estimator_bundled, *names))

    @classmethod
    def import_evonn(cls, gnn: Path, lstm: Path, model: str) -> Self:
        """Take in the published weights of EvoNN for "bd" or "ddd", as two safetensors files."""
        with Call() as call:
            arguments = (call.path(gnn), call.path(lstm), call.text(model))
            return cls._wrap(call.make("estimator", lib.phylonn_import_evonn, *arguments))

    def __repr__(self) -> str:
        facts = self.describe()
        return f"<phylonn.Estimator: {facts['architecture']} for {facts['model']}>"
