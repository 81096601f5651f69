"""One call into the library, with its context, the memory that it borrows, and its errors.

cffi releases the interpreter lock during each C call, and takes it again for a callback.
"""

import operator
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Self

from . import errors
from ._library import Pointer, decode, encode, ffi, lib
from ._options import CONVERTERS, Running, Selection

SECONDS_BETWEEN_POLLS = 0.1
ERRORS: dict[int, type[Exception]] = {
    lib.PHYLONN_ERR_ARGUMENT: errors.ArgumentError,
    lib.PHYLONN_ERR_MEMORY: MemoryError,
    lib.PHYLONN_ERR_IO: errors.FileError,
    lib.PHYLONN_ERR_FORMAT: errors.FormatError,
    lib.PHYLONN_ERR_LIMIT: errors.LimitError,
    lib.PHYLONN_ERR_DEVICE: errors.DeviceError,
    lib.PHYLONN_ERR_NUMERIC: errors.NumericError,
}


@dataclass(frozen=True)
class Progress:
    """How far a long call has come.

    Attributes:
        stage: A word for what the call is doing.
        done: The number of steps of this stage that are done.
        total: The number of steps in this stage, or 0 if that is unknown.
        epoch: In training, the number of passes through the data. Otherwise it is 0.
        training_loss: In training, how wrong the network is on the data that it learns from.
        validation_loss: In training, how wrong the network is on data that it does not learn from.
    """

    stage: str
    done: int
    total: int
    epoch: int
    training_loss: float
    validation_loss: float


class Active(threading.local):
    """The calls that this thread is in. A user's simulator may start one call inside another."""

    def __init__(self) -> None:
        self.calls: list[Call] = []


active = Active()
# A context keeps the bundled networks that it has opened, so contexts are used again.
idle_contexts: list[Pointer] = []


def keep_exception(_kind: type, error: BaseException, _traceback: TracebackType | None) -> None:
    """Hold an exception from a callback, such as Ctrl-C, until the library has returned."""
    active.calls[-1].raised = error


def callback(signature: str) -> Callable[[Callable[..., int]], Pointer]:
    """Make a C callback that cancels the call if it raises."""
    return lambda function: ffi.callback(
        signature, function, error=lib.PHYLONN_ERR_CANCELLED, onerror=keep_exception
    )


@callback("phylonn_progress_callback")
def poll(_user: Pointer, progress: Pointer) -> int:
    """Let signal handlers run, and pass the progress on."""
    report = active.calls[-1].report
    if report:
        numbers = (progress.done, progress.total, progress.epoch)
        losses = (progress.training_loss, progress.validation_loss)
        report(Progress(decode(progress.stage) if progress.stage else "", *numbers, *losses))
    return 0


def keep_remark(_user: Pointer, remark: Pointer) -> None:
    """Hold a remark until the library has returned, since a warning may be set to raise."""
    active.calls[-1].remarks.append(decode(remark))


remark_callback = ffi.callback("phylonn_remark_callback", keep_remark, onerror=keep_exception)


