"""Turn the public headers into cffi's declarations: declare.py HEADERS OUTPUT"""

import re
import sys
from pathlib import Path

import cffi

# Each of these declares types that later headers use.
FIRST = ["base.h", "table.h", "callbacks.h", "options.h"]
NOT_C = r"^#.*$|PHYLONN_API|PHYLONN_(BEGIN|END)_DECLARATIONS"


def main(folder: str, output: str) -> None:
    """Write a module that loads the declarations without parsing them again."""
    names = FIRST + sorted({path.name for path in Path(folder).glob("*.h")} - set(FIRST))
    text = "\n".join(Path(folder, name).read_text(encoding="utf-8") for name in names)
    builder = cffi.FFI()
    builder.cdef(re.sub(NOT_C, "", text, flags=re.MULTILINE))
    builder.set_source("phylonn._ffi", None)
    builder.emit_python_code(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
