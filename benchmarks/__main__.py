"""Runs every benchmark, or those that are named, and prints one line for each figure."""

import os
import platform
import sys
from importlib import import_module

NAMES = (
    "dice",
    "duels",
    "builds",
    "fights",
    "answers",
    "bots",
    "memory",
    "moves",
    "torchlight",
    "starting",
    "advance",
    "opening",
    "playtest",
    "crowd",
    "growth",
    "map_files",
    "odd_texts",
    "storage",
    "kills",
)


def main() -> int:
    wanted = sys.argv[1:] or NAMES
    if unknown := set(wanted) - set(NAMES):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = 0
    for name in wanted:
        for work, measured, reach, holds in import_module(f"benchmarks.{name}").measure():
            print(f"{'holds ' if holds else 'MISSED'} | {work} | {measured} | {reach}", flush=True)
            missed += not holds
    return min(missed, 1)


if __name__ == "__main__":
    sys.exit(main())
