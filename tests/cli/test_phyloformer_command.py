"""`import phyloformer` on made-up weights, against the published formulas in plain Python."""

import itertools
import json
import math
import random
import struct
import unittest
from pathlib import Path

from command_case import CommandCase

SYMBOLS = "ARNDCQEGHILKMFPSTWYVX-"
SEQUENCES = {"a": "MKV-EL", "b": "MRVXEL", "c": "MKIWDL", "d": "MPIWDL"}
WIDTH, HEADS, DEPTH = 8, 2, 2
BLOCKS = "model.attention_blocks."


def made_up_tensors():
    """Map each name to a shape and values."""
    shapes = {"model.embedding_block.0": [WIDTH, 22, 1, 1], "model.pwFNN.0": [1, WIDTH, 1, 1]}
    for block in (f"{BLOCKS}{index}." for index in range(DEPTH)):
        shapes |= {f"{block}{step}_norm": [WIDTH] for step in ("row", "col", "ffn")}
        shapes[block + "ffn.0"] = [4 * WIDTH, WIDTH, 1, 1]
        shapes[block + "ffn.3"] = [WIDTH, 4 * WIDTH, 1, 1]
        for axis, part in itertools.product(("row", "col"), ("q", "k", "v", "out")):
            shapes[f"{block}{axis}_attention.{part}_proj"] = [
                HEADS if part in "qk" else WIDTH,
                WIDTH,
            ]
    draw = random.Random(1).uniform
    return {
        f"{layer}.{part}": (own, [draw(-0.7, 0.7) for _ in range(math.prod(own))])
        for layer, shape in shapes.items()
        for part, own in (("weight", shape), ("bias", shape[:1]))
    }


def safetensors(tensors, **metadata):
    header, data = {"__metadata__": metadata}, b""
    for name, (shape, values) in tensors.items():
        offsets = [len(data), len(data) + 4 * len(values)]
        header[name] = {"dtype": "F32", "shape": shape, "data_offsets": offsets}
        data += struct.pack(f"<{len(values)}f", *values)
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def added(one, other):
    return [a + b for a, b in zip(one, other, strict=True)]


class PlainPhyloformer:
    def __init__(self, tensors):
        self.values = {name: values for name, (_, values) in tensors.items()}

    def linear(self, layer, x):
        weight = self.values[layer + ".weight"]
        return [
            bias + sum(weight[row * len(x) + i] * value for i, value in enumerate(x))
            for row, bias in enumerate(self.values[layer + ".bias"])
        ]

    def norm(self, layer, x):
        mean = sum(x) / WIDTH
        deviation = math.sqrt(sum((value - mean) ** 2 for value in x) / WIDTH + 1e-5)
        weight, bias = self.values[layer + ".weight"], self.values[layer + ".bias"]
        return [weight[i] * (x[i] - mean) / deviation + bias[i] for i in range(WIDTH)]

    def attend(self, axis, group):
        xs = [self.norm(axis + "_norm", token) for token in group]
        q, k, v = ([self.linear(f"{axis}_attention.{n}_proj", x) for x in xs] for n in "qkv")
        q, k = ([[z + 1 if z > 0 else math.exp(z) for z in row] for row in raw] for raw in (q, k))
        mixed = [[] for _ in group]
        for channel in range(WIDTH):
            head = channel * HEADS // WIDTH
            pooled = sum(key[head] * value[channel] for key, value in zip(k, v, strict=True))
            pooled /= sum(key[head] for key in k) * sum(query[head] for query in q) / len(q)
            for query, row in zip(q, mixed, strict=True):
                row.append(query[head] * pooled)
        gains = [self.linear(axis + "_attention.out_proj", row) for row in mixed]
        return list(map(added, group, gains))

    def feed(self, block, token):
        wide = self.linear(block + "ffn.0", self.norm(block + "ffn_norm", token))
        wide = [z * (1 + math.erf(z / math.sqrt(2))) / 2 for z in wide]
        return added(token, self.linear(block + "ffn.3", wide))

    def embed(self, residue):
        inputs = [float(symbol == residue) for symbol in SYMBOLS]
        return [max(z, 0) for z in self.linear("model.embedding_block.0", inputs)]

    def distances(self, sequences):
        embedded = [list(map(self.embed, sequence)) for sequence in sequences]
        state = [list(map(added, *pair)) for pair in itertools.combinations(embedded, 2)]
        for block in (f"{BLOCKS}{index}." for index in range(DEPTH)):
            rows = [self.attend(block + "row", row) for row in state]
            columns = [self.attend(block + "col", column) for column in zip(*rows, strict=True)]
            state = [[self.feed(block, x) for x in row] for row in zip(*columns, strict=True)]
        outputs = [[self.linear("model.pwFNN.0", x)[0] for x in row] for row in state]
        return [sum(math.log1p(math.exp(z)) for z in row) / len(row) for row in outputs]


