"""What both kinds of trained network can do."""

from collections.abc import Callable
from typing import ClassVar, Self

from ._call import Call
from ._inputs import Path
from ._library import Pointer, ffi, lib
from .table import Table


class Network:
    """A trained network, whose memory in the library is freed with this object.

    The library's functions for the two kinds of network differ only by `_kind` in their names.
    """

    _kind: ClassVar[str]
    _handle: Pointer

    def __init__(self, source: Path | bytes) -> None:
        with Call() as call:
            self._handle = self._load(call, source)

    @classmethod
    def _load(cls, call: Call, source: Path | bytes) -> Pointer:
        """Return the C network. A call never replaces a file that it has read in this way."""
        if isinstance(source, bytes):
            load = cls._function("load_memory")
            return call.make(cls._kind, load, ffi.from_buffer(source), len(source))
        return call.make(cls._kind, cls._function("load"), call.path(source))

    @classmethod
    def _function(cls, verb: str) -> Callable[..., int]:
        function: Callable[..., int] = getattr(lib, f"phylonn_{cls._kind}_{verb}")
        return function

    @classmethod
    def _wrap(cls, handle: Pointer) -> Self:
        network = cls.__new__(cls)
        network._handle = handle
        return network

    def _table(self, verb: str) -> Table:
        with Call() as call:
            return Table._from_handle(call.make("table", self._function(verb), self._handle))

    def save(self, path: Path) -> None:
        """Write the network to a weight file, which R and the command can read too."""
        with Call() as call:
            output = call.to_file(path)
            call.run(self._function("save"), self._handle, output)
            call.run(lib.phylonn_output_commit, output)

    def describe(self) -> dict[str, str]:
        """Return a dict that says what kind of network this is, and how it was trained."""
        rows = self._table("describe")
        return dict(zip(rows["property"], rows["value"], strict=True))

    def history(self) -> Table:
        """Return a table of the losses after each epoch of training.

        The loss measures how wrong the network is. An epoch is one pass through the training data.
        """
        return self._table("history")

    def __bytes__(self) -> bytes:
        with Call() as call:
            return call.to_memory(lambda out: call.run(self._function("save"), self._handle, out))

    def __reduce__(self) -> tuple[Callable[[bytes], Self], tuple[bytes]]:
        return type(self), (bytes(self),)
