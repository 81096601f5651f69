"""Completion of commands, options and files, for three shells."""

import re
import shlex
from collections.abc import Iterable

from command_help import Command, Option, Program

BASH = """\
_phylonn() {
    local word=$2 previous=$3 options='' words='' files='' folders='' values=''
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        mapfile -t COMPREPLY < <(compgen -W '@COMMANDS@ --help --version' -- "$word")
        return
    fi
    case ${COMP_WORDS[1]} in
@CASES@
    esac
    # Bash takes --option=value as three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if [[ " -o $files " == *" $previous "* ]]; then
        compopt -o default
    elif [[ " $folders " == *" $previous "* ]]; then
        compopt -o dirnames
    elif [[ " $values " == *" $previous "* ]]; then
        return
    elif [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$options --help" -- "$word")
    else
        ((COMP_CWORD == 2)) && mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
        compopt -o default
    fi
}
complete -F _phylonn phylonn
"""
ZSH = """\
#compdef phylonn
if ((CURRENT == 2)); then
    local -a known=(@COMMANDS@)
    _describe command known
    return
fi
shift words
((CURRENT--))
case $words[1] in
@CASES@
esac
"""


def spelt(options: Iterable[Option]) -> str:
    return " ".join(f"--{option.name}" for option in options)


def bash_case(command: Command) -> str:
    lists = {
        "options": spelt(command.options),
        "words": " ".join(command.words),
        "files": spelt(option for option in command.options if option.takes_file),
        "folders": spelt(option for option in command.options if option.takes_folder),
        "values": spelt(option for option in command.options if option.value),
    }
    settings = "".join(f"        {name}='{items}'\n" for name, items in lists.items() if items)
    return f"    {command.name})\n{settings}        ;;"


def bash_completion(program: Program) -> str:
    names = " ".join(command.name for command in program.commands)
    cases = "\n".join(bash_case(command) for command in program.commands)
    return BASH.replace("@COMMANDS@", names).replace("@CASES@", cases)


def zsh_escaped(text: str) -> str:
    return re.sub(r"[][:\\]", r"\\\g<0>", text)


def zsh_option(option: Option) -> str:
    if not option.value:
        return f"--{option.name}[{zsh_escaped(option.summary)}]"
    action = "_files" if option.takes_file else "_files -/" if option.takes_folder else " "
    return f"*--{option.name}=[{zsh_escaped(option.summary)}]:{zsh_escaped(option.value)}:{action}"


def zsh_case(command: Command) -> str:
    rules = [zsh_option(option) for option in command.options]
    rules += ["--help[list the options]", "-o+[write here]:FILE:_files", "*:file:_files"]
    if command.words:
        rules.append(f"1:word:({' '.join(command.words)})")
    return f"{command.name}) _arguments {shlex.join(rules)} ;;"


def zsh_completion(program: Program) -> str:
    names = shlex.join(f"{command.name}:{command.summary}" for command in program.commands)
    cases = "\n".join(zsh_case(command) for command in program.commands)
    return ZSH.replace("@COMMANDS@", names).replace("@CASES@", cases)


def fish_rules(command: Command) -> Iterable[list[str]]:
    yield ["-n", "__fish_use_subcommand", "-f", "-a", command.name, "-d", command.summary]
    chosen = ["-n", f"__fish_seen_subcommand_from {command.name}"]
    if command.words:
        yield [*chosen, "-a", " ".join(command.words)]
    for option in command.options:
        value = ["-r" if option.takes_file or option.takes_folder else "-x"] if option.value else []
        yield [*chosen, "-l", option.name, *value, "-d", option.summary]


def fish_completion(program: Program) -> str:
    rules = [rule for command in program.commands for rule in fish_rules(command)]
    rules += [["-l", "help", "-d", "list the options"], ["-s", "o", "-r", "-d", "write here"]]
    return "".join(f"complete -c phylonn {shlex.join(rule)}\n" for rule in rules)