def warn_of_remark(remark: str) -> None:
    """Warn, in the name of the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(remark, errors.RemarkWarning, stacklevel=level)


@callback("phylonn_write_callback")
def write_to_memory(user: Pointer, data: Pointer, count: int) -> int:
    """Add to a bytearray."""
    ffi.from_handle(user).extend(ffi.buffer(data, count))
    return 0


class ProgressLine:
    """A line on standard error, for a call that has taken over a second."""

    def __init__(self) -> None:
        self.started = time.monotonic()
        self.width = 0

    def __call__(self, progress: Progress) -> None:
        if time.monotonic() - self.started < 1:
            return
        line = progress.stage
        if progress.total:
            line += f" {min(progress.done / progress.total, 1):.0%}"
        if progress.epoch:
            line += f", epoch {progress.epoch}: validation loss {progress.validation_loss:.4f}"
        self.show(line)

    def show(self, line: str) -> None:
        """Write over the last line."""
        if line or self.width:
            print(line.ljust(self.width), end="\r", file=sys.stderr, flush=True)
        self.width = len(line)


def new_context() -> Pointer:
    """Return a context that reports its progress to `poll`, so that Ctrl-C can stop it."""
    out = ffi.new("phylonn_context **")
    if lib.phylonn_context_create(ffi.NULL, out):
        raise MemoryError
    lib.phylonn_context_set_progress(out[0], poll, ffi.NULL)
    lib.phylonn_context_set_remarks(out[0], remark_callback, ffi.NULL)
    lib.phylonn_context_set_progress_interval(out[0], SECONDS_BETWEEN_POLLS)
    return ffi.gc(out[0], lib.phylonn_context_free)


class Call:
    """One call into the library, for a `with` block. What it keeps lives until the block ends."""

    def __init__(
        self,
        threads: int | None = None,
        device: str | None = None,
        progress: bool | Callable[[Progress], object] | None = None,
    ) -> None:
        if progress is None:
            progress = not active.calls and bool(sys.stderr) and sys.stderr.isatty()
        self.report = progress if callable(progress) else ProgressLine() if progress else None
        self.raised: BaseException | None = None
        self.remarks: list[str] = []
        self.borrowed: list[object] = []
        self.outputs: list[Pointer] = []
        try:
            self.ctx = idle_contexts.pop()
        except IndexError:
            self.ctx = new_context()
        lib.phylonn_context_protect_inputs(self.ctx)
        self.run(lib.phylonn_context_set_threads, operator.index(0 if threads is None else threads))
        self.run(lib.phylonn_context_set_device, encode("auto" if device is None else device))

    def __enter__(self) -> Self:
        active.calls.append(self)
        return self

    def __exit__(self, *_error: object) -> None:
        active.calls.pop()
        for output in self.outputs:  # now, so that no temporary file waits for the collector
            ffi.release(output)
        if isinstance(self.report, ProgressLine):
            self.report.show("")
        idle_contexts.append(self.ctx)

    def run(self, function: Callable[..., int], *arguments: object) -> None:
        """Call a function that takes the context first, and raise its failure."""
        status = function(self.ctx, *arguments)
        raised, self.raised = self.raised, None
        if raised:
            raise raised
        while self.remarks:
            warn_of_remark(self.remarks.pop(0))
        if status:
            raise ERRORS.get(status, errors.PhylonnError)(decode(lib.phylonn_last_error(self.ctx)))

    def make(self, kind: str, function: Callable[..., int], *arguments: object) -> Pointer:
        """Run a function that makes a handle. The handle is freed with the object returned."""
        out = ffi.new(f"phylonn_{kind} **")
        try:
            self.run(function, *arguments, out)
        finally:
            handle = ffi.gc(out[0], getattr(lib, f"phylonn_{kind}_free"))
        return handle

    def keep(self, thing: Any) -> Pointer:  # noqa: ANN401
        """Return the thing, and keep it alive as long as this call."""
        self.borrowed.append(thing)
        return thing

    def text(self, text: str | None) -> Pointer:
        """Return a C string, or NULL."""
        return ffi.NULL if text is None else self.keep(encode(text))

    def path(self, path: str | os.PathLike[str]) -> Pointer:
        """Return a file's name as a C string."""
        return self.text(os.path.expanduser(path))

    def options(self, kind: str, /, **fields: object) -> Pointer:
        """Return a struct of options with these fields. A field that is None keeps its default."""
        options = self.keep(ffi.new(f"phylonn_{kind}_options *"))
        getattr(lib, f"phylonn_{kind}_options_init")(options, ffi.sizeof(options[0]))
        types = {name: field.type.cname for name, field in ffi.typeof(options[0]).fields}
        for name, value in fields.items():
            field, convert = CONVERTERS.get(kind, {}).get(name, (name, None))
            if field not in types or field == "size":
                raise TypeError(f"unexpected keyword argument '{name}'")
            converted = value if value is None or convert is None else convert(value)
            if converted is None:
                continue
            try:
                setattr(options, field, self.field(types[field], converted))
            except (TypeError, OverflowError) as error:
                raise TypeError(f"the option {name} cannot be {value!r}") from error
        return options

    def field(self, kind: str, value: Any) -> object:  # noqa: ANN401
        """Return a value as a field of that C type takes it."""
        if kind == "char *":
            return self.text(value if isinstance(value, str) else ",".join(value))
        return operator.index(value) if kind.endswith("int64_t") else self.keep(value)

    def to_file(self, path: str | os.PathLike[str]) -> Pointer:
        """Return an output that replaces the file once it is committed."""
        self.outputs.append(self.make("output", lib.phylonn_output_open, self.path(path)))
        return self.outputs[-1]

    def to_memory(self, write: Callable[[Pointer], object]) -> bytes:
        """Return what `write` sends to an output."""
        data = bytearray()
        user = self.keep(ffi.new_handle(data))
        output = self.make("output", lib.phylonn_output_open_callback, write_to_memory, user)
        write(output)
        self.run(lib.phylonn_output_commit, output)
        return bytes(data)


def take_fields(kind: str, keywords: dict[str, Any]) -> dict[str, Any]:
    """Take the keywords that belong to one struct of options out of a function's others."""
    fields = [name for name, _ in ffi.typeof(f"phylonn_{kind}_options").fields]
    return take_keywords([*fields, *CONVERTERS.get(kind, {})], keywords)


def take_keywords(names: Iterable[str], keywords: dict[str, Any]) -> dict[str, Any]:
    """Take the keywords with these names out of a function's others."""
    return {name: keywords.pop(name) for name in names if name in keywords}


def split_running(keywords: dict[str, Any]) -> Call:
    """Take the keywords of `Running` out of a function's others, and give their call."""
    return Call(**take_keywords(Running.__annotations__, keywords))


def split_selection(keywords: dict[str, Any]) -> dict[str, Any]:
    """Take the keywords of `Selection` out of a function's others."""
    return take_keywords(Selection.__annotations__, keywords)
