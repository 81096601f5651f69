# The build makes _ffi.py from the C headers.
from typing import Any

ffi: Any
