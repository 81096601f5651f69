"""Writes the functions of R that take options, their pages of help, and their tables in C."""

import re

from description import NOTICE, ROOT, Description, DescriptionError, Option, Taker
from wording import call, help_of, listed, literal, with_markup, wrapped

PACKAGE = "bindings/r"
USAGE_WIDTH = 88  # R CMD check allows 90
FIELD_KINDS = {
    "const char *": "FIELD_TEXT",
    "double": "FIELD_REAL",
    "int64_t": "FIELD_INTEGER",
    "uint64_t": "FIELD_SEED",
}
FUNCTIONS = """\
# {notice}
#
# Each function passes its arguments by name to one that is written by hand.

# For each struct of the library, its options and the function that converts each to its field.
option_converters <- list(
{converters}
)

{functions}
"""
HEADER = """\
/* {notice} */
#ifndef PHYLONN_R_OPTION_TABLES_H
#define PHYLONN_R_OPTION_TABLES_H

#include "glue.h"

/* Each function gives its struct the defaults, and then sets the fields that the list names. */
{declarations}

#endif
"""
SOURCE = """\
/* {notice} */
#include "option_tables.h"

/* clang-format off */
{definitions}
/* clang-format on */
"""


def default_in_r(option: Option) -> str:
    """Return the default of an argument."""
    if option.type in ("flag", "negated"):
        return "TRUE" if option.type == "negated" else "FALSE"
    return "NULL" if option.shown_default is None else literal(option.shown_default)


def formals_in(text: str, function: Taker) -> dict[str, str]:
    """Return the arguments that a `signature` lists, each by its name and with its default."""
    options = {option.name: option for option in function.options}
    formals = {}
    for item in re.split(r",\s+", text):
        name, has_default, _ = item.partition(" = ")
        if not has_default and name in options and not options[name].required:
            item += f" = {default_in_r(options[name])}"
        formals[name] = item.replace(",", ", ")
    return formals


def formals_of(function: Taker) -> dict[str, str]:
    """Return all of a function's arguments: its signature, and what cannot go through `...`."""
    signature = function.settings["signature"]
    formals = formals_in(signature, function)
    others = [option.name for option in function.options if option.name not in formals]
    if "..." in formals:
        # R would take a name that begins another argument's name as short for that argument.
        names = [*formals, *function.settings.get("dots", "").split(", ")]
        others = [
            other
            for other in others
            if other not in names and any(name.startswith(other) for name in names)
        ]
    return formals_in(", ".join([signature, *others]), function)


def call_of(name: str, arguments: list[str], indent: str) -> list[str]:
    """Return the lines of a call, with its arguments indented if they need more than one line."""
    line = call(f"{indent}{name}(", arguments, ")")
    if "\n" not in line:
        return [line]
    return [f"{indent}{name}(", call(indent + "  ", arguments, ""), f"{indent})"]


def definition(function: Taker) -> str:
    """Return the code of a function."""
    formals = formals_of(function)
    positional = function.settings.get("dots")
    inner = formals_in(positional + ", ...", function) if positional else {}
    passed = [f"{name} = {name}" for name in formals | inner if name != "..."]
    passed += ["..."] if "..." in formals else []
    lines = [call(f"{function.name} <- function(", list(formals.values()), ") {")]
    if inner:
        lines.append(call("  name_the_dots <- function(", list(inner.values()), ") {"))
        lines += [*call_of(f"do_{function.name}", passed, "    "), "  }", "  name_the_dots(...)"]
    else:
        lines += call_of(f"do_{function.name}", passed, "  ")
    return "\n".join([*lines, "}"])


def converters_of(description: Description, struct: Taker) -> str:
    """Return a struct's entry in `option_converters`."""
    options = [description.option(field.label, "r") for field in struct.options]
    items = [
        f'{option.name} = "{option.traits.convert.get("r", "identity")}"'
        for option in options
        if option and not option.c_type
    ]
    return "\n".join(call_of(f"{struct.name} = c", items, "  "))


def setter_signature(struct: Taker) -> str:
    """Return the head of the C function that fills a struct from a list."""
    return f"void {struct.name}_options(SEXP list, phylonn_{struct.name}_options *options)"


def setter(description: Description, struct: Taker) -> str:
    """Return that function."""
    name = f"phylonn_{struct.name}_options"
    lines = [setter_signature(struct), "{", "    static const option_field fields[] = {"]
    for field in struct.options:
        if not field.c_type and (field.part_of or description.option(field.label, "r")):
            place, kind = f"offsetof({name}, {field.key})", FIELD_KINDS[field.traits.c]
            lines.append(call("        {", [f'"{field.key}"', place, kind], "},"))
    lines += ["    };", f"    {name}_init(options, sizeof *options);"]
    return "\n".join([*lines, "    set_fields(list, fields, COUNT_OF(fields), options);", "}"])


