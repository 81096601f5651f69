"""Networks that read alignments, and their training."""

from typing import Any, Self, Unpack

from ._call import Call, split_running, take_keywords
from ._inputs import Path
from ._library import Pointer, ffi, lib
from ._network import Network
from ._options import EvolveOptions, TrainSequencesOptions
from .errors import ArgumentError
from .evolution import evolve_options
from .training import settle_checkpoint


class SequenceNetwork(Network):
    """A trained neural network that reads alignments.

    To use it, pass it to `infer` as the option `network`. It cannot be changed, and it can be
    pickled.

    Args:
        source: The path of a weight file, which is the file that stores a network, or the bytes of
            one.
    """

    _kind = "sequence_network"

    @classmethod
    def import_phyloformer(cls, path: Path) -> Self:
        """Import a published network of Phyloformer, from a safetensors file."""
        with Call() as call:
            return cls._wrap(call.make(cls._kind, lib.phylonn_import_phyloformer, call.path(path)))

    def __repr__(self) -> str:
        facts = self.describe()
        return f"<phylonn.SequenceNetwork: {facts['architecture']} for {facts['alphabet']}>"


def network_handle(call: Call, network: SequenceNetwork | Path | None) -> Pointer:
    """Return the C network, which lives as long as the call, or NULL."""
    if network is None:
        return ffi.NULL
    if not isinstance(network, SequenceNetwork):
        network = SequenceNetwork._wrap(SequenceNetwork._load(call, network))
    return call.keep(network._handle)


def train_sequences(
    architecture: str | None = None, **options: Unpack[TrainSequencesOptions]
) -> SequenceNetwork:
    """Train a neural network on simulated alignments.

    To go on training a network that you already have, give it as the option `from_`.

    Args:
        architecture: The kind of network to make. `TrainSequencesOptions` lists the choices.
        **options: See `TrainSequencesOptions`.
    """
    fields: dict[str, Any] = {**options, "architecture": architecture}
    from_ = fields.pop("from_", None)
    if architecture is None and from_ is None:
        raise ArgumentError(
            "give an architecture for a new network, or from_ to go on training an existing one"
        )
    with split_running(fields) as call:
        settle_checkpoint(call, fields)
        simulated = {"model", *EvolveOptions.__annotations__} - {"seed"}
        data = evolve_options(call, take_keywords(simulated, fields))
        fields |= {"data": data, "from": network_handle(call, from_)}
        settings = call.options("train_sequences", **fields)
        handle = call.make("sequence_network", lib.phylonn_train_sequences, settings)
    return SequenceNetwork._wrap(handle)
