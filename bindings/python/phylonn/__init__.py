"""Estimate speciation and extinction from dated trees, and infer trees from alignments.

If you have a dated tree, start with `estimate`. If you have an alignment, start with `infer`. Rates
are per lineage and per unit of branch length, so a tree in millions of years gives rates per
million years.
"""

from . import _options
from ._call import Progress
from ._library import decode, lib
from ._options import *  # noqa: F403
from .alignment import Alignment, read_alignment, write_alignment
from .analysis import Estimates, check, devices, estimate, evaluate, loglik, read_trees, stats
from .comparison import Comparison, Report, compare, report
from .dataset import describe_dataset, read_dataset, write_dataset
from .dating import Dating, date_trees
from .errors import (
    ArgumentError,
    DeviceError,
    FileError,
    FormatError,
    LimitError,
    NumericError,
    PhylonnError,
    RefusedWarning,
    RemarkWarning,
)
from .estimator import Estimator
from .evolution import Evolution, evolve
from .inference import Distances, Inference, distances, infer, log_probability, write_distances
from .lineages import Shifts, Traits, shifts, traits
from .plotting import Figure, plot
from .reproduction import reproduce
from .resampling import Bootstrap, RatioTest, bootstrap, lrtest
from .result import Result
from .sequence_network import SequenceNetwork, train_sequences
from .simulation import Simulation, simulate
from .splits import Consensus, consensus_tree, tree_distances
from .table import Table
from .training import train
from .tree import Tree

__version__ = decode(lib.phylonn_version())
del decode, lib

__all__ = [
    "Alignment",
    "ArgumentError",
    "Bootstrap",
    "Comparison",
    "Consensus",
    "Dating",
    "DeviceError",
    "Distances",
    "Estimates",
    "Estimator",
    "Evolution",
    "Figure",
    "FileError",
    "FormatError",
    "Inference",
    "LimitError",
    "NumericError",
    "PhylonnError",
    "Progress",
    "RatioTest",
    "RefusedWarning",
    "RemarkWarning",
    "Report",
    "Result",
    "SequenceNetwork",
    "Shifts",
    "Simulation",
    "Table",
    "Traits",
    "Tree",
    "bootstrap",
    "check",
    "compare",
    "consensus_tree",
    "date_trees",
    "describe_dataset",
    "devices",
    "distances",
    "estimate",
    "evaluate",
    "evolve",
    "infer",
    "log_probability",
    "loglik",
    "lrtest",
    "plot",
    "read_alignment",
    "read_dataset",
    "read_trees",
    "report",
    "reproduce",
    "shifts",
    "simulate",
    "stats",
    "train",
    "train_sequences",
    "traits",
    "tree_distances",
    "write_alignment",
    "write_dataset",
    "write_distances",
]
__all__ += _options.__all__
