"""The command line.

To add a command, list it in `dispatch.COMMANDS` and write a module with three names: `PARAMETERS`,
its `Argument`s and `Option`s; `EXAMPLE`, a command line for its help; and `command(args)`, which
may return an exit status.
"""

from tischrunde.cli.dispatch import main, run
