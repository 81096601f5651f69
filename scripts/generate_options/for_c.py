"""Writes the public structs, and the library's code that gives their defaults and checks them."""

import json
import math

from description import NOTICE, Description, DescriptionError, Option, Taker
from wording import GLUE, call, help_of, initialised, literal, wrapped

PUBLIC_HEADER = """\
/** The options of every call, in structs that can grow.
 *
 * {notice}
 *
 * Start a struct with its `_init` function, and pass that the struct's size; then set the fields
 * that you need. A field starts as 0 or NULL, which leaves it unset, unless its comment says
 * otherwise. A field that asks for something to be done is a flag, which any number but 0 sets. */
#ifndef PHYLONN_OPTIONS_H
#define PHYLONN_OPTIONS_H

#include "callbacks.h"

PHYLONN_BEGIN_DECLARATIONS

/** Leaves a number to be chosen by the method, the architecture or the preset. A number that the
 * architecture has no use for is ignored. */
#define PHYLONN_PRESET (-1)

{body}

PHYLONN_END_DECLARATIONS
#endif
"""
PRIVATE_HEADER = """\
/* {notice}
 *
 * Each function fills `own` from the caller's struct, which may be NULL or from an older version of
 * the library, and gives the other fields their defaults. It fails with PHYLONN_ERR_ARGUMENT if a
 * value is outside its range or its choices. */
#ifndef PHYLONN_CORE_OPTION_STRUCTS_H
#define PHYLONN_CORE_OPTION_STRUCTS_H

#include "core/options.h"

#include <phylonn/options.h>

{constants}

/* clang-format off */
{body}
/* clang-format on */

#endif
"""
SOURCE = """\
/* {notice} */
#include "core/option_structs.h"

#include <math.h>

/* clang-format off */
#define DEFINE_INIT(function, type, defaults) \\
    void function(type *options, size_t size) /* NOLINT(bugprone-macro-parentheses) */ \\
    {{ \\
        options_init(options, size, &(defaults), sizeof *options); \\
    }}

{body}
/* clang-format on */
"""


def fields_of(struct: Taker) -> list[Option]:
    """Return a struct's options in the order of its fields: the released ones, then the others."""
    layout = struct.settings["layout"].split()
    options = {option.key: option for option in struct.options}
    if lost := [name for name in layout if name not in options]:
        raise DescriptionError(f"the struct {struct.name} has lost its released field {lost[0]}")
    return [options.pop(name) for name in layout] + list(options.values())


def comment(text: str, indent: str) -> list[str]:
    """Return the lines of a documentation comment."""
    return wrapped(" ".join(text.split()) + GLUE + "*/", f"{indent}/** ", f"{indent} * ")


def struct_declaration(description: Description, struct: Taker) -> str:
    """Return a public struct, and the declaration of its `_init` function."""
    name = f"phylonn_{struct.name}_options"
    lines = [*comment(struct.settings["summary"], ""), f"typedef struct {name} {{"]
    lines.append("    uint64_t size;")
    for option in fields_of(struct):
        c_type = option.c_type or option.traits.c
        lines += comment(help_of(description, option), "    ")
        lines.append(f"    {c_type}{'' if c_type.endswith('*') else ' '}{option.key};")
    lines += [f"}} {name};", "", "/** Writes the defaults. Pass `sizeof *options` as `size`. */"]
    lines.append(call(f"PHYLONN_API void {name}_init(", [f"{name} *options", "size_t size"], ");"))
    return "\n".join(lines)


def starting_value(option: Option) -> str:
    """Return what a field starts as, or "" for 0 or NULL."""
    if option.sentinel is not None:
        return str(option.sentinel)
    return literal(option.default) if option.default else ""


def range_check(option: Option) -> list[str]:
    """Return the statement that refuses a number outside its range."""
    assert option.range
    low, high = option.range
    exempt = [] if option.also is None else [literal(option.also)]
    if option.sentinel is not None:
        exempt.append(str(option.sentinel))
    elif option.default is None and not low <= 0 <= high:
        exempt.append("0")  # which leaves the option unset
    value = ("" if option.traits.c == "double" else "(double)") + f"own->{option.key}"
    ends = ["INFINITY" if end == math.inf else literal(end) for end in option.range]
    condition = " && ".join(f"own->{option.key} != {number}" for number in exempt)
    start = f"{'    ' * (2 if exempt else 1)}RETURN_IF_FAILED(options_require_between("
    check = call(start, ["ctx", f'"{option.key}"', value, *ends], "));")
    return [f"    if ({condition})", check] if exempt else [check]


def choice_check(option: Option) -> list[str]:
    """Return the statement that refuses a word outside its choices."""
    assert option.choices
    arguments = ["ctx", f'"{option.key}"', f"own->{option.key}", *map(json.dumps, option.choices)]
    return [call("    RETURN_IF_FAILED(OPTIONS_REQUIRE_CHOICE(", arguments, "));")]


def import_signature(struct: Taker, end: str) -> str:
    """Return the head of the function that takes in a caller's struct."""
    name = f"phylonn_{struct.name}_options"
    parameters = ["phylonn_context *ctx", f"const {name} *given", f"{name} *own"]
    start = f"phylonn_status {struct.name}_options_import("
    return call(start, parameters, end)


def struct_functions(struct: Taker) -> str:
    """Return a struct's defaults, its `_init` function and its `_import` function."""
    name, defaults = f"phylonn_{struct.name}_options", f"{struct.name}_defaults"
    options = fields_of(struct)
    values = [f".{each.key} = {starting_value(each)}" for each in options if starting_value(each)]
    lines = [initialised(f"static const {name} {defaults}", values or ["0"])]
    lines.append(call("DEFINE_INIT(", [f"{name}_init", name, defaults], ")"))
    lines += ["", import_signature(struct, ")"), "{"]
    arguments = ["ctx", "own", "given", f"&{defaults}", "sizeof *own"]
    lines.append(call("    RETURN_IF_FAILED(options_import(", arguments, "));"))
    for option in options:
        lines += choice_check(option) if option.choices else []
        lines += range_check(option) if option.range else []
    return "\n".join([*lines, "    return PHYLONN_OK;", "}"])


def files(description: Description) -> dict[str, str]:
    """Return the text of each file, by its path."""
    structs = description.takers["c"]
    declarations = "\n\n".join(struct_declaration(description, struct) for struct in structs)
    prototypes = "\n".join(import_signature(struct, ");") for struct in structs)
    functions = "\n\n".join(struct_functions(struct) for struct in structs)
    constants = {
        f"#define {option.constant} {literal(option.default)}"
        for struct in structs
        for option in struct.options
        if option.constant
    }
    return {
        "include/phylonn/options.h": PUBLIC_HEADER.format(notice=NOTICE, body=declarations),
        "lib/core/option_structs.h": PRIVATE_HEADER.format(
            notice=NOTICE, constants="\n".join(sorted(constants)), body=prototypes
        ),
        "lib/core/option_structs.c": SOURCE.format(notice=NOTICE, body=functions),
    }
