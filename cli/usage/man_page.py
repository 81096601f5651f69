"""The man page, in roff."""

import re

from command_help import Command, Option, Program

DESCRIPTION = """\
An input file may be gzipped, and a - in place of its name means standard input.
The format of a file is recognised from its content.
Results go to standard output, and messages to standard error.
Rates are per lineage, and per unit of the tree's own branch lengths."""
EXIT_STATUSES = {
    0: "Every input was handled.",
    1: "The run failed, or some input was refused. The results for other inputs are still written.",
    2: "The command line was wrong.",
}


def escaped(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return re.sub(r"(?m)^\.", r"\\&.", re.sub("`(.*?)`", r"\\fB\1\\fR", text))


def option_lines(option: Option) -> list[str]:
    value = rf" \fI{escaped(option.value)}\fR" if option.value else ""
    return [".TP", escaped(f"`--{option.name}`") + value, escaped(option.help)]


def command_lines(command: Command) -> list[str]:
    lines = [f".SS {escaped(command.name)}", escaped(command.description)]
    for usage in command.usages:
        lines += [".PP", escaped(f"`{usage}`".replace("|", "|\0")).replace("\0", r"\:")]
    for remark in command.remarks:
        lines += [".PP", escaped(remark)]
    for heading, options in command.sections.items():
        lines += [".PP", escaped(f"`{heading}:`"), ".RS 2"]
        lines += [line for option in options for line in option_lines(option)]
        lines.append(".RE")
    is_one = sum(not line.startswith("#") for line in command.examples) == 1
    lines += [".PP", escaped("`Example:`" if is_one else "`Examples:`"), ".RS 2"]
    for line in command.examples:
        lines += [".br", escaped(line)]
    return [*lines, ".RE"]


def man_page(program: Program) -> str:
    lines = [f'.TH PHYLONN 1 "" "phylonn {program.version}" "User Commands"', ".nh", ".ad l"]
    lines += [".SH NAME", escaped(f"phylonn - {program.summary}")]
    lines += [".SH SYNOPSIS", escaped("`phylonn` COMMAND [FILE...] [options]")]
    lines += [".SH DESCRIPTION", escaped(program.advice), ".PP", escaped(DESCRIPTION)]
    lines.append(".SH COMMANDS")
    for command in program.commands:
        lines += [".TP 17", escaped(f"`{command.name}`"), escaped(command.summary + ".")]
    for heading, commands in program.groups.items():
        lines.append(f".SH {escaped(heading.upper())}")
        lines += [line for command in commands for line in command_lines(command)]
    lines.append(".SH EXIT STATUS")
    for status, meaning in EXIT_STATUSES.items():
        lines += [".TP", f".B {status}", meaning]
    lines += [".SH SEE ALSO", "The full manual is in the folder docs of the source."]
    return "\n".join(lines) + "\n"