def rd_code(text: str) -> str:
    """Mark text as code."""
    return rf"\code{{{text}}}"


def rd_help(description: Description, option: Option, function: Taker) -> str:
    """Return an option's help in the markup of Rd."""
    text = re.sub(r"[%\\{}]", r"\\\g<0>", help_of(description, option, function.options))
    return with_markup(text, rd_code)


def rd_item(name: str, text: str, indent: str = "  ") -> list[str]:
    """Return the lines that describe one argument."""
    return wrapped(rf"\item{{{name}}}{{{text}}}", indent, indent + "  ")


def rd_arguments(description: Description, functions: list[Taker], written: set[str]) -> list[str]:
    """Return the items for the options in the functions' signatures, but those already written."""
    meanings: dict[str, dict[str, list[str]]] = {}  # the functions, by argument and then by help
    for function in functions:
        options = {option.name: option for option in function.options}
        for name in formals_of(function):
            if name in options and name not in written:
                text = rd_help(description, options[name], function)
                meanings.setdefault(name, {}).setdefault(text, []).append(rd_code(function.name))
    lines = []
    for name, texts in meanings.items():
        parts = [f"In {listed(users)}: {text}" for text, users in texts.items()]
        lines += rd_item(name, " ".join(parts if len(texts) > 1 else texts))
    if "..." not in written and any("..." in formals_of(function) for function in functions):
        lines += rd_item("...", "Further arguments, by name. They are listed below.")
    return lines


def rd_further_arguments(description: Description, function: Taker) -> list[str]:
    """Return the section on the options that a function takes through `...`, if it has any."""
    formals = formals_of(function)
    items = [
        line
        for option in function.options
        if option.name not in formals
        for line in rd_item(rd_code(option.name), rd_help(description, option, function), "    ")
    ]
    title = rf"\section{{Further arguments of {rd_code(function.name)}}}{{"
    return [title, r"  \describe{", *items, "  }", "}"] if items else []


def rd_usage(function: Taker) -> str:
    """Return a function's entry under Usage."""
    return call(f"{function.name}(", list(formals_of(function).values()), ")", USAGE_WIDTH)


def page(description: Description, name: str, template: str) -> str:
    """Return a page of help: its template, with the usage and options of the functions in it."""
    by_name = {function.name: function for function in description.takers["r"]}
    aliases = re.findall(r"\\alias\{(\w+)\}", template)
    functions = [by_name[alias] for alias in aliases if alias in by_name]
    if "% usage\n" not in template or "% options\n" not in template:
        raise DescriptionError(f"the template {name} needs the lines `% usage` and `% options`")
    items = re.findall(r"^  \\item\{(.*?)\}", template, re.MULTILINE)
    written = {argument for item in items for argument in item.split(", ")}
    arguments = "\n".join(rd_arguments(description, functions, written))
    text = template.replace("% usage", "\n\n".join(map(rd_usage, functions)))
    text = text.replace("  % options\n", arguments and arguments + "\n")
    sections = [line for each in functions for line in rd_further_arguments(description, each)]
    notice = f"% {NOTICE}\n% The rest of its text is from man-templates/{name}.\n"
    return notice + text + "".join(line + "\n" for line in sections)


def files(description: Description) -> dict[str, str]:
    """Return the text of each file, by its path."""
    structs = [
        struct
        for struct in description.takers["c"]
        if any(description.option(field.label, "r") for field in struct.options)
    ]
    pages = {
        f"{PACKAGE}/man/{path.name}": page(description, path.name, path.read_text(encoding="utf-8"))
        for path in sorted((ROOT / PACKAGE / "man-templates").glob("*.Rd"))
    }
    return pages | {
        f"{PACKAGE}/R/options.R": FUNCTIONS.format(
            notice=NOTICE,
            converters=",\n".join(converters_of(description, struct) for struct in structs),
            functions="\n\n".join(map(definition, description.takers["r"])),
        ),
        f"{PACKAGE}/src/option_tables.h": HEADER.format(
            notice=NOTICE, declarations="\n".join(setter_signature(each) + ";" for each in structs)
        ),
        f"{PACKAGE}/src/option_tables.c": SOURCE.format(
            notice=NOTICE, definitions="\n\n".join(setter(description, each) for each in structs)
        ),
    }
