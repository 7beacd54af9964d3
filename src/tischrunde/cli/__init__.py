"""The command line.

To add a command, list it in `dispatch.COMMANDS` and write a module with `EXAMPLE`, a command line
for its help, and a function `command`. Each parameter's annotation ends with its help text:

    seed: Annotated[int, typer.Option(metavar="N"), _("The same seed gives the same faces.")] = 0
"""

from tischrunde.cli.dispatch import main, run

__all__ = ["main", "run"]
