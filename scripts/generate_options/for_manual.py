"""Writes the page of the manual that lists every option."""

from collections import defaultdict
from dataclasses import replace

from description import INTERFACES, NOTICE, Description, DescriptionError, Option, Taker
from for_python import options_shown
from wording import help_of, spelling, with_markup

HEAD = """\
<!-- {notice} -->
# Options

This page lists every option, in the groups that commands and functions take together. Each row
gives the option's name in each interface, and a blank means that the interface does not have it.
[R and Python](packages.md#names) shows how each language writes ranges and other values. In C an
option is a field of a struct, and the [C reference](c-reference.md#optionsh) also has the fields
that only C needs.
"""
TITLES = {"command": "command", "c": "C", "r": "R", "python": "Python"}


def users_of(description: Description) -> dict[tuple[str, str], list[str]]:
    """Return the commands, structs and functions that take each option, by label and interface."""

    def names_and_options(taker: Taker, interface: str) -> tuple[list[str], list[Option]]:
        if interface == "python":
            return taker.settings.get("functions", []), options_shown(description, taker)
        return [f"phylonn_{taker.name}_options" if interface == "c" else taker.name], taker.options

    users: dict[tuple[str, str], list[str]] = defaultdict(list)
    for interface in INTERFACES:
        for taker in description.takers[interface]:
            names, options = names_and_options(taker, interface)
            for option in options:
                users[option.label, interface] += names
    return users


def meaning(description: Description, options: list[Option]) -> str:
    """Return the help of the first of an option's forms, without any one interface's examples."""
    text = help_of(description, replace(options[0], interface="manual"))
    return with_markup(text, lambda code: "`" + code.strip('"') + "`").replace("|", r"\|")


def section(description: Description, group: str, users: dict[tuple[str, str], list[str]]) -> str:
    """Return the section on one group."""
    rows = []
    takers: dict[str, dict[str, None]] = {interface: {} for interface in TITLES}
    for key in description.groups[group]:
        label = f"{group}.{key}"
        forms = {name: description.option(label, name) for name in TITLES}
        forms = {name: form if users[label, name] else None for name, form in forms.items()}
        present = [form for form in forms.values() if form]
        if not present:
            raise DescriptionError(f"nothing takes {label}; name its group in interfaces/")
        for interface in TITLES:
            takers[interface] |= dict.fromkeys(users[label, interface])
        if present != [forms["c"]]:
            names = [f"`{spelling(form)}`" if form else "" for form in forms.values()]
            rows.append(f"| {' | '.join([*names, meaning(description, present)])} |")
    lists = [
        f"- {TITLES[interface]}: {', '.join(f'`{name}`' for name in names)}"
        for interface, names in takers.items()
        if names
    ]
    header = [f"| {' | '.join(TITLES.values())} | meaning |", "|---" * (len(TITLES) + 1) + "|"]
    lead = "These take some or all of the group:"
    return "\n".join([f"## {group}", "", lead, "", *lists, "", *header, *rows, ""])


def files(description: Description) -> dict[str, str]:
    """Return the text of each file, by its path."""
    users = users_of(description)
    sections = [section(description, group, users) for group in sorted(description.groups)]
    return {"docs/options.md": "\n".join([HEAD.format(notice=NOTICE), *sections])}