class ImportTest(CommandCase):
    def test_imported_weights_follow_the_formulas_and_give_a_tree(self):
        tensors = made_up_tensors()
        unused = {"model.seq2pair": ([1, 2], [1, 1])}
        Path("pf").write_bytes(safetensors(tensors | unused, credit="Nobody"))
        Path("in.fa").write_text("".join(f">{name}\n{row}\n" for name, row in SEQUENCES.items()))
        self.assertIn("Nobody", self.run_command("import phyloformer pf -o net").stdout)
        lines = self.run_command("distances in.fa --network net").stdout.splitlines()[1:]
        got = [float(word) for i, line in enumerate(lines) for word in line.split()[i + 2 :]]
        for ours, want in zip(
            got, PlainPhyloformer(tensors).distances(SEQUENCES.values()), strict=True
        ):
            self.assertAlmostEqual(ours, want, delta=1e-5)
        self.assertEqual(self.run_command("infer in.fa --network net").stdout.count(","), 3)
        self.assertIn("no import", self.run_command("import phyloformer net -o again", 1).stderr)
        self.assertIn("import", self.run_command("distances in.fa --network pf", 1).stderr)

    def test_a_damaged_or_wrong_file_is_refused_by_name(self):
        good = made_up_tensors()
        name = BLOCKS + "1.ffn.0.weight"
        shape, values = good[name]
        cases = [
            (b"PK\3\4 a checkpoint of PyTorch", "not a weight file"),
            (safetensors(good)[:-1], "cut short"),
            (safetensors(good).replace(b"{", b"[", 1), "header is damaged"),
            (safetensors({"lstm.weight": ([1], [0])}), "not the weights of Phyloformer"),
            (safetensors({key: good[key] for key in good if key != name}), name),
            (safetensors(good | {name: ([WIDTH, 4 * WIDTH, 1, 1], values)}), name),
            (
                safetensors(good | {name: (shape, [math.nan, *values[1:]])}),
                name + " holds values that are not finite",
            ),
            (
                safetensors(good | {"model.extra": ([1], [0])}),
                "tensor model.extra, which is not part",
            ),
            (safetensors(good | {"model.embedding_block.0.weight": ([1 << 40], [0])}), "width"),
            (safetensors(good).replace(b"F32", b"F16"), "no F32 tensor"),
            (safetensors(good, nb_blocks="3"), BLOCKS + "2."),
            (safetensors(good, nb_blocks="1e30"), "depth"),
            (safetensors(good, alphabet="ACGT"), "alphabet ACGT"),
        ]
        for content, words in cases:
            with self.subTest(words):
                Path("bad").write_bytes(content)
                message = self.run_command("import phyloformer bad -o net", 1).stderr
                self.assertIn("bad: ", message)
                self.assertIn(words, message)
                self.assertFalse(Path("net").exists())

    def test_wrong_usage(self):
        for line in ("phyloformer pf", "phyloformer a b -o net", "phyloformer a -o b --model bd"):
            self.assertIn("one file", self.run_command("import " + line, 2).stderr)


if __name__ == "__main__":
    unittest.main()
