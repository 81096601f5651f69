"""Writes the public structs, and the library's code that gives their defaults and checks them."""

import json
import math

from description import NOTICE, Description, DescriptionError, Option, Taker
from wording import GLUE, call, help_of, initialised, literal, wrapped

PUBLIC_HEADER = """\
/** These structs hold the options of every call. Later versions only add fields at their ends.
 *
 * {notice}
 *
 * Fill a struct with its `_init` function, which takes the struct's size. Then set the fields that
 * you need. A field starts as 0 or NULL, which leaves it unset, unless its comment says otherwise.
 * A field that turns something on or off is a flag, and any number but 0 turns it on. */
#ifndef PHYLONN_OPTIONS_H
#define PHYLONN_OPTIONS_H

#include "callbacks.h"

PHYLONN_BEGIN_DECLARATIONS

/** Leaves a field for the method, the architecture or the preset to choose. A field that the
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
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses. */
#define IMPORT_FUNCTION(function, type) \\
    phylonn_status function(phylonn_context *ctx, const type *given, type *own)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

{body}

#endif
"""
SOURCE = """\
/* {notice} */
#include "core/option_structs.h"

#include <math.h>

/* clang-format off */
#define STRUCT(stem) phylonn_##stem##_options
#define FIELD(stem, field) \\
    .name = #field, .offset = offsetof(STRUCT(stem), field), \\
    .is_real = _Generic((STRUCT(stem)){{0}}.field, double: true, default: false)
#define CHOICES(...) .choices = (const char *const[]){{__VA_ARGS__, NULL}}

/* Defines phylonn_STEM_options_init() and STEM_options_import(), from the two tables before it. */
#define DEFINE_FUNCTIONS(stem) \\
    void phylonn_##stem##_options_init(STRUCT(stem) *options, size_t size) \\
    {{ \\
        options_init(options, size, &stem##_defaults, sizeof *options); \\
    }} \\
    IMPORT_FUNCTION(stem##_options_import, STRUCT(stem)) \\
    {{ \\
        RETURN_IF_FAILED(options_import(ctx, own, given, &stem##_defaults, sizeof *own)); \\
        return options_check(ctx, own, &stem##_defaults, stem##_rules); \\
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


def rule(struct: Taker, option: Option) -> str:
    """Return the entry of a table that holds an option's range or its choices."""
    field = f"FIELD({struct.name}, {option.key})"
    if option.choices:
        return call(f"    {{{field}, CHOICES(", list(map(json.dumps, option.choices)), ")},")
    low, high = ("INFINITY" if end == math.inf else literal(end) for end in option.range or [])
    zero = [".allows_zero = true"] if option.allows_zero else []
    return call("    {", [field, f".low = {low}", f".high = {high}", *zero], "},")


def struct_functions(struct: Taker) -> str:
    """Return a struct's defaults and rules, and the line that defines its functions from them."""
    options = fields_of(struct)
    values = [f".{each.key} = {starting_value(each)}" for each in options if starting_value(each)]
    defaults = f"static const phylonn_{struct.name}_options {struct.name}_defaults"
    rules = [rule(struct, option) for option in options if option.choices or option.range]
    entries = "\n".join(["", *rules, "    {0}"]) if rules else "{0}"
    lines = [
        initialised(defaults, values or ["0"]),
        f"static const option_rule {struct.name}_rules[] = {{{entries}}};",
        f"DEFINE_FUNCTIONS({struct.name})",
    ]
    return "\n".join(lines)


def files(description: Description) -> dict[str, str]:
    """Return the text of each file, by its path."""
    structs = description.takers["c"]
    declarations = "\n\n".join(struct_declaration(description, struct) for struct in structs)
    prototypes = "\n".join(
        f"IMPORT_FUNCTION({struct.name}_options_import, phylonn_{struct.name}_options);"
        for struct in structs
    )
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
