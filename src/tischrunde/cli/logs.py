"""Logging to the terminal, for commands and for the server until it sets up its own log."""

import logging

from tischrunde.i18n.terminal import without_controls


class _WithoutControls(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_controls(super().format(record))


def log_to_terminal() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutControls())
    logging.basicConfig(handlers=[handler])
