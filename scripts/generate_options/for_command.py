"""Writes the tables from which the command reads its options and prints its help."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby

from description import NOTICE, Description, DescriptionError, Option, Taker
from headings import sections_of
from wording import WIDTH, call, help_of, listed, spelling, wrapped

HEADER = """\
/* {notice} */
#ifndef PHYLONN_CLI_OPTION_TABLES_H
#define PHYLONN_CLI_OPTION_TABLES_H

#include "cli.h"

/* The names of the built-in models, as a message lists them. */
extern const char built_in_models[];

/* A heading in --help, and the names of the options under it, up to a NULL. */
typedef struct help_section {{
    const char *heading;
    const char *const *names;
}} help_section;

/* The options of one command, as groups up to a NULL. A group ends with an entry without a name. */
typedef struct option_list {{
    const char *command;
    const option_entry *groups[{most_groups} + 1];
    const help_section *sections; /* The last one has no heading. */
}} option_list;

/* The options of every command, up to a list that names none. */
extern const option_list option_lists[];

/* The group that has --resume, for the commands that keep a journal. */
extern const option_entry resume_group[];

/* Gives each of the library's structs in `args` its defaults. */
void set_library_defaults(arguments *args);

#endif
"""
SOURCE = """\
/* {notice} */
#include "option_tables.h"

/* clang-format off */
#define AT(member) offsetof(arguments, member)
#define NAMES(...) (const char *const[]){{__VA_ARGS__, NULL}}

_Static_assert(MAX_OPTIONS >= {most_options} && MAX_PLACES >= {most_places}, "raise them");

const char built_in_models[] = "{models}";

void set_library_defaults(arguments *args)
{{
{defaults}
}}

{shared_help}

{groups}

{sections}

const option_list option_lists[] = {{
{lists}
    {{0}}}};
/* clang-format on */
"""


@dataclass(frozen=True)
class Entry:
    """An option in a table of the command. Its `places` are members of `arguments`."""

    name: str
    value: str
    kind: str
    places: tuple[str, ...]
    help: str


def member_name(struct: Taker) -> str:
    """Return the member of `arguments` that holds a struct."""
    return str(struct.settings.get("member", struct.name))


def places_of(description: Description, option: Option) -> list[str]:
    """Return the members of `arguments` that get an option's value."""
    in_structs = [
        f"{member_name(struct)}.{field.key}"
        for struct in description.takers["c"]
        for field in struct.options
        if field.label == option.label and not field.c_type
    ]
    return option.field.split() or in_structs or [option.key]


def as_worded_for(description: Description, option: Option, command: Taker) -> Option:
    """Return an option with the help that its `help_in` has for a command, if it has any."""
    known = {each.name for each in description.takers["command"]}
    for names, text in (option.help_in or {}).items():
        if unknown := set(names.split()) - known:
            raise DescriptionError(
                f"{option.label} has help for an unknown command, {min(unknown)}"
            )
        if command.name in names.split():
            return replace(option, help=text, more="")
    return option


def entry_for(description: Description, option: Option, command: Taker) -> Entry:
    """Return an option as a command has it."""
    text = help_of(description, as_worded_for(description, option, command), command.options)
    text = re.sub(r"`(--[\w-]+)`", r"\1", text)
    return Entry(
        name=spelling(option).removeprefix("--"),
        value=option.value or option.traits.value,
        kind=option.traits.kind,
        places=tuple(places_of(description, option)),
        help=text.replace('"', "'"),
    )


def with_string(head: str, text: str, end: str, indent: str) -> str:
    """Return `head` and then a string, which goes on lines of its own if it does not fit."""
    if len(line := f"{head} {json.dumps(text)}{end}") <= WIDTH:
        return line
    *first_parts, last_part = wrapped(text, "", "", WIDTH - len(f'{indent}""{end}'))
    strings = [json.dumps(part + " ") for part in first_parts] + [json.dumps(last_part) + end]
    return "\n".join([head, *(indent + string for string in strings)])


