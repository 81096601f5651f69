"""The man page, in roff."""

import re

from command_help import Command, Option, Program

DESCRIPTION = """\
A file may be gzipped, or - for standard input; its format is read from its content.
Results go to standard output, and messages to standard error.
Rates are per lineage, and per unit of the tree's own branch lengths."""
EXIT_STATUSES = {
    0: "Every input was handled.",
    1: "Some input was refused, and the rows of the others are written; or the run failed.",
    2: "Wrong usage.",
}


def escaped(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return re.sub(r"(?m)^\.", r"\\&.", re.sub("`(.*?)`", r"\\fB\1\\fR", text))


def option_lines(option: Option) -> list[str]:
    value = rf" \fI{escaped(option.value)}\fR" if option.value else ""
    return [".TP", escaped(f"`--{option.name}`") + value, escaped(option.help)]


def command_lines(command: Command, common: list[Option]) -> list[str]:
    lines = [f".SS {escaped(command.name)}", escaped(command.summary + ".")]
    for usage in command.usages:
        lines += [".PP", escaped(f"`{usage}`".replace("|", "|\0")).replace("\0", r"\:")]
    for remark in command.remarks:
        lines += [".PP", escaped(remark)]
    for option in command.options:
        lines += [] if option in common else option_lines(option)
    return [*lines, ".PP", "Example:", ".IP", escaped(command.example)]


def man_page(program: Program) -> str:
    first, *others = program.commands
    common = [each for each in first.options if all(each in other.options for other in others)]
    lines = [f'.TH PHYLONN 1 "" "phylonn {program.version}" "User Commands"', ".nh", ".ad l"]
    lines += [".SH NAME", escaped(f"phylonn - {program.summary[0].lower()}{program.summary[1:]}")]
    lines += [".SH SYNOPSIS", escaped("`phylonn` COMMAND [FILE...] [options]")]
    lines += [".SH DESCRIPTION", escaped(DESCRIPTION), ".SH OPTIONS", "Every command takes these."]
    for option in [*common, Option("help", "", "List the command's options, with an example.")]:
        lines += option_lines(option)
    lines.append(".SH COMMANDS")
    for command in program.commands:
        lines += command_lines(command, common)
    lines.append(".SH EXIT STATUS")
    for status, meaning in EXIT_STATUSES.items():
        lines += [".TP", f".B {status}", meaning]
    lines += [".SH SEE ALSO", "The manual, in the folder docs of the source."]
    return "\n".join(lines) + "\n"
