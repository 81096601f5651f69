"""The C library that travels inside the package."""

from pathlib import Path
from typing import Any, TypeAlias

from ._ffi import ffi

__all__ = ["FOLDER", "Pointer", "decode", "encode", "ffi", "lib"]

Pointer: TypeAlias = Any
FOLDER = Path(__file__).parent

try:
    lib = ffi.dlopen(str(FOLDER / "libphylonn.so"))
except OSError as error:
    raise ImportError(
        f"{error}\nphylonn needs NLopt, Jansson and zlib. On Debian or Ubuntu, run: "
        "sudo apt install libnlopt0 libjansson4 zlib1g"
    ) from error


def encode(text: str) -> Pointer:
    """Return a C string, which lives as long as the object returned."""
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError("text cannot hold a null character")
    return ffi.new("char[]", text.encode("utf-8", "surrogateescape"))


def decode(pointer: Pointer) -> str:
    """Return the text of a C string."""
    return str(ffi.string(pointer), "utf-8", "surrogateescape")
