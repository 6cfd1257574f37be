"""The `gloaming` command."""

__version__ = "0.3.0"
