"""Words the help of an option for each interface, and lays out text and code."""

import re
import textwrap
from collections.abc import Callable, Sequence

from description import Description, Option

WIDTH = 100
GLUE = "\0"  # Stands for a space at which wrapped() must not break a line.
UNBOUNDED = 1e12  # An end of a range that is this large only guards against overflow.


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """Return "a, b and c"."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else words[0]


def wrapped(text: str, first: str, later: str, width: int = WIDTH) -> list[str]:
    """Return the lines of a paragraph, which start with `first` and then with `later`."""
    lines = textwrap.wrap(
        text,
        width,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace(GLUE, " ") for line in lines]


def call(start: str, arguments: list[str], end: str, width: int = WIDTH) -> str:
    """Return a call or a declaration, in lines that break only between its arguments."""
    pieces = [f"{argument}," for argument in arguments[:-1]] + [arguments[-1] + end]
    text = " ".join(piece.replace(" ", GLUE) for piece in pieces)
    return "\n".join(wrapped(text, start, " " * len(start), width))


def initialised(declaration: str, items: list[str]) -> str:
    """Return a definition in C, with its items below it if they do not fit beside it."""
    line = f"{declaration} = {{{', '.join(items)}}};"
    return line if len(line) <= WIDTH else f"{declaration} = {{\n" + call("    ", items, "};")


def literal(value: object) -> str:
    """Return a number or a word as C, R and Python all write it."""
    if isinstance(value, float):
        digits = f"{value:g}" if float(f"{value:g}") == value else repr(value)
        return re.sub(r"e\+?(-?)0*", r"e\1", digits)
    return f'"{value}"' if isinstance(value, str) else str(value)


def in_prose(value: object) -> str:
    """Return a number or a word as a sentence has it."""
    is_whole = isinstance(value, int | float) and float(value).is_integer()
    return f"{value:,.0f}" if is_whole else literal(value)


def spelling(option: Option) -> str:
    """Return what a user of the option's interface types."""
    return "--" + option.name.replace("_", "-") if option.interface == "command" else option.name


def range_sentence(option: Option) -> str:
    """Say which values the library accepts, unless that is obvious or the help has said it."""
    if option.choices and not all(f'"{choice}"' in option.help for choice in option.choices):
        return f"The choices are {listed([literal(choice) for choice in option.choices])}."
    if not option.range:
        return ""
    low, high = option.range
    if high < UNBOUNDED:
        zero = "0, or " if option.allows_zero else ""
        return f"The value can be {zero}from {in_prose(low)} to {in_prose(high)}."
    return f"The value must be at least {in_prose(low)}." if low > 1 / UNBOUNDED else ""


def default_sentence(option: Option) -> str:
    """Say what holds if the option is not given, where one value says that."""
    is_c = option.interface == "c"
    if option.required:
        return "This option is required."
    if is_c and option.sentinel is not None:
        return f"The field starts as {option.sentinel}, which leaves it unset."
    if is_c and option.assumed is not None:
        unset = "NULL" if isinstance(option.assumed, str) else "0"
        return f"{unset} stands for {in_prose(option.assumed)}."
    if option.shown_default in (None, []):
        return ""
    return f"The default is {in_prose(option.shown_default)}."


def help_of(description: Description, option: Option, siblings: Sequence[Option] = ()) -> str:
    """Return all the help of an option, as one paragraph.

    Args:
        description: The description that the option is from.
        option: The option, as one interface has it.
        siblings: The options beside it. The help calls them as that interface does.
    """
    names = {sibling.key: spelling(sibling) for sibling in siblings}

    def fill(match: re.Match[str]) -> str:
        if match[1] != "models":
            return in_prose(description.table_of(match[1])["default"])
        if option.interface == "c":  # A header outlives the library that it came with.
            return "the built-in models"
        return listed([literal(model) for model in description.models])

    text = re.sub(r"\{([\w.]+)\}", fill, f"{option.help} {option.more}")
    text = re.sub(r"`(\w+)`", lambda match: f"`{names.get(match[1], match[1])}`", text)
    form = (option.form or option.traits.form).get(option.interface)
    example = f"Write the value in the form {as_code(form, option)}." if form else ""
    return " ".join(f"{text} {example} {range_sentence(option)} {default_sentence(option)}".split())


def as_code(form: str, option: Option) -> str:
    """Mark the examples of R as code. The other interfaces show theirs as they are."""
    if option.interface != "r":
        return form
    return " or ".join(f"`{example}`" for example in form.split(" or "))


def with_markup(text: str, code: Callable[[str], str]) -> str:
    """Apply `code` to each span in backticks, and to each word in double quotes."""
    return re.sub(r'`([^`]+)`|("[^"]+")', lambda match: code(match[1] or match[2]), text)
