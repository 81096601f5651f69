#!/usr/bin/env python3
"""Phyloformer's published formulas in PyTorch: torch_phyloformer.py WEIGHTS FASTA

It prints the CPU seconds of one pass on one thread, without start-up, and then the distances above
the diagonal. This is our own code, not the authors' program.
"""

import sys
import time
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

SYMBOLS = "ARNDCQEGHILKMFPSTWYVX-"
HEADS, DEPTH = 4, 6
Weights = dict[str, Tensor]


def linear(weights: Weights, layer: str, x: Tensor) -> Tensor:
    """Apply a linear layer, or a convolution over one position."""
    return functional.linear(x, weights[layer + ".weight"].flatten(1), weights[layer + ".bias"])


def norm(weights: Weights, layer: str, x: Tensor) -> Tensor:
    """Apply a layer norm."""
    weight, bias = weights[layer + ".weight"], weights[layer + ".bias"]
    return functional.layer_norm(x, weight.shape, weight, bias)


def attend(weights: Weights, layer: str, state: Tensor, axis: int) -> Tensor:
    """Give the attention along one axis of pairs x sites x channels, unpooled."""
    x = norm(weights, layer + "_norm", state)
    q, k = (functional.elu(linear(weights, f"{layer}_attention.{n}_proj", x)) + 1 for n in "qk")
    v = linear(weights, layer + "_attention.v_proj", x).unflatten(2, (HEADS, -1))
    pooled = ((k / k.sum(axis, keepdim=True)).unsqueeze(3) * v).sum(axis, keepdim=True)
    mixed = (q / q.mean(axis, keepdim=True)).unsqueeze(3) * pooled
    return linear(weights, layer + "_attention.out_proj", mixed.flatten(2))


def distances(weights: Weights, sequences: list[str]) -> Tensor:
    """Give a distance for each pair."""
    codes = torch.tensor([[SYMBOLS.index(residue) for residue in row] for row in sequences])
    embedded = linear(weights, "model.embedding_block.0", torch.eye(len(SYMBOLS))).relu()[codes]
    first, second = torch.triu_indices(len(sequences), len(sequences), 1)
    state = embedded[first] + embedded[second]
    for block in (f"model.attention_blocks.{index}." for index in range(DEPTH)):
        state += attend(weights, block + "row", state, 1)
        state += attend(weights, block + "col", state, 0)
        wide = linear(weights, block + "ffn.0", norm(weights, block + "ffn_norm", state))
        state += linear(weights, block + "ffn.3", functional.gelu(wide))
        del wide
    return functional.softplus(linear(weights, "model.pwFNN.0", state)).mean((1, 2))


def main(weight_file: str, fasta: str) -> None:
    """Time one pass."""
    torch.set_num_threads(1)
    weights = load_file(weight_file)
    records = Path(fasta).read_text(encoding="utf-8").split(">")[1:]
    start = time.process_time()
    with torch.inference_mode():
        found = distances(weights, ["".join(record.splitlines()[1:]) for record in records])
    print(time.process_time() - start, *found.tolist())


if __name__ == "__main__":
    main(*sys.argv[1:])
