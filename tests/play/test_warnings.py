"""Which offers carry a warning that has to be read before they are played."""

from tests.rulesets.alpha.arena import MAGE, cast
from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.kerr.arena import Arena as KerrArena
from tischrunde.rulesets.alpha.rules.world import Phase

FIELD_MAGE = {"skills": ("gather_energy",)}
GORGE = "A B . . c"


def warning(offers):
    return {offer.command.kind for offer in offers if offer.warns and not offer.refusal}


def test_kerr_warns_of_a_friend_in_the_line_or_in_the_backlash():
    archer = {"weapon": "hunting_bow", "items": {"arrows": 2}}
    assert warning(KerrArena(GORGE, A=archer).tap("A")) == {"shoot"}
    assert warning(KerrArena(GORGE, A=FIELD_MAGE).tap("A")) == {"gather"}
    assert warning(KerrArena("B . A . . c", A=archer | FIELD_MAGE).tap("A")) == set()


def test_kerr_warns_of_all_that_lets_energy_fade():
    offers = KerrArena("A . . c", A=FIELD_MAGE | {"charges": 1, "gatherings": 1}).tap("A")
    assert {offer.command.kind for offer in offers if not offer.warns} == {
        "cast",
        "gather",
        "yield",
    }


def test_alpha_warns_a_caster_who_would_strike_or_parry():
    arena = AlphaArena("A b", A=MAGE).do(cast("A", "spark", "b")).until(Phase.MELEE, "A")
    assert warning(arena.tap("A")) >= {"strike"}
    assert "pass" not in warning(arena.tap("A"))
    assert warning(AlphaArena("A b").until(Phase.MELEE, "A").tap("A")) == set()
