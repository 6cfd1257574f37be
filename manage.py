#!/usr/bin/env python3
"""Management commands, in a clone. They work on a new data folder and beside a running server."""

import importlib.util
import sys

if __name__ == "__main__":
    arguments = sys.argv[1:] or ["help"]
    if importlib.util.find_spec("django") and importlib.util.find_spec("servestatic"):
        from gloaming.cli import main

        main(arguments)
    else:
        import run  # This Python lacks the libraries: use the environment that run.py keeps.

        run.main(arguments)
