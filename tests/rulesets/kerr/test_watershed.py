"""The quiet way through KERR's ready adventure."""

import pytest

from tests.rulesets.ready import ReadyAdventure
from tischrunde.engine import evolve


@pytest.mark.parametrize("lit", [None, "torch"])
def test_gargles_key_leads_to_the_spring_and_only_light_wakes_the_ghouls(lit):
    watershed = ReadyAdventure("kerr", "watershed")
    key = watershed.figure("Gargle").things
    torgga = evolve(watershed.characters["Torgga"], things=key, lit=lit, lights={"torch": 30})
    walk = watershed.walk("works", torgga)
    for place in (
        *(f"{column},13" for column in range(5, 15)),
        *("14,14", "15,14", "16,15", "15,16", "15,17", "15,18", "15,19", "15,20", "15,21"),
        *(f"{column},21" for column in range(16, 24)),
        *("23,20", "24,19", "24,18", "24,17"),
    ):
        world = walk.step_to(place)
    ghouls = [figure for figure in world.figures.values() if figure.breed == "ghoul"]
    assert [ghoul.unaware for ghoul in ghouls] == [lit is None] * 3
