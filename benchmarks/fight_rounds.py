"""Plays a scenario in rounds, for whichever release the Python that runs this file has.

It prints a line once it is ready. For each seed on a line of its input it then plays one round, and
prints the processor's seconds.
"""

import sys
from time import process_time

import tischrunde


def main() -> None:
    path, fights = sys.argv[1], int(sys.argv[2])
    tischrunde.simulate(path, fights=fights)  # Loads what the first fight needs.
    scenario = tischrunde.read_scenario(path)
    print(flush=True)
    for line in sys.stdin:
        began = process_time()
        tischrunde.simulate(scenario, fights=fights, seed=int(line), jobs=1)
        print(process_time() - began, flush=True)


if __name__ == "__main__":
    main()
