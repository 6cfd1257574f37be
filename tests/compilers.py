"""Checks that no install needs a compiler: `python -m tests.compilers`. It asks the package index. .ci/run calls it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from tests.servers import ROOT

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PLATFORMS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-manylinux_2_28"]
SOURCES = ["requirements-dev.txt", "pyproject.toml --extra server"]  # The first includes the other pins.


def resolve(arguments):
    command = [sys.executable, "-m", "uv", "pip", "compile", "-q", "--no-header", "--no-annotate", *arguments.split()]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def problem(source, platform, python):
    """pip takes the newest release even when it has no wheel, so finding older wheels is not enough."""
    target = f"{source} --python-platform {platform} --python-version {python}"
    usual, wheels = resolve(target), resolve(f"{target} --only-binary :all:")
    if usual.returncode or wheels.returncode:
        return f"{target}:\n{usual.stderr or wheels.stderr}"
    if built := set(usual.stdout.split()) - set(wheels.stdout.split()):
        return f"{target}: no wheel of {', '.join(sorted(built))}"
    return ""


def main():
    targets = list(product(SOURCES, PLATFORMS, PYTHONS))
    with ThreadPoolExecutor(8) as pool:
        problems = [text for text in pool.map(lambda target: problem(*target), targets) if text]
    if problems:
        sys.exit("\n".join(problems))
    print(f"All {len(targets)} installs take only wheels")


if __name__ == "__main__":
    main()
