"""The errors and warnings of the package.

Most errors are also one of Python's own kinds. For example, `except ValueError` catches an
`ArgumentError`.
"""


class PhylonnError(Exception):
    """The base of every error that comes from the library."""


class ArgumentError(PhylonnError, ValueError):
    """An argument or option is wrong."""


class FormatError(PhylonnError, ValueError):
    """An input is malformed or damaged."""


class FileError(PhylonnError, OSError):
    """A file could not be read or written."""


class LimitError(PhylonnError, RuntimeError):
    """An input or a computation was too large.

    A simulator of your own may raise it to give up on a clade. Other parameters are then drawn.
    """


class DeviceError(PhylonnError, RuntimeError):
    """The device that was chosen for the networks, such as a GPU, is unavailable or has failed."""


class NumericError(PhylonnError, ArithmeticError):
    """A computation could not give a reliable number."""


class RefusedWarning(UserWarning):
    """Some trees got no numbers. The `status` and `note` of their rows say why."""


class RemarkWarning(UserWarning):
    """An input was used, but something in it may be a mistake."""
