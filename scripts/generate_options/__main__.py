"""Write all that is generated from the description of the options, in options/."""

import argparse
import subprocess
import sys

import for_c
import for_command
import for_manual
import for_python
import for_r
from description import ROOT, Description, DescriptionError

WRITERS = [for_c.files, for_command.files, for_r.files, for_python.files, for_manual.files]


def update(name: str, text: str, only_check: bool) -> bool:
    """Write a file if its text has changed, and say whether it has."""
    path = ROOT / name
    if path.exists() and path.read_text(encoding="utf-8") == text:
        return False
    if not only_check:
        path.write_text(text, encoding="utf-8")
    print(f"{name} is out of date" if only_check else f"wrote {name}")
    return True


def main() -> None:
    """Write the files, or with --check, fail if any is out of date."""
    parser = argparse.ArgumentParser(prog="generate_options", description=__doc__)
    parser.add_argument("--check", action="store_true", help="only list what is out of date")
    only_check = parser.parse_args().check
    try:
        description = Description(ROOT / "options")
        texts = {name: text for writer in WRITERS for name, text in writer(description).items()}
    except DescriptionError as error:
        sys.exit(f"options/: {error}")
    changed = [update(name, text, only_check) for name, text in texts.items()]

    # The C reference is made from the headers, so it comes after them.
    script = ROOT / "scripts" / "c_reference.py"
    reference = subprocess.check_output([sys.executable, script], encoding="utf-8")
    changed.append(update("docs/c-reference.md", reference, only_check))
    if only_check and any(changed):
        sys.exit("run: python3 scripts/generate_options")


if __name__ == "__main__":
    main()
