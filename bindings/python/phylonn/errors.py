"""What the package raises. Each error is also the built-in kind that Python would use."""


class PhylonnError(Exception):
    """The base of every error that comes from the library."""


class ArgumentError(PhylonnError, ValueError):
    """An argument or option is wrong."""


class FormatError(PhylonnError, ValueError):
    """An input is malformed or damaged."""


class FileError(PhylonnError, OSError):
    """A file could not be read or written."""


class LimitError(PhylonnError, RuntimeError):
    """A limit of size or work was passed. A simulator raises it to have other parameters drawn."""


class DeviceError(PhylonnError, RuntimeError):
    """The device is unavailable, or failed."""


class NumericError(PhylonnError, ArithmeticError):
    """A computation diverged."""


class RefusedWarning(UserWarning):
    """Some trees got no numbers. The `status` and `note` of their rows say why."""


class RemarkWarning(UserWarning):
    """An input was used, but something in it deserves a look."""