def entry_code(entry: Entry, help_names: dict[str, str]) -> str:
    """Return an entry's lines. `help_names` has the name of each text that is written elsewhere."""
    places = "{" + ", ".join(f"AT({place})" for place in entry.places) + "}"
    value = json.dumps(entry.value) if entry.value else "NULL"
    items = [json.dumps(entry.name), value, entry.kind, places]
    if entry.help in help_names:
        return call("    {", [*items, help_names[entry.help]], "},")
    return with_string(call("    {", items, ","), entry.help, "},", " " * 5)


def group_code(name: str, entries: tuple[Entry, ...], help_names: dict[str, str]) -> str:
    """Return the table of one group."""
    storage = "const" if name == "resume_group" else "static const"
    lines = [entry_code(entry, help_names) for entry in entries]
    return "\n".join([f"{storage} option_entry {name}[] = {{", *lines, "    {0}};"])


def c_name(command: str) -> str:
    """Return a command's name as part of a name in C."""
    return command.replace("-", "_")


def sections_code(description: Description, command: Taker) -> str:
    """Return the table of the headings in a command's help."""
    lines = [f"static const help_section {c_name(command.name)}_sections[] = {{"]
    for heading, options in sections_of(description, command).items():
        names = [json.dumps(spelling(option).removeprefix("--")) for option in options]
        lines.append(call(f"    {{{json.dumps(heading)}, NAMES(", names, ")},"))
    return "\n".join([*lines, "    {0}};"])


def list_code(command: str, tables: list[str]) -> str:
    """Return a command's entry in `option_lists`."""
    items = [*tables[:-1], tables[-1] + "}", f"{c_name(command)}_sections"]
    return call(f'    {{"{command}", {{', items, "},")


def name_shared_help(entries: list[Entry]) -> dict[str, str]:
    """Return the name of a constant for each text that several entries have."""
    uses = Counter(entry.help for entry in entries)
    names: dict[str, str] = {}
    for entry in entries:
        name = entry.name.replace("-", "_") + "_help"
        if uses[entry.help] > 1 and name not in names.values():
            names.setdefault(entry.help, name)
    return names


def files(description: Description) -> dict[str, str]:
    """Return the text of each file, by its path. Commands share the tables that are equal."""
    commands = description.takers["command"]
    table_names: dict[tuple[Entry, ...], str] = {}
    tables_of: dict[str, list[str]] = {command.name: [] for command in commands}
    for command in commands:
        for group, options in groupby(command.options, lambda option: option.group):
            table = tuple(entry_for(description, option, command) for option in options)
            name = f"{group}_group"
            if name in table_names.values():
                name = f"{group}_for_{c_name(command.name)}"
            tables_of[command.name].append(table_names.setdefault(table, name))

    entries = [entry for table in table_names for entry in table]
    help_names = name_shared_help(entries)
    filled = {place.split(".")[0] for entry in entries for place in entry.places if "." in place}
    defaults = [
        f"    phylonn_{struct.name}_options_init(&args->{member}, sizeof args->{member});"
        for struct in description.takers["c"]
        if (member := member_name(struct)) in filled
    ]
    source = SOURCE.format(
        notice=NOTICE,
        most_options=max(len(command.options) for command in commands),
        most_places=max(len(entry.places) for entry in entries),
        defaults="\n".join(sorted(defaults)),
        models=listed(description.models, "or"),
        shared_help="\n".join(
            with_string(f"static const char {name}[] =", text, ";", " " * 4)
            for text, name in help_names.items()
        ),
        groups="\n\n".join(
            group_code(name, table, help_names) for table, name in table_names.items()
        ),
        sections="\n\n".join(sections_code(description, command) for command in commands),
        lists="\n".join(list_code(name, tables) for name, tables in tables_of.items()),
    )
    header = HEADER.format(notice=NOTICE, most_groups=max(map(len, tables_of.values())))
    return {"cli/option_tables.h": header, "cli/option_tables.c": source}
