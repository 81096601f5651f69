"""Speciation and extinction from dated trees, by neural networks and exact likelihoods.

Start with `estimate`, or from an alignment with `infer`. Rates are per lineage and per unit of
branch length.
"""

from ._call import Progress, Running
from ._library import decode, lib
from .alignment import Alignment, read_alignment, write_alignment
from .analysis import (
    CladeOptions,
    EstimateOptions,
    Estimates,
    LikelihoodOptions,
    check,
    devices,
    estimate,
    evaluate,
    loglik,
    read_trees,
    stats,
)
from .comparison import CompareOptions, Report, compare, report
from .dataset import DatasetOptions, describe_dataset, read_dataset, write_dataset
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
from .evolution import Evolution, EvolveOptions, evolve
from .inference import (
    DistanceOptions,
    Distances,
    Inference,
    NetworkOptions,
    distances,
    infer,
    log_probability,
    write_distances,
)
from .reproduction import reproduce
from .resampling import Bootstrap, bootstrap, lrtest
from .selection import Selection, SelectOptions
from .sequence_network import SequenceNetwork, TrainSequencesOptions, train_sequences
from .simulation import Model, PriorOptions, SimulateOptions, Simulation, simulate
from .splits import Consensus, consensus_tree, tree_distances
from .table import Table
from .training import TrainOptions, TruthOptions, train
from .tree import Tree

__version__ = decode(lib.phylonn_version())
del decode, lib

__all__ = [
    "Alignment",
    "ArgumentError",
    "Bootstrap",
    "CladeOptions",
    "CompareOptions",
    "Consensus",
    "DatasetOptions",
    "Dating",
    "DeviceError",
    "DistanceOptions",
    "Distances",
    "EstimateOptions",
    "Estimates",
    "Estimator",
    "Evolution",
    "EvolveOptions",
    "FileError",
    "FormatError",
    "Inference",
    "LikelihoodOptions",
    "LimitError",
    "Model",
    "NetworkOptions",
    "NumericError",
    "PhylonnError",
    "PriorOptions",
    "Progress",
    "RefusedWarning",
    "RemarkWarning",
    "Report",
    "Running",
    "SelectOptions",
    "Selection",
    "SequenceNetwork",
    "SimulateOptions",
    "Simulation",
    "Table",
    "TrainOptions",
    "TrainSequencesOptions",
    "Tree",
    "TruthOptions",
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
