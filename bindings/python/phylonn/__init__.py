"""Speciation and extinction from dated trees, by neural networks and exact likelihoods.

Start with `estimate`. Rates are per lineage and per unit of branch length.
"""

from ._call import Progress, Running
from ._library import decode, lib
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
from .errors import (
    ArgumentError,
    DeviceError,
    FileError,
    FormatError,
    LimitError,
    NumericError,
    PhylonnError,
    RefusedWarning,
)
from .estimator import Estimator
from .reproduction import reproduce
from .resampling import Bootstrap, bootstrap, lrtest
from .selection import Selection, SelectOptions
from .simulation import Model, PriorOptions, SimulateOptions, Simulation, simulate
from .table import Table
from .training import TrainOptions, TruthOptions, train
from .tree import Tree

__version__ = decode(lib.phylonn_version())
del decode, lib

__all__ = [
    "ArgumentError",
    "Bootstrap",
    "CladeOptions",
    "CompareOptions",
    "DatasetOptions",
    "DeviceError",
    "EstimateOptions",
    "Estimates",
    "Estimator",
    "FileError",
    "FormatError",
    "LikelihoodOptions",
    "LimitError",
    "Model",
    "NumericError",
    "PhylonnError",
    "PriorOptions",
    "Progress",
    "RefusedWarning",
    "Report",
    "Running",
    "SelectOptions",
    "Selection",
    "SimulateOptions",
    "Simulation",
    "Table",
    "TrainOptions",
    "Tree",
    "TruthOptions",
    "bootstrap",
    "check",
    "compare",
    "describe_dataset",
    "devices",
    "estimate",
    "evaluate",
    "loglik",
    "lrtest",
    "read_dataset",
    "read_trees",
    "report",
    "reproduce",
    "simulate",
    "stats",
    "train",
    "write_dataset",
]
