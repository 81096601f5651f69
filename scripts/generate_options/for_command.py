"""Writes the tables from which the command reads its options and prints its help."""

import json
import re
from itertools import groupby

from description import NOTICE, Description, Option, Taker
from wording import WIDTH, help_of, initialised, listed, spelling, wrapped

HEADER = """\
/* {notice} */
#ifndef PHYLONN_CLI_OPTION_TABLES_H
#define PHYLONN_CLI_OPTION_TABLES_H

#include "cli.h"

/* The options of each command, for its `options`. */
{declarations}

/* The names of the built-in models, as a message lists them. */
extern const char built_in_models[];

/* Gives each of the library's structs in `args` its defaults. */
void set_library_defaults(arguments *args);

#endif
"""
SOURCE = """\
/* {notice} */
#include "option_tables.h"

/* clang-format off */
#define OPTION(name, value_name, kind, field, help) \\
    {{name, value_name, kind, offsetof(arguments, field), help}}

_Static_assert(MAX_OPTIONS >= {most_options}, "raise MAX_OPTIONS in cli.h");

const char built_in_models[] = "{models}";

void set_library_defaults(arguments *args)
{{
{defaults}
}}

{groups}

{commands}
/* clang-format on */
"""


def member_name(struct: Taker) -> str:
    """Return the member of `arguments` that holds a struct."""
    return str(struct.settings.get("member", struct.name))


def structs_of(description: Description, command: Taker) -> list[Taker]:
    """Return the structs that a command fills."""
    structs = {struct.name: struct for struct in description.takers["c"]}
    names = command.settings.get("structs", [command.name, "select"])
    return [structs[name] for name in names if name in structs]


def member_for(option: Option, structs: list[Taker]) -> str:
    """Return the member of `arguments` that gets an option's value."""
    if option.field:
        return option.field
    for struct in [] if option.c_type else structs:
        if any(field.label == option.label for field in struct.options):
            return f"{member_name(struct)}.{option.key}"
    return option.key


def entry(description: Description, option: Option, command: Taker) -> str:
    """Return an option's entry in a table."""
    member = member_for(option, structs_of(description, command))
    kind, value = option.traits.kind, option.value or option.traits.value
    if option.type == "flag" and "." not in member:
        kind = "VALUE_FLAG"
    help_text = re.sub(r"`(--[\w-]+)`", r"\1", help_of(description, option, command.options))
    help_text = help_text.replace('"', "'")
    name = spelling(option).removeprefix("--")
    head = f'    OPTION("{name}", {json.dumps(value) if value else "NULL"}, {kind}, {member},'
    if len(line := f"{head} {json.dumps(help_text)}),") <= WIDTH:
        return line
    indent = " " * len("    OPTION(")
    *first_parts, last_part = wrapped(help_text, "", "", WIDTH - len(f'{indent}""),'))
    strings = [json.dumps(part + " ") for part in first_parts] + [json.dumps(last_part) + "),"]
    return "\n".join([head, *(indent + string for string in strings)])


def files(description: Description) -> dict[str, str]:
    """Return the text of each file, by its path. Commands share the tables that are equal."""
    commands = description.takers["command"]
    table_names: dict[str, str] = {}  # by the table's entries
    declarations, definitions = [], []
    for command in commands:
        prefix, tables = command.name.replace("-", "_"), []
        for group, options in groupby(command.options, lambda option: option.group):
            entries = "\n".join(entry(description, option, command) for option in options)
            name = f"{group}_group"
            if name in table_names.values():
                name = f"{group}_for_{prefix}"
            tables.append(table_names.setdefault(entries, name))
        declaration = f"const option_entry *const {prefix}_command_options[]"
        declarations.append(f"extern {declaration};")
        definitions.append(initialised(declaration, [*tables, "NULL"]))

    structs = {each.name: each for command in commands for each in structs_of(description, command)}
    defaults = [
        f"    phylonn_{name}_options_init(&args->{member_name(struct)}, "
        f"sizeof args->{member_name(struct)});"
        for name, struct in sorted(structs.items())
    ]
    source = SOURCE.format(
        notice=NOTICE,
        most_options=max(len(command.options) for command in commands),
        models=listed(description.models, "or"),
        defaults="\n".join(defaults),
        groups="\n\n".join(
            f"static const option_entry {name}[] = {{\n{entries}\n    {{0}}}};"
            for entries, name in table_names.items()
        ),
        commands="\n".join(definitions),
    )
    return {
        "cli/option_tables.h": HEADER.format(notice=NOTICE, declarations="\n".join(declarations)),
        "cli/option_tables.c": source,
    }
