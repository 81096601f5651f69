"""Writes the page of the manual that lists every option."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from description import NOTICE, Description, DescriptionError, Option
from for_python import options_shown
from headings import COMMON, all_headings, heading_of, sections_of, shown_options
from wording import help_of, listed, spelling, with_markup, wrapped

PAGE = """\
<!-- {notice} -->
# Options

This page explains every option of the `phylonn` command and of the R and Python packages. The first
section lists the options that each command takes, and each name there is a link. The other sections
explain the options, topic by topic. The [glossary](glossary.md) defines the terms that they use.

You can also read about one command's options in a terminal, with `phylonn COMMAND --help`. In R,
use `?estimate` and the like, and in Python, `help(phylonn.estimate)`.

Options are written here as the command takes them. R, Python and C use the same names, without the
leading dashes and with underscores for hyphens. So `--drop-extinct` is `drop_extinct` there. The
tables point out the few exceptions, and the options that only R or Python has.

[R and Python](packages.md#names) shows which function matches each command, and how each language
writes ranges and other values. In C, an option is a field of a struct. The
[C reference](c-reference.md#optionsh) describes those, with the fields that only C needs.

## The options of each command

{index}

{sections}
"""
LANGUAGES = {"command": "the command", "r": "R", "python": "Python"}


@dataclass
class Row:
    """An option in a table. Its `takers` are commands, or functions if no command has it."""

    name: str
    meaning: str
    takers: list[str] = field(default_factory=list)


def users_of(description: Description) -> dict[tuple[str, str], list[str]]:
    """Return the commands, structs and functions that take each option, by label and interface."""
    users: dict[tuple[str, str], list[str]] = defaultdict(list)
    for interface, takers in description.takers.items():
        for taker in takers:
            names, options = [taker.name], taker.options
            if interface == "python":
                names = taker.settings.get("functions", [])
                options = options_shown(description, taker)
            for option in options:
                users[option.label, interface] += names
    return users


def link(text: str, heading: str) -> str:
    """Return a link to a heading of the page."""
    return f"[{text}](#{heading.lower().replace(' ', '-')})"


def as_code(names: list[str]) -> str:
    """Return "`a`, `b` and `c`"."""
    return listed([f"`{name}`" for name in dict.fromkeys(names)])


def index(description: Description) -> str:
    """Return a list for each command, which leads from its options to their explanations."""
    commands = description.takers["command"]
    jumps = [link(f"`{command.name}`", f"phylonn {command.name}") for command in commands]
    parts = [f"The commands are {listed(jumps)}."]
    for command in commands:
        lines = [f"### phylonn {command.name}", ""]
        for heading, options in sections_of(description, command).items():
            links = [
                link(f"`{spelling(option)}`", heading_of(description, option.label))
                for option in options
            ]
            title = f"**{heading}**" if heading == COMMON else heading
            lines.append(f"- {title}: {', '.join(links)}")
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def differences(forms: dict[str, Option]) -> str:
    """Say which languages lack an option, or know it by another name."""
    first, *others = forms.values()
    sentences = []
    if len(forms) < len(LANGUAGES):
        verb = "have" if others else "has"
        sentences.append(f"Only {listed([LANGUAGES[each] for each in forms])} {verb} this option.")
    if renamed := [form for form in others if form.name != first.name]:
        is_negated = renamed[0].type == "negated"
        languages = listed([LANGUAGES[form.interface] for form in renamed])
        use = "set `{}` to false" if is_negated else "write it as `{}`"
        sentences.append(f"In {languages}, {use.format(renamed[0].name)}.")
    return " ".join(sentences)


def meaning(description: Description, forms: dict[str, Option]) -> str:
    """Return the help of the first of an option's forms, and how the other forms differ."""
    first = next(iter(forms.values()))
    if first.interface == "command":
        commands = description.takers["command"]
        siblings = next(each.options for each in commands if first in each.options)
        text = help_of(description, first, siblings)
        text = re.sub(r"\b\w+=[\w=:,.]*\w", r"`\g<0>`", text)  # such as K=10:500
    else:
        text = help_of(description, replace(first, interface="manual"))
    text = with_markup(text, lambda code: "`" + code.strip('"') + "`")
    return f"{text} {differences(forms)}".strip().replace("|", r"\|")


def rows_by_heading(description: Description) -> dict[str, list[Row]]:
    """Return the rows of each table. Options with the same name and meaning share a row."""
    users = users_of(description)
    rows: dict[str, dict[tuple[str, str], Row]] = {name: {} for name in all_headings(description)}
    for label in description.labels():
        if not any(users[label, interface] for interface in description.takers):
            raise DescriptionError(f"nothing takes {label}; name its group in interfaces/")
        forms = {
            interface: form
            for interface in LANGUAGES
            if users[label, interface] and (form := description.option(label, interface))
        }
        if not forms:
            continue
        first = next(iter(forms.values()))
        takers = users[label, first.interface]
        if first.interface == "command":
            commands = description.takers["command"]
            takers = [each.name for each in commands if first in shown_options(each)]
        if takers:
            key = spelling(first), meaning(description, forms)
            rows[heading_of(description, label)].setdefault(key, Row(*key)).takers += takers
    return {heading: list(table.values()) for heading, table in rows.items() if table}


def section(heading: str, rows: list[Row]) -> str:
    """Return one table. The takers that most of its rows have are named once, above it."""
    all_takers = [as_code(row.takers) for row in rows]
    usual = max(all_takers, key=all_takers.count)
    lead = f"These options are for {usual}." if rows[1:] else f"This option is for {usual}."
    if len(set(all_takers)) > 1:
        lead = f"Unless a row says otherwise, these options are for {usual}."
    lines = [f"## {heading}", "", *wrapped(lead, "", ""), ""]
    lines += ["| Option | What it does |", "|---|---|"]
    for row, takers in zip(rows, all_takers, strict=True):
        note = "" if takers == usual else f" *This option is for {takers}.*"
        lines.append(f"| `{row.name}` | {row.meaning}{note} |")
    return "\n".join(lines)


def files(description: Description) -> dict[str, str]:
    """Return the text of each file, by its path."""
    tables = rows_by_heading(description)
    sections = "\n\n".join(section(heading, rows) for heading, rows in tables.items())
    page = PAGE.format(notice=NOTICE, index=index(description), sections=sections)
    return {"docs/options.md": page}
