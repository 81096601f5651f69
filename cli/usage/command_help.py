"""The commands and their options, as `phylonn --help` gives them."""

import re
import subprocess
from dataclasses import dataclass

OPTION = re.compile(r"^  --([\w-]+) (\S*) +(.*(?:\n {8,}.*)*)", re.MULTILINE)
FILE_VALUES = {"FILE", "FILES", "TABLE", "TREE"}


@dataclass(frozen=True)
class Option:
    name: str
    value: str  # empty for a flag
    help: str

    @property
    def summary(self) -> str:
        """The first sentence of its help."""
        return re.split(r"\.(?: [A-Z'`-]|$)", self.help)[0]

    @property
    def takes_file(self) -> bool:
        return bool(FILE_VALUES & set(self.value.split("|")))

    @property
    def takes_folder(self) -> bool:
        return self.value == "FOLDER"


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    description: str
    usages: list[str]
    remarks: list[str]
    sections: dict[str, list[Option]]  # by their headings
    examples: list[str]  # command lines, each after a comment on its purpose

    @property
    def options(self) -> list[Option]:
        return [option for section in self.sections.values() for option in section]

    @property
    def words(self) -> list[str]:
        """Those that its usage spells out, such as the names of studies."""
        operands = " ".join(usage.removeprefix(f"phylonn {self.name}") for usage in self.usages)
        return re.findall(r"(?<![^ |])[a-z][a-z-]*(?![^ |])", operands)


@dataclass(frozen=True)
class Program:
    version: str
    summary: str
    advice: str  # where a newcomer starts
    groups: dict[str, list[Command]]  # by their headings

    @property
    def commands(self) -> list[Command]:
        return [command for group in self.groups.values() for command in group]


def under_headings(paragraphs: list[str]) -> dict[str, str]:
    """Give the lines of each paragraph by its heading, which is its first line."""
    sections = {}
    for paragraph in paragraphs:
        heading, _, lines = paragraph.partition(":\n")
        if not lines or "\n" in heading:
            raise ValueError(f"this part of the help has no heading: {paragraph}")
        sections[heading] = lines
    return sections


def read_options(lines: str) -> list[Option]:
    found = OPTION.findall(lines)
    if len(found) != f"\n{lines}".count("\n  --"):
        raise ValueError(f"one of these options is in an unknown form: {lines}")
    return [Option(flag, value, " ".join(words.split())) for flag, value, words in found]


def read_command(path: str, name: str, summary: str) -> Command:
    text = subprocess.check_output([path, name, "--help"], text=True)
    description, usage, *sections, examples = text.split("\n\n")
    head = [line.strip() for line in usage.removeprefix("Usage:").splitlines()]
    usages = [line for line in head if line.startswith("phylonn ")]
    return Command(
        name=name,
        summary=summary,
        description=" ".join(description.split()),
        usages=usages,
        remarks=[line for line in head if line not in usages],
        sections={title: read_options(lines) for title, lines in under_headings(sections).items()},
        examples=[line.strip() for line in examples.splitlines()[1:]],
    )


def read_program(path: str) -> Program:
    version = subprocess.check_output([path, "--version"], text=True).split()[1]
    text = subprocess.check_output([path, "--help"], text=True)
    summary, _usage, advice, *sections, _example = text.split("\n\n")
    groups = {
        heading: [read_command(path, *line.split(maxsplit=1)) for line in lines.splitlines()]
        for heading, lines in under_headings(sections).items()
    }
    return Program(version, summary.removeprefix("phylonn ").rstrip("."), advice, groups)
