"""Arranges options under the headings that --help and the manual show."""

import re

from description import Description, DescriptionError, Option, Taker
from wording import spelling

COMMON = "Common options"


def heading_of(description: Description, label: str) -> str:
    """Return the heading that lists `group.option`, or else the one that its group stands under."""
    group = label.partition(".")[0]
    for wanted in (label, group):
        for heading, entries in description.headings.items():
            if wanted in entries:
                return heading
    return f"Options for {group.replace('_', ' ')}"


def all_headings(description: Description) -> list[str]:
    """Return every heading in order. Those of the groups that headings.toml lacks come first."""
    labels = description.labels()
    for heading, entries in description.headings.items():
        if not re.fullmatch(r"[A-Za-z0-9]+([ -][A-Za-z0-9]+)*", heading):
            raise DescriptionError(f"the heading '{heading}' has punctuation, which breaks links")
        if unknown := set(entries) - {*labels, *description.groups}:
            raise DescriptionError(f"the heading '{heading}' lists the unknown {min(unknown)}")
    used = dict.fromkeys(heading_of(description, label) for label in labels)
    unlisted = [heading for heading in used if heading not in description.headings]
    return unlisted + list(description.headings)


def named_by(command: Taker, key: str) -> list[Option]:
    """Return the options that one key of a command's table names, in that order."""
    options = {spelling(option): option for option in command.options}
    names = command.settings.get(key, "").split()
    if unknown := set(names) - options.keys():
        raise DescriptionError(f"{command.name} has no option {min(unknown)}, which `{key}` names")
    return [options[name] for name in names]


def shown_options(command: Taker) -> list[Option]:
    """Return the options that a command's help lists."""
    hidden = named_by(command, "hidden")
    return [option for option in command.options if option not in hidden]


def sections_of(description: Description, command: Taker) -> dict[str, list[Option]]:
    """Return the options of a command's help by their headings, with the common ones first."""
    common = named_by(command, "common")
    sections = {COMMON: common}
    sections |= {heading: [] for heading in all_headings(description)}
    for option in shown_options(command):
        if option not in common:
            sections[heading_of(description, option.label)].append(option)
    return {heading: options for heading, options in sections.items() if options}
