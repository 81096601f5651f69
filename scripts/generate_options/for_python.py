"""Writes the typed keywords of Python, with their help."""

from description import NOTICE, Description, Option, Taker
from wording import help_of, listed, literal, wrapped

MODULE = '''\
# {notice}
"""The keywords that each function takes. A keyword that is None keeps its default."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict

from . import _settings
from ._settings import {aliases}

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike

    from ._call import Progress
    from ._inputs import Columns, Path, Trees
    from .estimator import Estimator
    from .sequence_network import SequenceNetwork

__all__ = [
{names}
]

# For each struct of the library, the keywords that are not passed as they are: the field that each
# one sets, and the function that converts its value.
CONVERTERS: dict[str, dict[str, tuple[str, Callable[[Any], object]]]] = {{
{converters}
}}


{classes}
'''


def bases_of(description: Description, keywords: Taker) -> list[Taker]:
    """Return all the classes whose keywords a class has too, the nearest first."""
    classes = {each.name: each for each in description.takers["python"]}
    parents = [classes[name] for name in keywords.settings.get("bases", [])]
    return [base for parent in parents for base in [parent, *bases_of(description, parent)]]


def declared_by(keywords: Taker) -> list[Option]:
    """Return the options of a class that are not arguments of its functions' own."""
    in_signature = keywords.settings.get("in_signature", [])
    return [option for option in keywords.options if option.name not in in_signature]


def options_shown(description: Description, keywords: Taker) -> list[Option]:
    """Return all the options of a class, its own and then those of its bases."""
    options = {option.name: option for option in keywords.options}
    for base in bases_of(description, keywords):
        for option in base.options:
            options.setdefault(option.name, option)
    return list(options.values())


def docstring(description: Description, keywords: Taker) -> list[str]:
    """Return the lines of a class's docstring, which describes its bases' keywords too."""
    functions = [f"`{name}`" for name in keywords.settings.get("functions", [])]
    summary = f"The options of {listed(functions)}." if functions else "Options of several calls."
    lines = [f'    """{keywords.settings.get("summary", summary)}', "", "    Attributes:"]
    options = options_shown(description, keywords)
    for option in options:
        text = help_of(description, option, options).replace("\\", "\\\\")
        lines += wrapped(f"{option.name}: {text}", " " * 8, " " * 12)
    return [*lines, '    """']


def annotation_of(option: Option) -> str:
    """Return an option's type."""
    return option.annotation or option.traits.annotation


def typed_dict(description: Description, keywords: Taker) -> str:
    """Return a class of keywords."""
    bases = ", ".join(keywords.settings.get("bases", ["TypedDict"]))
    inherited = {
        each.name for base in bases_of(description, keywords) for each in declared_by(base)
    }
    keys = [
        f"    {option.name}: {annotation_of(option)} | None"
        for option in declared_by(keywords)
        if option.name not in inherited
    ]
    lines = [f"class {keywords.name}({bases}, total=False):", *docstring(description, keywords)]
    return "\n".join([*lines, "", *keys] if keys else lines)


def data_class(description: Description, keywords: Taker) -> str:
    """Return a class whose arguments are options."""
    options = {option.name: option for option in keywords.options}
    first = [options.pop(name) for name in keywords.settings["dataclass"].split()]
    lines = ["@dataclass(frozen=True)", f"class {keywords.name}:"]
    lines += [*docstring(description, keywords), ""]
    for option in [*first, *options.values()]:
        line, default = f"    {option.name}: {annotation_of(option)}", option.shown_default
        if default is not None:
            line += f" = {'()' if default == [] else literal(default)}"
        elif not option.required:
            line += " | None = None"
        lines.append(line)
    return "\n".join(lines)


def converters_of(description: Description, struct: Taker) -> list[str]:
    """Return the lines of a struct's entry in CONVERTERS, if it needs one."""
    options = [description.option(field.label, "python") for field in struct.options]
    lines = [
        f'        "{option.name}": ("{option.key}", _settings.{option.traits.convert["python"]}),'
        for option in options
        if option and not option.c_type and "python" in option.traits.convert
    ]
    return [f'    "{struct.name}": {{', *lines, "    },"] if lines else []


def files(description: Description) -> dict[str, str]:
    """Return the text of each file, by its path."""
    classes, structs = description.takers["python"], description.takers["c"]
    used = {annotation_of(option) for each in classes for option in declared_by(each)}
    module = MODULE.format(
        notice=NOTICE,
        aliases=", ".join(sorted(used & {"ByState", "Point", "Points", "Ranges"})),
        names="\n".join(sorted(f'    "{each.name}",' for each in classes)),
        converters="\n".join(line for each in structs for line in converters_of(description, each)),
        classes="\n\n\n".join(
            (data_class if "dataclass" in each.settings else typed_dict)(description, each)
            for each in classes
        ),
    )
    return {"bindings/python/phylonn/_options.py": module}
