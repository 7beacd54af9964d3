"""The command line. Each command is a module here with one function, `command`."""

from tischrunde.cli.dispatch import main, run

__all__ = ["main", "run"]
