"""Trained networks."""

from collections.abc import Callable
from typing import Self

from ._call import Call
from ._inputs import Path
from ._library import Pointer, ffi, lib
from .table import Table


class Estimator:
    """A trained network, which never changes. Pass it to `estimate` as `network`. It pickles.

    Args:
        source: The path of a weight file, or its bytes.
    """

    _handle: Pointer

    def __init__(self, source: Path | bytes) -> None:
        with Call() as call:
            if isinstance(source, bytes):
                load = lib.phylonn_estimator_load_memory
                self._handle = call.make("estimator", load, ffi.from_buffer(source), len(source))
            else:
                self._handle = call.make("estimator", lib.phylonn_estimator_load, call.path(source))

    @classmethod
    def _wrap(cls, handle: Pointer) -> Self:
        estimator = cls.__new__(cls)
        estimator._handle = handle
        return estimator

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

    def save(self, path: Path) -> None:
        """Write a weight file, which R and the command can use too."""
        with Call() as call:
            output = call.to_file(path)
            call.run(lib.phylonn_estimator_save, self._handle, output)
            call.run(lib.phylonn_output_commit, output)

    def describe(self) -> dict[str, str]:
        """Give what the weight file records: its model, prior, architecture and training."""
        with Call() as call:
            rows = Table._from_handle(
                call.make("table", lib.phylonn_estimator_describe, self._handle)
            )
        return dict(zip(rows["property"], rows["value"], strict=True))

    def history(self) -> Table:
        """Give the losses of each epoch that it was trained."""
        with Call() as call:
            return Table._from_handle(
                call.make("table", lib.phylonn_estimator_history, self._handle)
            )

    def __bytes__(self) -> bytes:
        with Call() as call:
            return call.to_memory(
                lambda out: call.run(lib.phylonn_estimator_save, self._handle, out)
            )

    def __reduce__(self) -> tuple[Callable[[bytes], "Estimator"], tuple[bytes]]:
        return Estimator, (bytes(self),)

    def __repr__(self) -> str:
        facts = self.describe()
        return f"<phylonn.Estimator: {facts['architecture']} for {facts['model']}>"
