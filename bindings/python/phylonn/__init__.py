"""Speciation and extinction from dated trees, by neural networks and exact likelihoods.

Start with `estimate`, or from an alignment with `infer`. Rates are per lineage and per unit of
branch length.
"""

from . import _options
from ._call import Progress
from ._library import decode, lib
from ._options import *  # noqa: F403
from .alignment import Alignment, read_alignment, write_alignment
from .analysis import Estimates, check, devices, estimate, evaluate, loglik, read_trees, stats
from .comparison import Report, compare, report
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
from .reproduction import reproduce
from .resampling import Bootstrap, RatioTest, bootstrap, lrtest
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
    "Consensus",
    "Dating",
    "DeviceError",
    "Distances",
    "Estimates",
    "Estimator",
    "Evolution",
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
    "SequenceNetwork",
    "Simulation",
    "Table",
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
    "read_alignment",
    "read_dataset",
    "read_trees",
    "report",
    "reproduce",
    "simulate",
    "stats",
    "train",
    "train_sequences",
    "tree_distances",
    "write_alignment",
    "write_dataset",
    "write_distances",
]
__all__ += _options.__all__
