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
        return re.split(r"\.(?: [A-Z']|$)", self.help)[0]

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
    usages: list[str]
    remarks: list[str]
    options: list[Option]
    example: str

    @property
    def words(self) -> list[str]:
        """Those that its usage spells out, such as the names of studies."""
        operands = " ".join(usage.removeprefix(f"phylonn {self.name}") for usage in self.usages)
        return re.findall(r"(?<![^ |])[a-z][a-z-]*(?![^ |])", operands)


@dataclass(frozen=True)
class Program:
    version: str
    summary: str
    commands: list[Command]


def read_command(path: str, name: str, summary: str) -> Command:
    text = subprocess.check_output([path, name, "--help"], text=True)
    body, example = text.split("\nExample:\n")
    head = [line.strip() for line in body.split("Usage:")[1].split("\n\n")[0].splitlines()]
    options = [
        Option(flag, value, " ".join(words.split())) for flag, value, words in OPTION.findall(body)
    ]
    if len(options) != body.count("\n  --"):
        raise ValueError(f"an option in the help of {name} is in an unknown form")
    usages = [line for line in head if line.startswith("phylonn ")]
    remarks = [line for line in head if line not in usages]
    return Command(name, summary, usages, remarks, options, example.strip())


def read_program(path: str) -> Program:
    version = subprocess.check_output([path, "--version"], text=True).split()[1]
    overview = subprocess.check_output([path, "--help"], text=True)
    listed = re.findall(r"^  ([a-z-]+)  +(.*)", overview, re.MULTILINE)
    commands = [read_command(path, name, summary) for name, summary in listed]
    return Program(version, overview.splitlines()[0].removeprefix("phylonn ").rstrip("."), commands)
