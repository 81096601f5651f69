"""Aligned protein or DNA sequences."""

import io
import os
from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeAlias, Unpack

from ._call import Call
from ._inputs import Path
from ._library import Pointer, decode, ffi, lib
from ._options import AlignmentOptions
from .table import Table

# Also an alignment of Biopython or DendroPy, or an open file, which have no type in common.
Sequences: TypeAlias = Path | Mapping[str, str] | Any


class Alignment(dict[str, str]):
    """An alignment, as a dict from names to sequences. These are in capitals, with "-" for a gap.

    Attributes:
        alphabet: "protein" or "dna". If it is None, it is detected from the sequences.
    """

    alphabet: str | None = None

    @property
    def sites(self) -> int:
        """The length of a sequence."""
        return len(next(iter(self.values()), ""))

    def describe(self) -> Table:
        """Return a row with the alignment's size and its shares of `gaps` and `ambiguous` codes."""
        with Call() as call:
            handle = alignment_handle(call, self)
            return Table._from_handle(call.make("table", lib.phylonn_alignment_describe, handle))

    def __repr__(self) -> str:
        return f"<phylonn.Alignment of {len(self)} sequences and {self.sites} sites>"

    @classmethod
    def _from_handle(cls, handle: Pointer) -> Self:
        rows = range(lib.phylonn_alignment_count(handle))
        sequences = (decode(lib.phylonn_alignment_sequence(handle, row)) for row in rows)
        alignment = cls(zip(names_in(handle), sequences, strict=True))
        alignment.alphabet = decode(lib.phylonn_alignment_alphabet(handle))
        return alignment


def names_in(handle: Pointer) -> list[str]:
    """Return the names of a C alignment."""
    rows = range(lib.phylonn_alignment_count(handle))
    return [decode(lib.phylonn_alignment_name(handle, row)) for row in rows]


def residues_of(sequence: Any) -> str:  # noqa: ANN401
    """Return the text of a string, or of Biopython's Seq or SeqRecord."""
    residues = getattr(sequence, "seq", sequence)
    if not isinstance(residues, str) and not hasattr(residues, "reverse_complement"):
        raise TypeError(
            f"a sequence cannot be of type {type(sequence).__name__}; "
            "give a string, or a Seq or SeqRecord of Biopython"
        )
    return str(residues)


def is_character_matrix(given: object) -> bool:
    """Return whether this is a character matrix of DendroPy, without importing that package."""
    return hasattr(given, "taxon_namespace") and hasattr(given, "data_type")


def dendropy_alphabet(matrix: Any) -> str:  # noqa: ANN401
    """Return the alphabet of a character matrix."""
    if matrix.data_type not in {"dna", "rna", "nucleotide", "protein"}:
        raise TypeError(
            f"the matrix holds {matrix.data_type} characters, "
            "but an alignment must hold DNA, RNA or protein"
        )
    return "protein" if matrix.data_type == "protein" else "dna"


def dendropy_residues(row: Any) -> str:  # noqa: ANN401
    """Return the text of a matrix's row. A state without a symbol is an unknown residue."""
    return "".join(state.symbol or "?" for state in row)


def named_sequences(given: Any) -> list[tuple[str, str]]:  # noqa: ANN401
    """Return pairs of names and sequences. A dict would hide a name that is repeated."""
    if is_character_matrix(given):
        return [(str(taxon.label), dendropy_residues(row)) for taxon, row in given.items()]
    if hasattr(given, "items"):
        return [(str(name), residues_of(sequence)) for name, sequence in given.items()]
    if hasattr(given, "coordinates"):  # Bio.Align.Alignment, whose records have lost their gaps
        if all(hasattr(record, "id") for record in given.sequences):
            return [(record.id, given[row]) for row, record in enumerate(given.sequences)]
    elif isinstance(given, Iterable):
        records = list(given)
        if all(hasattr(record, "id") and hasattr(record, "seq") for record in records):
            return [(record.id, residues_of(record)) for record in records]
    raise TypeError(
        f"this {type(given).__name__} is not one alignment of named sequences; "
        "give a path, a dict from names to sequences, or an alignment of Biopython or DendroPy"
    )


def alignment_handle(
    call: Call, given: Sequences, alphabet: str | None = None, **reading: object
) -> Pointer:
    """Return a C alignment, which lives as long as the call."""
    if alphabet is None and isinstance(given, Alignment):
        alphabet = given.alphabet
    if is_character_matrix(given):
        alphabet = alphabet or dendropy_alphabet(given)
    arguments: tuple[object, ...]
    if isinstance(given, io.IOBase) or (isinstance(given, str) and "\n" in given):
        text = given if isinstance(given, str) else given.read()
        data = text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text
        function = lib.phylonn_alignment_parse_with
        arguments = (ffi.from_buffer(data), len(data))
    elif isinstance(given, str | os.PathLike):
        os.stat(os.path.expanduser(given))  # raises the usual error for one that is absent
        function, arguments = lib.phylonn_alignment_read_with, (call.path(given),)
    else:
        pairs = named_sequences(given)
        names = [call.text(name) for name, _ in pairs]
        sequences = [call.text(residues) for _, residues in pairs]
        function = lib.phylonn_alignment_from_sequences_with
        arguments = (len(pairs), names, sequences)
    options = call.options("alignment", alphabet=alphabet, **reading)
    return call.keep(call.make("alignment", function, *arguments, options))


def read_alignment(
    alignment: Sequences,
    alphabet: str | None = None,
    dots: str | None = None,
    **options: Unpack[AlignmentOptions],
) -> Alignment:
    """Read an alignment, and check it.

    Every function that takes an alignment accepts the same forms as this one.

    Args:
        alignment: The path of a file, or its text. The formats are FASTA, PHYLIP, NEXUS, Clustal,
            Stockholm, MEGA and PIR, and a file may be compressed by gzip. It may also be a dict
            from names to sequences, an alignment or a list of records from Biopython, or a
            character matrix from DendroPy.
        alphabet: "protein", "dna" or "rna". By default it is detected from the sequences.
        dots: Whether a dot in a sequence is a "gap", or a "match" with the first sequence. By
            default that is worked out from the file.
        **options: See `AlignmentOptions`.

    Example:
        >>> read_alignment({"cat": "acgu-", "dog": "ACGUU"})["cat"]
        'ACGT-'
    """
    with Call() as call:
        handle = alignment_handle(call, alignment, alphabet, dots=dots, **options)
        return Alignment._from_handle(handle)


def write_alignment(alignment: Sequences, path: Path) -> None:
    """Write an alignment as FASTA. The file is compressed if its name ends in ".gz"."""
    with Call() as call:
        handle, output = alignment_handle(call, alignment), call.to_file(path)
        call.run(lib.phylonn_alignment_write, handle, output)
        call.run(lib.phylonn_output_commit, output)
