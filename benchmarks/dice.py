"""Rolling from text against d20, and a large distribution against icepool."""

from random import Random

import d20
import icepool

from benchmarks.timing import seconds_each
from tischrunde.dice import Dice, notation, parse, sums


def _rolling() -> list[tuple[str, str, str, bool]]:
    rng, roller = Random(1), d20.Roller()

    def ours() -> int:
        dice = parse("3d6")
        return dice.total(dice.roll(rng))

    def ours_afresh() -> int:
        notation._parse.cache_clear()
        return ours()

    def theirs_afresh() -> int:
        roller._parse_cache.clear()
        return roller.roll("3d6").total

    own, peer = seconds_each(ours, 20_000), seconds_each(lambda: roller.roll("3d6").total, 5000)
    own_afresh, peer_afresh = seconds_each(ours_afresh, 2000), seconds_each(theirs_afresh, 1000)
    measured = (
        f"{1 / own:,.0f} a second, {peer / own:.1f} × d20 ({1 / peer:,.0f}); both cache the parse. "
        f"Uncached: {1 / own_afresh:,.0f}, {peer_afresh / own_afresh:.1f} × d20 "
        f"({1 / peer_afresh:,.0f})"
    )
    return [("Rolling 3d6 from its text", measured, "3 × d20", peer / own >= 3)]


def _distribution() -> list[tuple[str, str, str, bool]]:
    def ours() -> object:
        sums._cached_distribution.cache_clear()
        return Dice.of(100, 6).distribution()

    def theirs() -> icepool.Die:
        # A new die, because each remembers its sums.
        return 100 @ icepool.Die(range(1, 7))

    assert dict(theirs().items()) == dict(Dice.of(100, 6).distribution().weights)
    own, peer = seconds_each(ours, 50), seconds_each(theirs)
    measured = f"{own * 1000:.2f} ms, {peer / own:.0f} × icepool ({peer * 1000:.0f} ms); no caches"
    return [("Distribution of 100d6", measured, "10 × icepool", peer / own >= 10)]


def measure() -> list[tuple[str, str, str, bool]]:
    return [*_rolling(), *_distribution()]
