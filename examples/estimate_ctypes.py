"""Call the installed library with ctypes alone: estimate_ctypes.py TREE SPECIES"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_double, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path

lib = ctypes.CDLL("libphylonn.so.1")
lib.phylonn_last_error.restype = lib.phylonn_table_text.restype = c_char_p
lib.phylonn_table_rows.restype = lib.phylonn_table_find.restype = c_int64
lib.phylonn_table_real.restype = c_double


class Options(ctypes.Structure):
    """The first fields of phylonn_estimate_options. Those left out keep their defaults."""

    _fields_ = (
        ("size", c_uint64),
        ("model", c_char_p),
        ("prior", c_char_p),
        ("architecture", c_char_p),
        ("method", c_char_p),
        ("network", c_void_p),
        ("level", c_double),
        ("tolerance", c_double),
        ("species", c_int64),
    )


def main(path: str, species: str) -> None:
    """Print the estimates for the first tree in a file."""
    options = Options()
    lib.phylonn_estimate_options_init(byref(options), c_size_t(ctypes.sizeof(options)))
    options.model, options.species = b"ddd", int(species)
    text = Path(path).read_bytes()
    ctx, tree, rows = c_void_p(), c_void_p(), c_void_p()
    try:
        if (
            lib.phylonn_context_create(None, byref(ctx))
            or lib.phylonn_tree_parse(ctx, text, byref(tree))
            or lib.phylonn_estimate(ctx, byref(tree), c_int64(1), byref(options), byref(rows))
        ):
            sys.exit(lib.phylonn_last_error(ctx).decode())
        names = c_int64(lib.phylonn_table_find(rows, b"parameter"))
        values = c_int64(lib.phylonn_table_find(rows, b"estimate"))
        for row in map(c_int64, range(lib.phylonn_table_rows(rows))):
            name = lib.phylonn_table_text(rows, row, names).decode()
            print(f"{name} {lib.phylonn_table_real(rows, row, values):.4g}")
    finally:
        lib.phylonn_table_free(rows)
        lib.phylonn_tree_free(tree)
        lib.phylonn_context_free(ctx)


if __name__ == "__main__":
    main(*sys.argv[1:])
