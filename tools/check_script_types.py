"""Run `tsc` on the scripts under static/, and count no error in those that biome.json lists as exempt.

`tsc` checks whatever a checked script imports, so its own `exclude` cannot do this.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def exempt_paths() -> list[str]:
    includes = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    return [entry[1:] for entry in includes if entry.startswith("!")]


def errors_that_count(report: str, exempt: list[str]) -> list[str]:
    """An error starts with its file, if it has one, and goes on in indented lines."""
    beginnings = tuple(path + after for path in exempt for after in "(/")
    return [
        error for error in re.findall(r"^\S.*(?:\n .*)*", report, re.M) if not error.startswith(beginnings)
    ]


def main() -> str | None:
    tsc = subprocess.run(["tsc", "--pretty", "false"], cwd=ROOT, capture_output=True, text=True)
    if tsc.returncode and (tsc.stderr or not tsc.stdout):
        return f"tsc ended with code {tsc.returncode}.\n{tsc.stderr}"
    return "\n".join(errors_that_count(tsc.stdout, exempt_paths())) or None


if __name__ == "__main__":
    sys.exit(main())
