"""Every KERR build for 300 Ss against every other."""

from time import perf_counter, process_time

from tischrunde.lab.exact.ranking import rank_builds
from tischrunde.rulesets.kerr.ruleset import RULES


def measure() -> list[tuple[str, str, str, bool]]:
    tables, wall, processor = RULES.load_tables(), perf_counter(), process_time()
    ranking = rank_builds(RULES, tables, 300)
    wall, processor = perf_counter() - wall, process_time() - processor
    work = f"builds for 300 Ss: {ranking.builds:,} builds, {ranking.fighters:,} distinct"
    measured = f"{wall:.1f} s ({processor:.1f} s of processor time)"
    return [(work, measured, "within 30 s on two cores", ranking.complete and wall <= 30)]
